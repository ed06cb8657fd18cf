"""Compare a student's function with the answer, case by case.

A 0 needs evidence. Where our way of running the file may be what makes a function fail, it passes
if it is right, and otherwise a person must look.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from knn_lesson.classroom.running.attempts import Attempt, attempt
from knn_lesson.classroom.running.hints import (
    Result,
    doubt_about,
    explain_failure,
    explain_slowness,
)
from knn_lesson.classroom.running.program import Names, Program, is_blank
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.verdicts import MISSING, NOT_STARTED, PASSED, Verdict
from knn_lesson.classroom.setting import Case, Exercise, Function, agree
from knn_lesson.support.tracer import TooLong


class Judge(NamedTuple):
    """Judges answers to one exercise."""

    exercise: Exercise
    cases: list[Case]
    timed: Callable[[Callable[[], Attempt], int], Attempt]  # runs a numbered case under the limit
    most_lines: int = 0  # the limit, where no other process keeps the time

    def run(self, function: Function, number: int) -> Result:
        """Try one case."""
        case = self.cases[number]
        call = partial(attempt, function, case.arguments, self.exercise.forbidden, self.most_lines)
        got = self.timed(call, number)
        went_wrong = got.error is not None or got.changed_input is not None or bool(got.borrowed)
        return Result(number, case, got, went_wrong or not agree(got.value, case.expected))

    def results(self, function: Function) -> Iterator[Result]:
        """Try each case in turn."""
        return (self.run(function, number) for number in range(len(self.cases)))

    def of_function(self, function: Function, source: Source) -> Verdict:
        """Judge a function by what it does."""
        if is_blank(function):
            return Verdict(NOT_STARTED, [])
        results = []
        for result in self.results(function):
            if isinstance(result.got.error, TooLong):
                return explain_slowness(self.exercise, source, result)
            results.append(result)
        failures = [result for result in results if result.failed]
        if not failures:
            return Verdict(PASSED, [])
        again = self.run(function, failures[0].number).got
        return explain_failure(self.exercise, function, source, results, again)

    def of_program(self, program: Program) -> Verdict:
        """Judge the function in a student's file."""
        name = self.exercise.function
        verdict = at_the_end = self._using(program, {})
        if verdict.status != PASSED and (earlier := program.rebound_since(name)):
            verdict = self._using(program, earlier)
        if verdict != at_the_end or program.skipped_for(name):
            return verdict.doubted(doubt_about(program, name))
        return verdict

    def excuses(self, program: Program, lost: list[Exercise]) -> list[str]:
        """Return lost exercises whose right answers, put in, make this function pass."""
        name = self.exercise.function
        needs = program.needs(name)
        used = [e for e in lost if e.function in needs and program.look_up(e.function)]
        for count in range(len(used), 0, -1):
            for some in combinations(used, count):
                lent = {e.function: _in_place_of(program.look_up(e.function), e) for e in some}
                with program.using(program.rebound_since(name) | lent):
                    if not any(result.failed for result in self.results(program.function(name))):
                        return [exercise.name for exercise in some]
        return []

    def _using(self, program: Program, values: Names) -> Verdict:
        name = self.exercise.function
        with program.using(values):
            if function := program.function(name):
                return self.of_function(function, program.source)
        hint = f"The file has no function {name}. Keep that name, and start its def at the margin."
        return Verdict(MISSING, [hint])


def _in_place_of(own: Function, exercise: Exercise) -> Function:
    """Return the right answer, to be called as the student's own function is."""

    def call(*arguments: Any, **named: Any) -> Any:
        assert exercise.answer
        given = inspect.signature(own).bind(*arguments, **named).args
        return exercise.answer(*given[: len(exercise.examples[0].arguments)])

    return call
