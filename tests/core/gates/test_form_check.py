import pytest

from askforms import core
from support.definitions import (
    BOOLEAN,
    FILE,
    INTEGER,
    ROWS,
    TEXT,
    array,
    form,
    one_field,
    pairs,
    record,
)

FIELDS = {"epochs": INTEGER, "mode": {**TEXT, "enum": ["fast", "slow"]}, "tags": array(TEXT)}
DATA = {"rows": ROWS, "chart": FILE, "notes": TEXT, "loose": array(record({"id": TEXT}))}
MODE = {"widget": "select", "field": "mode"}
NOTE = {"widget": "callout", "text": "Look."}


@pytest.mark.parametrize(
    ("item", "code", "words"),
    [
        (
            {"widget": "slidr", "field": "epochs"},
            "unknown-widget",
            'layout#2 (field "epochs"): "slidr" is not a widget. Did you mean "slider"?',
        ),
        ({"widget": "checkbox"}, "unknown-widget", 'Did you mean "toggle"?'),
        ({**NOTE, "requires": {"askCatalog": 2}}, "unknown-widget", '"fallback"'),
        ("callout", "dialect", "An item is an object"),
        ({**NOTE, "lable": "a"}, "dialect", 'Did you mean "label"?'),
        ({**NOTE, "label": object()}, "dialect", "not a value of type object"),
        ({"widget": "number", "field": "epochs", "maximum": 3}, "dialect", "field's schema"),
        ({"widget": "multiselect", "field": "tags", "style": "chip"}, "dialect", '"chips"?'),
        ({"widget": "multiselect", "field": "tags", "labels": {8: "a"}}, "dialect", "the key 8"),
        ({"widget": "tabs", "tabs": [{"children": []}]}, "dialect", '"label"'),
        ({"widget": "group"}, "dialect", 'needs "children"'),
        ({"widget": "number", "field": "epoch"}, "unknown-field", 'Did you mean "epochs"?'),
        ({**NOTE, "field": "epochs"}, "unknown-field", "collects nothing"),
        (
            {"widget": "text", "field": "epochs"},
            "bad-pairing",
            'use "number", "select" or "slider"',
        ),
        (MODE, "dup-field", "layout#1 already"),
        ({"widget": "markdown"}, "bad-bind", 'needs "bind"'),
        ({"widget": "markdown", "bind": "notes"}, "bad-bind", 'Did you mean "data.notes"?'),
        ({"widget": "markdown", "bind": "data.note"}, "bad-bind", 'Did you mean "data.notes"?'),
        ({"widget": "json", "bind": "data.rows.id"}, "bad-bind", '"data.rows[].id"?'),
        ({"widget": "json", "bind": "data.notes[]"}, "bad-bind", "not a list"),
        ({"widget": "image", "bind": "data.notes"}, "bad-bind", '"file"'),
        ({"widget": "compare", "before": "data.chart"}, "bad-bind", 'needs "after"'),
        ({"widget": "gallery", "bind": "data.rows[]"}, "bad-bind", 'Did you mean "data.rows"?'),
        ({"widget": "rank", "field": "tags", "bind": "data.loose"}, "bad-bind", '"id"'),
        ({**NOTE, "when": {"mod": "fast"}}, "unknown-field", 'Did you mean "mode"?'),
        ({**NOTE, "when": {"mode": "Fast"}}, "dialect", 'Did you mean "fast"?'),
        ({**NOTE, "when": {"epochs": True}}, "dialect", "never true"),
        ({**NOTE, "when": {"tags": "a"}}, "dialect", "is a list"),
        ({**NOTE, "when": {"epochs": 1}}, "unknown-field", "no input collects"),
    ],
)
def test_a_broken_item_is_named_with_its_fix(item, code, words):
    [problem] = core.check_form(form(FIELDS, [MODE, item], data=DATA))
    assert (problem.path, problem.code) == ("layout#2", code)
    assert words in str(problem) and str(problem).count("layout#2") == 1


def test_all_problems_of_the_frame_come_together():
    problems = core.check_form({"version": True, "titel": "a", "surface": "tv"}, id="Bad")
    assert [problem.path for problem in problems] == [
        *("", "version", "title", "surface", "data", "answer", "layout")
    ]
    assert '"titel"' in problems[2].message


@pytest.mark.parametrize(
    "node",
    [
        {**TEXT, "enumFrom": "data.rows"},
        {**TEXT, "enumFrom": "data.rows[].size"},
        {**TEXT, "defaultFrom": "data.rows[].id"},
        array(TEXT, defaultFrom="data.notes"),
    ],
)
def test_a_source_must_fit_its_field(node):
    assert pairs(core.check_form(form({"x": node}, data=DATA))) == [("answer.x", "bad-bind")]


def test_fields_that_wait_for_each_other_are_refused():
    layout = [{"widget": "toggle", "field": a, "when": {b: True}} for a, b in ("ab", "ba")]
    [problem] = core.check_form(form({"a": BOOLEAN, "b": BOOLEAN}, layout))
    assert problem.path == "layout#1" and '"a" → "b" → "a"' in problem.message


def test_a_chain_of_conditions_longer_than_the_stack_is_checked_and_settled():
    names = [f"f{n}" for n in range(1500)]
    layout = [
        {"widget": "toggle", "field": name, **({"when": {names[n + 1]: True}} if n < 1499 else {})}
        for n, name in enumerate(names)
    ]
    definition = form(dict.fromkeys(names, BOOLEAN), layout)
    assert core.check_form(definition) == []
    values = {**dict.fromkeys(names, True), "f1499": False}
    assert core.collect_answer(core.prepare(definition, {}), values).values == {"f1499": False}


def test_the_last_stages():
    assert pairs(core.check_form(form({"x": TEXT}, required="x"))) == [("answer.x", "unreachable")]
    assert pairs(core.check_form(form(example={"rows": 1}))) == [("example.rows", "bad-example")]
    assert pairs(core.check_form(one_field("text", TEXT))) == [("answer.x", "bad-auto")]


def test_secret_is_a_boolean_on_text_alone():
    assert core.check_form(one_field("text", TEXT, required=False, secret=True)) == []
    for widget, secret in [("text", "yes"), ("textarea", True)]:
        problems = core.check_form(one_field(widget, TEXT, secret=secret))
        assert pairs(problems) == [("layout#1", "dialect")]


def test_a_python_object_in_an_unused_fallback_is_refused():
    [problem] = core.check_form(form(layout=[{**NOTE, "fallback": {"text": {1, 2}}}]))
    assert problem.message.startswith("layout[0].fallback.text is a value of type set")
