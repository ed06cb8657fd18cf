"""Check a student's own file or folder, where it lies."""

from pathlib import Path
from tempfile import TemporaryDirectory

from knn_lesson.classroom.running.marking import mark_answers
from knn_lesson.classroom.running.sources import Source, troubles
from knn_lesson.classroom.running.submissions import named_files, read_submission
from knn_lesson.classroom.running.supervisor import Room, run_trials
from knn_lesson.classroom.running.verdicts import PASSED, WALKED, Verdict, report
from knn_lesson.classroom.running.worker import Trial
from knn_lesson.classroom.setting import Exercise, read_exercises, teachers_exercises
from knn_lesson.support.advice import refuse_in_a_browser
from knn_lesson.support.console import note
from knn_lesson.support.text import listed


def check_work(work: Path, teachers_folder: Path | None) -> dict[str, Verdict]:
    """Judge every exercise that the work answers, and say what could not be tried."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sources, exercises, verdicts = _judged(work, teachers_folder, Room.under(Path(scratch)))
    code = [s for s in sources if s.path.suffix.lower() in (".py", ".ipynb", ".zip")]
    for trouble in troubles(code):
        note(f"Note: {trouble}")
    if by_example := [exercise.name for exercise in exercises if not exercise.file]:
        note(f"Note: only the worked examples are tried for {listed(by_example)}.")
    return verdicts


def walk_work(work: Path, teachers_folder: Path | None) -> tuple[str, list[str]]:
    """Return the page of a walk through the first case that fails, and its title and ending.

    If none fails, it is a worked example. A worker records it, so that it runs as it was judged.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        room = Room.under(Path(scratch))
        sources, exercises, verdicts = _judged(work, teachers_folder, room)
        failed = [e for e in exercises if verdicts[e.name].case is not None]
        passed = [e for e in exercises if verdicts[e.name].status == PASSED]
        is_unread = any(v.details for v in verdicts.values() if v.status != PASSED)
        if failed or (passed and not is_unread):
            exercise = (failed or passed)[0]
            verdict = verdicts[exercise.name]
            if not failed:
                verdict = verdict._replace(case=exercise.cases().index(exercise.examples[0]))
            answers = [s for s in sources if s.defines(exercise.function)] or sources
            source = max(answers, key=lambda s: (s.name == verdict.file, s.is_named_for(exercise)))
            [walked] = run_trials([Trial(exercise.name, source, (), verdict)], exercises, room)
            if walked.status == WALKED:
                return walked.details[0], walked.details[1:]
    raise ValueError(f"There is no walk to show. The check says:\n{report(verdicts)}")


def _judged(
    work: Path, teachers_folder: Path | None, room: Room
) -> tuple[list[Source], list[Exercise], dict[str, Verdict]]:
    """Return the files, the exercises that they answer, and a verdict by each one's name."""
    refuse_in_a_browser("Checking a file", "Use check(your_function) or step(your_function).")
    work.stat()  # reports a mistyped name
    exercises = read_exercises(teachers_folder)
    files = named_files(work) if work.is_dir() else {work: work.name}
    sources = read_submission(files, room.scratch)
    if not teachers_folder:
        exercises = _with_teachers(exercises, sources)
    # Whoever checks one sheet is not asking about the helpers that they pasted into it.
    if len(sources) == 1 and not work.is_dir():
        exercises = list(filter(sources[0].is_named_for, exercises)) or exercises

    if verdicts := mark_answers(sources, exercises, exercises, room):
        return sources, [e for e in exercises if e.name in verdicts], verdicts
    if sources and all(source.trouble for source in sources):
        raise ValueError(*troubles(sources))
    raise ValueError(
        f"{work} holds no exercise. Give a file from lessons/exercises, or that folder. "
        "To get your own copy, run: knn-lesson init DIR"
    )


def _with_teachers(ours: list[Exercise], sources: list[Source]) -> list[Exercise]:
    """Add the exercises on teachers' sheets. Each replaces any of ours with the same function."""
    theirs = [e for source in sources for e in teachers_exercises(source.text, source.name)]
    by_function = {exercise.function: exercise for exercise in ours + theirs}
    return sorted(by_function.values(), key=lambda exercise: exercise.number)
