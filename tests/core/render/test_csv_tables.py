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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('who\tsaid\nAda\t"Hi" she said', [["who", "said"], ["Ada", '"Hi" she said']]),
        ('a,b\n"x" y,"1,2"\n"z" ,3', [["a", "b"], ['"x" y', "1,2"], ["z", "3"]]),
        ("note\none, two\nthree\nfour", [["note"], ["one, two"], ["three"], ["four"]]),
        ("Docks\nMarch\na;b\n1;2", [["a", "b"], ["1", "2"]]),
        ("Docks\na, b\n1, 2", [["a", "b"], ["1", "2"]]),
        (",n\nx,y\nz,w", [["Column 1", "n"], ["x", "y"], ["z", "w"]]),
        ('a,b,c\n1,"x\ny",2', [["a", "b", "c"], ["1", "x\ny", "2"]]),
        ("item,2025\nrent,5", [["item", "2025"], ["rent", "5"]]),
    ],
)
def test_cells_are_as_written_and_nothing_is_in_doubt(text, expected):
    assert (rows(text), read_csv(text).doubts) == (expected, [])


@pytest.mark.parametrize(
    ("text", "expected", "doubt"),
    [
        (
            'a,b\n"x\ny",1\n2,"open\n3,z\n',
            [["a", "b"], ["x\ny", "1"], ["2", '"open'], ["3", "z"]],
            "on line 4 is never closed",
        ),
        (
            'a\tb\n1\t"x\n2\ty\n3\t"z\n',
            [["a", "b"], ["1", '"x'], ["2", "y"], ["3", '"z']],
            "on line 2 is never closed",
        ),
        ('a,b\n1,"x\n2,5"\n', [["a", "b"], ["1", "x\n2,5"]], "Lines 2 to 3 are read as one row"),
        ('a,b\n"x,5"\n1,2', [["a", "b"], ["x,5", ""], ["1", "2"]], "On line 2, quotes"),
        ("price\n1,50\n2,75", [["price"], ["1,50"], ["2,75"]], "commas are read as part"),
        ("name\nDoe, J\nRoe, R", [["name"], ["Doe, J"], ["Roe, R"]], "commas are read as part"),
        (
            "Budget\nitem,2025,2026\nrent,5,6",
            [["item", "2025", "2026"], ["rent", "5", "6"]],
            "Line 2 is read as the headings",
        ),
        (
            "Where,,What,\ndock,city,trips,cost\nx,y,1,2",
            [["dock", "city", "trips", "cost"], ["x", "y", "1", "2"]],
            "Line 2 is read as the headings",
        ),
        ("1,50\n2,75", [["1", "50"], ["2", "75"]], "holds only numbers"),
        ("a,b\nx,1,5", [["a", "b", "Column 3"], ["x", "1", "5"]], "Line 2 has more cells"),
    ],
)
def test_a_guess_is_named_with_its_line(text, expected, doubt):
    [named] = read_csv(text).doubts
    assert rows(text) == expected and doubt in named


def test_quotes_that_chain_every_line_are_read_once():
    assert len(rows("a,b\n" + 'x","y\n' * 20_000)) == 20_001


def test_cell_may_be_long():
    assert rows("a,b\n1," + "x" * 200_000)[1] == ["1", "x" * 200_000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",,\n,,\n", "no rows"),
        ("x," * 900 + "\n" + "1\n" * 5000, "at most"),
    ],
    ids=["empty", "huge"],
)
def test_unreadable_text_names_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_csv(text)
