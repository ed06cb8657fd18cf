"""The blank sheet that a student fills in: written from an exercise, and read back."""

import ast
import inspect
import re

from knn_lesson.classroom.setting.exercise import NAME, Exercise, worked_examples

SHEET = '''"""Exercise {number}: {task}

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/{name}.py
{ending}"""


def {function}{signature}:
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print({function}({example}))
'''
# This line tells a teacher's sheet from ours, even where the two have the same name.
TEACHERS = "That tries the examples above, so keep this text. Your teacher will try more cases."


def blank_sheet(exercise: Exercise) -> str:
    """Return the task and an empty function, without the answer or the cases."""
    assert exercise.answer
    parameters = inspect.signature(exercise.answer).parameters.values()
    return SHEET.format(
        number=exercise.number,
        name=exercise.name,
        task=exercise.task.replace("\\", "\\\\").replace('"""', r"\"\"\""),
        ending="" if exercise.is_ours else f"\n{TEACHERS}\n",
        function=exercise.function,
        signature=inspect.Signature([p.replace(annotation=p.empty) for p in parameters]),
        example=", ".join(map(repr, exercise.examples[0].arguments)),
    )


def teachers_exercises(work: str, file: str) -> list[Exercise]:
    """Return the exercises on any teachers' sheets in some work. They have only worked examples."""
    found = []
    for text in re.findall(r'(?s)"""Exercise \d+: .*?"""', work):
        if named := re.search(rf"/({NAME})\.py\s+{TEACHERS}", text):
            try:
                examples = worked_examples(ast.literal_eval(text), named[3])
            except (SyntaxError, ValueError):
                examples = []
            if not examples:
                raise ValueError(
                    f"{file}: the worked examples in its task cannot be read. "
                    "Copy the task from a fresh sheet."
                )
            found.append(Exercise(named[1], text, examples, forbidden=[named[3]]))
    return found
