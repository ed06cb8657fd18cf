"""knn-lesson check: tell a student how their exercises are going."""

from pathlib import Path

from knn_lesson.classroom.running import PASSED, check_work, report
from knn_lesson.cli.running import Parser
from knn_lesson.support.advice import our_command
from knn_lesson.support.console import note


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson check", description="Check solutions to the exercises.")
    add = parser.add_argument
    add("work", metavar="FILE_OR_FOLDER", type=Path, help="scripts, notebooks or zips of them")
    add("--exercises", metavar="DIR", type=Path, help="a teacher's exercises, in place of ours")
    options = parser.read(words)

    verdicts = check_work(options.work, options.exercises)
    print(report(verdicts), flush=True)
    if any(verdict.case is not None for verdict in verdicts.values()):
        own = ["--exercises", str(options.exercises)] if options.exercises else []
        note(f"To watch the failing case, run: {our_command('step', str(options.work), *own)}")
    return 0 if all(verdict.status == PASSED for verdict in verdicts.values()) else 1
