"""Which code a walk shows, and that code's text, statements and loops."""

import ast
import linecache
import os
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

PACKAGE = Path(__file__).parent.parent
STANDARD_LIBRARY = Path(linecache.__file__).parent
READ_PAST = {"__init__", "bundled", "checks", "digits", "drawing", "inputs", "rdb"}
NO_SOURCE = "(Python kept no source for this line)"


class Listing(NamedTuple):
    """One function's source. Lines go by their numbers in the file."""

    name: str
    file: str
    lines: dict[int, str]
    starts: dict[int, int]  # for each line of a statement, the statement's first line
    loops: list[tuple[int, int]]  # the first and last line of each, outer loops first


@lru_cache(maxsize=1000)
def is_for_students(file: str) -> bool:
    """Tell a student's own code, and the package's plain code, from machinery and libraries."""
    path = Path(file)
    if path.is_relative_to(PACKAGE):
        return path.parent in (PACKAGE, PACKAGE / "kernel") and path.stem not in READ_PAST
    is_installed = {"site-packages", "dist-packages"} & set(path.parts)
    is_made_by_python = file.startswith(("<frozen", "<string>"))
    return not (is_installed or is_made_by_python or path.is_relative_to(STANDARD_LIBRARY))


def listing(code: CodeType) -> Listing:
    """Return a function's source, with only the first line of its docstring."""
    linecache.checkcache(code.co_filename)
    text = linecache.getlines(code.co_filename)
    first = code.co_firstlineno
    last = max(line or first for _, _, line in code.co_lines())

    starts: dict[int, int] = {}
    loops = []
    folded: set[int] = set()
    for node in _statements("".join(text)):
        if first <= node.lineno <= last:
            span = range(node.lineno, _end_of_heading(node) + 1)
            starts |= dict.fromkeys(span, node.lineno)
            if isinstance(node, (ast.For, ast.While)):
                loops.append((node.lineno, node.body[-1].end_lineno or last))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                folded.update(span[1:])

    lines = {}
    for number in range(first, max([last, *starts]) + 1):
        if number not in folded:
            line = text[number - 1].rstrip().expandtabs(4) if number <= len(text) else NO_SOURCE
            lines[number] = line + (' ..."""' if number + 1 in folded else "")
    file = linecache.cache[code.co_filename][-1] if code.co_filename in linecache.cache else ""
    return Listing(code.co_name, os.path.basename(str(file)), lines, starts, loops)


@lru_cache(maxsize=20)
def _statements(text: str) -> list[ast.stmt]:
    try:
        return [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]
    except (SyntaxError, ValueError):  # a notebook's magics, say. Then each line stands alone.
        return []


def _end_of_heading(statement: ast.stmt) -> int:
    """Return a statement's last line, not counting any block that it opens."""
    parts = list(ast.iter_child_nodes(statement))
    heading = [p for p in parts if not isinstance(p, (ast.stmt, ast.excepthandler, ast.match_case))]
    nodes = [statement] if heading == parts else [n for part in heading for n in ast.walk(part)]
    return max([statement.lineno, *(getattr(node, "end_lineno", 0) for node in nodes)])
