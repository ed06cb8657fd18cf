"""Write a file whole, or not at all."""

import os
import shutil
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
        if target.exists():
            draft.touch(0o600)  # the file may be private, and so must its draft be
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except PermissionError:
        raise ValueError(
            f"{path} cannot be written. If it is open in another program, such as Excel, close it. "
            "If not, choose another name or folder."
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def check_new(path: Path, others: Iterable[FilePath] = ()) -> None:
    """Refuse, too, a file that exists: it may hold work that was added to our earlier output."""
    check_destination(path, others)
    if path.suffix.lower() in (".xlsx", ".xls", ".docx", ".pdf"):
        raise ValueError(f"{path}: this is saved as plain text, so end its name in .csv or .md.")
    if os.path.lexists(path):
        raise ValueError(f"{path} already exists. Delete it, or choose another name.")


def deliver(text: str, path: Path | None, for_excel: bool = False) -> None:
    """Print a result, or save it as a new file. A byte-order mark tells Excel that it is UTF-8."""
    if path is None:
        print(text, end="")
    elif not save_new(path, text.encode("utf-8-sig" if for_excel else "utf-8", "replace")):
        check_new(path)


def save_new(path: Path, content: bytes) -> bool:
    """Write a file unless its name is taken, and tell whether it was written."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True
