import pytest

from askforms import core
from support.definitions import (
    BOOLEAN,
    CALLS,
    INTEGER,
    NUMBER,
    TEXT,
    array,
    ask_one,
    form,
    pairs,
)

ROWS = {"bind": "data.rows"}
KEPT = [{"id": name, "verdict": "keep"} for name in ("ash", "birch", "cedar")]


def collect(ask, value):
    return core.collect_answer(ask, {"x": value})


def test_hidden_undeclared_and_missing_values_are_dropped():
    layout = [
        {"widget": "toggle", "field": "notify"},
        {
            "widget": "group",
            "when": {"notify": True},
            "children": [{"widget": "text", "field": "email"}],
        },
    ]
    ask = core.prepare(form({"notify": BOOLEAN, "email": TEXT}, layout, required=["email"]), {})
    result = core.collect_answer(ask, {"notify": False, "email": 5, "other": 1})
    assert (result.values, result.problems) == ({"notify": False}, [])
    result = core.collect_answer(ask, {"notify": True, "email": ""})
    assert pairs(result.problems) == [("email", "required")]


@pytest.mark.parametrize(
    ("schema", "keys", "sent", "returned"),
    [
        ({**NUMBER, "enum": [0.5, 2.0]}, {}, 2, 2.0),
        ({**NUMBER, "enum": [8, 16]}, {}, 8.0, 8),
        ({**NUMBER, "enumFrom": "data.rows[].size"}, {}, 3, 3.0),
        (NUMBER, {"options": {"from": "data.rows", "value": "size"}}, 3, 3.0),
        ({**NUMBER, "default": 1.0}, {}, 1, 1.0),
        ({**INTEGER, "enum": [64.0]}, {}, 64.0, 64),
        ({**INTEGER, "default": 1}, {}, 1e30, 10**30),
    ],
)
def test_a_number_comes_back_as_the_form_declares_it(schema, keys, sent, returned):
    result = collect(
        ask_one("select", schema, data={"rows": [{"id": "a", "size": 3.0}]}, **keys), sent
    )
    assert (repr(result.values["x"]), result.problems) == (repr(returned), [])


@pytest.mark.parametrize(
    ("widget", "schema", "keys", "value", "expected"),
    [
        ("table-select", TEXT, ROWS, "oak", [("x", "enum")]),
        ("select", TEXT, {"options": {"from": "data.rows"}}, "oak", [("x", "enum")]),
        ("select", TEXT, {"options": {"from": "data.rows"}, "suggest": ["a"]}, "oak", []),
        ("gallery", array(TEXT), ROWS, ["ash", "oak", "ash"], [("x", "unique"), ("x[1]", "enum")]),
        ("multiselect", array(TEXT), {}, ["a", "a"], [("x", "unique")]),
        ("rank", array(TEXT), ROWS, ["ash", "ash"], [("x", "unique")]),
        ("rank", array(TEXT), ROWS, ["ash", "oak"], [("x", "incomplete"), ("x[1]", "enum")]),
        ("rank", array(TEXT), {**ROWS, "required": False}, None, []),
        ("review-list", CALLS, ROWS, KEPT[:2], [("x", "incomplete")]),
        ("review-list", CALLS, ROWS, KEPT[::-1], []),
    ],
)
def test_gate_three_knows_the_rows(widget, schema, keys, value, expected):
    assert pairs(collect(ask_one(widget, schema, **keys), value).problems) == expected


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("Budget", "Enter a budget"),
        ("Budget:", "Enter a budget"),
        ("Email address", "Enter an email address"),
        ("API key", "Enter an API key"),
        ("User name", "Enter a user name"),
        ("Epochs", "Enter the epochs"),
        ("Your name", "Enter your name"),
        ("What is wrong?", "Enter an answer to “What is wrong?”"),
        ("Send to", "Enter a value for “Send to”"),
        ("n_jobs", "Enter a value for “n_jobs”"),
    ],
)
def test_an_empty_field_is_asked_for_in_its_labels_words(label, message):
    assert collect(ask_one("text", TEXT, label=label), None).problems[0].message == message


