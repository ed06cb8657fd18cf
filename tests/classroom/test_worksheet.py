"""Each worksheet is solved here from its printed page alone, and compared with its key."""

import re

import numpy as np
import pytest


def tables(page):
    found = re.findall(r"(?m)^\|---.*\n((?:\|.*\n)+)", page)
    return [[line.strip("| ").split(" | ") for line in table.splitlines()] for table in found]


def answer(outcomes, distances, k):
    votes = [outcomes[i] for i in np.argsort(distances)[:k]]
    return (
        f"{np.mean(list(map(int, votes))):g}" if votes[0].isdigit() else max(votes, key=votes.count)
    )


@pytest.mark.parametrize("scale", ["minmax", "zscore"])
@pytest.mark.parametrize("kind", [[], ["--regression"]])
def test_every_variant_is_telling_and_its_key_is_right(cli, kind, scale):
    pages = cli("worksheet", "--seed", 5, "--count", 25, "--key", "--scale", scale, *kind)[1]
    pages = pages.split("break-after: page")
    assert len({str(tables(page)[0]) for page in pages}) == 25
    patterns = []
    for page in pages:
        given, keyed = tables(page)
        raw = np.array([row[1:3] for row in given], dtype=int)
        outcomes = [row[3] for row in given[:-1]]
        assert outcomes[0].isdigit() == bool(kind)
        centre, spread = raw[:-1].min(axis=0), np.ptp(raw[:-1], axis=0)
        if scale == "zscore":
            centre, spread = raw[:-1].mean(axis=0), raw[:-1].std(axis=0, ddof=1)
            worked = re.findall(r"mean `(.*) = .*sqrt(.*) = ", page)
            assert [[eval(a), eval(b) ** 0.5] for a, b in worked] == np.c_[centre, spread].tolist()
        else:
            for low, size in zip(centre, spread):
                assert f"smallest {low}, largest {low + size}, range {size}." in page
        assert ("z-scores" in page) == (scale == "zscore")
        scaled = (raw - centre) / spread
        assert np.allclose(scaled * 20, np.round(scaled * 20))
        assert np.allclose(np.array([row[1:] for row in keyed], dtype=float), scaled)
        assert re.findall(r"x - (\d+)\) / (\d+)", page) == [
            (f"{c:g}", f"{s:g}") for c, s in zip(centre, spread)
        ]

        before, after = (np.linalg.norm(rows[:-1] - rows[-1], axis=1) for rows in (raw, scaled))
        lines = re.findall(r"- [A-F]: `sqrt(.*) = (.*)`", page)
        assert [result for _, result in lines] == [f"{d:.2f}" for d in [*before, *after]]
        assert np.allclose(
            [eval(sum_.replace("^", "**")) ** 0.5 for sum_, _ in lines], [*before, *after]
        )
        assert len(set(before.round(2))) == len(set(after.round(2))) == 6

        answers = [
            answer(outcomes, before, 1),
            answer(outcomes, before, 3),
            answer(outcomes, after, 3),
        ]
        assert re.findall(r"\*\*Prediction: (\w+)\*\*", page) == answers
        patterns.append((answers[0] != answers[1], answers[1] != answers[2]))
        three = [", ".join(sorted("ABCDEF"[i] for i in np.argsort(d)[:3])) for d in (before, after)]
        assert re.search(f"alone: {three[0]}\\..*are {three[1]}\\.", page)
        assert three[0] != three[1]
    varied = {(True, True), (True, False), (False, True)}
    assert set(patterns) == ({(True, True)} if kind else varied)


def test_output_saves_the_page_and_replaces_nothing(cli, tmp_path):
    assert cli("worksheet", "--output", tmp_path / "q.md") == (0, "", "")
    assert "already exists" in cli("worksheet", "--key", "--output", tmp_path / "q.md")[2]
    assert (tmp_path / "q.md").read_text(encoding="utf-8") == cli("worksheet")[1]


def test_the_seed_alone_sets_the_question_and_the_key_is_kept_off_it(cli):
    page = cli("worksheet", "--seed", 98765)[1]
    assert "Key" not in page
    assert "98765" not in page
    assert cli("worksheet", "--seed", 98765, "--key", "--count", 2)[1].startswith(page)
    assert cli("worksheet", "--seed", 1)[1] != page


@pytest.mark.parametrize("count", [0, 1001])
def test_the_count_has_limits(cli, count):
    status, output, notes = cli("worksheet", "--count", count)
    assert (status, output) == (1, "")
    assert "from 1 to 1000" in notes
