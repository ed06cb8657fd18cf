"""What a lesson's prose claims must hold for other seeds too, and not by the luck of one."""

import re
from statistics import mean

import pytest

pytestmark = pytest.mark.parametrize("seed", [0, 1, 2, 3])


def percentages(output):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", output)]


def test_scaling_helps_and_a_leak_shows(lesson, seed):
    ran = lesson(4, ("seed=0", f"seed={seed}"))
    _, unscaled, scaled, fair, leaked = percentages(ran.output)
    assert scaled > unscaled + 5
    assert fair > leaked + 5
    assert ran.scaled_right.count("Gentoo") > 1.5 * ran.scaled_wrong.count("Gentoo")


def test_the_gap_closes_and_then_both_scores_sink(lesson, seed):
    ran = lesson(5, ("True, seed=0", f"True, seed={seed}"))
    training, held_out = ran.training_scores, ran.result.scores
    assert training[1] == 1 > held_out[1] + 0.2
    assert abs(training[15] - held_out[15]) < 0.04
    assert max(training[99], held_out[99]) < held_out[15] - 0.1


def test_noise_harms_and_distances_crowd(lesson, seed):
    figures = percentages(lesson(6, ("seed(0)", f"seed({seed})")).output)
    assert figures[0] > figures[1] > figures[2] > figures[3]
    assert figures[4] < figures[5] < figures[6]


def test_thresholds_trade_and_the_best_score_flatters(lesson, seed):
    ran = lesson(8, ("seed=0", f"seed={seed}"), ("seed(0)", f"seed({seed})"))
    accuracy, baseline, *_ = percentages(ran.output)
    assert abs(accuracy - baseline) < 5
    trade = percentages(ran.output.split("threshold")[1])
    assert trade[0] < trade[2] < trade[4]
    assert trade[1] > trade[3] > trade[5]
    small, _, large = (
        map(int, pair) for pair in re.findall(r"(\d+) g, scatter +(\d+)", ran.output)
    )
    (small_bias, small_scatter), (large_bias, large_scatter) = small, large
    assert large_bias > 5 * small_bias
    assert small_scatter > 2 * large_scatter
    assert mean(ran.best_scores) > 0.55 > mean(ran.new_scores)


def test_weights_matter_only_when_k_is_too_large(lesson, seed):
    output = lesson(9, ("ks=[5, 101]", f"ks=[5, 101], seed={seed}")).output
    scores = percentages(output)[:8]
    assert max(scores[::2]) - min(scores[::2]) < 2
    assert min(scores[3], scores[7]) > max(scores[1], scores[5]) + 5


def test_lesson_4_practises_the_scaling_that_it_preaches(lesson, seed):
    # The leak would not show in its scores, so look at the scaler itself.
    ran = lesson(
        4, ("seed=0", f"seed={seed}"), ("\ngentoos =", "\nfirst_scaler = scaler\ngentoos =")
    )
    assert ran.first_scaler.scales_[1] == pytest.approx((ran.mean, ran.sd))
