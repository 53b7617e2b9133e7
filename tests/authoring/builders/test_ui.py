import datetime as dt
import enum
import inspect
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from askforms import DataError, Form, FormError, ui
from askforms.core import CATALOG, check_form, project_form, prompt_fields, walk
from askforms.opening import open_ask
from support.authored import answered, refusals


class Size(enum.Enum):
    SMALL = 1
    VERY_LARGE = 2


def one_of_each():
    rows = [{"id": "a", "title": "Roof", "lost": 2.5}, {"id": "b", "title": "Cellar"}]
    figure = Figure(figsize=(1, 1))
    return [
        ui.columns(ui.text("name", default="x"), ui.textarea("notes", required=False)),
        ui.tabs({"A": [ui.number("n", default=0)], "B": ui.slider("s", default=0)}),
        ui.group([ui.toggle("on", default=False), ui.date("day", default=dt.date(2027, 3, 1))]),
        ui.select("size", Size, default=Size.SMALL),
        ui.multiselect("years", [2026, 2027], default=[2027]),
        ui.repeat("stops", ui.text("city"), default=[{"city": "Oslo"}]),
        ui.rank("order", rows),
        ui.table_select("row", rows, default="b"),
        ui.table_edit("cells", [{"lost": 2.5}]),
        ui.review_list("calls", rows, default="approve"),
        ui.gallery([figure, figure], field="best", many=True, default=[1]),
        ui.spans("names", "Ada left", default=[(0, 3, "person")]),
        ui.boxes("objects", figure, labels=["cat"]),
        ui.markdown(""),
        ui.steps({"First": ui.callout("Careful")}),
        ui.image(figure),
        ui.compare(figure, figure),
        ui.pdf(b"%PDF-1.4"),
        ui.media(b"OggS"),
        ui.code(b"x = 1"),
        ui.code_edit("query", "select 1"),
        ui.diff_review("review", "a\n", "b\n", required=False),
        ui.diff("a\n", "b\n"),
        ui.table(rows),
        ui.json([1, "a", None]),
        ui.file_list([b"text"]),
        ui.chat([("user", "Hello")]),
        ui.upload("file", required=False),
    ]


def test_every_widget_compiles_to_a_plain_form_and_keeps_its_default():
    form, data = ui.form(one_of_each(), title="All")
    definition = json.loads(json.dumps(form.to_dict()))
    assert check_form(definition) == []
    assert {item["widget"] for _, item, _ in walk(definition["layout"])} == set(CATALOG)
    assert ui.form(one_of_each(), title="All") == (form, data)
    assert answered((form, data), {}) == {
        "name": "x",
        "query": "select 1",
        "n": 0,
        "s": 0,
        "on": False,
        "day": "2027-03-01",
        "size": 1,
        "years": [2027],
        "stops": [{"city": "Oslo"}],
        "order": ["a", "b"],
        "row": "b",
        "cells": [{"lost": 2.5}],
        "best": ["1"],
        "names": [{"start": 0, "end": 3, "label": "person", "text": "Ada"}],
        "objects": [],
        "calls": [{"id": "a", "verdict": "approve"}, {"id": "b", "verdict": "approve"}],
    }


@pytest.mark.parametrize("widget", CATALOG)
def test_function_takes_every_key_of_its_widget(widget):
    parameters = inspect.signature(getattr(ui, widget.replace("-", "_"))).parameters
    taken = {name.replace("_", "") for name in parameters} | {"options", "children", "values"}
    assert {key.lower() for key in CATALOG[widget].keys} <= taken


@pytest.mark.parametrize(
    ("choices", "labels", "last"),
    [
        ([8, 16], ["8", "16"], 16),
        (np.array([0.5, 1.5]), ["0.5", "1.5"], 1.5),
        (["auto", 4], ["auto", "4"], 4),
        ([True, False], ["True", "False"], False),
        (Size, ["Small", "Very large"], 2),
        ({"s": "Small", "l": "Large"}, ["Small", "Large"], "l"),
        (pd.Series(["b", "a", None, "b"]), ["b", "a"], "a"),
        ([{"id": 1, "label": "One"}, {"id": 2, "label": "Two"}], ["One", "Two"], 2),
        ([{"value": "x", "label": "Ex"}], ["Ex"], "x"),
        (pd.DataFrame({"name": ["Roof", "Cellar"]}, index=[5, 9]), ["Roof", "Cellar"], 9),
        ([min, object(), object()], ["min", "object", "object (2)"], "object (2)"),
    ],
)
def test_choices_may_be_almost_anything_and_keep_their_type(choices, labels, last):
    items = [ui.select("one", choices), ui.multiselect("many", choices)]
    for field in prompt_fields(open_ask(items).ask):
        assert [option.label for option in field.options] == labels
    items.append(ui.text("why", when={"one": last}))
    values = {"one": last, "many": [last], "why": "so"}
    assert json.dumps(answered(items, values)) == json.dumps(values)


