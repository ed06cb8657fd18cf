"""Sums as a teacher writes them out, for the working of a prediction."""

import math

from knn_lesson.distances import Distance, cosine, manhattan
from knn_lesson.knn import Row, knn_dist
from knn_lesson.support.text import in_full, listed, short

MOST_TERMS_SHOWN = 6


def distance_working(row: Row, u: Row, measure: Distance) -> str:
    """Write out the distance between two rows."""
    pairs = list(zip(row, u))
    if measure is cosine:
        products = [f"{operand(a)} * {operand(b)}" for a, b in pairs if a and b]
        lengths = f"{short(math.hypot(*row))} * {short(math.hypot(*u))}"
        return f"1 - ({added(products)}) / ({lengths})" if products else "1 - 0"
    if len(pairs) > MOST_TERMS_SHOWN:  # not all will be shown, so put the zeros last
        pairs.sort(key=lambda pair: pair[0] == pair[1])
    differences = []
    for a, b in pairs:
        in_short = a == b or operand(a) != operand(b)  # or else 1 - 1 would not come to 0
        differences.append(f"{operand(a, in_short)} - {operand(b, in_short)}")
    if measure is knn_dist:
        return f"sqrt({added([f'({difference})^2' for difference in differences])})"
    if measure is manhattan:
        return added([f"|{difference}|" for difference in differences])
    return f"distance([{listed(row, MOST_TERMS_SHOWN)}], [{listed(u, MOST_TERMS_SHOWN)}])"


def operand(value: float, in_short: bool = True) -> str:
    """Write a number that takes part in a sum."""
    # Four digits would make 1000.1 - 1000.2 look like 1000 - 1000.
    text = in_full(round(value, 4)) if abs(value) >= 1 else short(value)
    if not in_short:
        text = in_full(value)
    return f"({text})" if value < 0 else text


def added(terms: list[str]) -> str:
    """Write a sum, and count the terms that do not fit."""
    return listed(terms, MOST_TERMS_SHOWN, between=" + ")
