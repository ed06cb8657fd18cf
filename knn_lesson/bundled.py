"""Where the data and the lessons are."""

from pathlib import Path


def bundled(name: str) -> Path:
    """Return the path of a file or folder that comes with the package.

    >>> bundled("data/foods.csv").is_file()
    True
    """
    package = Path(__file__).resolve().parent
    # A wheel holds data/ and lessons/ inside the package; a clone holds them beside it.
    home = package if (package / "lessons").is_dir() else package.parent
    return home / name