def test_required_list_needs_a_tick_unless_the_author_says_not():
    assert list(refusals([ui.multiselect("m", ["a"])], {"m": []})) == ["m"]
    assert answered([ui.multiselect("m", ["a"], min_items=0)], {}) == {"m": []}


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        (["ls", "rm"], {"id": "ls", "title": "ls"}),
        (["ls", "ls"], {"id": "0", "title": "ls"}),
        ({"k": "ls"}, {"id": "k", "title": "ls"}),
        ([{"id": 7, "text": "Hello"}], {"id": "7", "title": "7", "body": "Hello"}),
        ([{"title": "T", "body": "B", "x": 2.0}], {"id": "0", "title": "T", "body": "B\nx: 2"}),
        (
            pd.DataFrame({"city": ["Oslo"], "rain": [np.nan]}, index=[12]),
            {"id": "12", "title": "Index 12", "body": "city: Oslo · rain: —"},
        ),
        (pl.DataFrame({"name": ["Roof"], "n": [0]}), {"id": "0", "title": "Roof", "body": "n: 0"}),
    ],
)
def test_review_shows_rows_of_any_kind(rows, first):
    assert ui.form([ui.review_list("calls", rows)])[1]["calls"][0] == first


def test_review_starts_from_verdicts_per_row_and_keeps_their_type():
    item = ui.review_list("digits", ["a", "b"], verdicts=range(10), default=np.array([3, 0]))
    assert answered([item], {}) == {
        "digits": [{"id": "a", "verdict": 3}, {"id": "b", "verdict": 0}]
    }


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ({"a": [1, 2], "b": [3, 4]}, "a | b\n1 | 3\n2 | 4"),
        ({"lr": 0.1}, "key | value\nlr | 0.1"),
        (np.eye(2, dtype=int), "0 | 1\n1 | 0\n0 | 1"),
        (pd.Series([2], index=pd.Index(["x"], name="k"), name="n"), "k | n\nx | 2"),
    ],
)
def test_table_takes_columns_arrays_and_series(rows, text):
    assert text in project_form(open_ask([ui.table(rows)]).ask)


def test_id_column_that_is_not_the_id_is_still_shown():
    item = ui.table_select("row", [{"id": 7}, {"id": 7}], id_key=None)
    assert "id\n7\n7" in project_form(open_ask([item]).ask)
    assert answered([item], {"row": "1"}) == {"row": "1"}


def test_diff_of_two_files_tells_a_missing_last_newline(tmp_path):
    (tmp_path / "a").write_text("café\n", encoding="utf-16")
    (tmp_path / "b").write_text("café", encoding="utf-8-sig")
    _, data = ui.form([ui.diff(tmp_path / "a", tmp_path / "b")])
    assert data["diff"].endswith("-café\n+café\n\\ No newline at end of file\n")


@pytest.mark.parametrize(
    ("field", "label"),
    [("learning_rate", "Learning rate"), ("maxTokens", "Max tokens"), ("api_key", "API key")],
)
def test_label_is_the_field_made_readable(field, label):
    assert open_ask([ui.text(field)]).ask.inputs[field].label == label


@pytest.mark.parametrize(
    ("items", "error", "message"),
    [
        (lambda: [ui.number("n", default=3, minimum=5)], FormError, 'ui.number("n"): default must'),
        (lambda: [ui.slider("n", minimum=200)], FormError, "minimum is 200, which is more than"),
        (lambda: [ui.text("a", when={"b": 1})], FormError, 'ui.text("a"): In "when", "b"'),
        (
            lambda: [ui.text("a"), ui.date("a")],
            FormError,
            'ui.date("a"): ui.text("a") has the same',
        ),
        (lambda: [ui.select(["a", "b"])], FormError, "the first argument is the name of the field"),
        (lambda: [ui.select("a", "yes")], FormError, "choices must be a list"),
        (lambda: [ui.select("a", ["x"], default="y")], FormError, "not among the choices: 'x'"),
        (lambda: [ui.rank("a", [{"id": 1}, {"id": 1}])], FormError, "more than one row has the id"),
        (lambda: [ui.table([{"a": 1}], columns=["b"])], FormError, "but the rows have 'a'"),
        (lambda: [ui.text("a", secret=True, default="x")], FormError, "cannot have a default"),
        (lambda: ["Hello"], FormError, "Wrap text in ui.markdown"),
        (list, FormError, "the list of items is empty"),
        (lambda: [ui.image("gone.png")], DataError, 'ui.image(…): "gone.png" does not exist'),
        (lambda: [ui.image(3)], DataError, "ui.image(…): image has the type int"),
        (lambda: [ui.json([{"a": object()}])], DataError, "value[0].a has the type object"),
    ],
)
def test_errors_speak_of_the_call(items, error, message):
    with pytest.raises(error) as caught:
        open_ask(items())
    assert message in str(caught.value)
    assert "layout#" not in str(caught.value)


names = st.text(min_size=1, max_size=6).filter(str.strip)
cells = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.dates()
column_names = st.text(max_size=2).filter(lambda name: name != "id")  # ids have rules of their own
rows = st.lists(st.dictionaries(column_names, cells, max_size=3), min_size=1, max_size=4)
choices = st.lists(st.booleans() | st.integers() | st.text(max_size=3), min_size=1, max_size=4)
inputs = st.one_of(
    st.builds(ui.select, names, choices, required=st.booleans()),
    st.builds(ui.multiselect, names, choices),
    st.builds(ui.review_list, names, rows | choices, verdicts=choices),
    st.builds(ui.rank, names, rows | choices),
    st.builds(ui.table_select, names, rows | choices, many=st.booleans()),
)
displays = st.builds(ui.table, rows) | st.builds(ui.json, rows | cells) | st.builds(ui.code, names)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(inputs, min_size=1, max_size=3, unique_by=lambda i: i.keys["field"]), displays)
def test_any_items_pass_the_gates(items, display):
    form, data = ui.form([display, *items])
    assert check_form(form.to_dict()) == []
    assert len(open_ask(Form(form.to_dict()), data).ask.inputs) == len(items)
