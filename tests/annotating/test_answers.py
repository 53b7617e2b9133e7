import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest

from askforms import ask, forget, load_answers, testing, ui
from askforms.cli import main

STORE = Path("askforms-answers.jsonl")


def labels(**options):
    return [(row["id"], row["by"], row["label"]) for row in load_answers("spam", **options)]


def test_a_row_for_each_person_and_item_with_the_latest_label(store):
    store("first", {"a": "spam", 1: "fine", "1": "spam"})
    store("second", {"a": "fine"})
    store("first", {"a": "fine"}, minute=-60)  # a clock that was put back
    assert labels() == [
        ("a", "first", "fine"),
        (1, "first", "fine"),
        ("1", "first", "spam"),
        ("a", "second", "fine"),
    ]
    assert pd.DataFrame(load_answers("spam")).iloc[1].to_dict() == {
        "id": 1,
        "by": "first",
        "at": "2027-03-01T09:30:00Z",
        "seconds": 1.5,
        "label": "fine",
    }


def test_a_label_that_was_taken_back_is_gone(store):
    store("first", ["spam", "fine"])
    store("first", ["spam"], done=False)
    assert labels() == [(1, "first", "fine")]


def test_a_flag_and_a_changed_suggestion_are_columns(store):
    store("first", ["spam"], flag="Cut off", changed=False)
    [row] = load_answers("spam")
    assert (row["flag"], row["changed"]) == ("Cut off", False)


def test_plain_remembered_answers_are_rows_too():
    with testing.answering({"n": 1}, {"n": 2}):
        for title in "ab":
            ask([ui.number("n")], title=title, remember="plain")
    assert [(row["id"], row["n"]) for row in load_answers("plain")] == [(None, 1), (None, 2)]


def test_forget_drops_labels(store):
    store("first", ["spam"])
    forget("spam")
    assert labels() == []


def test_a_folder_is_searched_for_stores_and_the_later_file_counts(store):
    store("first", ["fine"], to="in/a.jsonl", minute=5)
    store("first", ["spam"], to="in/b (old copy).jsonl")
    store("second", ["spam"], to="in/second/answers.JSONL.txt")
    store("third", ["spam"], to="in/.ipynb_checkpoints/a.jsonl")
    Path("in/data.jsonl").write_text('{"text": "the data set"}\n')
    assert labels(path="in") == [(0, "first", "fine"), (0, "second", "spam")]
    assert labels(path=[Path("in/b (old copy).jsonl"), "in/a.jsonl"]) == [(0, "first", "fine")]


def test_a_missing_path_is_an_error():
    with pytest.raises(FileNotFoundError, match="nowhere"):
        load_answers("spam", path="nowhere")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_store_that_an_editor_saved_reads_the_same(store, encoding):
    store("Zoë", ["naïve"], to="in/a.jsonl")
    path = Path("in/a.jsonl")
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert labels(path="in") == [(0, "Zoë", "naïve")]


@pytest.mark.parametrize(
    ("old", "new"), [('"id":0', '"id":[0]'), ('"by":"first"', '"by":7'), ("}\n", "\n")]
)
def test_a_damaged_line_is_reported_and_spoils_no_other(store, old, new):
    store("first", ["spam", "fine"])
    STORE.write_text(STORE.read_text().replace(old, new, 1))
    with pytest.warns(RuntimeWarning, match="line 1 cannot be read"):
        assert labels() == [(1, "first", "fine")]


def export(capsys, *arguments):
    assert main(["export", "spam", *arguments]) == 0
    return capsys.readouterr().out


def test_export_as_json_lines_gives_the_same_rows(store, capsys):
    store("first", ["=1+1", ["a", "b"], 3.0, "\x1b[2J\u2028é"])
    printed = export(capsys, "--format", "jsonl")
    assert list(map(json.loads, printed.splitlines())) == load_answers("spam")


def test_text_that_a_spreadsheet_would_run_stays_text(store, capsys):
    formulas = ["=1+1", "+1", "-a", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"]
    plain = ["a;=1", 'say "hi",\nthen go', "é😀"]
    store("=me", [*formulas, *plain, -5, ["=a"], True], to="in/a.jsonl")
    printed = export(capsys, "in")
    rows = list(csv.DictReader(io.StringIO(printed, newline="")))
    expected = [*(f"'{text}" for text in formulas), *plain, "-5", '["=a"]', "True"]
    assert [row["label"] for row in rows] == expected
    assert list(rows[0]) == ["id", "by", "at", "seconds", "label"] and rows[0]["by"] == "'=me"
    assert '"a;=1"' in printed


def test_export_names_the_key_that_was_meant(store, capsys):
    store("first", ["spam"])
    assert main(["export", "spma"]) == 1
    assert 'Did you mean "spam"?' in capsys.readouterr().err
    assert main(["export", "spam", "nowhere"]) == 2
    assert "nowhere" in capsys.readouterr().err
