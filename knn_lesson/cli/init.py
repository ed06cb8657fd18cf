"""knn-lesson init: give a student their own copy of the course."""

from pathlib import Path

from knn_lesson import knn
from knn_lesson.bundled import bundled
from knn_lesson.cli.running import Parser
from knn_lesson.cli.saving import draft_of
from knn_lesson.text import counted


def main(words: list[str]) -> int:
    parser = Parser(
        prog="knn-lesson init",
        description="Copy the lessons, exercises and data into a folder. No file is overwritten.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.read(words).folder

    home = bundled("")
    sources = [path for part in ("lessons", "data") for path in (home / part).rglob("*.*")]
    sources = [path for path in sources if path.suffix in (".py", ".md", ".csv", ".rdb")]
    copied = 0
    for source in sources:
        target = folder / source.relative_to(home)
        if target.exists() or target.is_symlink():
            continue
        content = source.read_bytes()
        if source.name == "course.py" and home != Path(knn.__file__).resolve().parent:
            content += (
                f"sys.path.append({str(home)!r})\n".encode()
            )  # a clone, perhaps not installed
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(target) as draft:
            draft.write_bytes(content)
        copied += 1

    print(f"Copied {counted(copied, 'file')} into {folder}.")
    if copied < len(sources):
        print(f"Kept {counted(len(sources) - copied, 'file')} that you already had.")
    print("In that folder, start with:")
    print("  python3 lessons/01_classification.py\n  knn-lesson check lessons/exercises")
    return 0
