"""knn-lesson step: open a walk through the foods example, or through a student's exercise."""

import os
import sys
import tempfile
import webbrowser
from pathlib import Path

from knn_lesson import knn_classification, knn_regression
from knn_lesson.bundled import bundled
from knn_lesson.cli.running import Parser
from knn_lesson.cli.saving import check_destination, draft_of
from knn_lesson.stepping import Walk, step
from knn_lesson.tables import read_table


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson step", description="Watch the source run, in a browser.")
    add = parser.add_argument
    add("work", nargs="?", metavar="FILE", type=Path, help="your exercise (default: the foods)")
    add("--regression", action="store_true", help="predict the food's price, and not its type")
    add("--exercises", metavar="DIR", type=Path, help="a teacher's exercises, in place of ours")
    add("--output", metavar="FILE", type=Path, help="save the page, and do not open it")
    options = parser.read(words)
    if options.regression if options.work else options.exercises:
        parser.error("--regression is for the foods example, and --exercises for a FILE")
    if options.output:
        check_destination(options.output, [])
        if options.output.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A browser needs a name that ends in .html, not {options.output}.")

    if options.work:
        from knn_lesson.classroom.running import walk_work

        page, lines = walk_work(options.work, options.exercises)
    else:
        walk = _foods(options.regression)
        page, lines = walk.page(), [walk.title, *walk.ending]
    print("\n".join(lines))
    if options.output:
        with draft_of(options.output) as draft:
            draft.write_text(page, encoding="utf-8")
        print(f"The page is saved as {options.output}")
    else:
        _open(page)
    return 0


def _foods(regression: bool) -> Walk:
    foods = read_table(bundled("data/foods.csv"))
    train = foods.rows(["sweetness", "crunchiness", "saltiness"])
    function, column = (knn_regression, "cost") if regression else (knn_classification, "type")
    u, k = [3, 1, 2], 4
    walk = step(function, train, foods.column(column), u, k, names=foods.column("ingredient"))
    walk.title = f"The {column} of a food with sweetness, crunchiness and saltiness u = {u}"
    return walk


def _open(page: str) -> None:
    handle, name = tempfile.mkstemp(prefix="knn-walk-", suffix=".html")
    with open(handle, "w", encoding="utf-8") as file:
        file.write(page)
    # With no display, webbrowser would start one that shows only text and runs no script.
    has_display = any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))
    if (has_display or sys.platform in ("win32", "darwin")) and webbrowser.open(
        Path(name).as_uri()
    ):
        print(f"The page is opening in your browser. It is saved as {name}")
    else:
        print(f"There is no browser to open, so the page is saved as {name}")
