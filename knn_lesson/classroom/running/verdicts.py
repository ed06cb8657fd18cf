"""What the checker has to say about one exercise."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from knn_lesson.support.text import short

PASSED = "passed"
NOT_CHECKED = "not checked"  # we could not read or run it, so a person must look
NOT_STARTED = "not started"
WRONG = "wrong"
ERROR = "error"
TOO_SLOW = "too slow"
MISSING = "missing"
WALKED = "walked"  # no mark: the details are a walk's page, and then its title and ending


class Verdict(NamedTuple):
    """A status, and lines of explanation that lead with a hint."""

    status: str
    details: list[str]
    file: str = ""  # the file that was judged, where that needs saying
    case: int | None = None  # the one that is shown, by its position in the exercise's cases()

    @property
    def is_lost(self) -> bool:
        """Whether the mark is 0."""
        return self.status not in (PASSED, NOT_CHECKED)

    def doubted(self, doubt: list[str]) -> "Verdict":
        """Turn a miss into a review, if there is a doubt. A pass stands."""
        if not doubt or self.status == PASSED:
            return self
        details = [] if self.status == MISSING else self.details
        return self._replace(status=NOT_CHECKED, details=list(dict.fromkeys(doubt + details)))


def clipped(text: str, most: int = 200) -> str:
    """Keep a student's text to one line of readable length."""
    return short(text) if len(text) <= most else short(text[: most - 3]) + "..."


def report(verdicts: dict[str, Verdict], with_summary: bool = True) -> str:
    """Return each exercise's status with its hint, and a summary."""
    lines = []
    last_told = None
    for name, (status, details, file, _) in verdicts.items():
        lines.append(f"{name:<22} {status}")
        lead = "Note" if status == PASSED else "Hint"
        told = [f"{lead}: {details[0]}", *details[1:]] if details else []
        if file and Path(file).stem != name:
            told.append(f"In {clipped(file)}")
        if told == last_told:  # one syntax error can stop many exercises
            lines.append("    As above.")
        elif told:
            lines += [*(f"    {line}" for line in told), ""]
        last_told = told if details else None
    if not with_summary:
        return "\n".join(lines).rstrip()
    counts = Counter(verdict.status for verdict in verdicts.values())
    summary = ", ".join(f"{count} {status}" for status, count in counts.items())
    return "\n".join([*lines, f"Summary: {summary}."])
