import matplotlib.pyplot as plt
import numpy as np
import pytest

from knn_lesson import evaluate, plot_kernel, plot_regions, plot_scores


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def texts(labels):
    return [label.get_text() for label in labels]


def test_a_few_widely_spread_ks_get_a_logarithmic_axis():
    def axes(ks):
        return plot_scores(evaluate([[i] for i in range(40)], labels=["a", "b"] * 20, ks=ks))

    ax = axes([1, 3, 30])
    assert (ax.get_xscale(), texts(ax.get_xticklabels())) == ("log", ["1", "3", "30"])
    assert axes(range(1, 26)).get_xscale() == axes([1, 2, 3]).get_xscale() == "linear"


def test_a_run_of_equal_names_is_labelled_once_in_its_middle():
    ax = plot_kernel([[1] * 50] * 50, names=["b"] * 41 + ["a"] * 9)
    assert list(ax.get_xticks()) == list(ax.get_yticks()) == [20, 45]
    assert texts(ax.get_xticklabels()) == texts(ax.get_yticklabels()) == ["b", "a"]


def test_the_boundary_is_drawn_halfway_between_two_classes():
    ((ax,),) = plot_regions([[0, 0], [0, 10]], ["a", "b"], ks=[1], scales=["none"])
    heights = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (min(heights), max(heights)) == pytest.approx((5, 5))


def test_one_class_has_no_boundary(recwarn):
    plot_regions([[0, 0], [0, 10]], ["a", "a"], ks=[1])
    assert not recwarn.list


@pytest.fixture
def drawn(lesson, monkeypatch):
    """Run a lesson with its pictures, and leave them open."""
    monkeypatch.setattr("sys.argv", ["lesson", "--plots"])
    return lambda number: lesson(number, ("    show()", "    pass"))


def test_lesson_8_draws_both_kinds_of_mistake_at_each_threshold(drawn):
    ran = drawn(8)
    missed, alarms, _ = ran.panel.lines
    assert ("missed" in missed.get_label(), "alarms" in alarms.get_label()) == (True, True)
    shares, positive = np.array(ran.vote_shares)[:, 0], np.array(ran.actual) == "Chinstrap"
    assert [sum(positive & (shares < x)) for x in missed.get_xdata()] == list(missed.get_ydata())
    assert [sum(~positive & (shares >= x)) for x in alarms.get_xdata()] == list(alarms.get_ydata())


def test_lesson_10_draws_each_digit_beside_its_own_neighbours(drawn):
    ran = drawn(10)
    for i, strip in zip([ran.right[0], ran.wrong[0]], ran.strips, strict=True):
        nearest = np.argsort(np.linalg.norm(np.subtract(ran.train, ran.test[i]), axis=1))[:3]
        pixels = [panel.images[0].get_array().ravel().tolist() for panel in strip]
        assert pixels == [ran.test[i], *(ran.train[j] for j in nearest)]
        assert [panel.get_title() for panel in strip] == [
            f"{ran.test_labels[i]}, read as {ran.predicted[i]}",
            *(f"neighbour: {ran.train_labels[j]}" for j in nearest),
        ]
