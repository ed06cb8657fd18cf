"""Load the functions in a student's file."""

import __future__

import ast
import os
import re
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from knn_lesson.classroom.running.sources import Source, decoded, defined_names

# A line for IPython: !pip, %matplotlib, files = !ls, len? or pip install. After any other %%,
# the whole cell is not Python.
MAGIC = re.compile(
    r"\s*(([\w, ]+=\s*)?(![^=]|%[a-z])|%%(time|capture)|\?|[\w.]+\?+\s*$|(pip3?|conda) install)"
)


class Program(NamedTuple):
    """A student's file, once it has run."""

    source: Source
    names: dict[str, Any]
    definitions: dict[str, tuple[ast.FunctionDef, Any]]  # each def, and the function that it made
    lost: dict[str, BaseException]  # the names that an error kept from being defined

    def find(self, name: str) -> tuple[ast.FunctionDef | None, Any]:
        """Return the student's last definition of a name, if it was a def, and its value."""
        return self.definitions.get(name, (None, self.names.get(name)))

    def cause_of(self, error: BaseException) -> BaseException:
        """Trace an unknown name back to the error that lost it, such as an import that failed."""
        for _ in self.lost:
            if isinstance(error, NameError):
                error = self.lost.get(error.name or "") or self.lost.get("*") or error
        return error


class HelperLoader(SourceFileLoader):
    """Reads a module that a student imports as forgivingly as the file that imports it."""

    def get_code(self, fullname: str) -> CodeType:
        tree = parse(decoded(self.get_data(self.path)), self.path)
        return compile(tree, self.path, "exec")


def enter(folder: str) -> None:
    """Work where the student did, so that their helpers and data are found."""
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = FileFinder(folder, (HelperLoader, [".py"]))


def load_function(source: Source, name: str) -> Any:
    """Run a student's file in this process, and return the function that is judged, or None."""
    enter(str(source.path.parent))
    return load(source).find(name)[1]


def load(source: Source) -> Program:
    """Run a file, cell by cell.

    Each top-level statement runs by itself, so that a failed self-test or a call to an unfinished
    function does not cost the student the functions that are right.
    """
    module = sys.modules["__student__"] = ModuleType("__student__")
    module.__file__ = str(source.path)
    program = Program(source, vars(module), {}, {})
    flags = 0
    for number, text in enumerate(source.cells):
        cell = f"<student {number}>"
        try:
            tree = parse(text, cell)
            whole = compile(tree, cell, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            # The last definition counts, even a broken one.
            for name in defined_names(text) & program.definitions.keys():
                del program.definitions[name]
                program.names.pop(name, None)
            lost = ["*"] if len(source.cells) == 1 else re.findall(r"\w+", text)
            program.lost.update(dict.fromkeys(lost, error))
            continue
        flags |= whole.co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            _run(statement, cell, flags, program)
    return program


def _run(statement: ast.stmt, cell: str, flags: int, program: Program) -> None:
    names = _names_bound(statement)
    is_placeholder = isinstance(statement, ast.FunctionDef) and is_blank(statement)
    if is_placeholder and names[0] in program.definitions:
        return  # the answer was written above the blank, and the blank left standing
    # A sheet invites an import of our functions, which must not cost the student their own.
    if not (
        isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("knn_lesson")
    ):
        for name in names:
            program.definitions.pop(name, None)
    try:
        exec(compile(ast.Module([statement], []), cell, "exec", flags), program.names)
    except BaseException as error:
        program.lost.update(dict.fromkeys(names, error))
        if isinstance(statement, ast.FunctionDef):
            program.names.pop(statement.name, None)
    else:
        if isinstance(statement, ast.FunctionDef):
            program.definitions[statement.name] = statement, program.names[statement.name]


def parse(text: str, name: str) -> ast.Module:
    """Parse code without its magics. Only a line that Python refuses can be one."""
    lines = text.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = (error.lineno or 0) - 1
            if not 0 <= at < len(lines) or not MAGIC.match(lines[at]):
                raise
            is_continued = lines[at].endswith("\\")
            lines[at] = re.sub(r"\S.*", "pass", lines[at])
            while is_continued and (at := at + 1) < len(lines):
                is_continued, lines[at] = lines[at].endswith("\\"), ""


def is_blank(definition: ast.FunctionDef) -> bool:
    """Tell whether a function has nothing but a placeholder in it."""
    return all(map(_is_placeholder, definition.body))


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.unparse(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def _names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    return [name for child in ast.iter_child_nodes(node) for name in _names_bound(child)]
