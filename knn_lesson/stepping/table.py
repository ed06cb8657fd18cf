"""A walk as a trace table: each line that ran, and what it changed."""

from collections.abc import Sequence

from knn_lesson.stepping.listing import Listing
from knn_lesson.stepping.recorder import Step

MOST_INDENTS = 8
CODE_WIDTH = 52


def trace_rows(steps: Sequence[Step], listings: Sequence[Listing]) -> list[str]:
    """Return the table's lines. Each call is set in, under the line that made it."""

    def row(step: Step, is_call: bool = False) -> list[str]:
        source, indent = listings[step.function], "| " * min(step.depth, MOST_INDENTS)
        if is_call:
            return ["", f"{indent}call {source.name}", ""]
        return [str(step.line), indent + source.lines.get(step.line, "").strip(), ""]

    rows = [["line", "code", "what changed"]]
    for number, step in enumerate(steps):
        if step.before is None:
            rows.append(row(step, is_call=True))
        told = [f"{n} = {value}" if value else f"{n} is gone" for n, value in step.changes.items()]
        if step.outcome:
            told.append(step.outcome)
        # A line that made a call has its effect only afterwards, so then it is written again.
        if told and step.before is not None and step.before != number - 1:
            rows.append(row(steps[step.before]))
        rows[-1][2] = "; ".join(filter(None, [rows[-1][2], *told]))
        if not step.outcome:
            rows.append(row(step))

    width = min(CODE_WIDTH, max(len(code) for _, code, _ in rows))
    return [f"{n:>4}  {_fitted(code, width)}  {told}".rstrip() for n, code, told in rows]


def _fitted(code: str, width: int) -> str:
    return code.ljust(width) if len(code) <= width else code[: width - 3] + "..."
