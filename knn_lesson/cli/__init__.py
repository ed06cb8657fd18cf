"""The knn-lesson command: arguments in, text out. Each subcommand is a module in this folder."""

import sys
from importlib import import_module

from knn_lesson import __version__
from knn_lesson.cli.running import guarded

COMMANDS = {
    "run": "run lessons, as in: run 1 2 3",
    "step": "watch the source run, line by line, in a browser",
    "predict": "predict a column of your own table for new rows",
    "evaluate": "score each k on your own table",
    "play": "explore in a window: click, slide k, switch scaling",
    "init": "copy the lessons, exercises and data into your own folder",
    "check": "check your solutions to the exercises",
    "grade": "mark a class's solutions",
    "worksheet": "print a pencil-and-paper question, or its key",
}


def main(words: list[str] | None = None) -> int:
    """Run the subcommand that the first word names, and return its exit status."""
    return guarded("knn-lesson", lambda: _dispatch(sys.argv[1:] if words is None else words))


def _dispatch(words: list[str]) -> int:
    if not words or words[0] in ("-h", "--help", "help"):
        from knn_lesson.cli.run import lesson_list

        print(f"Learn k-nearest neighbours.\n\n{lesson_list()}\n")
        print("Commands (after knn-lesson or python3 -m knn_lesson; each has --help):")
        for name, summary in COMMANDS.items():
            print(f"  {name:<9} {summary}")
        return 0
    if words[0] == "--version":
        print(f"knn-lesson {__version__}")
        return 0
    if words[0] not in COMMANDS:
        raise ValueError(f"There is no command {words[0]!r}. Choose from: {', '.join(COMMANDS)}.")
    # Loading only the command that is asked for keeps start-up quick.
    return int(import_module(f"knn_lesson.cli.{words[0]}").main(words[1:]))
