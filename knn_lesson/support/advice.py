"""Commands to suggest, which work where the package is: a clone, a venv, or a tool's own folder."""

import os
import re
import shlex
import shutil
import site
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from knn_lesson.bundled import bundled
from knn_lesson.drawing import in_a_notebook

IN_A_BROWSER = sys.platform == "emscripten"


def refuse_in_a_browser(work: str, instead: str) -> None:
    """Say so if some work needs a process or a window, which the browser's Python lacks."""
    if IN_A_BROWSER:
        raise ValueError(f"{work} cannot be done in a browser. {instead}")


def python_command(*words: str) -> str:
    """Return the command that runs this very Python."""
    for name in ("python3", "python"):
        found = shutil.which(name)
        # Every environment links to the same program, so the folder must match too.
        is_beside = found and Path(found).parent == Path(sys.executable).parent
        if found and is_beside and os.path.samefile(found, sys.executable):
            return typed(name, *words)
    return typed(sys.executable, *words)


def our_command(*words: str) -> str:
    """Return the command that runs knn-lesson from any folder."""
    script = shutil.which("knn-lesson", path=sysconfig.get_path("scripts"))
    found = shutil.which("knn-lesson")
    if script and found and os.path.samefile(script, found):
        return typed("knn-lesson", *words)
    libraries = [*site.getsitepackages(), site.getusersitepackages()]
    if bundled("").parent in [Path(folder).resolve() for folder in libraries]:
        return python_command("-m", "knn_lesson", *words)
    return python_command(str(bundled("lessons/course.py")), *words)


def install_command(library: str) -> str:
    """Return the command that installs a library for this very Python."""
    if IN_A_BROWSER or in_a_notebook():
        return f"%pip install {library}"
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return typed("pipx", "inject", environment.name, library)
    is_venv = sys.prefix != sys.base_prefix
    is_locked = not is_venv and Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()
    if find_spec("pip") and not is_locked:
        return python_command("-m", "pip", "install", library)
    if is_venv and "\nuv = " in (environment / "pyvenv.cfg").read_text(encoding="utf-8"):
        return typed("uv", "pip", "install", "--python", sys.executable, library)
    # Nothing can be added to this Python, so the advice is to make one's own.
    python = r".venv\Scripts\python" if os.name == "nt" else ".venv/bin/python"
    make = python_command("-m", "venv", ".venv")
    return f"use {python} as your Python, after {make} and then {python} -m pip install {library}"


def typed(*words: str) -> str:
    """Return words as they must be typed at this system's command line."""
    return windows_command(*words) if os.name == "nt" else shlex.join(words)


def windows_command(*words: str) -> str:
    r"""Quote words for both cmd and PowerShell, which takes a line that starts with " for text.

    >>> print(windows_command(r"C:\My Python\python.exe", "-m", "a b"))
    C:"\My Python\python.exe" -m "a b"
    """
    quoted = [word if re.fullmatch(r"[\w.:/\\=-]+", word) else f'"{word}"' for word in words]
    return re.sub(r'^"([A-Za-z]:)(?=\\)', r'\1"', " ".join(quoted))
