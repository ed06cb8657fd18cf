"""A variable's value as short text, at a cost that does not grow with its size."""

from collections import deque
from collections.abc import Iterable
from inspect import isroutine
from itertools import islice
from typing import Any

ROOM = 160  # characters, roughly
MOST_COMPARED = 1000  # items


def shown(value: Any, room: int = ROOM) -> str:
    """Write a value much as Python would. Dots stand for whatever is left out.

    >>> shown([2 ** 0.5, 1.0000002, "fig"])
    "[1.414..., 1.0000002, 'fig']"
    >>> shown(list(range(100)), room=20)
    '[0, 1, 2, 3, ... 95 more, 99]'
    """
    try:
        return _written(value, room)
    except Exception:  # such as an object that is only half built
        return f"<{type(value).__name__}>"


def fingerprint(value: Any) -> object:
    """Return something that differs after a change which the shortened text may hide."""
    if isinstance(value, float):
        return repr(value)
    if type(value) in (list, dict) and len(value) <= MOST_COMPARED:
        items = value.values() if isinstance(value, dict) else value
        return [repr(item) if type(item) is float else id(item) for item in items]
    return None


def _written(value: Any, room: int) -> str:
    kind = type(value).__name__
    if isinstance(value, float):
        return _number(float(value))
    if isinstance(value, (list, tuple, dict, set, frozenset, deque)) and value:
        return _collection(value, room) if room > 0 else "..."
    if hasattr(type(value), "shape"):  # NumPy and pandas take long to write themselves
        if not value.shape:
            return _written(value.tolist(), room)
        if kind == "ndarray" and value.size <= MOST_COMPARED:
            return f"array({_written(value.tolist(), room)})"
        return f"<{kind} of {' by '.join(map(str, value.shape))}>"
    if isroutine(value):
        return f"<function {value.__name__}>"

    room = max(room, 30)
    text = repr(value[:room] if isinstance(value, (str, bytes)) else value)
    if not isinstance(value, (str, bytes)):
        text = f"<{kind}>" if " at 0x" in text else " ".join(text.split())
    return text if len(text) <= room else text[:room] + "..."


def _number(value: float) -> str:
    if len(text := repr(value)) <= 10:
        return text
    if "e" in text:
        return f"{value:.3e}".replace("e", "...e")
    return text[: text.index(".") + (4 if abs(value) >= 0.1 else 7)] + "..."


def _collection(items: Any, room: int) -> str:
    """Write the first items, and the last, since that is where a list grows."""

    def written(item: Any) -> str:
        if isinstance(items, dict):
            return f"{shown(item, room // 4)}: {shown(items[item], room // 2 - 2)}"
        return shown(item, room // 2 - 2)

    if hasattr(items, "_fields"):
        fields = [f"{name}={written(item)}" for name, item in zip(items._fields[:8], items)]
        return f"{type(items).__name__}({', '.join(fields + ['...'] * (len(items) > 8))})"

    parts: list[str] = []
    used = 0
    for item in islice(items, len(items) - 1):
        if used > room / 2 and len(items) - len(parts) > 2:
            parts.append(f"... {len(items) - len(parts) - 1:,} more")
            break
        parts.append(written(item))
        used += len(parts[-1]) + 2
    is_set = isinstance(items, (set, frozenset))
    rest: Iterable[Any] = islice(items, len(parts), None) if is_set else reversed(items)
    parts.append(written(next(iter(rest))))

    text = ", ".join(parts)
    if isinstance(items, tuple):
        return f"({text})" if len(items) > 1 else f"({text},)"
    return f"{{{text}}}" if is_set or isinstance(items, dict) else f"[{text}]"
