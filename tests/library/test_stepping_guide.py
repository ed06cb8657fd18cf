"""Type the walk of docs/source.md into the debugger, and look for what it promises."""

import os
import re
import subprocess
import sys

from knn_lesson.bundled import bundled

GUIDE = bundled("docs/source.md").read_text(encoding="utf-8")
WALK = re.search(r"(?s)```python\n(.*?)```.*?\|---\|---\|\n(.*?)\n\n", GUIDE)


def test_the_debugger_shows_what_the_guide_says(write):
    script, table = WALK.groups()
    rows = [line.split(" | ") for line in table.splitlines()]
    typed = [command for left, _ in rows for command in re.findall("`(.*?)`", left)]
    promised = [value for _, right in rows for value in re.findall(r"(?::|gives) `(.*?)`", right)]
    output = subprocess.run(
        [sys.executable, write(script, "debug.py")],
        input="\n".join(typed) + "\n",
        env=os.environ | {"PYTHONPATH": str(bundled(""))},
        capture_output=True,
        text=True,
    ).stdout
    assert "***" not in output
    pattern = ".*".join(re.escape(value).replace(r"\.\.\.", r"\d*") for value in promised)
    assert promised
    assert re.search(pattern, output, re.DOTALL), output
