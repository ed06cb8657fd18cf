import re
from pathlib import Path

from knn_lesson import knn

PACKAGE = Path(knn.__file__).parent


def importers(module, folder="."):
    files = (PACKAGE / folder).rglob("*.py")
    pattern = rf"(?m)^ *from knn_lesson(\.| import .*\b){module}\b"
    return [file for file in files if re.search(pattern, file.read_text(encoding="utf-8"))]


def test_only_the_commands_import_the_commands():
    assert {file.parent.name for file in importers("cli") if file.stem != "__main__"} == {"cli"}


def test_the_shortcuts_do_not_import_their_callers():
    assert importers("evaluation", "fast") == importers("models", "fast") == []
