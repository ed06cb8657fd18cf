"""Mark one submission: try every file that answers an exercise, and count the best."""

from pathlib import Path

from knn_lesson.classroom.running.sources import Source, defined_names
from knn_lesson.classroom.running.supervisor import Room, run_trials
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
from knn_lesson.support.text import listed

RANKS = {PASSED: 0, NOT_CHECKED: 1, NOT_STARTED: 3, MISSING: 4}  # the best first
TRIED = 2  # the rank of any other miss


def is_named_for(source: Source, exercise: Exercise) -> bool:
    """Tell whether a file's name holds the exercise's."""
    return exercise.name.lower() in Path(source.name).name.lower()


def mark(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise], room: Room
) -> dict[str, Verdict]:
    """Return a verdict, by name, on each wanted exercise that some file answers."""
    meant, pasted = _trials(sources, exercises, wanted)
    verdicts: dict[str, Verdict] = {}
    judged = _judged(meant, wanted, room)
    for (name, source, *_), verdict in judged:
        is_plain = verdict.status == PASSED and sum(t.exercise == name for t in meant) == 1
        if name not in verdicts or _rank(verdict) < _rank(verdicts[name]):
            verdicts[name] = verdict._replace(file="" if is_plain else source.name)

    # A pasted helper can earn the mark, but its faults are not the ones to report.
    pasted = [trial for trial in pasted if verdicts[trial.exercise].status != PASSED]
    for (name, source, *_), verdict in _judged(pasted, wanted, room):
        may_be_there = verdict.status == NOT_CHECKED and _rank(verdicts[name]) > TRIED
        if may_be_there or (verdict.status == PASSED and verdicts[name].status != PASSED):
            verdicts[name] = verdict._replace(file=source.name)

    failed = [trial for trial, verdict in judged if verdict.case is not None]
    return _with_one_mark_per_slip(verdicts, failed, wanted, room)


def _trials(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise]
) -> tuple[list[Trial], list[Trial]]:
    """Return the answers, and the helpers that were pasted into other exercises' sheets."""
    defined = {source.path: defined_names(source.text) for source in sources}
    sheets = {s.path for s in sources if any(is_named_for(s, e) for e in exercises)}
    meant, pasted = [], []
    for exercise in wanted:
        named = [s for s in sources if is_named_for(s, exercise)]
        others = [s for s in sources if exercise.function in defined[s.path] and s not in named]
        answers = named + [s for s in others if s.path not in sheets] or others
        meant += [Trial(exercise.name, source) for source in answers]
        pasted += [Trial(exercise.name, source) for source in others if source not in answers]
    return meant, pasted


def _with_one_mark_per_slip(
    verdicts: dict[str, Verdict], failed: list[Trial], wanted: list[Exercise], room: Room
) -> dict[str, Verdict]:
    """Pass each function that fails only through an answer that has lost its own mark."""
    lost = [e for e in wanted if e.answer and e.name in verdicts and verdicts[e.name].is_lost]
    trials = []
    for name, source, *_ in failed:
        suspects = tuple(e.name for e in lost if e.name != name and e.function in source.text)
        if suspects and verdicts[name].status != PASSED:
            trials.append(Trial(name, source, suspects))
    for (name, source, *_), verdict in _judged(trials, wanted, room):
        causes = [e.name for e in lost if e.name in verdict.details and verdicts[e.name].is_lost]
        if verdict.status == PASSED and causes:
            note = (
                f"This fails only through your answer to {listed(causes)}. One slip costs one mark."
            )
            verdicts[name] = Verdict(PASSED, [note], source.name)
    return verdicts


def unreadable(sources: list[Source]) -> Verdict:
    """Return the verdict on work that may lie in files that we cannot read."""
    troubles = [f"{clipped(source.name)} {source.trouble}." for source in sources]
    return Verdict(NOT_CHECKED, [clipped(" ".join(troubles), 500)])


def _judged(trials: list[Trial], wanted: list[Exercise], room: Room) -> list[tuple[Trial, Verdict]]:
    ran = iter(run_trials([t for t in trials if not t.source.trouble], wanted, room))
    return [(t, unreadable([t.source]) if t.source.trouble else next(ran)) for t in trials]


def _rank(verdict: Verdict) -> int:
    return RANKS.get(verdict.status, TRIED)
