import pytest

from askforms import ui
from askforms.opening import open_ask
from askforms.page.view import build_view


def drawn(item):
    [view] = build_view(open_ask([item], title="Files").ask)["items"]
    return view


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("город,цена\nОмск,5\n".encode("cp1251"), "Windows-1252"),
        ("都市,値段\n東京、大阪,5\n".encode("shift-jis"), "ISO-8859-1"),
        ("city,cost\nMalmö,5\n".encode() + b"x\xff,6\n", "Windows-1252"),
    ],
)
def test_a_file_that_is_not_unicode_names_the_encoding_used(content, encoding):
    assert f"read as {encoding}" in drawn(ui.table(content))["notice"]
    for show in (ui.code, ui.markdown, ui.diff, ui.json):
        assert f"read as {encoding}" in drawn(show(content))["file"]["notice"]
    assert f"read as {encoding}" in drawn(ui.code(content * 20_000))["file"]["notice"]


def test_a_unicode_file_has_no_notice():
    content = "город,цена\nОмск,5\n".encode("utf-16")
    assert "notice" not in drawn(ui.table(content)) | drawn(ui.code(content))["file"]


@pytest.mark.parametrize("text", ["", "\x1b[31mfailed\x1b[0m\n", "10%\b\b\b20%", "one\ftwo"])
def test_logs_and_empty_files_are_shown(text):
    assert drawn(ui.code(text.encode()))["text"] == text


def test_a_csv_may_start_like_an_mp3():
    assert drawn(ui.table(b"ID3,name\n7,Ada\n"))["columns"][0]["label"] == "ID3"


def test_any_file_is_offered_for_download(tmp_path):
    (workbook := tmp_path / "budget.xlsx").write_bytes(b"PK\x03\x04\x14\0\0\0")
    [row] = drawn(ui.file_list([workbook]))["rows"]
    assert (row["file"]["name"], row["file"]["bytes"]) == ("budget.xlsx", 8)
    assert "problem" not in row["file"]


def test_dates_in_a_csv_sort_by_value_and_a_doubt_is_named():
    content = b"due,paid\n31/01/1970,01/02/1970\n02/01/1970,02/01/1970\n"
    table = drawn(ui.table(content))
    assert table["columns"][0]["order"] == [30 * 86400, 86400] and "notice" not in table
    notice = drawn(ui.table(content, columns=["paid"]))["notice"]
    assert notice.startswith('Sorting reads "paid" as day/month/year, though')


@pytest.mark.parametrize("content", [b"", b"\x1b[31mfailed\n"])
def test_a_coloured_or_empty_text_file_is_left_to_the_page(content):
    assert "lines" not in drawn(ui.code(content, name="out.txt"))
