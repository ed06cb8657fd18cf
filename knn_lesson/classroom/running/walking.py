"""Step through a student's function on one case of its exercise."""

import linecache

from knn_lesson.classroom.running.hints import shown_call
from knn_lesson.classroom.running.in_place import judged
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.verdicts import PASSED, Verdict, clipped
from knn_lesson.classroom.setting import Case, Exercise, Function, copied, plain
from knn_lesson.stepping import Walk, step


def walk_case(exercise: Exercise, case: Case, function: Function, verdict: Verdict) -> Walk:
    """Return a walk that ends with the expected answer, and the actual one or what stopped it."""
    walk = step(function, *copied(case.arguments))
    walk.title = clipped(shown_call(exercise, case).removeprefix("Input:").strip())
    if walk.error is None:
        walk.ending = [f"Actual:   {clipped(repr(plain(walk.result)), 2000)}"]
    walk.ending.insert(0, f"Expected: {clipped(repr(case.expected), 2000)}")
    if verdict.status == PASSED:
        walk.ending.append("It passes.")
    else:
        walk.ending += [f"Hint: {hint}" for hint in verdict.details[:1]]
    return walk


def walk_function(function: Function) -> Walk:
    """Walk through the case that `check` shows for a function, or else through a worked example."""
    exercise, verdict = judged(function)
    case = exercise.examples[0] if verdict.case is None else exercise.cases()[verdict.case]
    return walk_case(exercise, case, function, verdict)


def remember(source: Source) -> None:
    """Let a walk find the text of a student's cells, and the name of their file."""
    for cell, text in enumerate(source.cells):
        lines = [line + "\n" for line in text.split("\n")]
        linecache.cache[f"<student {cell}>"] = len(text), None, lines, source.place(cell)
