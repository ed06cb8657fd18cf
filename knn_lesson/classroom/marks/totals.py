"""A class's marks: a row for the teacher and a page for the student."""

import re
from typing import NamedTuple

from knn_lesson.classroom.marks.downloads import Work
from knn_lesson.classroom.running import NOT_CHECKED, PASSED, Room, Verdict, clipped, mark, report
from knn_lesson.classroom.setting import Exercise

UNDER_REVIEW = "your teacher will take a look"


class Marked(NamedTuple):
    """One student's verdicts, by the name of the exercise."""

    work: Work
    verdicts: dict[str, Verdict]

    @property
    def title(self) -> str:
        return clipped(str(self.work.student))

    @property
    def total(self) -> str:
        """The number of passes. It is unknown while anything needs a look."""
        passes = sum(verdict.status == PASSED for verdict in self.verdicts.values())
        return "" if self.review else str(passes)

    @property
    def review(self) -> str:
        """What a person must look at, with each cause given once."""
        causes: dict[str, list[str]] = {}
        for name, (status, details, *_) in self.verdicts.items():
            if status == NOT_CHECKED and details:
                causes.setdefault(" ".join(details[:2]), []).append(name.partition("_")[0])
        told = [f"{', '.join(numbers)}: {cause}" for cause, numbers in causes.items()]
        return " | ".join(filter(None, [clipped(self.work.doubt, 500), *told]))

    @property
    def feedback(self) -> bytes:
        """What `check` would tell the student, under their name and total."""
        total = f"{self.total} of {len(self.verdicts)}" if self.total else UNDER_REVIEW
        return f"{self.title}: {total}\n\n{report(self.verdicts)}\n".encode(errors="replace")


def mark_student(
    exercises: list[Exercise], wanted: list[Exercise], room: Room, work: Work
) -> Marked:
    """Mark all that one student handed in."""
    if not work.entries:
        return Marked(work, {exercise.name: Verdict(NOT_CHECKED, []) for exercise in wanted})
    return Marked(work, mark(work.sources, exercises, wanted, room._replace(scratch=work.scratch)))


def rows(marked: list[Marked]) -> list[list[str]]:
    """Return the table of marks, with its header."""
    names = list(marked[0].verdicts)
    table = [["student", "total", *names, *(f"{n}_reason" for n in names), "id", "late", "review"]]
    for one in marked:
        name, id = map(_kept_as_text, one.work.student[:2])
        verdicts = one.verdicts.values()
        marks = [{PASSED: "1", NOT_CHECKED: ""}.get(verdict.status, "0") for verdict in verdicts]
        late = "yes" if any(entry.late for entry in one.work.entries) else ""
        table.append([name, one.total, *marks, *map(_reason, verdicts), id, late, one.review])
    return table


def _reason(verdict: Verdict) -> str:
    place = [f"In {clipped(verdict.file)}"] if verdict.file else []
    if verdict.status in (PASSED, NOT_CHECKED) and not place and not verdict.details:
        return ""
    return " | ".join([verdict.status, *verdict.details, *place])


def _kept_as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would alter, such as 007."""
    looks_like_a_value = re.fullmatch(r"(?i)[-+.,:%\d ]+(e[-+]?\d+)?|true|false", name)
    survives = re.fullmatch(r"[1-9]\d{0,10}", name)
    return f"'{name}" if looks_like_a_value and not survives else name
