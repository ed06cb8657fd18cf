"""A student's file once it has run, with a record of where our way of running it may matter."""

import builtins
import dis
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, NamedTuple

from knn_lesson.classroom.running.sources import Source

Names = dict[str, Any]
ANY_NAME = "*"
HELPERS: list[Names] = []  # the names in each module of the student's that has been imported


class Skipped(NamedTuple):
    """Code that we passed over, or that stopped with an error."""

    cell: int
    line: int
    error: BaseException | None = None


class Program(NamedTuple):
    """What a file left behind. Each dictionary goes by name."""

    source: Source
    names: Names
    at_def: dict[str, Names]  # every name, as it stood after a function's last def at the margin
    made_by: dict[str, CodeType]  # the statement that gave the name its value
    skipped: dict[str, Skipped]  # code that might have given it another

    def function(self, name: str) -> Any:
        """Return a function, or None. Neither an import of ours nor a result hides a def."""
        value = self.names.get(name)
        if name in self.at_def and (is_ours(value) or not callable(value)):
            return self.at_def[name][name]
        return value if callable(value) else None

    def needs(self, name: str) -> list[str]:
        """Return a name, the names that its code uses, the names that theirs use, and so on."""
        found = [name]
        for needed in found:
            function = self.function(needed)
            is_own = getattr(function, "__globals__", None) is self.names
            for made in filter(
                None, [self.made_by.get(needed), function.__code__ if is_own else None]
            ):
                used = {word for code in codes_in(made) for word in code.co_names}
                found += sorted(used.difference(found))
        return found

    def skipped_for(self, name: str) -> Skipped | None:
        """Return skipped code that might have changed what a function does."""
        doubts = (self.skipped.get(needed) for needed in [*self.needs(name), ANY_NAME])
        return next(filter(None, doubts), None)

    def rebound_since(self, name: str) -> Names:
        """Return what a function needs and later lines replaced, with the earlier values."""
        if name not in self.at_def:
            return {}
        defined = {other: names[other] for other, names in self.at_def.items()}
        then = defined | vars(builtins) | self.at_def[name]
        now = vars(builtins) | self.names
        return {n: then[n] for n in self.needs(name) if n in then and then[n] is not now.get(n)}

    def look_up(self, name: str) -> Any:
        """Return a function from the file or from the student's modules, or None."""
        return self.function(name) or next((h[name] for h in HELPERS if name in h), None)

    @contextmanager
    def using(self, values: Names) -> Iterator[None]:
        """Give names other values for a while, in the file and in the student's modules."""
        saved = [(names, dict(names)) for names in (self.names, *HELPERS)]
        self.names.update(values)
        for names in HELPERS:
            names.update({name: values[name] for name in values if name in names})
        try:
            yield
        finally:
            for names, before in saved:
                names.clear()
                names.update(before)


def is_ours(value: Any) -> bool:
    """Tell whether a value was imported from this package."""
    return str(getattr(value, "__module__", "")).startswith("knn_lesson")


def is_blank(function: Any) -> bool:
    """Tell whether a function does nothing, or only raises NotImplementedError."""
    if not inspect.isfunction(function):
        return False
    steps = dis.get_instructions(function)
    if names := function.__code__.co_names:
        return names == ("NotImplementedError",) and all("RETURN" not in s.opname for s in steps)
    return all(step.argval is None or step.opname == "RESUME" for step in steps)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield compiled code, and that of every function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)
