import pytest

from knn_lesson.tables import read_table

CLEAN = "name,size,cost\npear,1,2.5\nfig,20,1000.25\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("name,size", "NAME,Size"),
        "\ufeff" + CLEAN,
        "My fruit\n\n" + CLEAN,
        "My fruit,,\n,,\n" + CLEAN,
        "Fruit, spring term\n" + CLEAN,
        "# one, two, three\n" + CLEAN,
        "sep=;\nname;size;cost\npear;1;2,5\nfig;20;1.000,25\n",
        '"name" , "size","cost"\n"pear" ,"1","2,5"\n"fig","20","1000,25"\n',
        'name,size,cost\npear,+1,2.5\nfig,2e1,"1,000.25"\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, write):
    rows = read_table(write(text)).rows(["name", "size", "cost"])
    assert rows == [["pear", 1, 2.5], ["fig", 20, 1000.25]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;x\np;1,234\n", [1.234]),
        ("a,x\np,1.234\n", [1.234]),
        ("a;x\n0,5;1.234\n", [1234]),
        ("a\tx\n0,5\t1.234\n", [1234]),
        ("a;x\n1.234.567;1.234\n", [1234]),
        ("a;x\n0.5;1.234\n", [1.234]),
        ("a;x\n45.5;950\n60;1,250\n", [950, 1250]),
        ('a,x\n"4,5",950\n6,1.250\n', [950, 1250]),
        ("a;x\np;950\nq;1,2500\nr;1,480\n", [950, 1.25, 1.48]),
        ("a;x\n3.1;2,5\n3.2;1,250\n", [2.5, 1.25]),
        ("a;x\n2,5;45.5\n3;1,250\n", [45.5, 1250]),
        ("a;x\np;0\nq;1,250\n", [0, 1.25]),
        ('a,x\n0.5,"1,234"\n', [1234]),
        ("a,x\np,NA\nq,\nr,nan\ns,\u22121\n", [None, None, None, -1]),
        ("x\n1\n2\n", [1, 2]),
        ("a\tx\nr1\tp\t7\n", [7]),
    ],
)
def test_numbers(text, expected, write):
    assert read_table(write(text)).column("x") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least one row"),
        ("a,x\n", "at least one row"),
        ("a,x\np,1\nq,2\nr,three\n", "line 4, column 'x': 'three' is not a number"),
        ("a,x\np,1\nq,inf\n", "line 3, column 'x': 'inf' is not a number"),
        ("a,x\np,1\nq,1_0\n", "'1_0' is not a number"),
        ("a,x\np,1e999\n", "too large"),
        ("a,x\np,5%\nq,6%\nr,7%\n", "line 2, column 'x': '5%' is not a number"),
        ("a;x\np;950\nq;1,250\n", "line 3.*could be 1.25 or 1250.*as 1,2500"),
        ("a,x\np,950\nq,1.250\n", "could be 1.25 or 1250"),
        ("a;x\np;1.234\n", "could be 1.234 or 1234"),
        ("a,x\np,Red\nq,red\n", "line 3.*'red' and 'Red'.*line 2.*one category or two"),
        ("a,x\np,red\nq,-\n", "line 3.*a category or a gap"),
        ("a,x\np,red\nq,red.\n", "one category or two"),
        ("a,x\np,1\nq,2,5\nr,3\n", "line 3: this row has 3 cells"),
        ("a,b,x\np,1,1\nq,2\nr,3,3\n", "line 3: this row has 2 cells"),
        ("x\n1,5\n2,5\n", "line 2: this row has 2 cells"),
        ('a,x\np,"1\nq,2\n', "line 2.*quotation mark"),
        ("x,x\n1,2\n", "both called 'x'"),
        ("a,b\n1,2\n", "no column 'x'. The columns are: a, b"),
    ],
)
def test_an_ambiguous_or_broken_file_names_the_place(text, message, write):
    with pytest.raises(ValueError, match=message):
        read_table(write(text)).column("x")


def test_accents_are_the_same_however_they_are_stored(write):
    assert read_table(write("x\ncaf\u00e9\ncafe\u0301\n")).column("x") == ["caf\u00e9"] * 2


def test_other_encodings_must_be_named(write):
    path = write("a,x\n" + "p,1\n" * 5000 + "crème,1\n", encoding="cp1252")
    with pytest.raises(ValueError, match=r"line 5002.*--encoding"):
        read_table(path)
    assert read_table(path, encoding="cp1252").column("a")[-1] == "crème"


def test_a_huge_file_is_refused_unread(write):
    path = write(CLEAN)
    with path.open("r+b") as file:
        file.truncate(100_000_001)
    with pytest.raises(ValueError, match=r"100 MB.*scikit-learn"):
        read_table(path)
