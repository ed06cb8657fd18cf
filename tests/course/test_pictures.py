import matplotlib.pyplot as plt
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
