"""Mark one submission: try every file that answers an exercise, and count the best."""

from pathlib import Path

from knn_lesson.classroom.running.sources import Source, defined_names
from knn_lesson.classroom.running.supervisor import run_trials
from knn_lesson.classroom.running.verdicts import (
    MISSING,
    NOT_CHECKED,
    NOT_STARTED,
    PASSED,
    Verdict,
    clipped,
)
from knn_lesson.classroom.running.worker import Trial
from knn_lesson.classroom.setting import Exercise

RANKS = {PASSED: 0, NOT_CHECKED: 1, NOT_STARTED: 3, MISSING: 4}  # the best first
TRIED = 2  # the rank of any other miss


def is_named_for(source: Source, exercise: Exercise) -> bool:
    """Tell whether a file's name holds the exercise's."""
    return exercise.name.lower() in Path(source.name).name.lower()


def mark(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise], scratch: Path
) -> dict[str, Verdict]:
    """Return a verdict, by name, on each wanted exercise that some file answers."""
    defined = {source.path: defined_names(source.text) for source in sources}
    sheets = {s.path for s in sources if any(is_named_for(s, e) for e in exercises)}

    meant: dict[str, list[Source]] = {}
    pasted: dict[str, list[Source]] = {}  # as a helper, into another exercise's sheet
    for exercise in exercises:
        named = [s for s in sources if is_named_for(s, exercise)]
        others = [s for s in sources if exercise.function in defined[s.path] and s not in named]
        meant[exercise.name] = named + [s for s in others if s.path not in sheets] or others
        pasted[exercise.name] = [s for s in others if s not in meant[exercise.name]]

    def trial(exercise: Exercise, source: Source) -> Trial:
        holds_several = sum(source in files for files in meant.values()) > 1
        return Trial(exercise.name, source, holds_several)

    verdicts: dict[str, Verdict] = {}
    trials = [trial(e, source) for e in wanted for source in meant[e.name]]
    for (name, source, _), verdict in zip(trials, _judged(trials, wanted, scratch)):
        is_plain = len(meant[name]) == 1 and verdict.status == PASSED
        if name not in verdicts or _rank(verdict) < _rank(verdicts[name]):
            verdicts[name] = verdict._replace(file="" if is_plain else source.name)

    # A pasted helper can earn the mark, but its faults are not the ones to report.
    missed = [e for e in wanted if e.name in verdicts and verdicts[e.name].status != PASSED]
    trials = [Trial(e.name, source, True) for e in missed for source in pasted[e.name]]
    for (name, source, _), verdict in zip(trials, _judged(trials, wanted, scratch)):
        may_be_there = verdict.status == NOT_CHECKED and _rank(verdicts[name]) > TRIED
        if may_be_there or (verdict.status == PASSED and verdicts[name].status != PASSED):
            verdicts[name] = verdict._replace(file=source.name)
    return verdicts


def unreadable(sources: list[Source]) -> Verdict:
    """Return the verdict on work that may lie in files that we cannot read."""
    troubles = [f"{clipped(source.name)} {source.trouble}." for source in sources]
    return Verdict(NOT_CHECKED, [clipped(" ".join(troubles), 500)])


def _judged(trials: list[Trial], exercises: list[Exercise], scratch: Path) -> list[Verdict]:
    ran = iter(run_trials([t for t in trials if not t.source.trouble], exercises, scratch))
    return [unreadable([t.source]) if t.source.trouble else next(ran) for t in trials]


def _rank(verdict: Verdict) -> int:
    return RANKS.get(verdict.status, TRIED)
