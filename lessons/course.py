"""What the lessons share: where the data is, whether to draw, and where knn_lesson is."""

import sys
from importlib import import_module
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
DATA = HOME / "data"
PACKAGE_FOLDER = HOME  # where to find knn_lesson, if this Python does not have it


def pictures_wanted() -> bool:
    """Draw in a notebook, or when run with --plots, as long as matplotlib is installed."""
    from knn_lesson.drawing import can_draw, in_a_notebook

    return (in_a_notebook() or "--plots" in sys.argv) and can_draw()


# Only knn_lesson is taken from that folder: other libraries there may be for another Python.
sys.path.append(str(PACKAGE_FOLDER))
import_module("knn_lesson")
sys.path.pop()

if __name__ == "__main__":  # stands in for the knn-lesson command, where that is not installed
    from knn_lesson.cli import main

    sys.exit(main())
