"""Run a student's file, a statement at a time, so that one bad line does not cost the rest."""

import __future__

import ast
import builtins
import os
import re
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from knn_lesson.classroom.running.program import (
    ANY_NAME,
    HELPERS,
    Program,
    Skipped,
    is_blank,
    is_ours,
)
from knn_lesson.classroom.running.sources import Source, decoded

# A line for IPython: !pip, %matplotlib, files = !ls, len? or pip install. After any other %%,
# the whole cell is not Python.
MAGIC = re.compile(
    r"\s*(([\w, ]+=\s*)?(![^=]|%[a-z])|%%(time|capture)|\?|[\w.]+\?+\s*$|(pip3?|conda) install)"
)
INSTALL = r"\s*[%!]?(pip3?|conda) "  # which gives no name a value
DEFINES_ANYTHING = r"import\s*\*|%(run|load|store)\b"
LAZY_HINTS = __future__.annotations.compiler_flag  # as from Python 3.14, whichever one marks


class HelperLoader(SourceFileLoader):
    """Reads a module that a student imports as forgivingly as the file that imports it."""

    def exec_module(self, module: ModuleType) -> None:
        HELPERS.append(vars(module))
        vars(module)["display"] = _display
        tree, _ = _parse(decoded(self.get_data(self.path)), self.path)
        exec(compile(tree, self.path, "exec", LAZY_HINTS), vars(module))


def enter(folder: str) -> None:
    """Work where the student did, so that their helpers and data are found."""
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = FileFinder(folder, (HelperLoader, [".py"]))


def load(source: Source) -> Program:
    """Run a file, cell by cell."""
    module = sys.modules["__student__"] = ModuleType("__student__")
    vars(module).update(__file__=str(source.path), display=_display)
    program = Program(source, vars(module), {}, {}, {})
    for cell, text in enumerate(source.cells):
        try:
            tree, magics = _parse(text, f"<student {cell}>")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            _skip(text, Skipped(cell, 1, error), program)
            continue
        lines = text.split("\n")
        for statement in tree.body:
            span = range(statement.lineno, (statement.end_lineno or 0) + 1)
            stop = _run(statement, cell, program)
            passed_over = [n for n in magics if n in span and not re.match(INSTALL, lines[n - 1])]
            passed_over += _failed_imports(statement, program) if not stop else []
            if stop or passed_over or re.match(r"if\b.*__name__", lines[span[0] - 1]):
                skipped = Skipped(cell, min(passed_over, default=span[0]), stop)
                _skip("\n".join(lines[line - 1] for line in span), skipped, program)
    return program


def _run(statement: ast.stmt, cell: int, program: Program) -> BaseException | None:
    """Run one statement, note what it defines, and return any error that stopped it."""
    before = dict(program.names)
    try:
        code = compile(ast.Module([statement], []), f"<student {cell}>", "exec", LAZY_HINTS)
        exec(code, program.names)
    except BaseException as error:
        return error
    name = statement.name if isinstance(statement, ast.FunctionDef) else ""
    is_placeholder = is_blank(program.names.get(name))
    if is_placeholder and callable(before.get(name)):  # the blank was left standing below another
        if is_ours(before[name]):
            program.at_def.setdefault(name, dict(program.names))
        program.names.update(before)
        return None
    for changed, value in program.names.items():
        if changed not in before or before[changed] is not value:
            program.made_by[changed] = code
            if not is_placeholder:
                program.skipped.pop(changed, None)
    if name:
        program.at_def[name] = dict(program.names)
    return None


def _failed_imports(statement: ast.stmt, program: Program) -> list[int]:
    """Return the lines of imports whose failure a `try` hid. The student may have the library."""
    aliases = (node for node in ast.walk(statement) if isinstance(node, ast.alias))
    names = ((alias.asname or alias.name).partition(".")[0] for alias in aliases)
    has_failed = isinstance(statement, ast.Try) and any(name not in program.names for name in names)
    return [statement.lineno] if has_failed else []


def _skip(text: str, skipped: Skipped, program: Program) -> None:
    """Note every name that some code might have changed, had it run."""
    if isinstance(skipped.error, NameError):  # the cause may be an earlier line, such as an import
        skipped = program.skipped.get(skipped.error.name or "", skipped)
    if re.search(DEFINES_ANYTHING, text):
        program.skipped[ANY_NAME] = skipped
    for name in set(re.findall(r"(?<![\w.])\w+", text)):
        value = program.names.get(name, getattr(builtins, name, None))
        defines_it = rf"\b(def|class|import\b.*) +{name}\b|\b{name} *=(?!=)"
        is_only_called = callable(value) and not re.search(defines_it, text)
        if not is_only_called and not isinstance(value, ModuleType):
            program.skipped[name] = skipped


def _parse(text: str, name: str) -> tuple[ast.Module, list[int]]:
    """Parse code, and list the magics left out. Only a line that Python refuses can be one."""
    lines = text.split("\n")
    magics: list[int] = []
    while True:
        try:
            return ast.parse("\n".join(lines), name), magics
        except SyntaxError as error:
            at = (error.lineno or 0) - 1
            if not 0 <= at < len(lines) or not MAGIC.match(lines[at]):
                raise
            magics.append(at + 1)
            is_continued = lines[at].endswith("\\")
            lines[at] = re.sub(r"\S.*", "pass", lines[at])
            while is_continued and (at := at + 1) < len(lines):
                is_continued, lines[at] = lines[at].endswith("\\"), ""


def _display(*values: Any, **_options: Any) -> None:
    """Stand in for the function that every notebook has."""
    print(*values)
