"""What the picture shows at each step. It is all read from the seven functions' own variables.

Each outermost call of one of them gets a scene, which holds what stays put, such as the rows.
The view holds what moves, such as how many have been measured. page/picture.js draws the two.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any

from knn_lesson import checks, knn
from knn_lesson.support.text import counted, listed, short

MOST_ROWS = 1000
MOST_TERMS = 4
MOST_BARS = 5
STAGES = {
    "knn_dist": ["Measure"],
    "knn_neighbors": ["Measure"],
    "k_closest": ["Choose"],
    "knn_mode": ["Vote"],
    "knn_avg": ["Average"],
    "knn_classification": ["Measure", "Choose", "Vote"],
    "knn_regression": ["Measure", "Choose", "Average"],
}
SEVEN = {getattr(knn, name).__code__ for name in STAGES}

Variables = dict[str, Any]


class Picture:
    """Follows the seven functions. Each has a method of its name, which reads its variables."""

    def __init__(self, names: Sequence[object] | None):
        self.names = names
        self.scenes: list[dict[str, Any]] = []
        self.outermost: FrameType | None = None
        self.view: dict[str, Any] = {}
        self.told: dict[str, Any] = {}

    def enter(self, frame: FrameType) -> None:
        """Start a scene, unless this call is part of one."""
        if frame.f_code in SEVEN and not self.outermost:
            self.outermost, self.given = frame, dict(frame.f_locals)
            self.scene: dict[str, Any] = {"stages": STAGES[frame.f_code.co_name], "distances": []}
            self.view = {"scene": len(self.scenes), "stage": "", "working": [""], "remark": ""}
            self.view |= {"row": None, "measured": 0, "sorted": False, "chosen": 0, "bars": []}
            self.classes: dict[Any, int] = {}
            self.scenes.append(self.scene)

    def leave(self, frame: FrameType) -> None:
        if frame is self.outermost:
            self.outermost = None

    def update(self, frame: FrameType, returned: Any) -> dict[str, Any]:
        """Return what has changed in the view."""
        if frame.f_code in SEVEN and self.scene.get("size", 0) <= MOST_ROWS:
            getattr(self, frame.f_code.co_name)(frame.f_locals, returned)
        changes = {key: new for key, new in self.view.items() if self.told.get(key, ...) != new}
        self.told |= changes
        return changes

    def knn_dist(self, local: Variables, distance: float | None) -> None:
        if "total" not in local:  # each function waits until its input has passed the checks
            return
        p, q, total = local["p"], local["q"], short(local["total"])
        if "size" not in self.scene:
            self._set_rows([p], q)
            self.scene |= {"names": ["p"], "query": "q"}
        row = len(self.scene["distances"])
        working = _squares(p, q, local.get("i") if distance is None else None)
        working[0] = f"{self.scene['names'][row]}: {working[0]}"
        self.view |= {"stage": "Measure", "row": row, "working": working}
        if distance is None:
            self.view["remark"] = f"The squares so far add up to {total}."
        else:
            self.scene["distances"].append(distance)
            remark = f"The distance is √{total} = {short(distance)}."
            self.view |= {"measured": row + 1, "remark": remark}

    def knn_neighbors(self, local: Variables, distances: list[float] | None) -> None:
        if "distances" in local and "size" not in self.scene:
            self._set_rows(local["train"], local["u"])
        self.view["stage"] = "Measure"
        if distances:
            self.view |= {"row": None, "working": ["Every row has its distance."], "remark": ""}

    def k_closest(self, local: Variables, closest: list[int] | None) -> None:
        self.view["stage"] = "Choose"
        if "pairs" not in local:
            return
        pairs, k = local["pairs"], local["k"]
        if "size" not in self.scene:
            if not self._set_size(len(local["neighbors"])):
                return
            self.scene["distances"] = local["neighbors"]
            self.view["measured"] = self.scene["size"]
        if "order" not in self.scene:
            order = [position for _, position in pairs]
            if "closest" not in local and order == list(range(len(order))):
                working = "Each distance is paired with its position."
                self.view |= {"row": local.get("position"), "working": [working]}
                return
            self.scene["order"] = order

        chosen = local.get("closest", [])
        names = [self.scene["names"][position] for position in self.scene["order"][: k + 1]]
        working = f"Chosen, {len(chosen)} of {k}: {listed(names[: len(chosen)], 6)}"
        self.view |= {"sorted": True, "chosen": len(chosen)}
        self.view["row"] = chosen[-1] if chosen and not closest else None
        self.view["working"] = [working if chosen else "The pairs are sorted, nearest first."]
        if len(chosen) == k < len(pairs) and pairs[k - 1][0] == pairs[k][0]:
            self.view["remark"] = f"{names[-2]} ties with {names[-1]}. The earlier row wins."

    def knn_classification(self, local: Variables, label: Any) -> None:
        if "votes" in local and label is None:
            working = f"Votes: {listed(local['votes'], 6)}"
            self.view |= {"stage": "Vote", "working": [working], "remark": ""}
            self.view["row"] = local.get("position")

    def knn_mode(self, local: Variables, elected: Any) -> None:
        self.view |= {"stage": "Vote", "row": None}
        if "counts" not in local:
            return
        if len(local["x"]) > MOST_ROWS:
            self._set_size(len(local["x"]))
            return
        counts, winner = local["counts"], local.get("winner")
        bars = []
        strongest = sorted(counts, key=lambda label: (label != winner, -counts[label]))[:MOST_BARS]
        for label in filter(strongest.__contains__, counts):
            lead = "" if label != winner else "leads" if elected is None else "wins"
            bars.append([short(label), counts[label], str(counts[label]), lead, self._class(label)])
        self.scene["span"] = [0, max([1, *counts.values()])]
        self.view |= {"working": [f"Votes: {listed(local['x'], 6)}"], "bars": bars}
        self.view["remark"] = f"{sum(counts.values())} of {len(local['x'])} counted."
        if elected is not None:
            level = [label for label in counts if counts[label] == counts[elected]]
            self.view["remark"] = f"{short(elected)} wins with {counted(counts[elected], 'vote')}."
            if len(level) > 1:
                self.view["remark"] = f"A tie: {listed(level, 3)}. The one seen first wins."

    def knn_regression(self, local: Variables, average: float | None) -> None:
        if "values" in local and average is None:
            self._show_values(local["values"])
            self.view |= {"row": local.get("position"), "remark": ""}

    def knn_avg(self, local: Variables, average: float | None) -> None:
        self.view |= {"stage": "Average", "row": None}
        if "total" in local:
            total = short(local["total"])
            self._show_values(local["x"])
            self.view["working"] = [f"{self.view['working'][0]} = {total}"]
            if average is not None:
                self.view["bars"].append(["average", average, short(average), "answer", None])
                self.view["remark"] = f"{total} / {len(local['x'])} = {short(average)}"

    def _show_values(self, values: Sequence[float]) -> None:
        bars = []
        for i in range(len(values))[1 - MOST_BARS :]:
            name = self.scene["names"][self.scene["order"][i]] if "order" in self.scene else ""
            bars.append([name or f"x[{i}]", values[i], short(values[i]), "", None])
        self.scene["span"] = [min([0, *values]), max([0, *values])]
        self.view |= {"stage": "Average", "working": [listed(values, 8, " + ")], "bars": bars}

    def _set_size(self, size: int) -> bool:
        """Name the rows, and tell whether they are few enough to draw."""
        self.scene["size"] = size
        if size > MOST_ROWS:
            self.view["working"] = [f"A picture holds {MOST_ROWS:,} rows, and here are {size:,}."]
            return False
        names = self.names or checks.row_names(self.given.get("train"))
        names = names if len(names) == size else []
        self.scene["names"] = [short(names[i]) if names else f"row {i}" for i in range(size)]
        return True

    def _set_rows(self, rows: Sequence[knn.Row], u: knn.Row) -> None:
        if not self._set_size(len(rows)):
            return
        self.scene |= {"rows": [row[:2] for row in rows], "u": u[:2], "features": len(u)}
        self.scene["query"] = "u"
        # The function checks these later, and says what is wrong. An iterator is good only once.
        given = self.given.get("labels", self.given.get("target"))
        if given is not None and not isinstance(given, Iterator):
            with suppress(TypeError, ValueError):
                outcomes = checks.labels(given, "labels", len(rows))
                self.scene["outcomes"] = [short(outcome) for outcome in outcomes]
                if "labels" in self.given:
                    self.scene["classes"] = [self._class(label) for label in outcomes]

    def _class(self, label: Any) -> int:
        return self.classes.setdefault(label, len(self.classes))


def _squares(p: knn.Row, q: knn.Row, current: int | None) -> list[str]:
    """Write a distance out: the text before the current feature's square, that, and the rest.

    >>> _squares([1.0, 5.0], [3.0, -2.0], current=1)
    ['√((1 - 3)² + ', '(5 - -2)²', ')']
    """
    first = max(0, (current or 0) + 1 - MOST_TERMS)
    shown = range(first, min(first + MOST_TERMS, len(p)))
    terms = [f"({short(p[i])} - {short(q[i])})²" for i in shown]
    if current is not None:
        terms[current - first] = f"|{terms[current - first]}|"
    terms = ["..."] * (first > 0) + terms + ["..."] * (shown.stop < len(p))
    return f"√({' + '.join(terms)})".split("|")
