"""knn-lesson init: give a student their own copy of the course."""

from pathlib import Path

from knn_lesson.bundled import bundled
from knn_lesson.classroom.running import PACKAGE, named_files
from knn_lesson.classroom.setting import (
    Exercise,
    blank_sheet,
    exercises_notebook,
    lesson_notebook,
    read_exercises,
)
from knn_lesson.cli.running import Parser
from knn_lesson.cli.saving import save_new
from knn_lesson.support.advice import IN_A_BROWSER, our_command, python_command
from knn_lesson.support.text import counted


def main(words: list[str]) -> int:
    parser = Parser(
        prog="knn-lesson init",
        description="Copy the lessons, exercises and data into a folder. No file is overwritten.",
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add("--notebooks", action="store_true", help="also write the lessons and exercises for Jupyter")
    add("--install-from", metavar="SOURCE", help="a wheel or URL, for each notebook to install")
    add("--exercises", metavar="DIR", type=Path, help="a teacher's exercises, in place of ours")
    options = parser.read(words)
    if options.install_from is not None and not options.notebooks:
        parser.error("--install-from needs --notebooks")

    exercises = read_exercises(options.exercises)
    files = _course(exercises)
    with_notebooks = options.notebooks or IN_A_BROWSER
    if with_notebooks:
        files |= _notebooks(files, exercises, options.install_from)
    copied = 0
    for name, content in files.items():
        target = options.folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        copied += save_new(target, content)

    print(f"Copied {counted(copied, 'file')} into {options.folder}.")
    if copied < len(files):
        print(f"Kept {counted(len(files) - copied, 'file')} that you already had.")
    if not IN_A_BROWSER:
        print("In that folder, start with:")
        print(f"  {python_command('lessons/01_classification.py')}")
        print(f"  {our_command('check', 'lessons/exercises')}")
    if with_notebooks:
        print("In Jupyter, open lessons/01_classification.ipynb and lessons/exercises.ipynb.")
    return 0


def _notebooks(
    files: dict[str, bytes], exercises: list[Exercise], install_from: str | None
) -> dict[str, bytes]:
    notebooks = {"lessons/exercises.ipynb": exercises_notebook(exercises, install_from)}
    for name, content in files.items():
        if name.endswith(".py") and content.startswith(b"# %%"):
            script = content.decode().replace("\r\n", "\n")
            notebooks[name.removesuffix(".py") + ".ipynb"] = lesson_notebook(script, install_from)
    return {name: text.encode() for name, text in notebooks.items()}


def _course(exercises: list[Exercise]) -> dict[str, bytes]:
    """Return the content of each file to hand out, by its path."""
    files = {}
    for part in ("lessons", "data"):
        for path, inner in named_files(bundled(part)).items():
            name = f"{part}/{inner}"
            # In a clone, someone may have solved the exercises in place.
            if path.is_file() and not name.startswith("lessons/exercises/"):
                files[name] = path.read_bytes()
    files["lessons/course.py"] = files["lessons/course.py"].replace(
        b"PACKAGE_FOLDER = HOME", f"PACKAGE_FOLDER = {str(PACKAGE.parent.resolve())!r}".encode()
    )
    for exercise in exercises:
        files[f"lessons/exercises/{exercise.name}.py"] = blank_sheet(exercise).encode()
    return files
