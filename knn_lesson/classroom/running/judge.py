"""Compare a student's function with the answer, case by case."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from knn_lesson.classroom.running.attempts import Use, attempt, watched
from knn_lesson.classroom.running.hints import Result, explain_error, explain_failure
from knn_lesson.classroom.running.loading import Program, is_blank
from knn_lesson.classroom.running.verdicts import (
    MISSING,
    NOT_CHECKED,
    NOT_STARTED,
    PASSED,
    WRONG,
    Verdict,
)
from knn_lesson.classroom.setting import Case, Exercise

Timed = Callable[[Callable[[], Any]], Any]  # runs something under the time limit

BORROWED = "This runs the package's own answer. Write it yourself."
MAY_HELP = " Of the package, only the seven functions of other exercises may help."


def judge(
    exercise: Exercise, cases: list[Case], program: Program, holds_several: bool, timed: Timed
) -> Verdict:
    """Test one function of a student's file."""
    name = exercise.function
    definition, solution = program.find(name)
    if definition and is_blank(definition):
        return Verdict(NOT_STARTED, [])
    if not callable(solution):
        if error := program.lost.get(name) or program.lost.get("*"):
            return explain_error(error, program, holds_several)
        if re.search(rf"(?m)^[ \t]+def[ \t]+{name}\b", program.source.text):
            return Verdict(
                NOT_CHECKED, [f"{name} is inside another block. Start it at the margin."]
            )
        return Verdict(MISSING, [f"The file has no function {name}. Keep that name."])

    uses: set[Use] = set()
    function = watched(solution, uses)

    def run(case: Case) -> Result:
        return Result(case, timed(partial(attempt, function, case.arguments)))

    results = [run(case) for case in cases]
    if any(_is_borrowed(use, exercise) for use in uses):
        return Verdict(WRONG, [BORROWED + (MAY_HELP if exercise.is_ours else "")])
    failures = [result for result in results if result.failed]
    if not failures:
        return Verdict(PASSED, [])
    verdict = explain_failure(exercise, program, holds_several, results, run(failures[0].case))
    return verdict._replace(case=[result.failed for result in results].index(True))


def _is_borrowed(use: Use, exercise: Exercise) -> bool:
    """Nobody may use the function that is asked for. Our exercises allow only the other six."""
    if use.file == "knn.py":
        return use.function == exercise.function
    if not use.directly or use.file in ("checks.py", "__init__.py", "loading.py", "answers.py"):
        return False  # work for one of the seven, or for an import
    return use.function == exercise.function or exercise.is_ours
