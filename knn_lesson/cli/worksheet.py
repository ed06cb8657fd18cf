"""knn-lesson worksheet: pencil-and-paper questions."""

from pathlib import Path

from knn_lesson import checks
from knn_lesson.classroom.worksheet import SCALINGS, key, make_question, sheet
from knn_lesson.cli.running import Parser
from knn_lesson.cli.saving import check_new, deliver

MOST_VARIANTS = 1000
NEW_PAGE = '\n<div style="break-after: page"></div>\n\n'


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson worksheet", description="Print a question, as Markdown.")
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="which question (default 0)")
    add("--regression", action="store_true", help="predict a number, not a class")
    add("--scale", choices=SCALINGS, default="minmax", help="to practise (default minmax)")
    add("--count", type=int, default=1, metavar="N", help="how many variants (default 1)")
    add("--key", action="store_true", help="add the full working")
    add("--output", metavar="FILE", type=Path, help="a new file for it (default: print)")
    options = parser.read(words)
    if options.output:
        check_new(options.output)
    count = checks.whole_number(options.count, "--count", 1, MOST_VARIANTS)

    pages = []
    for variant in range(1, count + 1):
        question = make_question(options.seed, variant, options.regression, options.scale)
        # The seed stays off the student's page: with it, anyone could print the key.
        page = sheet(question, f"Nearest neighbours, variant {variant}")
        pages.append(f"{page}\n{key(question)}" if options.key else page)
    deliver(NEW_PAGE.join(pages), options.output)
    return 0
