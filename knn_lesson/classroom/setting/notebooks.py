"""The lessons and the exercises as Jupyter notebooks, each of which runs by itself."""

import json
import re
from textwrap import indent
from typing import Any

from knn_lesson.classroom.setting.exercise import Exercise
from knn_lesson.classroom.setting.sheets import blank_function, escaped, teachers_docstring

Cell = tuple[str, str]  # "markdown" or "code", and the text

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
ORDER = [3, 4, 5, 1, 6, 2, 7, 8, 9, 11, 10, 12, 13]  # in which the exercises are taught
LESSON_START = """\
try:
    from course import DATA  # your own copy, if this notebook is in the course's folder
except ImportError:
    from knn_lesson.bundled import bundled

    DATA = bundled("data")
from knn_lesson.drawing import can_draw as pictures_wanted"""
EXERCISES_START = """\
# Exercises

Replace the dots with your code, run that cell, and then run the `check` below it. After a failure,
`step(your_function)` walks through the case. Leave the arguments unchanged, and return your answer.
Your earlier functions are there for the later ones to use. Hand in this notebook."""


def lesson_notebook(script: str, install_from: str | None = None) -> str:
    """Return a notebook with a cell for each part that follows a `# %%` line."""
    script = re.sub(r"(?m)^from course import .*", lambda _: LESSON_START, script)
    parts = ["", *re.split(r"(?m)^# %%(.*)\n", script)]
    cells = [
        ("markdown", re.sub(r"(?m)^# ?", "", text)) if "[markdown]" in heading else ("code", text)
        for heading, text in zip(parts[::2], parts[1::2])
    ]
    return _notebook(cells, install_from)


def exercises_notebook(exercises: list[Exercise], install_from: str | None = None) -> str:
    """Return each task with its blank and its check. A teacher's own go by their numbers."""
    ours = iter(sorted((e for e in exercises if e.is_ours), key=lambda e: ORDER.index(e.number)))
    cells = [("markdown", EXERCISES_START), ("code", "from knn_lesson import check, step")]
    for exercise in (next(ours) if e.is_ours else e for e in exercises):
        # Text stays text, and an indented example becomes a block of code by itself.
        task = re.sub(r"(?m)^(?! {4}).+", lambda line: _plain(line[0]), exercise.task)
        docstring = "" if exercise.is_ours else f'"""{escaped(teachers_docstring(exercise))}"""\n'
        cells += [
            ("markdown", f"## Exercise {exercise.number}: {task}"),
            ("code", blank_function(exercise, indent(docstring, "    "))),
            ("code", f"check({exercise.function})"),
        ]
    return _notebook(cells, install_from)


def _plain(line: str) -> str:
    return re.sub(r"[\\`*_<>$\[\]#&|~]", r"\\\g<0>", line)


def _install_cell(source: str) -> Cell:
    if not re.fullmatch(r"""[^-"$`{}!\x00-\x1f][^"$`{}!\x00-\x1f]*(?<!\\)""", source):
        raise ValueError(
            f"A notebook cannot install from {source!r}. Give a wheel's path or URL that has "
            'none of these in it: " $ ` { } !'
        )
    quoted = source if re.fullmatch(r"[\w.:/%+@=-]+", source) else f'"{source}"'
    return "code", f"%pip install -q {quoted} matplotlib"


def _notebook(cells: list[Cell], install_from: str | None) -> str:
    if install_from is not None:
        cells = [_install_cell(install_from), *cells]
    written: list[dict[str, Any]] = []
    for kind, text in cells:
        if text.strip():
            cell = {"cell_type": kind, "id": f"cell-{len(written) + 1}", "metadata": {}}
            unrun: Any = {"execution_count": None, "outputs": []} if kind == "code" else {}
            written.append({**cell, **unrun, "source": text.strip("\n").splitlines(keepends=True)})
    notebook = {"metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": written} | notebook, indent=1, ensure_ascii=False) + "\n"
