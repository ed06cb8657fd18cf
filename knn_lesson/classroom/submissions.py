"""Find the file that answers each exercise, however the student arranged their work."""

import os
import re
from pathlib import Path

from knn_lesson.classroom.exercises import EXERCISES, Exercise
from knn_lesson.classroom.loading import is_blank

MOST_BYTES = 1_000_000
WHAT_COUNTS = "Only .py files count (UTF-8, up to 1 MB): export notebooks and unpack archives."


def is_clutter(path: Path) -> bool:
    """Tell whether a file or folder is hidden, or was left there by a program."""
    return path.name.startswith((".", "__")) or path.name in ("Thumbs.db", "desktop.ini")


def find_exercises(submission: Path) -> dict[int, Path]:
    """Return the file for each exercise that a file or folder holds, by number."""
    sources = {path: path.read_bytes() for path in _python_files(submission)}
    found = {}
    for exercise in EXERCISES:
        definition = re.compile(
            rf"(?m)^(\xef\xbb\xbf)?(def +{exercise.function}\b|{exercise.function} *=)".encode()
        )
        defining = [path for path, source in sources.items() if definition.search(source)]
        named = [path for path in sources if _is_named_for(path, exercise)]
        others = [path for path in defining if path not in named]
        if named or submission.is_file():
            # A helper pasted into another exercise's file is not the answer that was meant.
            others = [path for path in others if not any(_is_named_for(path, e) for e in EXERCISES)]

        candidates = named + others
        started = [
            p for p in candidates if p in defining and not is_blank(sources[p], exercise.function)
        ]
        if candidates:
            found[exercise.number] = (started or candidates)[0]
    return found


def _is_named_for(path: Path, exercise: Exercise) -> bool:
    return exercise.name in path.stem.lower()


def _is_students_own(folder: Path) -> bool:
    """Pass over a virtual environment, and a copy of this package with its answers."""
    is_library = os.path.exists(folder / "pyvenv.cfg") or os.path.exists(folder / "bundled.py")
    return not (is_library or is_clutter(folder))


def _python_files(submission: Path) -> list[Path]:
    """Return a submission's Python files, the least deeply nested and shortest named first."""
    files = [submission]
    for folder, subfolders, names in os.walk(submission):
        subfolders[:] = [name for name in subfolders if _is_students_own(Path(folder, name))]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    files = [path for path in files if path.suffix.lower() == ".py" and path.is_file()]
    files = [path for path in files if path.stat().st_size <= MOST_BYTES]
    return sorted(files, key=lambda path: (len(path.parts), len(path.name), path))
