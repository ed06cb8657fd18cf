"""Load the functions in a student's file."""

import __future__

import ast
import sys
from pathlib import Path
from types import ModuleType

STUDENT = "<student>"  # the file name that marks the student's lines in a traceback


def load(path: Path) -> tuple[ModuleType, list[BaseException]]:
    """Run a file, and return its names and its errors.

    Each top-level statement runs by itself, so that a failed self-test or a call to an unfinished
    function does not cost the student the functions that are right.
    """
    module = sys.modules["__student__"] = ModuleType("__student__")
    module.__file__ = str(path)
    errors: list[BaseException] = []
    try:
        tree = ast.parse(path.read_bytes(), STUDENT)
        flags = compile(tree, STUDENT, "exec").co_flags & __future__.annotations.compiler_flag
    except (SyntaxError, ValueError) as error:
        return module, [error]
    for statement in tree.body:
        try:
            exec(compile(ast.Module([statement], []), STUDENT, "exec", flags), vars(module))
        except (Exception, SystemExit) as error:
            errors.append(error)
    return module, errors


def is_blank(source: bytes, function: str) -> bool:
    """Tell whether a file defines the function with nothing but a placeholder in it."""
    body = _body(source, function)
    return bool(body) and all(map(_is_placeholder, body))


def uses_caret(source: bytes, function: str) -> bool:
    """Tell whether the function uses ^, which is a power in R but not in Python."""
    nodes = [node for statement in _body(source, function) for node in ast.walk(statement)]
    return any(isinstance(node, ast.BitXor) for node in nodes)


def _body(source: bytes, function: str) -> list[ast.stmt]:
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    found = [s for s in statements if isinstance(s, ast.FunctionDef) and s.name == function]
    return found[-1].body if found else []


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.unparse(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)
