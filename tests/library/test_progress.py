import sys

from knn_lesson.support import console


def test_progress_shows_the_time_left(capsys, monkeypatch):
    now = [0]
    monkeypatch.setattr(console.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for _ in console.progress("ab", "Fold"):
        for _ in console.progress("abcd", "Row"):
            now[0] += 30
    shown = capsys.readouterr().err
    assert "Fold 1 of 2: Row 3 of 4, about 3 min left" in shown
    assert "Fold 2 of 2: Row 3 of 4, about 60 s left" in shown
