import json

import pytest

from askforms import examples
from askforms.editor.judging import judge
from askforms.editor.starters import STARTERS, starter
from askforms.editor.writing import write

FORM = """\
title: Pick one  # a comment
version: 1
layout:
  - widget: tabs
    tabs:
      - label: First
        children:
          - widget: columns
            columns:
              - - &note {widget: callout, text: Look}
              - - *note
                - widget: lasso
                  fallback:
                    widget: rank
                    field: order
                    bind: data.rows
  - widget: number
    field: a.b
    unit: kg
    when:
      go: true
  - {widget: toggle, field: go}
answer:
  type: object
  required: [order]
  properties:
    go: {type: boolean}
    a.b:
      type: integer
      minimum: 1
      default: 2
    order:
      type: array
      items:
        type: string
        enumFrom: data.rows[].id
data:
  type: object
  properties:
    rows:
      type: array
      items:
        type: object
        required: [id]
        properties:
          id: {type: string}
example:
  rows:
    - id: one
    - id: two
"""


def marked(text, syntax, root, **options):
    marks = judge(text, syntax, root=root, **options).marks
    return [(mark.severity, text[mark.start : mark.end]) for mark in marks]


@pytest.mark.parametrize("syntax", ["json", "yaml"])
@pytest.mark.parametrize("name", STARTERS)
def test_starter_has_nothing_to_mark(name, syntax, tmp_path):
    judgement = judge(write(starter(name), syntax), syntax, root=tmp_path)
    assert judgement.marks == []
    assert judgement.definition == starter(name)
    assert judgement.ask.title == starter(name)["title"]


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("widget: number", "widget: numbr", None),
        ("widget: rank", "widget: rnak", "widget: lasso"),
        ("field: order", "field: ordre", None),
        ("unit: kg", "units: kg", None),
        ("unit: kg", 'unit: kg\n    "a\\"b": 1', '"a\\"b": 1'),
        ("unit: kg", "unit: 5", None),
        ("field: a.b", "field: a.c", None),
        ("field: a.b", "field: a.b\n    help: [x]", "help: [x]"),
        ("go: true", "og: true", None),
        ("go: true", "go: maybe", None),
        ("bind: data.rows", "bind: data.rowz", None),
        ("widget: number", "widget: text", ["field: a.b", "unit: kg"]),
        ("- *note", "- oops", "oops"),
        ("field: go}", "field: go, mono: true}", "mono: true"),
        ("version: 1", "version: 0", None),
        ("type: integer", "type: int", None),
        ("minimum: 1", "min: 1", None),
        ("default: 2", "default: 0", None),
        ("enumFrom: data.rows[].id", "enumFrom: data.rows[].name", None),
        ("required: [order]", "required: [order, ordre]", "ordre"),
        ("id: {type: string}", "id: {type: text}", "type: text"),
        ("id: two", "id: 2", None),
        ("id: two", "id: one", "rows:"),
        ("version: 1", "version: 1\nversion: 2", "version: 2"),
        ("    unit: kg", "\tunit: kg", None),
    ],
)
def test_problem_is_marked_where_it_is_written(old, new, place, tmp_path):
    assert marked(FORM, "yaml", tmp_path) == []
    text = FORM.replace(old, new)
    places = place if isinstance(place, list) else [place or new]
    assert marked(text, "yaml", tmp_path) == [("error", place) for place in places]
    assert judge(text, "yaml", root=tmp_path).ask is None


def test_a_misspelt_widget_is_one_problem_though_its_field_is_required(tmp_path):
    form = starter("approval")
    [item] = [item for item in form["layout"] if item.get("field") == "verdict"]
    item["widget"] = "selct"
    assert marked(write(form, "yaml"), "yaml", tmp_path) == [("error", "widget: selct")]
    form["layout"] = form["layout"][:1]
    [mark] = judge(write(form, "yaml"), "yaml", root=tmp_path).marks
    assert mark.message == "answer.verdict is required, but no input in the layout collects it."


def test_json_on_one_line_is_marked_to_the_character(tmp_path):
    text = json.dumps(starter("approval")).replace('"diff"', '"dif"')
    assert marked(text, "json", tmp_path) == [("error", '"widget": "dif"')]


@pytest.mark.parametrize(
    ("text", "place"),
    [("", ""), ("[]", "[]"), ("7", "7"), ('{\n"a": 1\n\n', '"a": 1'), ('{"a": 1,\n}', ",")],
)
def test_text_that_is_no_form_has_one_mark(text, place, tmp_path):
    assert marked(text, "json", tmp_path) == [("error", place)]


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_text_cut_off_anywhere_is_judged(syntax, tmp_path):
    whole = FORM if syntax == "yaml" else write(starter("approval"), "json")
    for end in range(0, len(whole) - 30, 11):
        judgement = judge(whole[:end], syntax, root=tmp_path)
        assert judgement.marks
        assert all(0 <= mark.start <= mark.end <= end for mark in judgement.marks)


def test_no_automatic_answer_is_only_a_warning(tmp_path):
    text = FORM.replace("[order]", "[order, name]").replace(
        "toggle, field: go}", "toggle, field: go}\n  - {widget: text, field: name}"
    )
    text = text.replace("    go: {type", "    name: {type: string}\n    go: {type")
    assert marked(text, "yaml", tmp_path) == [("warning", "name: {type: string}")]
    assert judge(text, "yaml", root=tmp_path).ask is not None


def test_missing_file_is_a_warning_and_the_others_are_shown(tmp_path):
    (tmp_path / "docks.csv").write_text("dock\nHarbour\n")
    text = write(examples.definition("file-list"), "yaml")
    missing = [("warning", "file: report.pdf"), ("warning", "file: forecast.png")]
    assert marked(text, "yaml", tmp_path) == missing
    ask = judge(text, "yaml", root=tmp_path).ask
    assert [(file.index, file.name) for file in ask.files] == [(1, "docks.csv")]


def test_every_form_of_a_set_is_checked_and_one_is_shown(tmp_path):
    text = write({"forms": {"a": starter("blank"), "b": starter("settings")}}, "yaml")
    text = text.replace("widget: callout", "widget: calout")
    assert marked(text, "yaml", tmp_path, member="b") == [("error", "widget: calout")]
    assert judge(text, "yaml", root=tmp_path, member="b").ask.form == "b"
    assert judge(text, "yaml", root=tmp_path, member="gone").member == "a"
    assert marked("forms: []", "yaml", tmp_path) == [("error", "forms: []")]
