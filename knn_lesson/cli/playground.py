"""A window for the lecture hall: click to place the query, slide k, switch the scaling."""

import textwrap
from collections.abc import Sequence
from typing import Any

from knn_lesson import drawing
from knn_lesson.folds import pick
from knn_lesson.knn import Row, knn_avg
from knn_lesson.models import KNNClassifier
from knn_lesson.plots import SCALE_TITLES
from knn_lesson.preparation import Preparer, preparer_for
from knn_lesson.support import shapes

LARGEST_K = 25


class Playground:
    """Rows of two features, and the controls that redraw them."""

    def __init__(
        self, points: Sequence[Row], labels: list[Any], names: list[str], features: Sequence[str]
    ):
        self.figure = drawing.pyplot().figure("knn-lesson play", (11, 7.5), layout="constrained")
        from matplotlib.widgets import RadioButtons, Slider

        self.points, self.labels, self.names = points, labels, names
        self.query = [knn_avg(column) for column in zip(*points)]
        self.largest_k = min(LARGEST_K, len(points))
        # The slow part is done now, so that every control answers at once.
        self.views = {title: self._view(scale) for scale, title in SCALE_TITLES.items()}

        panels = self.figure.subplot_mosaic(
            [["map", "scaling"], ["map", "working"], ["k", "."]],
            width_ratios=[3, 1.1],
            height_ratios=[4, 14, 1],
        )
        self.ax = panels["map"]
        shapes.draw_classes(self.ax, points, labels)
        shapes.draw_names(self.ax, points, names)
        shapes.label_axes(self.ax, features)
        panels["working"].axis("off")
        self.working = panels["working"].text(0, 1, "", va="top", size=12, in_layout=False)
        panels["scaling"].set_title("Scaling")
        self.scaling = RadioButtons(panels["scaling"], list(self.views), useblit=False)
        first_k = min(3, self.largest_k)
        self.slider = Slider(panels["k"], "k", 1, self.largest_k, valinit=first_k, valstep=1)

        self.regions: Any = None
        self.marks: list[Any] = []
        self.redraw_regions()
        self.figure.legend(*self.ax.get_legend_handles_labels(), loc="outside right upper")
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")  # laying out again would slow every click

        self.scaling.on_clicked(self.redraw_regions)
        self.slider.on_changed(self.redraw_regions)
        self.figure.canvas.mpl_connect("button_press_event", self.place_query)

    def _view(self, scale: str) -> tuple[Preparer, list[Row], shapes.Plane]:
        preparer = preparer_for("euclidean", scale, "onehot").fit(self.points)
        plane = shapes.survey(self.points, self.labels, range(1, self.largest_k + 1), scale)
        return preparer, preparer.transform(self.points), plane

    def place_query(self, click: Any) -> None:
        """Move the query to a click on the map, unless the click is meant to zoom or pan."""
        if click.inaxes is self.ax and not self.ax.get_navigate_mode():
            self.query = [click.xdata, click.ydata]
            self.redraw_query()

    def redraw_regions(self, _: object = None) -> None:
        """Follow a change of k or of scaling."""
        if self.regions:
            self.regions.remove()
        *_, plane = self.views[self.scaling.value_selected]
        self.regions = shapes.draw_regions(self.ax, plane, self.labels, int(self.slider.val))
        self.ax.set_autoscale_on(False)
        self.redraw_query()

    def redraw_query(self) -> None:
        """Show the query's neighbours and their vote."""
        preparer, rows, _ = self.views[self.scaling.value_selected]
        query = preparer.transform([self.query])[0]
        result = (
            KNNClassifier(int(self.slider.val)).fit(rows, self.labels).explain(query, self.names)
        )

        for mark in self.marks:
            mark.remove()
        self.marks = shapes.draw_query(self.ax, self.query, pick(self.points, result.closest))
        steps = [textwrap.fill(shapes.literal(step), 32) for step in result.steps[1:]]
        self.working.set_text("\n\n".join(steps))
        self.ax.set_title(
            f"Click to move the query. Prediction: {shapes.literal(result.prediction)}"
        )
        self.figure.canvas.draw_idle()
