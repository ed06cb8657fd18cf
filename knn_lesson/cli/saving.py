"""Write a file whole, or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from knn_lesson.tables.records import FilePath


def check_destination(path: FilePath, others: Iterable[FilePath]) -> None:
    """Refuse, before the work starts, a place that is unusable or holds one of the other files."""
    target = Path(path).resolve()
    if os.path.exists(path) and not os.path.isfile(path):
        raise ValueError(f"{path} is not an ordinary file. Give the name of a file to write.")
    if not target.parent.is_dir():
        raise ValueError(f"{path} cannot be written: there is no folder {target.parent}.")
    for other in map(Path, others):
        if target == other.resolve() or (
            target.exists() and other.exists() and target.samefile(other)
        ):
            raise ValueError(f"{path} is already used by this command. Write to another file.")


@contextmanager
def draft_of(path: FilePath) -> Iterator[Path]:
    """Give a temporary path to write to. It takes the place of `path` only if all goes well."""
    target = Path(path).resolve()
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
