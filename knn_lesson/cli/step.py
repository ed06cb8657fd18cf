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
    add("--regression", action="store_true", help="predict the food's price, and not its type")
    add("--output", metavar="FILE", type=Path, help="save the page, and do not open it")
    options = parser.read(words)

    if options.output:
        check_destination(options.output, [])
    walk = _foods(options.regression)
    print("\n".join(walk.ending))
    if options.output:
        with draft_of(options.output) as draft:
            walk.save(draft)
        print(f"The page is saved as {options.output}")
    else:
        _open(walk)
    return 0


def _foods(regression: bool) -> Walk:
    foods = read_table(bundled("data/foods.csv"))
    train = foods.rows(["sweetness", "crunchiness", "saltiness"])
    function, column = (knn_regression, "cost") if regression else (knn_classification, "type")
    u, k = [3, 1, 2], 4
    walk = step(function, train, foods.column(column), u, k, names=foods.column("ingredient"))
    walk.title = f"The {column} of a food with sweetness, crunchiness and saltiness u = {u}"
    return walk


def _open(walk: Walk) -> None:
    handle, name = tempfile.mkstemp(prefix="knn-walk-", suffix=".html")
    os.close(handle)
    walk.save(name)
    # With no display, webbrowser would start one that shows only text and runs no script.
    has_display = any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))
    if (has_display or sys.platform in ("win32", "darwin")) and webbrowser.open(
        Path(name).as_uri()
    ):
        print(f"The page is opening in your browser. It is saved as {name}")
    else:
        print(f"There is no browser to open, so the page is saved as {name}")
