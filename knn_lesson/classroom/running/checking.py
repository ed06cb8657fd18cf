"""Check a student's own file or folder, where it lies."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from knn_lesson.classroom.running.marking import is_named_for, mark, unreadable
from knn_lesson.classroom.running.sources import Source, defined_names
from knn_lesson.classroom.running.submissions import named_files, read_submission
from knn_lesson.classroom.running.supervisor import Room, new_cache, run_trials
from knn_lesson.classroom.running.verdicts import PASSED, WALKED, Verdict, report
from knn_lesson.classroom.running.worker import Trial
from knn_lesson.classroom.setting import Exercise, read_exercises, teachers_exercises
from knn_lesson.support.advice import refuse_in_a_browser


class Checked(NamedTuple):
    """The files that were read, the exercises that they answer, and a verdict by each name."""

    sources: list[Source]
    exercises: list[Exercise]
    verdicts: dict[str, Verdict]


def check_work(work: Path, teachers_folder: Path | None = None) -> Checked:
    """Judge every exercise that the work answers, and refuse work that answers none."""
    refuse_in_a_browser("Checking a file", "Use check(your_function) or step(your_function).")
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


def walk_work(work: Path, teachers_folder: Path | None = None) -> tuple[str, list[str]]:
    """Return the page of a walk through the first case that fails, and its title and ending.

    If none fails, it is a worked example. A worker records it, so that it runs as it was judged.
    """
    sources, exercises, verdicts = check_work(work, teachers_folder)
    failed = [e for e in exercises if verdicts[e.name].case is not None]
    passed = [e for e in exercises if verdicts[e.name].status == PASSED]
    is_unread = any(v.details for v in verdicts.values() if v.status != PASSED)
    if failed or (passed and not is_unread):
        exercise = (failed or passed)[0]
        verdict = verdicts[exercise.name]
        if not failed and exercise.examples:
            verdict = verdict._replace(case=exercise.cases().index(exercise.examples[0]))
        answers = [s for s in sources if exercise.function in defined_names(s.text)] or sources
        source = max(answers, key=lambda s: (s.name == verdict.file, is_named_for(s, exercise)))
        if not source.path.exists():
            raise ValueError(f"{source.name} is inside a zip. Unpack it, and give that file.")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            room = Room(Path(scratch), new_cache(Path(scratch)))
            [walked] = run_trials([Trial(exercise.name, source, (), verdict)], exercises, room)
        if walked.status == WALKED:
            return walked.details[0], walked.details[1:]
    raise ValueError(f"There is no walk to show. The check says:\n{report(verdicts)}")


def _with_teachers(ours: list[Exercise], sources: list[Source]) -> list[Exercise]:
    """Add the exercises on teachers' sheets. Each replaces any of ours with the same function."""
    theirs = [e for source in sources for e in teachers_exercises(source.text, source.name)]
    by_function = {exercise.function: exercise for exercise in ours + theirs}
    return sorted(by_function.values(), key=lambda exercise: exercise.number)
