"""Say whose each file of a download is: by the gradebook, or else by the download's layout."""

import re
from pathlib import Path

from knn_lesson.classroom.marks.gradebook import Gradebook
from knn_lesson.classroom.marks.sites import CANVAS, MOODLE, Entry, Student, site_entry
from knn_lesson.classroom.running import Files, may_answer, read_source
from knn_lesson.support.console import note
from knn_lesson.support.text import listed

COURSE_FOLDERS = ("lessons", "exercises")

Owned = tuple[Entry, set[Student]]  # a file, and the rows of the gradebook that it names


def by_gradebook(wrappers: list[str], files: Files, gradebook: Gradebook) -> list[Owned]:
    """Return each file, with the students that its path names."""
    from_site = {path: _from_site(path, name) for path, name in files.items()}
    # A group's id is nobody's, and nor is another site's. So some name must bear the ids out.
    givers = {entry.student for entry in from_site.values() if entry}
    if not any(giver.id == row.id for giver in givers for row in _rows_for(giver, gradebook)):
        from_site = {}

    owned = []
    for path, name in files.items():
        if entry := from_site.get(path):
            by_id = {row for row in gradebook.students if row.id == entry.student.id}
            # A small number may be part of a date, so there the name must not say otherwise.
            is_small = by_id and len(entry.student.id) < 3
            by_name = _rows_for(entry.student, gradebook) if is_small else set()
            owned.append((entry, by_id & by_name or by_id | by_name))
        else:
            owned.append(_outermost(path, name, gradebook))
    # A folder that holds everything names a student only where it cannot be a class.
    named_outside = gradebook.named_in(" ".join(wrappers))
    if named_outside and not from_site and len({row for _, rows in owned for row in rows}) < 2:
        return [
            (Entry(path, name, Student(wrappers[-1])), named_outside)
            for path, name in files.items()
        ]
    return owned


def by_layout(wrappers: list[str], files: Files, sheets: list[str]) -> list[Entry]:
    """Return each file under the student that a site's name, its folder or its own name gives."""
    from_site = {path: entry for path, name in files.items() if (entry := site_entry(path, name))}
    others = {name.partition("/")[0] for path, name in files.items() if path not in from_site}
    if len(others) > len(from_site):  # a few names may look like Canvas's by chance
        from_site = {path: entry for path, entry in from_site.items() if entry.site != CANVAS}
    sheet = f"(?:{'|'.join(sheets)})"
    if not from_site and _is_one_submission(files, sheet, bool(wrappers)):
        students = [Student(name) for name in wrappers if name not in COURSE_FOLDERS]
        if not students:
            raise unknown_layout("this looks like one student's work, which check would take")
        return [Entry(path, name, students[-1]) for path, name in files.items()]
    files = without_strays(files)
    return [from_site.get(path) or _plain_entry(path, name, sheet) for path, name in files.items()]


def is_stray(path: Path, name: str) -> bool:
    """Tell whether a file is data that lies among the students, as a table of marks might."""
    return "/" not in name and not may_answer(name) and not site_entry(path, name)


def without_strays(files: Files) -> Files:
    """Pass over such files, and say so."""
    if strays := [name for path, name in files.items() if is_stray(path, name)]:
        note(f"Note: passed over {listed(strays)}, as nobody's work.")
    return {path: name for path, name in files.items() if not is_stray(path, name)}


def unknown_layout(sign: str) -> ValueError:
    """Return the error that asks for the gradebook."""
    return ValueError(
        f"Cannot tell who is who: {sign}. Add --gradebook FILE, with the CSV that your course "
        "site exports, or make one folder for each student."
    )


def _tails(name: str) -> list[str]:
    """Return a path, then the same without its first part, and so on."""
    parts = name.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _from_site(path: Path, name: str) -> Entry | None:
    return next(filter(None, (site_entry(path, tail) for tail in _tails(name))), None)


def _rows_for(giver: Student, gradebook: Gradebook) -> set[Student]:
    # Where Moodle hides names, it gives the identifier: Participant 12.
    return gradebook.named_in(giver.name) or gradebook.named_in(giver.name + giver.id)


def _outermost(path: Path, name: str, gradebook: Gradebook) -> Owned:
    """Go by the outermost part of a path that names anyone."""
    for tail in _tails(name):
        entry = site_entry(path, tail)
        if entry and entry.site == MOODLE:
            rows = _rows_for(entry.student, gradebook)
        else:
            entry, rows = _plain_entry(path, tail), gradebook.named_in(tail.partition("/")[0])
        if rows:
            part, _, inside = tail.partition("/")
            if not gradebook.named_in(re.sub(r"\d", "", part)):  # CS 101 need not be student 101
                rows |= gradebook.named_in(re.sub(r"\d", "", inside))
            return entry, rows
    return site_entry(path, name) or _plain_entry(path, name), set()


def _plain_entry(path: Path, name: str, sheet: str = "") -> Entry:
    """A folder or file has its student's name. jane_01_knn_mode.py is Jane's too."""
    top, slash, rest = name.partition("/")
    student = top if slash else Path(top).stem
    student = re.sub(rf"[-_ ]+{sheet}.*", "", student) if sheet else student
    return Entry(path, rest if slash else top, Student(student))


def _is_one_submission(files: Files, sheet: str, is_wrapped: bool) -> bool:
    """Tell whether what should be students are sheets, helpers, or a folder's only file."""
    names = [name for name in files.values() if may_answer(name) or name.endswith("/")]
    tops = {Path(name.partition("/")[0]).stem for name in names}
    loose = [read_source(path, name).text for path, name in files.items() if "/" not in name]
    imported = re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", "\n".join(loose))
    has_sheet = any(re.fullmatch(rf"{sheet}[\W\d]*", top) for top in tops)
    if has_sheet or tops & {*imported, *COURSE_FOLDERS} or (is_wrapped and len(tops) < 2):
        return True
    if is_wrapped and len(loose) == len(files) and sum(map(bool, loose)) == 1:
        raise unknown_layout(f"{listed(sorted(names))} may all be one student's")
    return False
