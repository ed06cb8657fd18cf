"""Check a student's own file or folder, where it lies."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from knn_lesson.classroom.running.marking import is_named_for, mark, unreadable
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.submissions import named_files, read_submission
from knn_lesson.classroom.running.supervisor import Room, new_cache
from knn_lesson.classroom.running.verdicts import Verdict
from knn_lesson.classroom.setting import Exercise, read_exercises, teachers_exercises


class Checked(NamedTuple):
    """The files that were read, the exercises that they answer, and a verdict by each name."""

    sources: list[Source]
    exercises: list[Exercise]
    verdicts: dict[str, Verdict]


def check_work(work: Path, teachers_folder: Path | None = None) -> Checked:
    """Judge every exercise that the work answers, and refuse work that answers none."""
    work.stat()  # reports a mistyped name
    exercises = read_exercises(teachers_folder)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = named_files(work) if work.is_dir() else {work: work.name}
        sources = read_submission(files, Path(scratch))
        if not teachers_folder:
            exercises = _with_teachers(exercises, sources)
        # Whoever checks one sheet is not asking about the helpers that they pasted into it.
        if len(sources) == 1 and not work.is_dir():
            exercises = [e for e in exercises if is_named_for(sources[0], e)] or exercises
        room = Room(Path(scratch), new_cache(Path(scratch)))
        verdicts = mark(sources, exercises, exercises, room)

    if verdicts:
        return Checked(sources, [e for e in exercises if e.name in verdicts], verdicts)
    if sources and all(source.trouble for source in sources):
        raise ValueError(unreadable(sources).details[0])
    raise ValueError(
        f"{work} holds no exercise. Give a file from lessons/exercises, or that folder. "
        "To get your own copy, run: knn-lesson init DIR"
    )


def _with_teachers(ours: list[Exercise], sources: list[Source]) -> list[Exercise]:
    """Add the exercises on teachers' sheets. Each replaces any of ours with the same function."""
    theirs = [e for source in sources for e in teachers_exercises(source.text, source.name)]
    by_function = {exercise.function: exercise for exercise in ours + theirs}
    return sorted(by_function.values(), key=lambda exercise: exercise.number)
