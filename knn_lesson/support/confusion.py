"""A confusion matrix as Python, pandas and a notebook see it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any

from knn_lesson.encoding import categories_of
from knn_lesson.support.text import aligned, html_table

MOST_CLASSES_SHOWN = 20


class ConfusionMatrix(Mapping[Any, dict[Any, int]]):
    """A row for each actual class and a column for each predicted one. It prints as a table."""

    def __init__(self, counts: Counter[tuple[Any, Any]]):
        self.counts = counts
        self.classes = categories_of(label for pair in counts for label in pair)

    def __getitem__(self, truth: Any) -> dict[Any, int]:
        if truth not in self.classes:
            raise KeyError(truth)
        return {guess: self.counts[truth, guess] for guess in self.classes}

    def __iter__(self) -> Iterator[Any]:
        return iter(self.classes)

    def __len__(self) -> int:
        return len(self.classes)

    def to_frame(self) -> Any:
        """Return the counts as a pandas frame, with both axes named."""
        frame = import_module("pandas").DataFrame(self.__array__(), self.classes, self.classes)
        return frame.rename_axis(index="actual", columns="predicted")

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return import_module("numpy").array([list(row.values()) for row in self.values()], dtype)

    def __repr__(self) -> str:
        return aligned(self._table())

    def _repr_html_(self) -> str:
        return html_table(self._table())

    def _table(self) -> list[list[Any]]:
        if len(self) > MOST_CLASSES_SHOWN:
            wrong = [[*pair, n] for pair, n in self.counts.most_common() if pair[0] != pair[1]]
            return [["commonest mistakes: actual", "predicted", "rows"], *wrong[:10]]
        rows = [[x, *self[x].values(), self._share(x, self[x].values())] for x in self]
        precisions = [self._share(y, [self.counts[x, y] for x in self]) for y in self]
        return [["actual \\ predicted", *self, "recall"], *rows, ["precision", *precisions, ""]]

    def _share(self, label: Any, counts: Iterable[int]) -> str:
        """Return a label's hits as a share of its row or column, which may be 0 out of 0."""
        total = sum(counts)
        return f"{self.counts[label, label] / total:.1%}" if total else "-"
