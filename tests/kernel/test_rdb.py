import csv
import io

import pytest

from knn_lesson.cli.kknn import main
from knn_lesson.kernel.rdb import read_rdb, write_rdb

BODY = "a\t1\t2\nb\t3\t4\n"
ODD_NAMES = ['5"UTR', '"big" gene', '"5UTR', 'UTR3"', '"all"', "a\tb", 'two\n"lines"', "#7"]


@pytest.mark.parametrize(
    "opening",
    [
        "  # a comment\n#\nname\tx\ty\n10S\t5N\t5N\n",
        "name\tx\ty\n10S the name\t5N length in cm\t5N< width\n",
        "name\tx\ty\n10\t6\t6\n",
        "name\tx\ty\n10S\t6\t6\n",
        "name\tx\ty\n10\t6\t6N\n",
        "name\tx\ty\n10 name\t6 length\t6 width\n",
        "name\tx\ty\nS\tN\tN\n",
        "name\tx\ty\n----\t-\t-\n",
    ],
)
def test_what_the_definition_allows(opening, write):
    rdb = read_rdb(write(opening + BODY), format_line=True)
    assert (rdb.columns, rdb.names) == (["x", "y"], ["a", "b"])
    assert list(map(list, rdb.rows)) == [[1, 2], [3, 4]]


@pytest.mark.parametrize("rows", ["10\t6\t6\n11\t3\t4\n", "10\t1\t0\n" + BODY, "d\t6\t6\n" + BODY])
def test_widths_that_could_be_an_example_are_no_format_line(rows, write):
    path = write("name\tx\ty\n" + rows)
    with pytest.raises(ValueError, match=r"line 2.*add -noformatline"):
        read_rdb(path, format_line=True)
    assert len(read_rdb(path, format_line=False).rows) == rows.count("\n")


def written(names):
    file = io.StringIO()
    write_rdb(file, ["example", *names], [(name, [1.5] * len(names)) for name in names], True)
    return file.getvalue()


def test_a_quotation_mark_is_written_as_it_is():
    assert written(['5"UTR']) == 'example\t5"UTR\n10S\t10N\n5"UTR\t1.5\n'


@pytest.mark.parametrize("names", [ODD_NAMES[::-1], *([name] for name in ODD_NAMES)])
def test_any_name_reads_back(names, write):
    rdb = read_rdb(write(written(names)), format_line=True)
    assert rdb.names == rdb.columns == names


def test_files_with_csv_quoting_open_whole_and_match_their_inputs(write, capsys):
    names = ['5"UTR', '"big" gene', "a\tb", "two\nlines"]
    file = io.StringIO()
    csv.writer(file, delimiter="\t", lineterminator="\n").writerows(
        [["example", *names], ["10S", *["10N"] * 4]]
        + [[name, *(int(i // 2 == j // 2) for j in range(4))] for i, name in enumerate(names)]
    )
    matrix = write(file.getvalue(), "k.rdb")
    assert read_rdb(matrix, format_line=True).names == names
    classes = write('name\tc\n9S\t9N\n5"UTR\t1\n"big" gene\t1\n"a\tb"\t-1\n"two\nlines"\t-1\n')
    assert main(["-matrix", "-examples", str(matrix), "-classes", str(classes)]) == 0
    assert "c\t2\t0\t2\t0\t" in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["-predict {}", "-predict={}", "-kernel {}", "-ke {}", "--enc {}"])
def test_an_abbreviated_flag_is_refused_and_overwrites_nothing(flag, write, capsys):
    examples = write("name\tx\n5S\t5N\na\t1\nb\t-1\nc\t1\nd\t-1\n", "e.rdb")
    precious = write("keep me", "test.rdb")
    words = ["-examples", str(examples), "-classes", str(examples)]
    with pytest.raises(SystemExit):
        main([*words, *(word.format(precious) for word in flag.split())])
    assert "Write it in full" in capsys.readouterr().err
    assert precious.read_text() == "keep me"
    assert main([*words, "-K3", "-constant=-1"]) == 0
