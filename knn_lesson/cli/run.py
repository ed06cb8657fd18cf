"""knn-lesson run: run lessons by number."""

import sys
from pathlib import Path

from knn_lesson.bundled import bundled
from knn_lesson.cli.running import Parser, number_list


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson run", description="Run lessons, or list them.")
    parser.add_argument("lessons", nargs="*", type=number_list, help="numbers, as in 1 2 3 or 1-3")
    parser.add_argument("--plots", action="store_true", help="show pictures (needs matplotlib)")
    options = parser.read(words)

    numbers = [number for group in options.lessons for number in group]
    scripts = lesson_scripts()
    if not numbers:
        print(lesson_list())
    for number in numbers:
        if number not in scripts:
            raise ValueError(f"There is no lesson {number}.\n{lesson_list()}")

    if options.plots:
        from knn_lesson.drawing import pyplot

        pyplot()

    # Each lesson runs as it would if Python had been started on it.
    sys.path.insert(0, str(bundled("lessons")))
    for number in numbers:
        script = scripts[number]
        sys.argv = [str(script), "--plots"] if options.plots else [str(script)]
        print(f"=== Lesson {number}: {title(script)} ===\n")
        exec(compile(script.read_bytes(), script, "exec"), {"__name__": "__main__"})
        print()
    return 0


def lesson_scripts() -> dict[int, Path]:
    """Return the lessons by number."""
    scripts = sorted(bundled("lessons").glob("[0-9][0-9]_*.py"))
    return {int(script.name[:2]): script for script in scripts}


def title(script: Path) -> str:
    """Return a lesson's heading, which follows "Lesson N: " near its top."""
    return script.read_text(encoding="utf-8").partition(": ")[2].partition("\n")[0]


def lesson_list() -> str:
    """Return the lessons' numbers and titles."""
    lines = [f"  {number:>2}  {title(script)}" for number, script in lesson_scripts().items()]
    return "\n".join(["Lessons:", *lines])
