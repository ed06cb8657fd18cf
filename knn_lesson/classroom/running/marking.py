"""Mark one submission: try every file that answers an exercise, and count the best."""

import re

from knn_lesson.classroom.running.sources import Source, troubles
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
from knn_lesson.classroom.setting import Exercise, teachers_tasks
from knn_lesson.support.text import listed

RANKS = {PASSED: 0, NOT_CHECKED: 1, NOT_STARTED: 3, MISSING: 4}  # the best first
TRIED = 2  # the rank of any other miss
ABSENT = Verdict(MISSING, ["No file has this exercise."])
OTHER_TASK = Verdict(
    NOT_CHECKED, ["This work is on a teacher's sheets. Mark it with --exercises DIR."]
)


def mark(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise], room: Room
) -> dict[str, Verdict]:
    """Return a verdict, by name, on each wanted exercise, answered or not."""
    try:
        found = mark_answers(sources, exercises, wanted, room)
    except OSError as error:
        trouble = Verdict(NOT_CHECKED, [f"The files cannot be run: {clipped(str(error))}"])
        return {exercise.name: trouble for exercise in wanted}

    tasks = {name for source in sources for name in teachers_tasks(source.text)}
    not_set_here = tasks - {exercise.name for exercise in exercises if not exercise.is_ours}
    strange = {name.partition("_")[2] for name in not_set_here}
    verdicts = {}
    for exercise in wanted:
        verdict = found.get(exercise.name, ABSENT)
        if strange and exercise.is_ours and (verdict is ABSENT or exercise.function in strange):
            verdict = OTHER_TASK
        elif verdict.status in (MISSING, NOT_STARTED):
            verdict = verdict.doubted(_may_be_elsewhere(exercise.function, verdict, sources))
        verdicts[exercise.name] = verdict
    return verdicts


def mark_answers(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise], room: Room
) -> dict[str, Verdict]:
    """Return a verdict, by name, on each wanted exercise that some file answers."""
    meant, pasted = _trials(sources, exercises, wanted)
    verdicts: dict[str, Verdict] = {}
    judged = list(zip(meant, run_trials(meant, wanted, room)))
    for (name, source, *_), verdict in judged:
        is_plain = verdict.status == PASSED and sum(t.exercise == name for t in meant) == 1
        if name not in verdicts or _rank(verdict) < _rank(verdicts[name]):
            verdicts[name] = verdict._replace(file="" if is_plain else source.name)

    # A pasted helper can earn the mark, but its faults are not the ones to report.
    pasted = [trial for trial in pasted if verdicts[trial.exercise].status != PASSED]
    for (name, source, *_), verdict in zip(pasted, run_trials(pasted, wanted, room)):
        may_be_there = verdict.status == NOT_CHECKED and _rank(verdicts[name]) > TRIED
        if may_be_there or (verdict.status == PASSED and verdicts[name].status != PASSED):
            verdicts[name] = verdict._replace(file=source.name)

    failed = [trial for trial, verdict in judged if verdict.case is not None]
    return _with_one_mark_per_slip(verdicts, failed, wanted, room)


def _trials(
    sources: list[Source], exercises: list[Exercise], wanted: list[Exercise]
) -> tuple[list[Trial], list[Trial]]:
    """Return the answers, and the helpers that were pasted into other exercises' sheets."""
    sheets = {s.path for s in sources if any(map(s.is_named_for, exercises))}
    meant, pasted = [], []
    for exercise in wanted:
        named = [s for s in sources if s.is_named_for(exercise)]
        others = [s for s in sources if s not in named and s.defines(exercise.function)]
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
    for (name, source, *_), verdict in zip(trials, run_trials(trials, wanted, room)):
        causes = [e.name for e in lost if e.name in verdict.details and verdicts[e.name].is_lost]
        if verdict.status == PASSED and causes:
            note = (
                f"This fails only through your answer to {listed(causes)}. One slip costs one mark."
            )
            verdicts[name] = Verdict(PASSED, [note], source.name)
    return verdicts


def _may_be_elsewhere(function: str, verdict: Verdict, sources: list[Source]) -> list[str]:
    """Say where an answer that we did not find may lie all the same."""
    if unread := troubles(sources):
        return unread
    for source in sources:
        text = f"{source.text}\n{source.prose}"
        # A blank names its function, and so does a sheet that uses ours. There it takes a def.
        uses_ours = re.search(rf"knn_lesson.*{function}", source.text)
        is_expected = verdict.status == NOT_STARTED or uses_ours
        if re.search(rf".def +{function}\b" if is_expected else rf"(?i)\b{function}\b", text):
            return [f"{clipped(source.name)} names {function}, but not as a def that we could run."]
    return []


def _rank(verdict: Verdict) -> int:
    return RANKS.get(verdict.status, TRIED)
