"""A class's marks: a row for the teacher and a page for the student."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from knn_lesson.classroom.marks.downloads import Entry, Student, copy_of_work
from knn_lesson.classroom.running import (
    MISSING,
    NOT_CHECKED,
    NOT_STARTED,
    PASSED,
    Verdict,
    clipped,
    is_named_for,
    mark,
    report,
    unreadable,
)
from knn_lesson.classroom.setting import TEACHERS, Exercise

ABSENT = Verdict(MISSING, ["No file has this exercise."])
OTHER_TASK = Verdict(
    NOT_CHECKED, ["This work is on a teacher's sheets. Mark it with --exercises DIR."]
)


class Marked(NamedTuple):
    """One student's verdicts, by the name of the exercise."""

    student: Student
    late: bool
    verdicts: dict[str, Verdict]

    @property
    def title(self) -> str:
        name, id = self.student
        return clipped(f"{name} ({id})" if id else name)

    @property
    def total(self) -> str:
        """The number of passes. It is unknown while any mark is."""
        passes = sum(verdict.status == PASSED for verdict in self.verdicts.values())
        return "" if self.review else str(passes)

    @property
    def review(self) -> str:
        """What a person must look at, with each cause given once."""
        causes: dict[str, list[str]] = {}
        for name, (status, details, *_) in self.verdicts.items():
            if status == NOT_CHECKED:
                causes.setdefault(" ".join(details[:2]), []).append(name.partition("_")[0])
        return " | ".join(f"{', '.join(numbers)}: {cause}" for cause, numbers in causes.items())


def mark_student(
    exercises: list[Exercise], wanted: list[Exercise], scratch: Path, entries: list[Entry]
) -> Marked:
    """Mark all that one student handed in."""
    with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as own:
        try:
            sources = copy_of_work(entries, Path(own))
            found = mark(sources, exercises, wanted, Path(own))
        except OSError as error:
            trouble = Verdict(NOT_CHECKED, [f"The files cannot be read: {clipped(str(error))}"])
            sources, found = [], {exercise.name: trouble for exercise in wanted}

    verdicts = {exercise.name: found.get(exercise.name, ABSENT) for exercise in wanted}
    unread = [source for source in sources if source.trouble]
    set_here = [e for e in exercises if not e.is_ours]
    strange_sheets = [
        source
        for source in sources
        if TEACHERS in source.text and not any(is_named_for(source, e) for e in set_here)
    ]
    for exercise in wanted:
        if unread and verdicts[exercise.name].status in (MISSING, NOT_STARTED):
            verdicts[exercise.name] = unreadable(unread)  # the answer may be in one of them
        is_absent = verdicts[exercise.name] is ABSENT
        if exercise.is_ours and any(is_absent or is_named_for(s, exercise) for s in strange_sheets):
            verdicts[exercise.name] = OTHER_TASK
    return Marked(entries[0].student, any(entry.late for entry in entries), verdicts)


def rows(marked: list[Marked]) -> list[list[str]]:
    """Return the table of marks, with its header."""
    names = list(marked[0].verdicts)
    table = [["student", "total", *names, *(f"{n}_reason" for n in names), "id", "late", "review"]]
    for one in marked:
        name, id = map(_kept_as_text, one.student)
        verdicts = one.verdicts.values()
        marks = [{PASSED: "1", NOT_CHECKED: ""}.get(verdict.status, "0") for verdict in verdicts]
        late = "yes" if one.late else ""
        table.append([name, one.total, *marks, *map(_reason, verdicts), id, late, one.review])
    return table


def feedback(one: Marked) -> str:
    """Return what `check` would tell the student, under their name and total."""
    total = f"{one.total} of {len(one.verdicts)}" if one.total else "your teacher will take a look"
    return f"{one.title}: {total}\n\n{report(one.verdicts)}\n"


def _reason(verdict: Verdict) -> str:
    place = [f"In {clipped(verdict.file)}"] if verdict.file else []
    if verdict.status == PASSED and not place:
        return ""
    return " | ".join([verdict.status, *verdict.details, *place])


def _kept_as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would alter, such as 007."""
    looks_like_a_value = re.fullmatch(r"(?i)[-+.,:%\d ]+(e[-+]?\d+)?|true|false", name)
    survives = re.fullmatch(r"[1-9]\d{0,10}", name)
    return f"'{name}" if looks_like_a_value and not survives else name
