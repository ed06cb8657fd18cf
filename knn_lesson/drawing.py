"""Where pictures go. matplotlib is loaded only when something is drawn."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def pyplot() -> Any:
    """Return matplotlib's pyplot, or say how to get it."""
    if find_spec("matplotlib") is None:
        from knn_lesson.support.advice import install_command

        raise ModuleNotFoundError(f"Pictures need matplotlib: {install_command('matplotlib')}")
    import matplotlib.pyplot

    return matplotlib.pyplot


def can_draw() -> bool:
    """Tell whether matplotlib is there. If it is not, say how to get it."""
    try:
        pyplot()
    except ModuleNotFoundError as advice:
        print(advice)
        return False
    return True


def new_axes(ax: Axes | None) -> Axes:
    """Return the axes that were given, or else those of a new figure."""
    if ax is None:
        ax = pyplot().subplots(figsize=(7.5, 5.5), layout="constrained")[1]
    if not hasattr(ax, "plot"):
        raise TypeError("ax must be one pair of axes. Of several, choose one, as in ax=axes[0].")
    return ax


def has_display() -> bool:
    """Tell whether figures can be shown, in a window or a notebook."""
    return pyplot().get_backend().lower() not in ("agg", "cairo", "pdf", "pgf", "ps", "svg")


def in_a_notebook() -> bool:
    """Tell whether this Python is the kernel of a notebook."""
    ipython = sys.modules.get("IPython")
    return bool(ipython and hasattr(ipython.get_ipython(), "kernel"))
