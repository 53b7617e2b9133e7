"""Where an inserted widget goes. In a text, ‸ is the cursor."""

import io
import json
import random

import pytest
from ruamel.yaml import YAML

from askforms import examples
from askforms.core import CATALOG, check_form, prepare
from askforms.core.widgets.layout import entries
from askforms.editor.inserting import insert_widget
from askforms.editor.outline import outline
from askforms.editor.placing import place_at
from askforms.editor.splicing import CannotInsert
from askforms.editor.writing import write
from askforms.loading import parse_form

HOLDERS = [name for name in CATALOG if CATALOG[name].sections]
REST = """\
title: 🚲🚲
version: 1
data: {type: object, properties: {}}
example: {}
answer: {type: object, properties: {}}
"""
NESTED = """\
layout:‸0
  - widget: tabs‸1
    tabs:
      - label: 🚲‸2
        children:
        ‸3  - {widget: callout, text: a}  # well-known‸4

          # about b‸5
          - widget: callout
            text: |
              b‸6
          ‸7
      - label: Two
        children: [‸8]
  ‸9
  - widget: columns
    columns:‸A
      - - {widget: callout, text: c}‸B
      - []‸C
      - [
          {widget: callout, text: d},  # about d‸D
          {widget: callout, text: e}‸E  # about e
        ]
"""


def insert(marked, widget="toggle", syntax="yaml"):
    text, item = insert_widget(marked.replace("‸", ""), syntax, widget, cursor=marked.index("‸"))
    form = parse_form(text, syntax=syntax)
    assert [problem for problem in check_form(form) if problem.code != "bad-auto"] == []
    return text, form, item


