"""Find the file that answers each exercise, however the student arranged their work."""

import os
import re
from pathlib import Path

from knn_lesson.classroom.exercises import EXERCISES, Exercise
from knn_lesson.classroom.judge import is_blank

MOST_BYTES = 1_000_000
NOT_STUDENTS_WORK = ("knn_lesson", "site-packages", "__pycache__", "__MACOSX")


def is_clutter(path: Path) -> bool:
    """Tell whether a file or folder is hidden, or part of Python or of this package."""
    if path.name.startswith(".") or path.name in NOT_STUDENTS_WORK:
        return True
    return os.path.exists(path / "pyvenv.cfg")


def find_exercises(submission: Path) -> dict[int, Path]:
    """Return the file for each exercise that a file or folder holds, by number.

    A file counts if it has the exercise's name, or if it defines the exercise's function.
    """
    sources = {path: path.read_bytes() for path in _python_files(submission)}
    found = {}
    for exercise in EXERCISES:
        named = [path for path in sources if _is_named_for(path, exercise)]
        definition = re.compile(
            rf"(?m)(^|^\xef\xbb\xbf)(def +{exercise.function}\b|{exercise.function} *=)".encode()
        )
        # A helper pasted into another exercise's file is not an answer of its own.
        defining = [
            path
            for path, source in sources.items()
            if definition.search(source) and not any(_is_named_for(path, e) for e in EXERCISES)
        ]
        started = [p for p in named + defining if not is_blank(sources[p], exercise.function)]
        if candidates := started or named + defining:
            found[exercise.number] = candidates[0]
    return found


def _is_named_for(path: Path, exercise: Exercise) -> bool:
    return exercise.name in path.stem.lower()


def _python_files(submission: Path) -> list[Path]:
    """Return the Python files of a submission, the least deeply nested and shortest named first."""
    files = [submission]
    for folder, subfolders, names in os.walk(submission):
        subfolders[:] = [name for name in subfolders if not is_clutter(Path(folder, name))]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    files = [path for path in files if path.suffix.lower() == ".py" and path.is_file()]
    for path in files:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"{path} is above the limit of 1 MB for a student's file.")
    return sorted(files, key=lambda path: (len(path.parts), len(path.name), path))
