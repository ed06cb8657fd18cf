"""The teacher's pages are read as data: their edits are made, and their figures checked."""

import re
import runpy
from pathlib import Path

import pytest

from knn_lesson.classroom.setting import read_exercises
from knn_lesson.cli.run import lesson_scripts

HOME = Path(__file__).resolve().parents[2]
GUIDE = (HOME / "docs/teachers-guide.md").read_text(encoding="utf-8")
ANSWER = (
    r"### (\d+)\.(\d)\n\n(.*?)\n\n```diff\n(.*?)\n```\n\n```text\n(.*?)\n```\n\n(.*?)(?=\n#|\Z)"
)
ANSWERS = re.findall(ANSWER, GUIDE, re.DOTALL)


def figures(text):
    return set(re.findall(r"-?\d+(?:\.\d+)?%?", text))


def edits(diff):
    for hunk in diff.split("\n...\n"):
        old = "".join("\n" + line[1:] for line in hunk.splitlines() if line[0] != "+")
        new = "".join("\n" + line[1:] for line in hunk.splitlines() if line[0] != "-")
        yield old, new


@pytest.mark.parametrize("number", lesson_scripts())
def test_every_thing_to_try_is_answered(number, lesson):
    asked = lesson(number).output.split("Things to try:")[1].split("\n- ")[1:]
    answered = [re.sub(r"[>\\]", "", answer[2]) for answer in ANSWERS if answer[0] == str(number)]
    assert [text.split() for text in answered] == [text.split() for text in asked]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: ".".join(answer[:2]))
def test_each_edit_prints_what_the_guide_says(answer, lesson):
    number, _, _, diff, printed, prose = answer
    before, after = lesson(int(number)).output, lesson(int(number), *edits(diff)).output
    assert set(printed.splitlines()) <= set(after.splitlines())
    assert not set(printed.splitlines()) <= set(before.splitlines())
    assert figures(prose) <= figures(before + after)


def test_the_model_answer_prints_what_its_page_says(capsys, monkeypatch):
    monkeypatch.chdir(HOME)
    runpy.run_path("docs/model_answer.py", run_name="__main__")
    output = capsys.readouterr().out
    page = (HOME / "docs/model-answer.md").read_text(encoding="utf-8")
    assert f"```text\n{output}```" in page
    assert {figure for figure in figures(page) if "%" in figure} <= figures(output)


def test_the_plan_sets_each_exercise_after_a_lesson_that_teaches_it():
    taught_by = {
        "knn_mode": "**mode**",
        "knn_avg": "adds them up and divides",
        "knn_dist": "**Euclidean distance**",
        "knn_neighbors": "for row in train:",
        "k_closest": "pairs.sort()",
        "knn_classification": "Step 3: vote",
        "knn_regression": "**regression**",
        "frequency_encode": "count, and divide",
        "standardize": "divide by n - 1",
        "weighted_vote": "1 / distance",
        "leave_one_out": "**Leave-one-out**",
        "kernel_distance": "K(x,x) - 2 K(x,y) + K(y,y)",
        "shrinking_vote": "the farthest neighbour loses its vote",
    }
    plan = (HOME / "lessons/README.md").read_text(encoding="utf-8").splitlines()
    assert [exercise.name[3:] for exercise in read_exercises(None)] == list(taught_by)
    for number, (name, words) in enumerate(taught_by.items(), 1):
        (row,) = [line for line in plan if f" {number} `{name}`" in line]
        script = HOME / "lessons" / re.search(r"\((\w+\.py)\)", row)[1]
        assert words in script.read_text(encoding="utf-8")