@pytest.mark.parametrize(
    ("widget", "schema", "keys", "value", "message"),
    [
        ("number", {**NUMBER, "maximum": 500.0}, {}, 501, "Budget must be 500 or less"),
        ("number", INTEGER, {}, 1.5, "Budget must be a whole number"),
        ("text", {**TEXT, "pattern": "^a", "patternHint": "Begin with a"}, {}, "b", "Begin with a"),
        ("table-select", TEXT, ROWS, "oak", "Budget must be “Ash”, “Birch” or “Cedar”"),
        ("gallery", array(TEXT, minItems=2), ROWS, [], "Select at least 2 options for “Budget”"),
        ("review-list", CALLS, ROWS, KEPT[:1], "Select a verdict for “Birch” and “Cedar”"),
        ("review-list", CALLS, ROWS, [{"id": "birch"}], "Select a verdict for “Birch”"),
        (
            "review-list",
            CALLS,
            ROWS,
            [{**KEPT[2], "note": "far too long"}],
            "The note for “Cedar” must be 10 characters or fewer",
        ),
    ],
)
def test_messages_speak_of_labels(widget, schema, keys, value, message):
    [problem] = collect(ask_one(widget, schema, label="Budget", **keys), value).problems
    assert problem.message == message


def test_messages_stay_short_and_tell_like_rows_apart():
    data = {"rows": [{"id": f"r{n}", "title": "long " * 100} for n in range(1000)]}
    [review] = collect(ask_one("review-list", CALLS, data=data, **ROWS), []).problems
    [choice] = collect(ask_one("table-select", TEXT, data=data, **ROWS), "z" * 999).problems
    assert review.message.endswith("(row 3) and 997 more") and len(review.message) < 200
    assert choice.message == "X must be one of the allowed options"


def test_a_path_leads_back_to_its_field():
    ask = core.prepare(form({"a": CALLS, "a.b": TEXT, "c[m]": array(TEXT)}), {})
    paths = ["a[0].note", "a.b", "c[m][2]", "", "ab"]
    assert [core.field_of(ask, path) for path in paths] == ["a", "a.b", "c[m]", None, None]


@pytest.mark.parametrize(
    ("widget", "schema", "keys", "value"),
    [
        ("toggle", BOOLEAN, {}, False),
        ("slider", {**NUMBER, "minimum": 2}, {}, 2),
        ("number", {**NUMBER, "default": 0}, {"required": False}, 0),
        ("number", NUMBER, {"required": False}, None),
        ("select", TEXT, {"suggest": ["b", "a"]}, "b"),
        ("multiselect", array({**TEXT, "enum": ["b", "a"]}), {}, ["b"]),
        ("table-select", array(TEXT, minItems=2), ROWS, ["ash", "birch"]),
        ("gallery", TEXT, ROWS, "ash"),
        ("rank", array(TEXT, default=["cedar", "oak", "cedar"]), ROWS, ["cedar", "ash", "birch"]),
        ("review-list", CALLS, ROWS, KEPT),
    ],
)
def test_the_automatic_answer(widget, schema, keys, value):
    assert repr(core.auto_answer(ask_one(widget, schema, **keys)).get("x")) == repr(value)


def test_defaults_fill_only_what_is_left_out_and_are_never_shared():
    ask = ask_one("multiselect", array(TEXT, default=["a"]))
    core.with_defaults(ask, {})["x"].append("b")
    assert core.with_defaults(ask, {}) == {"x": ["a"]}
    assert core.with_defaults(ask, {"x": []}) == {"x": []}


def test_a_secret_is_in_no_message_and_no_repr():
    schema = {**TEXT, "minLength": 20, "pattern": "^z", "defaultFrom": "data.key"}
    item = {"widget": "text", "field": "x", "secret": True}
    definition = form({"x": schema}, [item], data={"key": TEXT})
    ask = core.prepare(definition, {"key": "hunter2"})
    results = [
        collect(ask, "hunter2"),
        core.parse_answer_line("hunter2=a | x=hunter2|hunter2", ask),
    ]
    assert [len(result.problems) for result in results] == [2, 2]
    seen = [ask, ask.inputs, results, core.prompt_fields(ask), core.project_form(ask)]
    assert "hunter2" not in repr([seen, core.check_data(definition, {"key": "hunter2"})])
    assert ask.secret_fields == {"x"}
