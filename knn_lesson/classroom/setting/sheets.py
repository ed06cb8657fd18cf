"""The blank sheet that a student fills in: written from an exercise, and read back."""

import ast
import inspect
import re

from knn_lesson.classroom.setting.exercise import NAME, Exercise, worked_examples

SHEET = '''"""Exercise {number}: {task}

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/{name}.py
{ending}"""


{blank}

if __name__ == "__main__":
    print({function}({example}))
'''
# This line tells a teacher's sheet from ours, even where the two have the same name.
TEACHERS = "That tries the examples above, so keep this text. Your teacher will try more cases."


def blank_sheet(exercise: Exercise) -> str:
    """Return the task and an empty function, without the answer or the cases."""
    return SHEET.format(
        number=exercise.number,
        name=exercise.name,
        task=escaped(exercise.task),
        ending="" if exercise.is_ours else f"\n{TEACHERS}\n",
        blank=blank_function(exercise),
        function=exercise.function,
        example=", ".join(map(repr, exercise.examples[0].arguments)),
    )


def blank_function(exercise: Exercise, docstring: str = "") -> str:
    """Return the function to fill in, with the answer's parameters."""
    assert exercise.answer
    parameters = inspect.signature(exercise.answer).parameters.values()
    signature = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    body = f"{docstring}    # Replace the dots with your code.\n    ...\n"
    return f"def {exercise.function}{signature}:\n{body}"


def teachers_docstring(exercise: Exercise) -> str:
    """Return what a blank in a notebook must hold, for `check` to know a teacher's exercise."""
    lines = [f"Exercise {exercise.number}: {exercise.function}", ""]
    for arguments, expected in exercise.examples:
        lines += [f">>> {exercise.function}({', '.join(map(repr, arguments))})", repr(expected)]
    ending = f"`check` takes this for lessons/exercises/{exercise.name}.py"
    return "\n".join([*lines, "", ending, TEACHERS, ""])


def escaped(task: str) -> str:
    """Return a task as it must stand between triple quotes."""
    return task.replace("\\", "\\\\").replace('"""', r"\"\"\"")


def teachers_tasks(work: str) -> dict[str, str]:
    """Return the docstrings that set a teacher's exercises in some work, by their names."""
    docstrings = re.findall(r'(?s)"""Exercise \d+: .*?"""', work)
    named = (re.search(rf"/({NAME})\.py\s+{TEACHERS}", text) for text in docstrings)
    return {name[1]: name.string for name in named if name}


def teachers_exercises(work: str, file: str) -> list[Exercise]:
    """Return the exercises on any teachers' sheets in some work. They have only worked examples."""
    found = []
    for name, text in teachers_tasks(work).items():
        function = name.partition("_")[2]
        try:
            examples = worked_examples(ast.literal_eval(text), function)
        except (SyntaxError, ValueError):
            examples = []
        if not examples:
            raise ValueError(
                f"{file}: the worked examples in its task cannot be read. "
                "Copy the task from a fresh sheet."
            )
        found.append(Exercise(name, text, examples, forbidden=[function]))
    return found
