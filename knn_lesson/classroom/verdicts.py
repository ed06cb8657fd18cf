"""What the checker has to say about one exercise."""

from pathlib import Path
from typing import NamedTuple

from knn_lesson.text import short

PASSED = "passed"
NOT_STARTED = "not started"
WRONG = "wrong"
ERROR = "error"
TOO_SLOW = "too slow"
MISSING = "missing"


class Verdict(NamedTuple):
    """A status, and lines of explanation that lead with a hint."""

    status: str
    details: list[str]


def clipped(text: str) -> str:
    """Keep a student's text to one line of readable length."""
    return short(text) if len(text) <= 200 else short(text[:197]) + "..."


def quote_line(path: Path, number: int | None) -> list[str]:
    """Show one line of a student's file, if there is such a line."""
    lines = path.read_bytes().splitlines()
    if not number or number > len(lines):
        return []
    text = lines[number - 1].decode(errors="replace").strip()
    return [f"{short(path.name)}, line {number}: {clipped(text)}"]
