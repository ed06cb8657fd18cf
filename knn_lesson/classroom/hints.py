"""Put a failure into words: a hint first, then the case that shows it."""

import inspect
from collections.abc import Callable
from pathlib import Path

from knn_lesson.classroom.attempts import (
    Attempt,
    agree,
    attempt,
    student_line,
)
from knn_lesson.classroom.exercises import Arguments, Exercise
from knn_lesson.classroom.loading import uses_caret
from knn_lesson.classroom.mistakes import MISTAKES, VOTE_TIE, Function, picks_a_tied_class
from knn_lesson.classroom.verdicts import (
    ERROR,
    WRONG,
    Verdict,
    clipped,
    quote_line,
)

CARET = "In Python a power is x ** 2. The ^ of R means something else here."
MESSAGE_HINTS = {
    "for ^:": CARET,
    "for -: 'list'": "Python cannot subtract whole lists as R does. Loop over their items.",
    "'NoneType'": "Something is None. x.sort() gives None, and so does a function without return.",
}
ERROR_HINTS = {
    "SyntaxError": "Python cannot read this line. Check its brackets, quotes and colons.",
    "IndentationError": "Lines of one block must start with the same number of spaces.",
    "TabError": "Tabs and spaces are mixed. Indent every line with spaces.",
    "IndexError": "A position is past the end. Lists vary in length, and Python counts from 0.",
    "KeyError": "A value is looked up that was never stored. Has it been seen before?",
    "NameError": "Python does not know this name. Check its spelling, and define or import it.",
    "ZeroDivisionError": "Something is divided by 0. The task says what to do in that case.",
    "RecursionError": "A function keeps calling itself and never stops.",
    "EOFError": "Do not ask for input(). The values arrive as the function's arguments.",
    "MemoryError": "Something keeps growing. Look for an endless loop.",
}


def explain_failure(
    exercise: Exercise,
    path: Path,
    answer: Function,
    run: Callable[[Arguments], Attempt],
    arguments: Arguments,
) -> Verdict:
    result, expected = run(arguments), answer(*arguments)
    named = zip(inspect.signature(answer).parameters, arguments)
    case = [
        f"Input:    {exercise.function}({', '.join(f'{name}={value!r}' for name, value in named)})",
        f"Expected: {expected!r}",
    ]
    if result.error:
        return explain_error(result.error, path, case)

    if uses_caret(path.read_bytes(), exercise.function):
        hint = CARET
    elif repr(result.value) != repr(run(arguments).value) and isinstance(
        result.value, (list, float)
    ):
        hint = "The same input gives different answers. Start lists and totals inside the function."
    elif result.value is None and result.printed:
        hint = "The answer is printed, but not returned. Use return to hand it back."
    elif result.value is None:
        hint = "Nothing is returned. Every path through the function must end in return."
    elif isinstance(expected, list) and not isinstance(result.value, list):
        hint = "The answer must be a list, in every case."
    elif result.changed_input:
        hint = "Your function changes its input in place. Work on a copy, such as list(x)."
        case.append(f"Left as:  {clipped(', '.join(map(repr, result.changed_input)))}")
    else:
        hint = _recognise(exercise, answer, run, arguments)
    return Verdict(WRONG, [hint, *case, f"Actual:   {clipped(repr(result.value))}"])


def _recognise(
    exercise: Exercise, answer: Function, run: Callable[[Arguments], Attempt], failing: Arguments
) -> str:
    """Return the hint of the first usual mistake that behaves just like the student's function."""
    cases = [failing, *exercise.examples]
    # A case on which the student's function crashes says nothing about this mistake.
    seen = [(case, result.value) for case in cases if not (result := run(case)).error]
    for hint, mistake in MISTAKES[exercise.function]:
        wrong = [attempt(mistake, case) for case, _ in seen]
        compared = [agree(value, w.value) for (_, value), w in zip(seen, wrong) if not w.error]
        if len(compared) > 1 and all(compared):
            return hint
    if all(agree(value, answer(*case), tolerance=0.051) for case, value in seen):
        return "Nearly. Do not round the answer."
    if all(picks_a_tied_class(exercise.function, case, value) for case, value in seen):
        return f"{VOTE_TIE} A set does not keep the order."
    return exercise.hint


def explain_error(error: BaseException, path: Path, case: list[str]) -> Verdict:
    kind = type(error).__name__
    hint = ERROR_HINTS.get(kind, "Your code stopped with an error.")
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    hint = next((advice for clue, advice in MESSAGE_HINTS.items() if clue in message), hint)
    line = quote_line(path, student_line(error))
    return Verdict(ERROR, [hint, *case, *line, clipped(f"{kind}: {message}")])
