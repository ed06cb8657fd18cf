import csv
import re
from pathlib import Path

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.cli.kknn import main

REFERENCE = Path(__file__).parents[1] / "reference/kknn"
EXAMPLES = (REFERENCE / "examples.rdb").read_text()
CLASSES = (REFERENCE / "classes.rdb").read_text()
MATRIX = (REFERENCE / "gist-default.rdb").read_text()
COUNTS = list(csv.DictReader((REFERENCE / "counts.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.fixture
def run(write, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(options="", examples=EXAMPLES, classes=CLASSES):
        write(examples, "e.rdb")
        write(classes, "c.rdb")
        draws = "" if "-permutations" in options else "-permutations 99"
        status = main(f"-examples e.rdb -classes c.rdb {draws} {options}".split())
        return (status, *capsys.readouterr())

    return command


def without_format_line(text):
    return re.sub(r"10S.*\n", "", text)


@pytest.mark.parametrize("case", COUNTS)
def test_counts_agree_with_a_separate_implementation(case, run):
    row = "\t".join(case[column] for column in ["class", "TP", "FN", "TN", "FP"])
    assert f"\n{row}\t" in run(case["options"])[1]


def test_the_output_is_the_table_alone(run):
    lines = run()[1].splitlines()
    assert lines[:2] == ["class\tTP\tFN\tTN\tFP\tp-value", "10S\t10N\t10N\t10N\t10N\t10N"]
    assert len(lines) == 4
    bare = run("-noformatline", without_format_line(EXAMPLES), without_format_line(CLASSES))
    assert bare[1].splitlines() == [lines[0], *lines[2:]]


@pytest.mark.parametrize(
    "options",
    ["-constant -1", "-constant -1e3", "-coefficient 3", "-adddiag 2", "-radial -widthfactor 1e-9"],
)
def test_options_that_keep_the_order_keep_the_output(options, run):
    assert run(options)[:2] == run()[:2]


def test_a_small_k_is_not_short_for_kernelout(run):
    assert run("-k 5") == run("-K 5")
    assert not Path("5").exists()


def test_each_level_says_more_on_stderr_only(run):
    runs = [run(f"-radial -verbose {level}") for level in range(1, 6)]
    sizes = [len(notes) for _, _, notes in runs]
    assert sizes[0] == 0
    assert sizes == sorted(set(sizes))
    assert len({output for _, output, _ in runs}) == 1
    assert "radial width 2.9430596" in run("-radial -widthfactor 2 -verbose 3")[2]


@pytest.mark.parametrize("options", ["", "-normalize -power 2", "-radial"])
def test_a_written_matrix_reads_back(options, run):
    output = run(f"{options} -K 3 -kernelout k.rdb")[1]
    assert run("-matrix -K 3", Path("k.rdb").read_text())[1] == output


def test_the_unclassified_get_predictions(run):
    examples = "n\tx\n1S\t1N\na\t0\nb\t1\nc\t8\nd\t9\ne\t7\n"
    classes = "n\tlow\n1S\t1N\na\t1\nb\t1\nc\t-1\nd\t-1\ne\t0\n"
    run("-predictions p.rdb", examples, classes)
    assert Path("p.rdb").read_text() == "example\tlow\n10S\t10N\na\t1\nb\t1\nc\t-1\nd\t-1\ne\t-1\n"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: '# a comment\n#\t"and" another\n' + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff# comment\n" + text,
        lambda text: text.replace("\t", "  \t "),
        lambda text: text.replace("\t1\t", "\t+1\t").replace("\t-1\n", "\t-1.0\n"),
        lambda text: text + "\n\n",
        lambda text: text.rstrip(),
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.removeprefix("example\t"),
        lambda text: text.removeprefix("example"),
        lambda text: re.sub(r"(e\d\d)", r'"\1"', text),
    ],
)
def test_rdb_as_it_is_found(change, run):
    assert run("", change(EXAMPLES), change(CLASSES)) == run()


@pytest.mark.parametrize(
    ("options", "examples", "classes", "message"),
    [
        ("", without_format_line(EXAMPLES), CLASSES, "e.rdb, line 2.*add -noformatline"),
        ("-noformatline", EXAMPLES, CLASSES, "line 2.*leave out -noformatline"),
        ("", EXAMPLES.replace("e03", "x"), CLASSES, "c.rdb, line 5.*'e03'.*e.rdb, line 5 has 'x'"),
        ("", EXAMPLES + "e15\t1\t1\t1\t1\n", CLASSES, "e.rdb, line 17: 'e15' has no row in c.rdb"),
        ("", EXAMPLES.replace("\t0.49", ""), CLASSES, "e.rdb, line 5: this row has 3 values"),
        ("", EXAMPLES.replace("0.49", ""), CLASSES, "line 5, column 'f3': the value is missing"),
        ("", EXAMPLES.replace("0.49", "NaN"), CLASSES, "line 5, column 'f3': the value is missing"),
        ("", EXAMPLES.replace("0.49", "inf"), CLASSES, "line 5.*'inf' is not a finite number"),
        ("", EXAMPLES.replace("0.49", "1e200"), CLASSES, "line 5.*overflow"),
        ("", EXAMPLES.replace("\t", ","), CLASSES, "separated by tabs"),
        (
            "",
            EXAMPLES,
            CLASSES.replace("-1", "0"),
            "c.rdb, line 1.*no negatives.*-1 for non-members",
        ),
        ("", EXAMPLES, CLASSES.replace("e02\t1", "e02\t.5"), "c.rdb, line 4.*not a whole number"),
        ("", EXAMPLES, CLASSES.replace("arbitrary", "learnable"), "two classes are called"),
        ("-power 900", EXAMPLES, CLASSES, r"e.rdb, line \d+ \(e\d\d\).*overflow"),
        ("-power 0.5", EXAMPLES, CLASSES, r"e.rdb, line \d+.*raised to the power 0.5"),
        ("-normalize -adddiag -9", EXAMPLES, CLASSES, "e.rdb, line.*no root"),
        ("-K 12", EXAMPLES, CLASSES, "c.rdb, line 1: K is 12.*only 11 neighbours"),
        ("-K 0", EXAMPLES, CLASSES, "K must be a whole number"),
        ("-constant nan", EXAMPLES, CLASSES, "constant"),
        ("-matrix", EXAMPLES, CLASSES, "e.rdb, line 1.*square"),
        ("-matrix", MATRIX.replace("3.2342", "9", 1), CLASSES, "e.rdb, line 4.*not symmetric"),
        ("-matrix -zeromean", MATRIX, CLASSES, "one or the other"),
        ("-kernelout e.rdb", EXAMPLES, CLASSES, "already used"),
        ("-kernelout nowhere/k.rdb", EXAMPLES, CLASSES, "no folder"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_message_and_no_output(options, examples, classes, message, run):
    status, output, notes = run(f"-predictions p.rdb {options}", examples, classes)
    assert (status, output) == (1, "")
    assert re.fullmatch(f"kknn: .*{message}.*\n", notes)
    assert sorted(path.name for path in Path().iterdir()) == ["c.rdb", "e.rdb"]


def test_too_many_examples_are_refused(run):
    classes = "n\tc\n1S\t1N\n" + "a\t1\n" * 100_001
    assert "the limit is 100,000 examples" in run("", EXAMPLES, classes)[2]


IRIS = [bundled(f"data/iris-{part}.rdb").read_text() for part in ("examples", "classes")]


@pytest.mark.parametrize("options", ["", "-normalize", "-zeromean", "-power 3", "-radial"])
@pytest.mark.parametrize("k", [1, 5, 6])
def test_a_matrix_full_of_ties_reads_back(options, k, run):
    _, output, notes = run(f"{options} -K {k} -kernelout k.rdb", *IRIS)
    assert "reading it back" not in notes
    assert run(f"-matrix -K {k}", Path("k.rdb").read_text(), IRIS[1])[1] == output


def test_a_matrix_that_has_underflowed_says_so(run):
    notes = run("-radial -widthfactor 0.001 -kernelout k.rdb")[2]
    assert re.search("k.rdb has underflowed.*larger -widthfactor", notes)


def test_the_seed_and_the_permutations_set_the_p_value(run):
    outputs = [run(f"-seed {seed}")[1] for seed in (0, 0, 1, 2)]
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) == 3
    assert "setosa\t48\t0\t96\t0\t0.05\n" in run("-permutations 19", *IRIS)[1]


def test_the_most_verbose_level_names_the_voters(run):
    examples = "n\tx\n1S\t1N\na\t0\nb\t1\nc\t2\nd\t9\n"
    classes = "n\tlow\n1S\t1N\na\t1\nb\t1\nc\t-1\nd\t0\n"
    notes = run("-verbose 5", examples, classes)[2]
    assert "low: 2 positive, 1 negative, 1 unclassified." in notes
    assert "low: misclassified: b, c." in notes
    assert "low: a is +1, from b.\nlow: b is -1, from a, c (the farthest tie, and share)." in notes
