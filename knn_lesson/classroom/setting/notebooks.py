"""Turn a lesson's script into a Jupyter notebook."""

import json
import re
from typing import Any

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def as_notebook(script: str) -> str:
    """Return a notebook with a cell for each part that follows a `# %%` line."""
    parts = ["", *re.split(r"(?m)^# %%(.*)\n", script)]
    cells: list[dict[str, Any]] = []
    for heading, text in zip(parts[::2], parts[1::2]):
        cell: dict[str, Any] = {"id": f"cell-{len(cells) + 1}", "metadata": {}}
        if "[markdown]" in heading:
            text = re.sub(r"(?m)^# ?", "", text)
            cell |= {"cell_type": "markdown"}
        else:
            cell |= {"cell_type": "code", "execution_count": None, "outputs": []}
        if text.strip():
            cells.append(cell | {"source": text.strip("\n").splitlines(keepends=True)})
    notebook = {"metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": cells} | notebook, indent=1, ensure_ascii=False) + "\n"
