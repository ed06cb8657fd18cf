"""Collect the files of one submission, however the student arranged or packed them."""

import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

from knn_lesson.bundled import bundled
from knn_lesson.classroom.running.sources import Source, is_clutter, read_source

MOST_BYTES = 200_000_000  # that one submission's zips may unpack to
MOST_FILES = 5_000
MOST_ZIPS = 50  # so that a zip that holds itself comes to an end
NEVER_ANSWERS = ["*.csv", "*.tsv", "*.rdb", "*.pyc"]
NEVER_ANSWERS += [page.name for page in bundled("lessons").rglob("*.md")]


def read_submission(files: dict[Path, str], scratch: Path) -> list[Source]:
    """Read files, each given with the name to call it by. Zips are unpacked under `scratch`."""
    sources = []
    waiting = list(files.items())
    bytes_left, zips_left = MOST_BYTES, MOST_ZIPS
    while waiting:
        path, name = waiting.pop(0)
        if path.suffix.lower() == ".zip":
            folder = Path(mkdtemp(dir=scratch))
            zips_left -= 1
            try:
                if zips_left < 0:
                    raise ValueError(f"is one of more than {MOST_ZIPS} zips")
                bytes_left -= unpack(path, folder, bytes_left, MOST_FILES)
            except ValueError as error:
                sources.append(Source(name, path, [], str(error)))
                bytes_left -= sum(file.stat().st_size for file in files_in(folder))
            else:
                waiting += named_files(folder, f"{name}/").items()
        elif not any(map(path.match, NEVER_ANSWERS)):
            sources.append(read_source(path, name))
    return sorted(sources, key=lambda s: (s.name.count("/"), len(s.name), s.name))


def named_files(folder: Path, prefix: str = "") -> dict[Path, str]:
    """Return a folder's files, each with its path from there."""
    return {file: prefix + file.relative_to(folder).as_posix() for file in files_in(folder)}


def files_in(top: Path) -> Iterator[Path]:
    """Yield the student's own files in a folder and its subfolders."""
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if _is_own(Path(folder, name)))
        files = [Path(folder, name) for name in sorted(names)]
        yield from (file for file in files if os.path.isfile(file) and not is_clutter(file))


def unpack(archive: Path, folder: Path, most_bytes: int, most_files: int) -> int:
    """Unpack a zip, and return its size. zipfile keeps to the folder and to the stated sizes."""
    try:
        with zipfile.ZipFile(archive) as opened:
            for member in opened.infolist():
                member.filename = member.filename.replace("\\", "/")  # as PowerShell writes them
            members = [member for member in opened.infolist() if _is_wanted(member.filename)]
            size = sum(member.file_size for member in members)
            if size <= most_bytes and len(members) <= most_files:
                opened.extractall(folder, members)
                return size
    except Exception as error:  # damage, a password and each kind of compression have their own
        raise ValueError(f"cannot be unpacked ({str(error).split(' <')[0]})") from None
    raise ValueError(f"unpacks to more than {most_bytes / 10**6:,.0f} MB or {most_files:,} files")


def _is_wanted(member: str) -> bool:
    return not any(is_clutter(Path(part)) for part in member.split("/") if part != "..")


def _is_own(folder: Path) -> bool:
    """Pass over a virtual environment, and a copy of this package with its answers."""
    is_library = os.path.exists(folder / "pyvenv.cfg") or os.path.exists(folder / "bundled.py")
    return not (is_library or is_clutter(folder))
