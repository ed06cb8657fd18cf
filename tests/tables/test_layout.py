import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson.tables import read_table, reading
from knn_lesson.tables.records import split_records

ROWS = [[1.5, 2, "cat"], [1.6, 5, "cat"], [7.1, 8, "dog"]]
BODY = "1.5,2,cat\n1.6,5,cat\n7.1,8,dog\n"
NAMED = "x,y,kind\n" + BODY
FROM_R = '"x","y","kind"\n"1",1.5,2,"cat"\n"2",1.6,5,"cat"\n"3",7.1,8,"dog"\n'


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace(",", " "),
        "  x    y  kind \n 1.5   2   cat\n 1.6   5   cat  \n\n 7.1   8   dog\n",
        "x\ty\tkind\n1.5\t2\tcat\n1.6\t\t5\tcat\n7.1\t8\tdog\n",
        "Cats and dogs, as measured\n" + NAMED.replace(",", " "),
        NAMED.replace(",", " ").replace(".", ","),
        "# " + NAMED,
        "#" + NAMED,
        "# " + NAMED.replace(",", " "),
        "# measured in May\n# " + NAMED,
        "# a, b, c\n" + NAMED,
        "Cats and dogs\n" + NAMED.replace(",", ", "),
        "Cats and dogs\n" + NAMED.replace(",", "\t"),
        *(FROM_R.replace(",", separator) for separator in ",;\t| "),
        FROM_R.replace('"', ""),
    ],
)
def test_published_layouts_read_like_a_clean_file(text, write):
    assert read_table(write(text)).rows(["x", "y", "kind"]) == ROWS


def test_spaces_and_tabs_may_align_one_file(write):
    table = read_table(write('18.0   8\t"ford torino"\n15.0   4\t"ford torino"\n'))
    assert table.rows(["V1", "V2", "V3"]) == [[18, 8, "ford torino"], [15, 4, "ford torino"]]


def test_a_separator_after_each_row_makes_no_row_names(write):
    assert read_table(write("name,x\np,1,\nq,2,\n")).column("name") == ["p", "q"]


def test_r_row_names_above_words_alone(write):
    table = read_table(write("size kind\n1 big u\n2 big v\n3 small u\n"))
    assert table.column("size") == ["big", "big", "small"]


def test_one_cell_too_many_in_each_row_is_not_always_a_row_name(write):
    with pytest.raises(ValueError, match="line 2: this row has 3 cells"):
        read_table(write("x,kind\n1,5,a\n3,7,b\n"))
    with pytest.raises(ValueError, match="line 2: this row has 3 cells"):
        read_table(write("x;kind\np;5;a\np;7;b\n"))
    assert read_table(write('"x","kind"\n"7",5,"a"\n"3",7,"b"\n')).column("x") == [5, 7]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        BODY.replace(",", " "),
        BODY.replace("\n", ",\n"),
        "Pets\n" + BODY,
        "6,148,1\n1,85,0\n8,183,1\n",
        "Pima\n6,148,1\n1,85,0\n8,183,1\n",
        "1,2,3\n4,5,6\n7,8,0\n",
        "1,2,3\n1,0,0\n4,2,3\n",
        "?,2,cat\n1.6,5,cat\n7.1,8,dog\n",
        "1,,cat\n1.6,5,cat\n7.1,8,dog\n",
        "2024-01-05,2,cat\n2024-01-06,5,cat\n2024-01-07,8,dog\n",
        "big,red,u\nbig,blue,v\nsmall,red,u\n",
    ],
)
def test_a_first_line_that_is_plainly_data_is_a_row(text, write):
    table = read_table(write(text))
    assert (table.names, len(table)) == (["V1", "V2", "V3"], 3)


@pytest.mark.parametrize(
    "text",
    [
        "kind,400,410\nash,0.2,0.5\nash,0.3,0.5\n",
        "0,1,2\n5.1,3.5,0\n4.9,3.1,1\n",
        "1990,1995,2000\n5,3,0\n4,3,1\n",
        ",2019,2024\nOslo,1,2\nRome,3,4\n",
        "x,y,z\nx,1,2\ny,3,4\n",
        "#name,colour\nann,red\nbob,red\n",
        "# of rooms,area,kind\n1,20,flat\n2,40,house\n",
    ],
)
def test_names_that_look_like_data_or_a_comment_stay_names(text, write):
    table = read_table(write(text))
    assert (table.header, len(table)) == (text.split("\n")[0].split(","), 2)


