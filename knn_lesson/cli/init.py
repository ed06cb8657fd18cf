"""knn-lesson init: give a student their own copy of the course."""

from pathlib import Path

from knn_lesson.bundled import bundled
from knn_lesson.classroom.running import PACKAGE, named_files
from knn_lesson.classroom.setting import Exercise, as_notebook, blank_sheet, read_exercises
from knn_lesson.cli.running import Parser
from knn_lesson.cli.saving import save_new
from knn_lesson.support.advice import our_command, python_command
from knn_lesson.support.text import counted


def main(words: list[str]) -> int:
    parser = Parser(
        prog="knn-lesson init",
        description="Copy the lessons, exercises and data into a folder. No file is overwritten.",
    )
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add("--notebooks", action="store_true", help="also write the lessons as Jupyter notebooks")
    add("--exercises", metavar="DIR", type=Path, help="a teacher's exercises, in place of ours")
    options = parser.read(words)

    files = _course(read_exercises(options.exercises), options.notebooks)
    copied = 0
    for name, content in files.items():
        target = options.folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        copied += save_new(target, content)

    print(f"Copied {counted(copied, 'file')} into {options.folder}.")
    if copied < len(files):
        print(f"Kept {counted(len(files) - copied, 'file')} that you already had.")
    print("In that folder, start with:")
    print(f"  {python_command('lessons/01_classification.py')}")
    print(f"  {our_command('check', 'lessons/exercises')}")
    if options.notebooks:
        print("Or open lessons/01_classification.ipynb in Jupyter.")
    return 0


def _course(exercises: list[Exercise], with_notebooks: bool) -> dict[str, bytes]:
    """Return the content of each file to hand out, by its path."""
    files = {}
    for part in ("lessons", "data"):
        for path, inner in named_files(bundled(part)).items():
            name = f"{part}/{inner}"
            # In a clone, someone may have solved the exercises in place.
            if path.is_file() and not name.startswith("lessons/exercises/"):
                files[name] = content = path.read_bytes()
                if with_notebooks and path.suffix == ".py" and content.startswith(b"# %%"):
                    notebook = as_notebook(path.read_text(encoding="utf-8"))
                    files[name.removesuffix(".py") + ".ipynb"] = notebook.encode()
    files["lessons/course.py"] = files["lessons/course.py"].replace(
        b"PACKAGE_FOLDER = HOME", f"PACKAGE_FOLDER = {str(PACKAGE.parent.resolve())!r}".encode()
    )
    for exercise in exercises:
        files[f"lessons/exercises/{exercise.name}.py"] = blank_sheet(exercise).encode()
    return files
