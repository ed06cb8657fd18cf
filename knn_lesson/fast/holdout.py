"""Cross-validation on a large table, which is prepared and packed once for all the folds."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from knn_lesson.checks import Point
from knn_lesson.distances import cosine, distance_function, manhattan
from knn_lesson.fast.cores import helpers_for, spread
from knn_lesson.fast.cosine import search_for
from knn_lesson.fast.relearning import Relearner
from knn_lesson.fast.search import Search, copies_of, tying, within_reach
from knn_lesson.fast.sweep import Sweep
from knn_lesson.folds import pick
from knn_lesson.preparation import Recipe, prepare, prepare_column
from knn_lesson.voting import nearest_rings

LONGEST_SHARED_FOLD_SECONDS = 5  # a longer fold shares out its own rows, and shows their progress
SMALL_CATEGORY = 100


def cross_validate(trial: Any, folds: list[list[int]]) -> list[list[Any]]:
    """Return each row's answers, as holding out each fold of an evaluation's trial would."""
    if len(folds) == len(trial.actual):
        answers = LeaveOneOut(trial).answers()
    else:
        answers = Folds(trial).answers(folds)
    return [answers[i] for i in range(len(answers))]


class WholeTable:
    """The table, prepared from all its rows. A fold's own preparation differs only a little."""

    def __init__(self, trial: Any):
        model = trial.model
        self.k, self.sweep = max(trial.ks), Sweep(model, trial.actual, trial.ks)
        self.raw = list(zip(*trial.columns))
        self.columns = [Relearner(column, trial.preparer) for column in trial.columns]
        # Each distinct value is prepared once, and then copied to its rows at the speed of C.
        self.to_rows = []
        for column in self.columns:
            codes = dict(zip(column.counts, range(len(column.counts))))
            self.to_rows.append(itemgetter(*map(codes.__getitem__, column.column)))
        rows = self.prepared([column.whole for column in self.columns])
        self.search = search_for(rows, distance_function(model.distance), keys=self.raw)

    def prepared(self, recipes: list[Recipe]) -> list[Point]:
        columns: list[Sequence[float]] = []
        for column, recipe, to_rows in zip(self.columns, recipes, self.to_rows):
            columns += map(to_rows, prepare_column(list(column.counts), recipe))
        return list(map(Point, zip(*columns)))


class Folds(WholeTable):
    def answers(self, folds: list[list[int]]) -> dict[int, list[Any]]:
        search, size = self.search, len(folds[0])
        rows, width = len(search.groups[0]), len(search.rows[0])
        costs = Search.costs(rows, width, self.k, search.distance is not manhattan).values()
        searching = min(start + size * each for start, each in costs)
        seconds = searching + size * 2e-6 * self.k + len(self.raw) * (5e-7 + width * 3e-8)
        helpers = helpers_for(seconds * len(folds), len(self.raw) * width)
        if searching > LONGEST_SHARED_FOLD_SECONDS:
            helpers = 1
        results = spread(self.hold_out, folds, "Fold", helpers)
        return {i: row for fold, found in zip(folds, results) for i, row in zip(fold, found)}

    def hold_out(self, fold: list[int]) -> list[list[Any]]:
        recipes = [column.without(pick(column.column, fold)) for column in self.columns]
        changes = [column.factors(recipe) for column, recipe in zip(self.columns, recipes)]
        factors = [] if None in changes else [x for change in changes for x in change or []]
        rows: Sequence[Any] = self.search.rows if set(factors) == {1} else self.prepared(recipes)
        search = self.search.without(set(fold), rows, factors)
        return search.for_each(pick(rows, fold), self.k, self.sweep.answers)


