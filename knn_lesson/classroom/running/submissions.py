"""Collect the files of one submission, however the student arranged or packed them."""

import os
import re
import shutil
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from knn_lesson.bundled import bundled
from knn_lesson.classroom.running.sources import Source, read_source

Files = dict[Path, str]  # each with the name that it was handed in under, such as week/work.py

MOST_BYTES = 200_000_000  # that one submission's zips may unpack to
MOST_FILES = 5_000
MOST_ZIPS = 50  # so that a zip that holds itself comes to an end
CLUTTER = r"\..*|~\$.*|__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini"
# By the file that gives it away, the parts of a virtual environment, or of a copy of this package.
LIBRARIES = {"pyvenv.cfg": "bin/ etc/ include/ lib/ lib64/ scripts/ share/", "bundled.py": ""}
NEVER_ANSWERS = ["*.csv", "*.tsv", "*.rdb", "*.pyc", "pyvenv.cfg"]
NEVER_ANSWERS += [page.name for page in bundled("lessons").rglob("*.md")]
NOT_ON_WINDOWS = r'(?i)[<>:"/\\|?*\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))'
ENCRYPTED, UTF_8 = 0x1, 0x800  # flags in a zip


def read_submission(files: Files, scratch: Path) -> list[Source]:
    """Read the files that may hold answers. Zips are unpacked under `scratch`."""
    sources = []
    waiting = _without_libraries(files)
    bytes_left, zips_left = MOST_BYTES, MOST_ZIPS
    for path, name in waiting:
        if path.suffix.lower() == ".zip" and may_answer(name):
            folder = Path(mkdtemp(dir=scratch))
            zips_left -= 1
            try:
                if zips_left < 0:
                    raise ValueError(f"is one of more than {MOST_ZIPS} zips")
                inside = unpack(path, folder, bytes_left, MOST_FILES)
                waiting += [(file, f"{name}/{inner}") for file, inner in _without_libraries(inside)]
            except ValueError as error:
                sources.append(Source(name, path, [], str(error)))
            bytes_left -= sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        elif may_answer(name) or (name.endswith(".md") and b"def " in path.read_bytes()):
            sources.append(read_source(path, name))
    return sorted(sources, key=lambda s: (s.name.count("/"), len(s.name), s.name))


def may_answer(name: str) -> bool:
    """Tell whether a file might hold an answer, as data and folders do not."""
    return not name.endswith("/") and not any(map(Path(name).match, NEVER_ANSWERS))


def named_files(top: Path) -> Files:
    """Return what a folder holds, apart from clutter. The name of a subfolder ends in /."""
    files = {}
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if not re.fullmatch(CLUTTER, name))
        for path in (Path(folder, name) for name in sorted(names) + subfolders):
            if not re.fullmatch(CLUTTER, path.name) and (path.is_file() or path.is_dir()):
                name = path.relative_to(top).as_posix() + ("/" if path.is_dir() else "")
                files[path] = unicodedata.normalize("NFC", name)
    return files


def unpack(archive: Path, folder: Path, most_bytes: int, most_files: int) -> Files:
    """Unpack a zip, apart from clutter. zipfile keeps to the sizes that the zip states."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = {member: _name_of(member) for member in opened.infolist()}
            members = {member: name for member, name in members.items() if _is_wanted(name)}
            if any(member.flag_bits & ENCRYPTED for member in members):
                raise ValueError("it has a password")
            if sum(m.file_size for m in members) <= most_bytes and len(members) <= most_files:
                return {_extracted(opened, m, name, folder): name for m, name in members.items()}
    except Exception as error:  # damage and each kind of compression have their own
        raise ValueError(f"cannot be unpacked ({error})") from None
    raise ValueError(f"unpacks to more than {most_bytes / 10**6:,.0f} MB or {most_files:,} files")


def free_path(folder: Path, name: str) -> Path:
    """Return an unused path for a file, inside the folder and allowed on every system."""
    path = folder.joinpath(*map(safe_name, name.split("/")))
    while path.exists():
        path = path.with_stem(path.stem + "_")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def safe_name(name: str) -> str:
    """Return a name that Windows too can give to a file.

    >>> safe_name("aux.py"), safe_name("why?"), safe_name("..")
    ('_aux.py', 'why_', '._')
    """
    return re.sub(NOT_ON_WINDOWS, "_", name)


def _extracted(opened: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, folder: Path) -> Path:
    if name.endswith("/"):
        return folder / name  # only its name is of use
    path = free_path(folder, name)
    with opened.open(member) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)
    return path


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF_8:  # a Mac writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = unicodedata.normalize("NFC", name).replace("\\", "/")  # as PowerShell writes it
    return re.sub(r"(?<![^/])\.{0,2}/", "", name)  # no step may lead out of the folder


def _is_wanted(name: str) -> bool:
    return bool(name) and not any(re.fullmatch(CLUTTER, part) for part in name.split("/"))


def _without_libraries(files: Files) -> list[tuple[Path, str]]:
    starts = []
    for folder, slash, file in (name.lower().rpartition("/") for name in files.values()):
        if folder and file in LIBRARIES:
            starts += [folder + slash + part for part in LIBRARIES[file].split(" ")]
    return [item for item in files.items() if not item[1].lower().startswith(tuple(starts))]
