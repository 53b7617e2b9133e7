import pytest

from askforms.core.render.csv_tables import CsvTable, Unreadable, read_csv


def rows(text):
    table = read_csv(text)
    return [table.headings, *map(list, zip(*table.columns, strict=True))]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_separators_line_ends_and_quotes(separator, newline):
    lines = [["dock", "note"], ["007", '"a, b; ""c""\nd"'], [""], ["Quay", ""], ["", ""]]
    text = newline.join(map(separator.join, lines))
    assert rows(text) == [["dock", "note"], ["007", 'a, b; "c"\nd'], ["Quay", ""]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;b\n1,5;2,5\n3,5;4,5", [["a", "b"], ["1,5", "2,5"], ["3,5", "4,5"]]),
        ("dock;cost, EUR\nQuay;1,5", [["dock", "cost, EUR"], ["Quay", "1,5"]]),
        ("a,b\nx;y;z,1", [["a", "b"], ["x;y;z", "1"]]),
        ("sep=;\r\na,b;c\r\n1,2;3", [["a,b", "c"], ["1,2", "3"]]),
        ('a, b\n1, "x, y"', [["a", "b"], ["1", "x, y"]]),
        ('size,part\n5" disk,x', [["size", "part"], ['5" disk', "x"]]),
        ("note\none; two\nthree\nfour", [["note"], ["one; two"], ["three"], ["four"]]),
        ("a,b,,\n1,2,,\n", [["a", "b"], ["1", "2"]]),
        ("```csv\na,b\nx , y \n```\n", [["a", "b"], ["x", "y"]]),
        ("a,b", [["a", "b"]]),
    ],
)
def test_files_as_people_save_them(text, expected):
    assert rows(text) == expected


def test_ragged_rows_and_repeated_headings_lose_nothing():
    assert rows("a,a,,a (2)\n1\n1,2,3,4,5") == [
        ["a", "a (3)", "Column 3", "a (2)", "Column 5"],
        ["1", "", "", "", ""],
        ["1", "2", "3", "4", "5"],
    ]


def test_title_above_the_header_is_kept_apart():
    table = read_csv("Docks in March,\n\ndock,trips\nQuay,4\n")
    assert table == CsvTable(["dock", "trips"], [["Quay"], ["4"]], ["Docks in March"])


def test_cell_may_be_long():
    assert rows("a,b\n1," + "x" * 200_000)[1] == ["1", "x" * 200_000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a,b\n1,"x\ny"\n2,"open\n3,z\n', "line 4 and is never closed"),
        (",,\n,,\n", "no rows"),
        ("x," * 900 + "\n" + "1\n" * 5000, "at most"),
    ],
    ids=["quote", "empty", "huge"],
)
def test_unreadable_text_names_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_csv(text)
