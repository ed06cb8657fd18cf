"""Tell from what the files answer whether a name stands for several students, or part of one."""

import re
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple

from knn_lesson.classroom.marks.gradebook import words
from knn_lesson.classroom.marks.owners import unknown_layout
from knn_lesson.classroom.marks.sites import Student
from knn_lesson.classroom.running import Source
from knn_lesson.classroom.setting import Exercise

COPY = r" ?\(\d+\)$| (- )?[cC]opy$"  # as a browser or a desktop names a second file


class Answer(NamedTuple):
    """A file, and the exercises that it answers."""

    name: PurePosixPath
    exercises: list[str]
    is_sheet: bool


def answers_in(sources: list[Source], exercises: list[Exercise]) -> list[Answer]:
    """Return the files that are named for an exercise, or else define some."""
    answers = []
    for source in sources:
        named = [exercise.name for exercise in exercises if source.is_named_for(exercise)]
        if answered := named or [e.name for e in exercises if source.defines(e.function)]:
            answers.append(Answer(PurePosixPath(source.name), answered, bool(named)))
    return answers


def mixups(students: dict[Student, list[Answer]]) -> dict[Student, str]:
    """Say why each doubtful student is. Where the whole layout is doubtful, refuse it."""
    merged = {student: two for student, answers in students.items() if (two := rivals(answers))}
    if 2 * len(merged) > sum(map(bool, students.values())):  # sections, or whole classes
        student, two = merged.popitem()
        raise unknown_layout(f"under {student}, {two}")
    doubts = {s: f"This may be several students' work: {two}." for s, two in merged.items()}

    done = {
        s: frozenset(e for a in answers for e in a.exercises) for s, answers in students.items()
    }
    kinds = set(done.values())
    for one, other in combinations(students, 2):
        fit_together = done[one] and done[other] and done[one].isdisjoint(done[other])
        sign = f"{one} and {other} may be one student"
        if fit_together and not any(done[one] | done[other] <= kind for kind in kinds):
            raise unknown_layout(sign)  # nobody else did as much, as if all were in parts
        if not one.id and _are_alike(one.name, other.name, loosely=bool(fit_together)):
            doubts |= dict.fromkeys([one, other], f"{sign}. If so, give them one folder.")
    return doubts


def rivals(answers: list[Answer]) -> str:
    """Describe two files that one student would hardly hand in together, if there are any."""
    for one, other in combinations(answers, 2):
        shared = [exercise for exercise in one.exercises if exercise in other.exercises]
        if shared and not _belong_together(one, other):
            return f"{one.name} and {other.name} both answer {shared[0]}"
    return ""


def _belong_together(one: Answer, other: Answer) -> bool:
    a, b = one.name, other.name
    first, second = sorted(re.sub(COPY, "", str(name.with_suffix(""))) for name in (a, b))
    if re.match(rf"{re.escape(first)}(?![a-z])", second):  # versions: work.py, work_final.ipynb
        return True
    if one.is_sheet != other.is_sheet:  # the sheets came along with the file that answers them
        return a.is_relative_to(b.parent) or b.is_relative_to(a.parent)
    is_series = re.sub(r"\d", "", first) == re.sub(r"\d", "", second)
    return is_series and one.exercises[-1] != other.exercises[-1]  # ex3.py, pasted into ex4.py


def _are_alike(one: str, other: str, loosely: bool) -> bool:
    """Tell whether one name starts with all of the other's words or, loosely, shares any."""
    short, long = sorted((words(re.sub(COPY, "", name)) for name in (one, other)), key=len)
    return not set(short).isdisjoint(long) if loosely else long[: len(short)] == short
