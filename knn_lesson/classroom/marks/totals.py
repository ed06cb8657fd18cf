"""A class's marks: a row for the teacher and a page for the student."""

import re
from pathlib import Path
from typing import NamedTuple

from knn_lesson.classroom.marks.downloads import Work
from knn_lesson.classroom.running import (
    MISSING,
    NOT_CHECKED,
    NOT_STARTED,
    PASSED,
    Room,
    Source,
    Verdict,
    clipped,
    mark,
    report,
    unreadable,
)
from knn_lesson.classroom.setting import Exercise, teachers_tasks

ABSENT = Verdict(MISSING, ["No file has this exercise."])
OTHER_TASK = Verdict(
    NOT_CHECKED, ["This work is on a teacher's sheets. Mark it with --exercises DIR."]
)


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


def mark_student(
    exercises: list[Exercise], wanted: list[Exercise], cache: Path, work: Work
) -> Marked:
    """Mark all that one student handed in."""
    if not work.entries:
        return Marked(work, {exercise.name: Verdict(NOT_CHECKED, []) for exercise in wanted})
    try:
        found = mark(work.sources, exercises, wanted, Room(work.scratch, cache))
    except OSError as error:
        trouble = Verdict(NOT_CHECKED, [f"The files cannot be run: {clipped(str(error))}"])
        found = {exercise.name: trouble for exercise in wanted}

    tasks = {name for source in work.sources for name in teachers_tasks(source.text)}
    not_set_here = tasks - {exercise.name for exercise in exercises if not exercise.is_ours}
    strange = {name.partition("_")[2] for name in not_set_here}
    verdicts = {}
    for exercise in wanted:
        verdict = found.get(exercise.name, ABSENT)
        if strange and exercise.is_ours and (verdict is ABSENT or exercise.function in strange):
            verdict = OTHER_TASK
        elif verdict.status in (MISSING, NOT_STARTED):
            verdict = verdict.doubted(_may_be_elsewhere(exercise.function, verdict, work.sources))
        verdicts[exercise.name] = verdict
    return Marked(work, verdicts)


def _may_be_elsewhere(function: str, verdict: Verdict, sources: list[Source]) -> list[str]:
    """Say where an answer that we did not find may lie all the same."""
    if unread := [source for source in sources if source.trouble]:
        return unreadable(unread).details
    for source in sources:
        text = f"{source.text}\n{source.prose}"
        # A blank names its function, and so does a sheet that uses ours. There it takes a def.
        is_expected = verdict.status == NOT_STARTED or re.search(rf"knn_lesson.*{function}", text)
        if re.search(rf".def +{function}\b" if is_expected else rf"(?i)\b{function}\b", text):
            return [f"{clipped(source.name)} names {function}, but not as a def that we could run."]
    return []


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


def feedback(one: Marked) -> str:
    """Return what `check` would tell the student, under their name and total."""
    total = f"{one.total} of {len(one.verdicts)}" if one.total else "your teacher will take a look"
    return f"{one.title}: {total}\n\n{report(one.verdicts)}\n"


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
