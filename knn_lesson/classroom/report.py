"""Verdicts as text for a student to read."""

from collections import Counter
from pathlib import Path

from knn_lesson.classroom.verdicts import Verdict, clipped


def report(verdicts: dict[str, Verdict]) -> str:
    """Return each exercise's status with its hint, and a summary."""
    lines = []
    last_told = None
    for name, (status, details, file) in verdicts.items():
        lines.append(f"{name:<22} {status}")
        told = [f"Hint: {details[0]}", *details[1:]] if details else []
        if file and Path(file).stem != name:
            told.append(f"In {clipped(file)}")
        if told and told != last_told:  # one syntax error can stop many exercises
            lines += [*(f"    {line}" for line in told), ""]
        last_told = told if details else None
    counts = Counter(verdict.status for verdict in verdicts.values())
    summary = ", ".join(f"{count} {status}" for status, count in counts.items())
    return "\n".join([*lines, f"Summary: {summary}."])
