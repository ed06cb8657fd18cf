"""What the lessons share: where the data is, whether to draw, and where knn_lesson is."""

import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
DATA = HOME / "data"


def pictures_wanted() -> bool:
    """Draw in a notebook, or when run with --plots, as long as matplotlib is installed."""
    if "ipykernel" not in sys.modules and "--plots" not in sys.argv:
        return False
    from knn_lesson.drawing import pyplot

    try:
        pyplot()
    except ModuleNotFoundError as advice:
        print(advice)
        return False
    return True


# If knn_lesson is not installed, Python looks for it here.
sys.path.append(str(HOME))
