"""Numbers, lists and tables as text for people to read."""

from collections.abc import Iterable, Sequence


def short(value: object) -> str:
    """Show a float to about four digits, and anything else on one line.

    >>> short(2.0), short(1.41421356), short(123456.7), short("green bean")
    ('2', '1.414', '123457', 'green bean')
    """
    if isinstance(value, float):
        return f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return "".join(letter if letter.isprintable() else " " for letter in str(value))


def in_full(value: object) -> str:
    """Show a float to 15 digits as R does, which hides the last digit's rounding error.

    >>> in_full(0.1 + 0.2)
    '0.3'
    """
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def counted(count: int, noun: str) -> str:
    """Put a count before a noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 12, between: str = ", ") -> str:
    """Join items, and count the ones that do not fit.

    >>> listed(range(1, 9), most=3)
    '1, 2, 3, ... (5 more)'
    """
    everything = list(items)
    shown = [short(item) for item in everything[:most]]
    if len(everything) > most:
        shown.append(f"... ({len(everything) - most:,} more)")
    return between.join(shown)


def aligned(rows: Iterable[Iterable[object]], gap: str = "  ") -> str:
    """Line up a table: the first column to the left, the others to the right.

    >>> print(aligned([["k", "accuracy"], [15, 0.96]]))
    k   accuracy
    15      0.96
    """
    cells = [[short(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = []
    for first, *others in cells:
        padded = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        lines.append(gap.join(padded).rstrip())
    return "\n".join(lines)


def html_table(rows: Iterable[Iterable[object]]) -> str:
    """Lay out a table for a notebook. The first row is the header, and every cell stays text."""
    lines = []
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        cells = [f"<{tag}>{html_text(cell)}</{tag}>" for cell in row]
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(lines)}</table>"


def html_text(value: object) -> str:
    """Keep a notebook from reading text as markup, or as a formula between dollar signs."""
    from html import escape

    return escape(short(value)).replace("$", "<span>$</span>")


def r_column(values: Sequence[object]) -> list[str]:
    """Show a column as R does: every number with the decimals that the longest one needs.

    >>> r_column([2.0, 1.25, None])
    ['2.00', '1.25', 'NA']
    """
    numbers = [value for value in values if isinstance(value, float)]
    decimals = 0
    while any(float(f"{x:.{decimals}f}") != float(f"{x:.7g}") for x in numbers if abs(x) < 1e7):
        decimals += 1
    shown = [f"{value:.{decimals}f}" if isinstance(value, float) else value for value in values]
    return ["NA" if value is None else str(value) for value in shown]
