import pytest

from askforms import core
from support.definitions import (
    BOOLEAN,
    CALLS,
    FILE,
    INTEGER,
    NUMBER,
    OPAQUE,
    PNG,
    ROWS,
    TEXT,
    TREES,
    array,
    ask_one,
    form,
    pairs,
)

BOUND = {"bind": "data.rows"}


@pytest.fixture
def ask():
    fields = {
        "use": array(TEXT),
        "method": {**TEXT, "enum": ["skip", "mean"], "description": "For gaps."},
        "window": {**INTEGER, "minimum": 2, "maximum": 48, "default": 6},
    }
    columns = [{"key": "title", "label": "Tree"}, {"key": "size", "unit": " m"}]
    window = {"widget": "number", "field": "window"}
    layout = [
        {"widget": "callout", "title": "Gaps.", "text": "March is patchy."},
        {"widget": "image", "bind": "data.chart"},
        {"widget": "table-select", "field": "use", "label": "Use", "columns": columns, **BOUND},
        {"widget": "select", "field": "method", "labels": {"mean": "Rolling mean"}},
        {"widget": "group", "when": {"method": "mean"}, "children": [window]},
    ]
    definition = form(fields, layout, data={"rows": ROWS, "chart": FILE}, required=["use"])
    rows = [{"id": "t1", "title": "Ash", "size": 2.0}, {"id": "t2", "title": "Elm"}]
    return core.prepare(definition, {"rows": rows, "chart": PNG}, agent="cleaner")


def test_the_projection(ask):
    assert core.project_form(ask, ref="k9").splitlines() == [
        "Check — cleaner",
        "",
        "Gaps. March is patchy.",
        "",
        "[image] chart.png (image/png, 1 KB)",
        "Tree | size",
        "Ash | 2 m",
        "Elm | —",
        "1. Use {use}",
        "   any of: 1) Ash  2) Elm",
        "2. method {method}",
        "   one of: 1) skip  2) Rolling mean · optional",
        "3. window {window}",
        "   integer 2–48 · default 6 · optional · only when method=mean",
        "",
        "Reply: /answer k9 use=<a,b> | method=<value>",
    ]
    assert core.prompt_fields(ask)[1].help == "For gaps."


def test_displays_are_dropped_from_the_end_and_prompts_never(ask):
    whole = core.project_form(ask)
    assert core.project_form(ask, max_chars=len(whole)) == whole
    assert "1 KB)\n…\n1. Use" in core.project_form(ask, max_chars=len(whole) - 1)
    assert core.project_form(ask, max_chars=1).startswith("Check — cleaner\n\n…\n1. Use")


@pytest.mark.parametrize(
    ("item", "lines"),
    [
        ({"widget": "markdown", "bind": "data.raw.text"}, ["Hi", ""]),
        ({"widget": "markdown", "bind": "data.raw.gone"}, []),
        ({"widget": "code", "bind": "data.raw.text", "name": "a.py"}, ["[code] a.py", "Hi", ""]),
        ({"widget": "diff", "bind": "data.log"}, ["[diff] run.log"]),
        ({"widget": "json", "bind": "data.raw.zero"}, ["[json] 0"]),
        ({"widget": "compare", "after": "data.log"}, ["[compare] —  ->  run.log"]),
        ({"widget": "gallery", "bind": "data.raw.rows"}, ["[image] a: a.png — A"]),
        ({"widget": "file-list", "bind": "data.raw.rows"}, ["[file] a.png"]),
        ({"widget": "rank", "bind": "data.raw.rows"}, ["- a: A"]),
        ({"widget": "review-list", "bind": "data.raw.rows"}, [f"- a: A — b {'c' * 157}…"]),
    ],
)
def test_each_display_has_its_lines(item, lines):
    row = {"id": "a", "file": "a.png", "caption": "A", "body": " b\n\t" + "c" * 200}
    data = {"raw": {"text": "Hi", "zero": 0, "rows": [row]}, "log": "run.log"}
    ask = core.prepare(form(data={"raw": OPAQUE, "log": FILE}), data, snapshot=False)
    assert (core.display_lines(ask, item) or []) == lines


def test_a_line_answers_several_fields(ask):
    result = core.parse_answer_line("USE=elm, 1 | method=Rolling mean | window=0x10", ask)
    assert result.values == {"use": ["t2", "t1"], "method": "mean", "window": 16}
    assert core.parse_answer_line("2", ask, bare_field="method").values == {"method": "mean"}


def test_a_line_goes_on_after_each_problem(ask):
    result = core.parse_answer_line("windw=3 | oops | use=oak | window=3 | window=4", ask)
    assert result.values == {"window": 3}
    assert pairs(result.problems) == [
        ("", "parse"),
        ("use", "enum"),
        ("window", "duplicate-field"),
        ("windw", "unknown-field"),
    ]
    assert 'Did you mean "window"?' in result.problems[0].message
    assert pairs(core.parse_answer_line("mean", ask).problems) == [("", "parse")]


@pytest.mark.parametrize(
    ("widget", "schema", "keys", "text", "value"),
    [
        ("text", TEXT, {}, r" D:\logs\|a\\ ", "D:\\logs|a\\"),
        ("text", TEXT, {}, " ", None),
        ("text", TEXT, {"secret": True}, r" a\\b ", r" a\\b "),
        ("toggle", BOOLEAN, {}, "OFF", False),
        ("select", {**INTEGER, "enum": [2, 3, 10]}, {}, "2", 2),
        ("select", {**INTEGER, "enum": [2, 3, 10]}, {}, "1", 2),
        ("select", {**NUMBER, "enum": [0.01, 0.001]}, {}, "1e-3", 0.001),
        ("select", TEXT, {"suggest": ["a"]}, "9" * 5000, "9" * 5000),
        ("multiselect", array(TEXT), {}, r"a\,b,,c", ["a,b", "c"]),
        ("rank", array(TEXT), BOUND, "3", ["cedar", "ash", "birch"]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_one_entry_is_converted(widget, schema, keys, text, value):
    [field] = core.prompt_fields(ask_one(widget, schema, **keys))
    assert repr(core.coerce_input(field, text)) == repr(value)


@pytest.mark.parametrize(
    ("schema", "text", "code"),
    [
        (NUMBER, "1,5", "type"),
        (BOOLEAN, "maybe", "type"),
        ({**TEXT, "enum": ["2", "1"]}, "0", "enum"),
    ],
)
def test_an_entry_that_cannot_be_converted_raises(schema, text, code):
    [field] = core.prompt_fields(ask_one("text", schema))
    with pytest.raises(core.AnswerError) as caught:
        core.coerce_input(field, text)
    assert pairs(caught.value.problems) == [("x", code)]


def test_a_typed_review_is_completed_and_keeps_colons_in_notes():
    ask = ask_one("review-list", CALLS, data=TREES, **BOUND)
    assert core.parse_answer_line("BIRCH:drop:why: late", ask).values["x"] == [
        {"id": "birch", "verdict": "drop", "note": "why: late"},
        {"id": "ash", "verdict": "keep"},
        {"id": "cedar", "verdict": "keep"},
    ]