def parts(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts(part, (*path, step))


def at(value, path):
    for step in path:
        value = value[step]
    return value


@pytest.mark.parametrize(
    ("cursor", "path"),
    {
        "0": (0,),
        "1": (1,),
        "2": (0, "tabs", 0, "children", 0),
        "3": (0, "tabs", 0, "children", 1),
        "4": (0, "tabs", 0, "children", 1),
        "5": (0, "tabs", 0, "children", 1),
        "6": (0, "tabs", 0, "children", 2),
        "7": (0, "tabs", 0, "children", 2),
        "8": (0, "tabs", 1, "children", 0),
        "9": (1,),
        "A": (1, "columns", 0, 0),
        "B": (1, "columns", 0, 1),
        "C": (1, "columns", 1, 0),
        "D": (1, "columns", 2, 1),
        "E": (1, "columns", 2, 2),
    }.items(),
)
def test_it_goes_where_the_cursor_is_and_comments_stay_on_their_lines(cursor, path):
    first, *pieces = NESTED.split("‸")
    marked = first + "".join("‸" * (piece[0] == cursor) + piece[1:] for piece in pieces)
    text, form, _ = insert(REST + marked)
    assert at(form["layout"], path)["widget"] == "toggle"
    for line in ("a}  # well-known\n", "  # about b\n", "d},  # about d\n", "e}  # about e\n"):
        assert line in text.replace("e},", "e}")


def test_steps_say_why_they_cannot_go_inside_another_item():
    for holder, why in [("steps", "only one"), ("group", "cannot be inside another item")]:
        text = write(examples.definition(holder), "yaml")
        with pytest.raises(CannotInsert, match=why):
            insert(text.replace("widget: text", "widget: ‸text", 1), "steps")


def test_a_field_of_an_entry_takes_a_name_that_is_free_there():
    form = examples.definition("repeat")
    name = examples.definition("toggle")["layout"][0]["field"]
    form["layout"][0]["originField"] = name
    _, after, _ = insert(write(form, "yaml").replace("label: Epochs", "label: ‸Epochs"))
    assert list(after["answer"]["properties"]) == ["stages"]
    assert f"{name}_2" in after["answer"]["properties"]["stages"]["items"]["properties"]


def test_a_list_with_no_schema_or_shared_items_is_refused():
    with pytest.raises(CannotInsert, match=r"Write answer\.properties\.x\.items first"):
        insert(f"{REST}askforms: 2\nlayout: [{{widget: repeat, field: x, children: [‸]}}]")
    group = "- {widget: group, children: %s}\n"
    with pytest.raises(CannotInsert, match="shared through a YAML anchor"):
        insert(f"{REST}layout:\n" + group % "&a [‸{widget: callout}]" + group % "*a")


def test_the_fallback_that_is_drawn_takes_it():
    item = "{widget: lasso, fallback: {widget: group, children: [‸]}}"
    _, form, _ = insert(f"{REST}layout: [{item}]")
    assert form["layout"][0]["fallback"]["children"][0]["widget"] == "toggle"


@pytest.mark.parametrize("marker", ["", "askforms: 1  # mine\n"])
def test_a_widget_of_version_2_marks_the_form(marker):
    text, form, _ = insert(f"{marker}{REST}layout: [{{widget: group, children: [‸]}}]", "upload")
    assert (form["askforms"], "# mine" in text) == (2, bool(marker))


def dumped(form, **settings):
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    vars(yaml).update(sort_base_mapping_type_on_output=False, **settings)
    yaml.dump(form, stream)
    return stream.getvalue()


STYLES = {
    "json": ("json", lambda form: write(form, "json")),
    "json on a line": ("json", lambda form: json.dumps(form, ensure_ascii=False) + "\n"),
    "yaml": ("yaml", lambda form: write(form, "yaml")),
    "yaml, not indented": ("yaml", lambda form: dumped(form, default_flow_style=False)),
    "yaml in brackets": ("yaml", lambda form: dumped(form, default_flow_style=True)),
}


def is_items(path, value):
    return path[-1] in ("layout", "children") or (
        path[-2:-1] == ("columns",) and type(value) is list
    )


@pytest.mark.parametrize(
    ("name", "style"),
    [(name, style) for name in CATALOG for style in (STYLES if name in HOLDERS else ["json"])],
)
def test_any_cursor_gives_a_sound_form_with_one_more_item_in_the_list_around_it(name, style):
    syntax, spell = STYLES[style]
    form = examples.definition(name) | {"title": "🚲 𝒳"}
    text = spell(form)
    whole = outline(text, syntax)
    lists = [p for p, value in parts(form["layout"], ("layout",)) if is_items(p, value)]
    items = [((*p, n), whole.at(*p, n)) for p in lists for n in range(len(at(form, p)))]
    leaves = [(p, span) for p, span in items if not CATALOG[at(form, p)["widget"]].sections]
    layout = whole.at("layout")

    # The text that results depends only on the place, so each place is tried once.
    cursors = {}
    for cursor in range(len(text) + 1):
        place = place_at(text, cursor, form["layout"], whole)
        found = (*place.items, place.position)
        cursors.setdefault(found, []).append(cursor)
        for path, span in leaves:
            if span.start <= cursor <= span.end:
                assert found == (*path[:-1], path[-1] + 1)
        for path, span in ((path, whole.at(*path)) for path in lists):
            if span.start < cursor < span.end:
                assert found[: len(path)] == path
        if not layout.lead < cursor <= layout.end:
            assert found == ("layout", len(form["layout"]))
    assert {(*path[:-1], path[-1] + 1) for path, _ in items} <= set(cursors)

    chance = random.Random(f"{name} {style}")
    places = list(cursors) if syntax == "json" else chance.sample(list(cursors), 2)  # YAML is slow.
    for path in places:
        widget = chance.choice([one for one in CATALOG if not CATALOG[one].paged])
        cursor = chance.choice(cursors[path])
        after, changed, span = insert(f"{text[:cursor]}‸{text[cursor:]}", widget, syntax)
        prepare(changed, changed["example"], snapshot=False)
        assert outline(after, syntax).at(*path) == span
        assert at(changed, path[:-1]).pop(path[-1])["widget"] == widget
        assert changed["layout"] == form["layout"]


@pytest.mark.parametrize("widget", [name for name in CATALOG if not CATALOG[name].paged])
def test_every_widget_can_go_in_an_entry(widget):
    text = write(examples.definition("repeat"), "json").replace('"Epochs"', '"Ep‸ochs"')
    _, form, _ = insert(text, widget, "json")
    prepare(form, form["example"], snapshot=False)
    assert list(form["answer"]["properties"]) == ["stages"]
    assert list(entries(form["layout"]))[4].written["widget"] == widget
