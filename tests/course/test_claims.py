"""What a lesson's prose claims must hold for other seeds too, and not by the luck of one."""

import re
from statistics import mean, stdev

import pytest

pytestmark = pytest.mark.parametrize("seed", [0, 1, 2, 3])


def percentages(output):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", output)]


def test_scaling_helps_and_a_leak_shows(lesson, seed):
    ran = lesson(4, ("seed=0", f"seed={seed}"))
    _, unscaled, scaled, fair, leaked = percentages(ran.output)
    assert scaled > unscaled + 5
    assert fair > leaked + 5
    bills, masses = zip(*ran.scaler.transform(ran.train))
    assert stdev(masses) < stdev(bills) / 100  # the leak leaves little but the bill


def test_the_gap_closes_and_then_both_scores_sink(lesson, seed):
    ran = lesson(5, ("True, seed=0", f"True, seed={seed}"))
    training, held_out = ran.training_scores, ran.result.scores
    assert training[1] == 1 > held_out[1] + 0.2
    assert abs(training[15] - held_out[15]) < 0.04
    assert max(training[120], held_out[120]) < held_out[15] - 0.1


def test_with_every_feature_the_largest_k_still_looks_like_underfitting(lesson, seed):
    ran = lesson(5, ("True, seed=0", f"True, seed={seed}"), ('["alcohol", "malic_acid"]', "None"))
    training, held_out = ran.training_scores, ran.result.scores
    assert training[120] < 0.5
    assert training[120] - held_out[120] < training[1] - held_out[1]


def test_noise_harms_and_distances_crowd(lesson, seed):
    figures = percentages(lesson(6, ("seed(0)", f"seed({seed})")).output)
    assert figures[0] > figures[1] > figures[2] > figures[3]
    assert figures[4] < figures[5] < figures[6]


def test_thresholds_trade_and_the_best_score_flatters(lesson, seed):
    ran = lesson(8, ("seed=0", f"seed={seed}"), ("seed(0)", f"seed({seed})"))
    accuracy, baseline, *_ = percentages(ran.output)
    assert abs(accuracy - baseline) < 5
    assert ran.by_accuracy.scores[45] > ran.by_accuracy.scores[1] - 0.01
    assert ran.by_f1.scores[45] < ran.by_f1.scores[1] - 0.2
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
    ran = lesson(4, ("seed=0", f"seed={seed}"), ("\nslip =", "\nfirst_scaler = scaler\nslip ="))
    assert ran.first_scaler.scales_[1] == pytest.approx((ran.mean, ran.sd))


def test_digits_are_read_well_but_not_perfectly(lesson, seed):
    ran = lesson(10, ("seed=0", f"seed={seed}"))
    assert 0 < len(ran.wrong) < 0.1 * len(ran.test)


def test_length_misleads_in_any_large_part_of_the_sentences(lesson, seed):
    sample = f"import random\ntable = table.without(random.Random({seed}).sample(range(60), 15))\n"
    output = lesson(10, ("sentences, topics =", sample + "sentences, topics =")).output
    assert "45 sentences" in output
    (euclidean, short), (cosine, usual) = re.findall(r"([\d.]+)% +([\d.]+)", output)
    assert float(cosine) > float(euclidean) + 15
    assert float(usual) > 2 * float(short)
