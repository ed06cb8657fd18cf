"""Set up a virtual environment in .venv, and run the tests in it. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
PYTHON = HOME / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    if not PYTHON.with_stem("pip").exists():
        venv.create(HOME / ".venv", with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"]
    test = [PYTHON, "-m", "pytest", *sys.argv[1:]]
    sys.exit(subprocess.call(install, cwd=HOME) or subprocess.call(test, cwd=HOME))
