import json

import pytest

from askforms.opening import open_ask
from askforms.page.view import build_view, read_answer
from support.row_forms import TEXT, review_form, rows_form, table_form

ROWS = [{"id": "a"}, {"title": "No id"}, {"id": "b"}, {"id": "c"}]


def drawn(form, rows, **options):
    [item] = build_view(open_ask(form, {"rows": rows}, **options).ask)["items"]
    return json.loads(json.dumps(item, allow_nan=False))


def drawn_file(folder, content, **keys):
    (folder / "t.csv").write_bytes(content)
    return drawn(table_form({"type": "file"}, **keys), "t.csv", root=folder)


@pytest.mark.parametrize(
    ("keys", "marks"),
    [
        ({}, "///"),
        ({"usual": False}, "111"),
        ({"default": [{"id": "b", "verdict": True}, {"id": "z", "verdict": True}]}, "/0/"),
        ({"default": [{"id": "b", "verdict": True}], "usual": False}, "101"),
    ],
)
def test_review_starts_with_declared_verdicts_only(keys, marks):
    assert drawn(review_form([True, False], **keys), ROWS)["start"]["marks"] == marks


@pytest.mark.parametrize(
    "sent", [{}, {"marks": "00", "notes": {}}, {"marks": "009", "notes": {}}, {"marks": "000"}, 7]
)
def test_malformed_review_is_refused(sent):
    pending = open_ask(review_form(["x", "y"]), {"rows": ROWS})
    assert pending.submit(read_answer(pending.ask, {"rows": sent}))


def test_default_that_is_no_row_is_not_sent_unseen():
    assert drawn(rows_form("table-select", TEXT, default="z"), ROWS)["start"] is None


def test_columns_come_from_the_keys():
    rows = [{"tags": [1], "n": 2**53}, {"n": 0, "late": False, "text": ""}]
    assert drawn(table_form(), rows)["columns"] == [
        {"label": "tags", "cells": ["[1]", None]},
        {"label": "n", "cells": ["9007199254740992", 0], "right": True},
        {"label": "late", "cells": [None, False]},
        {"label": "text", "cells": [None, '""']},
    ]


def test_list_of_lists_is_a_table_too():
    source = {"type": "array", "items": {"type": "array", "items": TEXT}}
    columns = drawn(table_form(source), [["a", "b"], ["c"]])["columns"]
    assert [column["cells"] for column in columns] == [["a", "c"], ["b", None]]


def test_one_object_is_one_row():
    assert drawn(table_form({"type": "object"}), {"a": "x"})["columns"][0]["cells"] == ["x"]


def test_column_keys_that_gate_1_does_not_check_may_hold_anything():
    column = {"key": "a", "format": [], "tones": {"x": [], "y": "ok"}, "mono": "no", "align": {}}
    assert drawn(table_form(columns=[column]), [{"a": "x"}])["columns"] == [
        {"label": "a", "cells": ["x"], "tones": {"y": "ok"}}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_csv_in_any_encoding(tmp_path, encoding):
    [column] = drawn_file(tmp_path, "Café\r\n5 €\r\n".encode(encoding))["columns"]
    assert column == {"label": "Café", "cells": ["5 €"], "order": ["5"], "right": True}


def test_declared_columns_match_in_any_case_and_an_absent_one_is_named(tmp_path):
    item = drawn_file(tmp_path, b"Dock,Trips\nQuay,4\n", columns=[{"key": "dock"}, {"key": "km"}])
    assert [column["cells"] for column in item["columns"]] == [["Quay"], [None]]
    assert item["notice"] == 't.csv has no column "km". It has Dock, Trips.'


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no rows"), (b"PK\x03\x04\0", "binary data"), (b"[1, 2]", "not CSV")],
)
def test_file_that_cannot_be_shown_says_why(tmp_path, content, cause):
    item = drawn_file(tmp_path, content)
    assert item["columns"] == []
    assert item["notice"].startswith("t.csv cannot be shown") and cause in item["notice"]
