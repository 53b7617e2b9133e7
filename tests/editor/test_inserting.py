import json

import pytest

from askforms.core import CATALOG
from askforms.editor.inserting import insert_widget
from askforms.editor.judging import judge
from askforms.editor.splicing import CannotInsert
from askforms.editor.starters import starter
from askforms.editor.writing import write
from askforms.loading import parse_form

COMMENTED = """\
# 1 top
title: Mine
version: 1
layout:
- widget: callout  # 2 beside
  text: |
    Two
    lines

# 3 between
- {widget: toggle, field: Method}
answer:
    type: object
    required: [Method]  # 4 after a list
    properties:
        Method:
            type: boolean
            default:   false
# 5 before data
data:
    type: object
    properties: {}  # 6 after nothing
example: {}
# 7 end"""


def working(text, syntax, root, **options):
    judgement = judge(text, syntax, root=root, **options)
    assert [m.message for m in judgement.marks if "placeholder" not in m.message] == []
    return judgement.definition


def test_a_second_set_of_steps_is_refused():
    text, _ = insert_widget(write(starter("blank"), "json"), "json", "steps")
    with pytest.raises(CannotInsert, match="only one"):
        insert_widget(text, "json", "steps")


@pytest.mark.parametrize("widget", [name for name in CATALOG if not CATALOG[name].paged])
def test_every_widget_can_be_inserted_twice(widget, tmp_path):
    text = write(starter("approval"), "json")
    for _ in range(2):
        text, span = insert_widget(text, "json", widget)
        assert json.loads(text[span.start : span.end])["widget"] == widget
    first, second = working(text, "json", tmp_path)["layout"][3:]
    assert first != second
    assert ("field" in first) == (CATALOG[widget].role == "input")


@pytest.mark.parametrize("widget", CATALOG)
def test_yaml_gains_what_json_does_and_keeps_its_comments(widget, tmp_path):
    text, _ = insert_widget(COMMENTED, "yaml", widget)
    as_json, _ = insert_widget(json.dumps(parse_form(COMMENTED, syntax="yaml")), "json", widget)
    assert working(text, "yaml", tmp_path) == json.loads(as_json)
    comments = [line[line.index("# ") :] for line in COMMENTED.splitlines() if "# " in line]
    assert [comment for comment in comments if f"{comment}\n" in text] == comments
    assert "default:   false" in text


@pytest.mark.parametrize("widget", CATALOG)
def test_an_inserted_widget_has_its_files_and_needs_only_the_data_that_it_shows(widget, tmp_path):
    text, span = insert_widget(write(starter("blank"), "json"), "json", widget, root=tmp_path)
    judgement = judge(text, "json", root=tmp_path)
    assert judgement.marks == []
    assert len(judgement.ask.files) == len(judgement.ask.file_refs)
    assert judgement.definition["layout"] == [json.loads(text[span.start : span.end])]
    for name in judgement.definition["data"]["properties"]:
        assert f"data.{name}" in text[span.start : span.end]


def test_a_sample_never_replaces_a_file(tmp_path):
    mine = tmp_path / "sample-files" / "forecast.svg"
    mine.parent.mkdir()
    mine.write_text("mine")
    text, _ = insert_widget(COMMENTED, "yaml", "image", root=tmp_path)
    assert "sample-files/forecast.svg" in text
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("syntax", ["json", "yaml"])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("under_cursor", ["First", "Insert a", "Second"])
def test_the_blank_forms_advice_gives_way_to_a_widget(syntax, place, under_cursor, tmp_path):
    form = starter("blank")
    layout = [{"widget": "callout", "text": text} for text in ("First", "Second")]
    layout.insert(place, form["layout"][0])
    text = write({**form, "layout": layout}, syntax)
    text, span = insert_widget(text, syntax, "toggle", cursor=text.index(under_cursor))
    left = working(text, syntax, tmp_path)["layout"]
    assert [item["text"] for item in left if item["widget"] == "callout"] == ["First", "Second"]
    assert "toggle" in text[span.start : span.end]


def test_names_differ_by_more_than_letter_case():
    text, _ = insert_widget(COMMENTED, "yaml", "select")
    assert "required: [Method, method_2]  # 4" in text


def test_item_follows_the_one_under_the_cursor(tmp_path):
    text, _ = insert_widget(COMMENTED, "yaml", "date", cursor=COMMENTED.index("Two"))
    layout = working(text, "yaml", tmp_path)["layout"]
    assert [item["widget"] for item in layout] == ["callout", "date", "toggle"]


def test_json_keeps_every_line_as_it_was_written():
    before = json.dumps(starter("settings"), indent="\t")
    after, _ = insert_widget(before, "json", "rank")
    rest = iter(line.rstrip(",") for line in after.splitlines())
    assert all(line.rstrip(",") in rest for line in before.splitlines())
    assert '\n\t\t\t"widget": "rank",\n' in after


@pytest.mark.parametrize("syntax", ["json", "yaml"])
@pytest.mark.parametrize("layout", ["", '"layout": [], '])
def test_missing_parts_are_made(layout, syntax, tmp_path):
    sides = '"data": {"type": "object"}, "answer": {"type": "object"}'
    text, _ = insert_widget(f'{{"title": "T", "version": 1, {layout}{sides}}}', syntax, "rank")
    assert working(text, syntax, tmp_path)["answer"]["required"] == ["order"]


def test_only_the_chosen_form_of_a_set_changes(tmp_path):
    text = write({"forms": {"a": starter("blank"), "b": starter("blank")}}, "yaml")
    text, _ = insert_widget(text, "yaml", "slider", member="b")
    assert working(text, "yaml", tmp_path, member="a") == starter("blank")
    assert working(text, "yaml", tmp_path, member="b")["layout"][0]["widget"] == "slider"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: [", "Mend line 2 first"),
        ("- a", "The form must be an object"),
        ("layout: 3", "layout must be a list"),
        ("data: &none {properties: {}}\nanswer: *none", "answer.properties is shared"),
        ("answer: &none {properties: {}}\ndata: *none", "answer.properties is shared"),
    ],
)
def test_refusal_says_what_to_mend(text, message):
    with pytest.raises(CannotInsert, match=message):
        insert_widget(text, "yaml", "rank")
