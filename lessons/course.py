"""What the lessons share: where the data is, and where knn_lesson is if it is not installed."""

import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
DATA = HOME / "data"

sys.path.append(str(HOME))
