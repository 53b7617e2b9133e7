import enum
import json
from collections import OrderedDict

import pytest

from askforms import core
from support.definitions import OPAQUE, TEXT, TREES, array, ask_one, form, one_field, pairs


def refused(definition, data):
    with pytest.raises(core.DataError) as caught:
        core.prepare(definition, data)
    return caught.value.problems


@pytest.mark.parametrize("rows", [1, 50])
def test_the_ask_does_not_change_with_what_it_was_made_from(rows):
    definition = form(data={"raw": OPAQUE})
    data = {"raw": {"flat": [{"n": 1}] * rows, "deep": [{"tags": ["a"]}] * rows}}
    ask = core.prepare(definition, data)
    before = json.dumps(ask.to_dict())
    data["raw"]["flat"][0]["n"] = 2
    data["raw"]["deep"][0]["tags"].append("b")
    definition["layout"][0]["text"] = "Changed"
    assert json.dumps(ask.to_dict()) == before


def test_the_envelope_rebuilds_the_ask():
    ask = core.prepare(form(), None, id="go", title=" Other ", agent="cleaner", ask_id="a/b")
    assert (ask.form, ask.title, ask.agent, ask.ask_id) == ("go", "Other", "cleaner", "a_b")
    assert core.Ask.from_dict(json.loads(json.dumps(ask.to_dict()))) == ask


def test_subclasses_and_tuples_become_plain_values():
    word, number = enum.StrEnum("Word", "a").a, enum.IntEnum("Number", "one").one
    data = {"raw": OrderedDict({word: (word, number)})}
    assert repr(core.prepare(form(data={"raw": OPAQUE}), data).data) == "{'raw': {'a': ['a', 1]}}"


@pytest.mark.parametrize(
    ("value", "path", "words"),
    [
        ({1, 2}, "data", "data.raw.a[20].b is a value of type set"),
        ({3: "a"}, "data", "data.raw.a[20].b is an object with the key 3"),
        (float("nan"), "data.raw.a[20].b", "is NaN"),
        (float("-inf"), "data.raw.a[20].b", "is infinity"),
    ],
)
def test_what_json_cannot_hold_is_named_with_its_place(value, path, words):
    data = {"raw": {"a": [*[{"b": 1.5}] * 20, {"b": value}]}}
    [problem] = refused(form(data={"raw": OPAQUE}), data)
    assert (problem.path, problem.code) == (path, "type") and words in problem.message


def test_every_problem_of_the_data_is_listed_with_near_misses():
    problems = refused(form(), {"rows": [{"id": 1}, {"id": "a", "titel": "A"}]})
    assert list(map(str, problems)) == [
        "data.rows[0].id must be text, not a number.",
        'data.rows[1].titel is not a key that the form expects. Did you mean "title"?',
    ]


def test_a_question_with_no_automatic_answer_can_still_be_asked():
    definition = one_field("text", TEXT)
    assert pairs(core.check_data(definition, {})) == [("answer.x", "bad-auto")]
    assert core.auto_answer(core.prepare(definition, {})) == {}


def test_rows_of_an_input_must_not_share_an_id():
    definition = one_field("table-select", TEXT, bind="data.rows", required=False)
    [problem] = refused(definition, {"rows": [{"id": "a"}, {"id": "b"}, {"id": "a"}]})
    assert (problem.path, problem.code) == ("data.rows", "unique") and '"a"' in problem.message


@pytest.mark.parametrize(
    ("widget", "schema", "keys"),
    [
        ("select", TEXT, {}),
        ("select", {**TEXT, "enumFrom": "data.rows[].body"}, {}),
        ("select", TEXT, {"options": {"from": "data.rows", "value": "body"}}),
        ("table-select", {**TEXT, "enum": ["oak"]}, {"bind": "data.rows"}),
        ("gallery", array(TEXT, minItems=4), {"bind": "data.rows"}),
        ("rank", array(TEXT, maxItems=2), {"bind": "data.rows"}),
    ],
)
def test_a_required_choice_needs_enough_options(widget, schema, keys):
    problems = refused(one_field(widget, schema, **keys), TREES)
    assert pairs(problems) == [("answer.x", "unanswerable")]
    assert list(ask_one(widget, schema, required=False, **keys).inputs) == ["x"]


def test_an_empty_list_answers_a_review_of_no_rows():
    ask = ask_one("rank", array(TEXT), bind="data.rows", data={})
    assert core.collect_answer(ask, {"x": []}).problems == []
