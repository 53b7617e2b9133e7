"""The view of the plain inputs, and the reading of what the page submits for them."""

import json
from decimal import Decimal

import pytest

from askforms.core import collect_answer, prepare
from askforms.core.widgets.catalog.slider import track_for
from askforms.page.view import build_view, held_draft, pack_view, read_answer
from support.definitions import INTEGER, NUMBER, TEXT, array, definition
from support.forms import one_field


def drawn(item, schema):
    return build_view(prepare(one_field(item, schema), {}))["items"][0]


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        (NUMBER, "3", 3),
        (NUMBER, "3.0", 3.0),
        (NUMBER, "-0.5", -0.5),
        (INTEGER, "3.0", 3),
        (INTEGER, "1e30", 10**30),
        (INTEGER, str(10**40 + 1), 10**40 + 1),
        ({**NUMBER, "enum": [1.5, 2.0]}, "2.0", 2.0),
        ({**NUMBER, "default": -0.0}, "0.0", -0.0),
        (INTEGER, "1.0000000000000000001", None),
        (INTEGER, "1e-999999999999999999999", None),
        *((NUMBER, text, None) for text in ["abc", "1,5", "nan", "1e999", "٣", " "]),
    ],
)
def test_typed_text_becomes_the_number_it_spells_or_is_refused(schema, text, value):
    ask = prepare(one_field({"widget": "number"}, schema), {})
    result = collect_answer(ask, read_answer(ask, {"x": {"typed": text}}))
    if value is None:
        assert [problem.path for problem in result.problems] == ["x"]
    else:
        assert (repr(result.values["x"]), list(result.problems)) == (repr(value), [])


@pytest.mark.parametrize(
    ("schema", "stops"),
    [
        (INTEGER, "0 100 1"),
        ({**NUMBER, "maximum": 1}, "0 1 0.01"),
        ({**NUMBER, "minimum": 0.0001, "maximum": 0.1}, "0.0001 0.1 0.0001"),
        ({**NUMBER, "minimum": 0.25, "maximum": 20}, "0.25 20 0.01"),
        ({**INTEGER, "minimum": 1, "maximum": 64, "multipleOf": 8}, "8 64 8"),
        ({**INTEGER, "minimum": 0.5, "maximum": 9, "multipleOf": 1.5}, "3 9 3"),
        ({**INTEGER, "minimum": 200}, "200 300 1"),
        ({**INTEGER, "maximum": -5}, "-105 -5 1"),
    ],
)
def test_a_slider_stops_only_at_allowed_values(schema, stops):
    assert track_for(schema) == tuple(map(Decimal, stops.split()))


@pytest.mark.parametrize(
    "bounds", [{"maximum": 2**60}, {"minimum": 1, "maximum": 1}, {"multipleOf": 1e-300}]
)
def test_a_slider_that_could_not_be_exact_is_a_number_box(bounds):
    assert drawn({"widget": "slider"}, {**NUMBER, **bounds})["widget"] == "number"


def test_a_select_is_cards_up_to_six_choices():
    styles = [
        drawn({"widget": "select"}, {**INTEGER, "enum": [*range(n)]})["style"] for n in (6, 7)
    ]
    assert styles == ["cards", "dropdown"]


def test_choices_come_from_rows_once_each_and_a_stray_default_is_shown():
    options = {"from": "data.rows", "label": "name", "description": "about"}
    form = one_field({"widget": "multiselect", "options": options}, array(TEXT, default=["z"]))
    form["data"]["properties"]["rows"] = array({"type": "object"})
    rows = [{"id": "a", "name": "Ash", "about": "Tall", "private": 1}, {"id": "a"}, {"id": "b"}]
    assert build_view(prepare(form, {"rows": rows}))["items"][0]["choices"] == [
        {"value": "a", "label": "Ash", "description": "Tall"},
        {"value": "b"},
        {"value": "z"},
    ]


def test_a_fallback_is_drawn_in_place_of_an_unknown_widget():
    layout = [{"widget": "lasso", "label": "No", "fallback": {"widget": "text", "field": "x"}}]
    (item,) = build_view(prepare(definition(layout, {"x": TEXT}), {}))["items"]
    assert (item["widget"], item["label"]) == ("text", "x")


def test_half_a_surrogate_pair_does_not_break_the_message():
    form = {**one_field({"widget": "text"}, {**TEXT, "default": "a\ud83d"}), "title": "b\ud83d"}
    packed = pack_view(build_view(prepare(form, {})))
    json.dumps(packed, ensure_ascii=False).encode()
    assert json.loads(packed["items"])[0]["start"] == "a\ud83d"


@pytest.mark.parametrize("value", [float("nan"), [float("inf")], b"bytes"])
def test_a_draft_loses_what_is_not_json(value):
    ask = prepare(one_field({"widget": "number"}, NUMBER), {})
    assert held_draft(ask, {"x": value, "y": 1}) == {}