class LeaveOneOut(WholeTable):
    """One search, with room for what leaving a row out changes, finds the few rows that matter.

    Only those are prepared again with the recipes of the row's own fold.
    """

    def answers(self) -> dict[int, list[Any]]:
        firsts, self.copies = self.search.groups
        self.members = [self._members(column) for column in self.columns]
        # Among nearly equal counts a change of 1 is a long way, so each count is searched apart.
        self.levelled = [j for j, column in enumerate(self.columns) if _is_level(column)]
        self.parts = self._parts() if self.levelled else [self.search]
        helpers = max(part.plan(len(firsts), 3 * self.k + 3) for part in self.parts)
        answers: dict[int, list[Any]] = {}
        for first, found in zip(firsts, spread(self.leave_out, firsts, "Leaving out row", helpers)):
            answers.update(zip(self.copies.get(first, [first]), found))
        return answers

    def _members(self, column: Relearner) -> dict[Any, list[int]]:
        """Return the distinct rows of each small category that is encoded by its frequency."""
        firsts = self.search.groups[0] if column.whole.shares else []
        groups = [pick(firsts, group) for group in copies_of(pick(column.column, firsts)).values()]
        return {column.column[rows[0]]: rows for rows in groups if len(rows) <= SMALL_CATEGORY}

    def _parts(self) -> list[Search]:
        """Split the rows, so that in a levelled column no fold tells those of one part apart."""

        def level(j: int, word: str) -> object:
            return self.columns[j].counts[word] if word in self.members[j] else word

        levels = (tuple(level(j, row[j]) for j in self.levelled) for row in self.raw)
        everyone, rows = set(range(len(self.raw))), self.search.rows
        return [self.search.without(everyone - {*p}, rows, []) for p in copies_of(levels).values()]

    def leave_out(self, i: int) -> list[list[Any]]:
        """Return the answers for a row and for each of its copies."""
        recipes = [column.without([value]) for column, value in zip(self.columns, self.raw[i])]
        search, depth = self.search, self.k + 1  # the row itself is among its nearest
        if all(recipe == column.whole for column, recipe in zip(self.columns, recipes)):
            distances = search.near(search.rows[i], depth)
        else:
            few = self._candidates(i, recipes)
            query, *rows = prepare(list(zip(self.raw[i], *pick(self.raw, few))), recipes)
            distances = {j: search.measure(query, row) for j, row in zip(few, rows)}
        rings = search.with_copies(nearest_rings(distances, depth), depth)
        return self.sweep.answers_without(self.copies.get(i, [i]), rings, self.k)

    def _candidates(self, i: int, recipes: list[Recipe]) -> Sequence[int]:
        if self.search.distance is cosine:  # no simple bound says how far a direction may turn
            return self.search.groups[0]
        query, at, levelled = list(self.search.rows[i]), 0, []
        ratios, shift, own = [1.0], 0.0, {i}
        for j, (column, recipe) in enumerate(zip(self.columns, recipes)):
            whole, value = column.whole, column.column[i]
            before, after, moved = whole.scale[1], recipe.scale[1], 0.0
            if whole.shares:  # the count of the row's category falls by 1, as does that of all
                after, moved = after * (1 - 1 / len(self.raw)), 1 / len(self.raw)
            elif column.has_gaps:
                moved = abs(recipe.mean - whole.mean)
            if value in self.members[j]:  # the query makes that move alone; its fellows are kept
                own.update(self.members[j][value])
                query[at] -= before and moved / before
                moved = 0.0
            if j in self.levelled:
                levelled.append(at)
            elif before and after:
                ratios.append(before / after)
                shift += moved / before
            elif moved or (before and whole.shares):
                return self.search.groups[0]
            at += len(whole.categories or [0])
        stretch, depth = max(ratios) / min(ratios), self.k + len(own)
        blur = 0.05 if levelled else 0.0  # far away, rows tie that would not do so nearby

        def reach(distance: float) -> float:
            return tying((distance + shift) * stretch + shift) + blur

        for part in self.parts:
            for at in levelled:
                query[at] = part.distinct[0][at]
            found = part.near(tuple(query), depth, reach)
            own.update(within_reach(found, list(found.values()), depth, reach))
        return list(own)


def _is_level(column: Relearner) -> bool:
    """Tell whether a column is encoded by counts whose spread is less than 1.5."""
    return bool(column.whole.shares) and column.whole.scale[1] * len(column.column) < 1.5
