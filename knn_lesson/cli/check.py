"""knn-lesson check: tell a student how their exercises are going."""

from pathlib import Path
from tempfile import TemporaryDirectory

from knn_lesson.classroom.exercise import Exercise, read_exercises
from knn_lesson.classroom.marking import is_named_for, mark, unreadable
from knn_lesson.classroom.report import report
from knn_lesson.classroom.sheets import teachers_exercises
from knn_lesson.classroom.sources import MOST_BYTES, Source
from knn_lesson.classroom.submissions import named_files, read_submission
from knn_lesson.classroom.verdicts import PASSED
from knn_lesson.cli.running import Parser
from knn_lesson.support.console import note
from knn_lesson.support.text import listed


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson check", description="Check solutions to the exercises.")
    add = parser.add_argument
    add("work", metavar="FILE_OR_FOLDER", type=Path, help="scripts, notebooks or zips of them")
    add("--exercises", metavar="DIR", type=Path, help="a teacher's exercises, in place of ours")
    options = parser.read(words)

    work = options.work
    work.stat()  # reports a mistyped name
    exercises = read_exercises(options.exercises)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = named_files(work) if work.is_dir() else {work: work.name}
        sources = read_submission(files, Path(scratch))
        if not options.exercises:
            exercises = _with_teachers(exercises, sources)
        # Whoever checks one sheet is not asking about the helpers that they pasted into it.
        named = [e for e in exercises if len(sources) == 1 and is_named_for(sources[0], e)]
        wanted = named if named and not work.is_dir() else exercises
        verdicts = mark(sources, wanted, wanted, Path(scratch))

    unread = [source for source in sources if source.trouble]
    if not verdicts:
        raise ValueError(
            unreadable(unread).details[0]
            if unread and len(unread) == len(sources)
            else f"{work} holds no exercise. Give a file from lessons/exercises, or that folder. "
            "To get your own copy, run: knn-lesson init DIR"
        )
    if code := [s for s in unread if s.path.suffix.lower() in (*MOST_BYTES, ".zip")]:
        note(f"Note: {unreadable(code).details[0]}")
    if by_example := [e.name for e in wanted if not e.file]:
        note(f"Note: only the worked examples are tried for {listed(by_example)}.")
    print(report(verdicts))
    return 0 if all(verdict.status == PASSED for verdict in verdicts.values()) else 1


def _with_teachers(ours: list[Exercise], sources: list[Source]) -> list[Exercise]:
    """Add the exercises on teachers' sheets. Each replaces any of ours with the same function."""
    by_function = {e.function: e for e in [*ours, *teachers_exercises(sources)]}
    return sorted(by_function.values(), key=lambda exercise: exercise.number)
