"""A student's script or notebook, as text."""

import json
import re
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

from knn_lesson.classroom.running.verdicts import clipped
from knn_lesson.classroom.setting import Exercise

MOST_BYTES = {".py": 1_000_000, ".ipynb": 50_000_000}  # a notebook also holds its pictures
STUDENT = r"<student (\d+)>"  # in a traceback, the name of a student's cell


class Source(NamedTuple):
    """One file of a submission. A script is a single cell."""

    name: str  # as the student or teacher knows it
    path: Path
    cells: list[str]
    trouble: str = ""  # why it could not be read
    prose: str = ""  # a notebook's other cells, as comments

    @property
    def text(self) -> str:
        return "\n".join(self.cells)

    def is_named_for(self, exercise: Exercise) -> bool:
        """Tell whether the file's name holds the exercise's."""
        return exercise.name.lower() in Path(self.name).name.lower()

    def defines(self, name: str) -> bool:
        """Tell whether any def, or a line at the margin, gives a name. Bad syntax is no bar."""
        ways = rf"[ \t]*def[ \t]+{name}\b|{name}[ \t]*(:[^=\n]*)?=|from .* as {name}\b"
        return name in self.text and bool(re.search(f"(?m)^({ways})", self.text))

    def quote(self, cell: int, number: int) -> str:
        """Show a line, if there is such a line, and where it is."""
        line = "".join("".join(self.cells[cell : cell + 1]).split("\n")[number - 1 : number])
        return f"{self.place(cell)}, line {number}: {clipped(line.strip())}"

    def find(self, file: str, number: int) -> str | None:
        """Quote a line of a traceback, if it is the student's."""
        cell = re.fullmatch(STUDENT, file)
        return self.quote(int(cell[1]), number) if cell else None

    def place(self, cell: int) -> str:
        """Name the file, and in a notebook the cell."""
        in_cell = f", cell {cell + 1}" if self.path.suffix.lower() == ".ipynb" else ""
        return clipped(self.path.name) + in_cell


def read_source(path: Path, name: str) -> Source:
    """Read a file, or say why it cannot be read."""
    try:
        cells, prose = _cells(path)
        return Source(name, path.absolute(), cells, prose=prose)
    except OSError as error:
        return Source(name, path, [], f"cannot be opened ({error.strerror})")
    except ValueError as error:
        return Source(name, path, [], str(error))


def decoded(content: bytes) -> str:
    """Return a file's text. A stray byte does no harm in a comment or a string."""
    return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace"))


def troubles(sources: list[Source]) -> list[str]:
    """Return a line about the files that could not be read, if there are any."""
    told = [f"{clipped(source.name)} {source.trouble}." for source in sources if source.trouble]
    return [clipped(" ".join(told), 500)] if told else []


def _cells(path: Path) -> tuple[list[str], str]:
    kind = path.suffix.lower()
    if kind not in MOST_BYTES:
        raise ValueError("is not a .py file, a notebook or a zip")
    if path.stat().st_size > MOST_BYTES[kind]:
        raise ValueError(f"is larger than {MOST_BYTES[kind] // 10**6} MB")
    text = decoded(path.read_bytes())
    if "\0" in text:
        raise ValueError("is not UTF-8 text")
    if kind == ".py":
        return [text], ""
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        parts = [(cell["cell_type"], "".join(cell.get("source", ""))) for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("is a damaged notebook") from None
    if not str(language).lower().startswith("python"):
        raise ValueError(f"is a notebook in {clipped(str(language))}, not Python")
    # Jupyter dedents too. Cells of prose stay, empty, so that the others keep their numbers.
    cells = [dedent(text) if kind == "code" else "" for kind, text in parts]
    return cells, indent("\n".join(text for kind, text in parts if kind != "code"), "# ")
