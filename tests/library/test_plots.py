import matplotlib.pyplot as plt
import pytest
from matplotlib.backend_bases import MouseEvent
from matplotlib.colors import to_rgba

from knn_lesson import plots
from knn_lesson.cli.playground import Playground
from knn_lesson.evaluation import evaluate
from knn_lesson.support.shapes import COLOURS

# Unscaled, the second feature decides. Scaled, the first one does.
POINTS, LABELS = [[0, 0], [1, 100], [0, 1000], [1, 1100]], ["a", "b", "a", "b"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_lines_join_the_query_to_its_neighbours():
    names = ["$\\bad$", "q", "r", "s"]
    ax = plots.plot_neighbors(POINTS, LABELS, [0, 90], 2, names=names, features=["x", "y"])
    ax.figure.draw_without_rendering()
    assert ax.lines[0].get_xydata().tolist() == [[0, 90], [1, 100], [0, 90], [0, 0]]
    assert (ax.get_xlabel(), len(ax.texts)) == ("x", 4)
    a, b = ax.collections[:2]
    assert a.get_facecolor().tolist() != b.get_facecolor().tolist()
    assert len(a.get_paths()[0]) != len(b.get_paths()[0])


def test_regions_change_with_scaling():
    (unscaled,), (scaled,) = plots.plot_regions(POINTS, LABELS, ks=[1])
    top_left = [tuple(ax.images[0].get_array()[-1][0]) for ax in (unscaled, scaled)]
    assert top_left == [to_rgba(COLOURS[1], 0.25), to_rgba(COLOURS[0], 0.25)]


def test_scores_show_training_beside_held_out():
    result = evaluate([[0], [1], [3]], labels=["a", "b", "a"], ks=1, folds="loo")
    lines = {line.get_label(): list(line.get_ydata()) for line in plots.plot_scores(result).lines}
    assert (lines["training"], lines["held out"]) == ([1], [0])


def test_the_curve_flattens_to_the_mean():
    ax = plots.plot_regression([[0], [1]], [2, 4], ks=[1, 2])
    assert [list(line.get_ydata()[::200]) for line in ax.lines] == [[2, 3, 4], [3, 3, 3]]


def test_a_kernel_matrix_is_drawn_as_it_is():
    assert plots.plot_kernel([[1, 2], [2, 5]]).images[0].get_array().tolist() == [[1, 2], [2, 5]]


def test_the_window_follows_its_controls():
    window = Playground(POINTS, LABELS, list("pqrs"), ["x", "y"])
    canvas = window.figure.canvas
    window.slider.set_val(1)
    click = MouseEvent("button_press_event", canvas, *window.ax.transData.transform((0, 120)), 1)
    canvas.callbacks.process(click.name, click)
    assert window.ax.get_title().endswith("Prediction: b")
    window.scaling.set_active(1)
    assert window.ax.get_title().endswith("Prediction: a")


def test_play_says_when_there_is_no_display(cli):
    status, _, notes = cli("play")
    assert status == 1
    assert "no display" in notes


@pytest.mark.parametrize(
    "words",
    [
        "predict data/foods.csv --label type --query 3,1,2,4",
        "predict data/foods.csv --target cost --features type --query fruit",
        "predict data/penguins.csv --label species --queries data/penguins.csv",
        "evaluate data/foods.csv --target cost",
    ],
)
def test_commands_save_pictures(words, cli, tmp_path):
    assert cli(*words.split(), "--plot", tmp_path / "p.png")[0] == 0
    assert [path.read_bytes()[1:4] for path in tmp_path.iterdir()] == [b"PNG"]


def test_without_matplotlib_one_line_says_how_to_get_it(bare_python):
    result = bare_python("-m", "knn_lesson", "run", 1, "--plots")
    assert result.stderr.endswith(" matplotlib\n")
    assert "pip install" in result.stderr
    assert len(result.stderr.splitlines()) == 1