def test_a_name_above_names_is_data_if_most_of_its_row_recurs(write):
    below = "bass,0,2,1\nbear,1,0,3\nboar,1,2,1\n"
    assert len(read_table(write("aardvark,1,0,1\n" + below))) == 4
    assert len(read_table(write("name,1,2,3\n" + below))) == 3
    assert len(read_table(write("name,1,50,70\n" + below))) == 3


def test_one_column_of_phrases_is_not_split_at_its_spaces(write):
    assert read_table(write("x\ngreen bean\nred pear\n")).column("x") == ["green bean", "red pear"]


def test_a_doubt_about_the_header_can_be_settled(write):
    assert read_table(write(BODY), header=True).names == ["1.5", "2", "cat"]
    doubtful = write("aardvark,1,0\nbass,0,1\n")
    assert read_table(doubtful, header=False).column("V1") == ["aardvark", "bass"]
    with pytest.raises(ValueError, match="add --no-header"):
        read_table(doubtful).column("V1")
    with pytest.raises(ValueError, match=r"Line 1 is data.*add --header"):
        read_table(write(BODY)).column("cat")
    with pytest.raises(ValueError, match=r"Line 1 is data, not names\.$"):
        read_table(write(BODY)).column("kind")


@pytest.mark.parametrize("again", ["colour,kind", "Colour, KIND", "\ufeffcolour,kind"])
def test_a_repeated_header_is_no_row(again, write):
    table = read_table(write(f"colour,kind\nred,u\n{again}\nblue,v\n"))
    assert table.rows(["colour", "kind"]) == [["red", "u"], ["blue", "v"]]
    assert (list(table.lines), table.repeated_headers) == ([2, 4], [3])


def test_quotation_marks_inside_a_cell_keep_their_spaces(write):
    text = 'part,x\n"12"" , steel",1\n"12"", steel" ,2\n"a\r\n"" ,b" ,3\n'
    assert read_table(write(text)).column("part") == ['12" , steel', '12", steel', 'a\r\n" ,b']


@given(st.lists(st.lists(st.text('a", \n'), min_size=2, max_size=3), max_size=4))
def test_whatever_csv_writes_is_read_back(rows):
    file = io.StringIO(newline="")
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    file.seek(0)
    assert [cells for _, cells in split_records(file, ",", "demo")] == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"% Iris\n@RELATION iris\n@ATTRIBUTE x REAL\n@DATA\n1\n", "ARFF.*Save it as CSV"),
        (b'PK\x03\x04\x14\x00"\n', "workbook.*as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook.*as CSV"),
        (NAMED.encode("utf-16"), r"UTF-16.*--encoding utf-16\."),
        (NAMED.encode("utf-16-le"), "UTF-16.*--encoding utf-16-le"),
        (NAMED.encode("utf-16-be"), "UTF-16.*--encoding utf-16-be"),
        (b"x,y\n1,a\x00b\n", "line 2: this is not UTF-8 text"),
        (b"x,y\n1," + b"a" * 140_000, "line 2: a cell is longer than 131,072 characters. Shorten"),
    ],
    ids=range(8),
)
def test_other_formats_are_named_with_their_cure(content, message, tmp_path):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(ValueError, match=message) as refusal:
        read_table(tmp_path / "table")
    assert "quot" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_the_cure_for_utf_16_works(encoding, write):
    assert read_table(write(NAMED, encoding=encoding), encoding).rows(["x", "y", "kind"]) == ROWS


def test_a_long_file_is_read_whole_in_batches(write, monkeypatch):
    monkeypatch.setattr(reading, "CELLS_AT_ONCE", 100)
    table = read_table(write("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(1500))))
    assert table.rows(["x", "y"]) == [[i, i % 7] for i in range(1500)]
    assert list(table.lines) == list(range(2, 1502))


@pytest.mark.parametrize("separator", ", ")
def test_too_many_columns_are_refused(separator, write):
    with pytest.raises(ValueError, match="100,000 columns"):
        read_table(write((separator.join("1" * 100_001) + "\n") * 2))


def test_a_table_shows_its_first_rows_in_a_notebook(write):
    page = read_table(write("x,y\n<b>,1\n" + "p,2\n" * 50))._repr_html_()
    assert page.count("<tr>") == 7
    assert "&lt;b&gt;" in page
    assert "51 rows, 2 columns" in page
