"""What the checker has to say about one exercise."""

from typing import NamedTuple

from knn_lesson.support.text import short

PASSED = "passed"
NOT_CHECKED = "not checked"  # we could not read or run it, so a person must look
NOT_STARTED = "not started"
WRONG = "wrong"
ERROR = "error"
TOO_SLOW = "too slow"
MISSING = "missing"


class Verdict(NamedTuple):
    """A status, and lines of explanation that lead with a hint."""

    status: str
    details: list[str]
    file: str = ""  # the file that was judged, where that needs saying


def clipped(text: str, most: int = 200) -> str:
    """Keep a student's text to one line of readable length."""
    return short(text) if len(text) <= most else short(text[: most - 3]) + "..."
