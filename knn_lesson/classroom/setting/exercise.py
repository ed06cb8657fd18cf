"""Read exercise files: ours in exercises/, or a teacher's. docs/exercises.md gives the format."""

import ast
import inspect
import random
import re
import runpy
import traceback
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from knn_lesson.classroom.setting.answers import agree, copied, plain

OURS = Path(__file__).resolve().parent.parent / "exercises"
NAME = r"(\d+)_([^\W\d]\w*)"  # a number and a function, as in 05_k_closest
ANY_HINT = "Work this case out on paper, and follow your code through it."
# A call and its result, as doctest reads them. Importing doctest would slow every worker's start.
EXAMPLE = r"(?m)^ *>>> (.*(?:\n *\.\.\..*)*)((?:\n(?! *>>>| *$).*)*)"
# Checksums of our files in earlier releases. A teacher's unchanged copy of one is read as today's,
# so that their marks and their students' checks agree. Add to them when you change a file.
RELEASED = """ec9cfef5 f48fa5da 2c8d7183 eefc1609 13fff172 5b3adaa0 4c5bd47a
ff54ab2e d6759f27 b2dc5194 b61c72a2 d166a797 65c040cc"""

Arguments = tuple[Any, ...]
Function = Callable[..., Any]
Hints = Sequence[tuple[str, Function]]


class Case(NamedTuple):
    """One call, and its right answer."""

    arguments: Arguments
    expected: Any


class Exercise(NamedTuple):
    """A function for the student to write. One that is known only from its blank has no file."""

    name: str
    task: str
    examples: list[Case]
    file: Path | None = None
    answer: Function | None = None
    inputs: Sequence[Arguments] = ()
    mistakes: Hints = ()  # wrong solutions, to compare the student's with
    pitfalls: Hints = ()  # tests for a kind of input that students forget
    hint: str = ANY_HINT
    forbidden: Sequence[str] = ()  # the package's functions and classes that would do the job
    is_ours: bool = False  # whether it comes with the package, as an unchanged copy does too

    @property
    def number(self) -> int:
        return int(self.name.partition("_")[0])

    @property
    def function(self) -> str:
        return self.name.partition("_")[2]

    def cases(self) -> list[Case]:
        """Return every case, the smallest first, so that a failure is easy to follow."""
        cases = list(self.examples)
        if self.answer:
            cases += [_solved(self.answer, arguments) for arguments in self.inputs]
        return sorted(cases, key=lambda case: repr(case.arguments).count(","))


def read_exercises(folder: Path | None) -> list[Exercise]:
    """Return a teacher's exercises, or with no folder ours, in order."""
    if folder is None:
        ours = []
        for file in sorted(OURS.glob("[0-9]*.py")):
            with suppress(ModuleNotFoundError):  # the kernel module may have been deleted
                ours.append(read_exercise(file))
        return ours

    files = [file for file in folder.iterdir() if file.match("[!._]*.py")]
    if not files:
        raise ValueError(f"{folder} holds no exercise. Ours, in {OURS}, are there to be copied.")
    exercises: list[Exercise] = []
    for exercise in map(_tried_out, sorted(files)):
        for other in exercises:
            if other.number == exercise.number or other.function == exercise.function:
                raise ValueError(
                    f"{other.file} and {exercise.file} need different numbers and functions."
                )
        exercises.append(exercise)
    return sorted(exercises, key=lambda exercise: exercise.number)


def read_exercise(file: Path) -> Exercise:
    """Run an exercise's file, and collect what it defines."""
    random.seed(0)  # so that everyone gets the same cases
    original = _original(file)
    names = runpy.run_path(str(original or file))
    function = file.stem.partition("_")[2]
    task = inspect.cleandoc(names["__doc__"] or "")
    return Exercise(
        file.stem,
        task,
        worked_examples(task, function),
        file.resolve(),
        names.get(function),
        [case if isinstance(case, tuple) else (case,) for case in names.get("CASES", [])],
        names.get("MISTAKES", []),
        names.get("PITFALLS", []),
        names.get("HINT", ANY_HINT),
        names.get("FORBIDDEN", [function]),
        is_ours=bool(original),
    )


def _original(file: Path) -> Path | None:
    """Return the exercise of ours that a file is, or is an unchanged copy of."""
    ours, text = OURS / file.name, file.read_text("utf-8", "replace")
    if not ours.exists():
        return None
    is_same = text == ours.read_text("utf-8")
    return ours if is_same or f"{zlib.crc32(text.encode()):08x}" in RELEASED else None


def worked_examples(task: str, function: str) -> list[Case]:
    """Return the examples in a task that call the function on plain values.

    >>> worked_examples(">>> double([1, 2])\\n[2, 4]", "double")
    [Case(arguments=([1, 2],), expected=[2, 4])]
    """
    cases = []
    for source, result in re.findall(EXAMPLE, task):
        with suppress(SyntaxError, ValueError):
            call = ast.parse(re.sub(r"\n *\.\.\.", "\n", source), mode="eval").body
            if isinstance(call, ast.Call) and ast.unparse(call.func) == function:
                given = [*call.args, *(keyword.value for keyword in call.keywords)]
                expected = ast.literal_eval(result.strip() or "None")
                cases.append(Case(tuple(map(ast.literal_eval, given)), plain(expected)))
    return cases


def _solved(answer: Function, arguments: Arguments) -> Case:
    return Case(arguments, plain(answer(*copied(arguments))))


def _tried_out(file: Path) -> Exercise:
    """Read a teacher's exercise, and find its faults before they cost a student marks."""
    if not re.fullmatch(NAME, file.stem):
        raise ValueError(f"{file} must be named by a number and its function, as in 14_median.py.")
    try:
        exercise = read_exercise(file)
        fault = _fault(exercise)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f"{file}, line {lines[-1]}" if lines else file
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from None
    if fault:
        raise ValueError(f"{file}: {fault}.")
    return exercise


def _fault(exercise: Exercise) -> str | None:
    answer, function = exercise.answer, exercise.function
    if not callable(answer):
        return f"it must define or import the answer, a function called {function}"
    if not exercise.inputs:
        return "it needs CASES, a list of the arguments to try"
    if not 0 < len(exercise.examples) == len(re.findall(r"\n\s*>>>", exercise.task)):
        return (
            "it must start with a docstring: a title, the task and worked examples. Each example "
            f"is one call on plain values, as in >>> {function}([1, 2]), with its result below it"
        )
    for pairs in (exercise.mistakes, exercise.pitfalls):
        if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs) or not all(
            isinstance(hint, str) and callable(test) for hint, test in pairs
        ):
            return "MISTAKES and PITFALLS must be lists of (hint, function) pairs"
    if not isinstance(exercise.forbidden, list) or {*map(type, exercise.forbidden)} - {str}:
        return 'FORBIDDEN must be a list of names, as in ["manhattan"]'
    for arguments, expected in exercise.cases():
        actual = _solved(answer, arguments).expected
        if not agree(actual, expected):
            call = f"{function}({', '.join(map(repr, arguments))})"
            return f"{call} should be {expected!r}, but the answer gives {actual!r}"
    return None
