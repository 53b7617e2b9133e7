"""A key or a click does only what the person meant."""

import json

import pytest
from playwright.sync_api import expect

from askforms import examples
from support import showing
from support.definitions import BOOLEAN, TEXT
from support.forms import form_of, one_field, show
from support.input_method import compose

NAME = one_field({"widget": "text", "label": "Name"}, {**TEXT, "default": "draft"})

#: The first control of each kind. Links are left out, since they leave the page.
CONTROLS = """form => {
  const all = form.querySelectorAll('.form-body :is(input, select, textarea, button, [tabindex])');
  const kinds = new Map();
  for (const one of all) {
    const kind = [one.tagName, one.type, one.role, one.className, one.parentNode.className].join();
    if (one.checkVisibility() && !kinds.has(kind)) kinds.set(kind, one);
  }
  return [...kinds.values()];
}"""
#: Counts each attempt to submit and stops it, so that one form serves for all its controls.
COUNT_SUBMITS = """form => {
  form.submits = 0;
  form.getRootNode().addEventListener('submit', event => {
    form.submits++;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}"""
TAKE_COUNT = "form => [form.submits, form.submits = 0][0]"
IS_TEXT_BOX = """one => one.matches(
  'input:is([type=text], [type=password], [type=date], [type=datetime-local])')"""


def gestures(page, control):
    def double_click():
        box = control.bounding_box()
        page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 12))

    return {
        "Enter": lambda: page.keyboard.press("Enter"),
        "Space": lambda: page.keyboard.press("Space"),
        "double click": double_click,
        "composition": lambda: compose(page, "雨"),
    }


@pytest.mark.parametrize("name", examples.names())
def test_only_submit_or_enter_in_a_one_line_box_ends_the_ask(nb, name):
    form = showing.show_example(nb, name)
    form.evaluate(COUNT_SUBMITS)
    wrong = []
    for handle in form.evaluate_handle(CONTROLS).get_properties().values():
        control = handle.as_element()
        for gesture, perform in gestures(nb.page, control).items():
            if not control.evaluate("one => (one.focus(), one.checkVisibility())"):
                break  # such as Clear, which has done its work
            perform()
            nb.page.keyboard.press("Escape")
            meant = gesture == "Enter" and control.evaluate(IS_TEXT_BOX)
            if form.evaluate(TAKE_COUNT) and not meant:
                wrong.append((gesture, control.evaluate("one => one.outerHTML")[:200]))
    assert wrong == []
    form.locator("[type=submit]").click()  # which is Next on a step
    assert form.evaluate(TAKE_COUNT) == 1
    assert nb.cells()[0][1] == ["<widget>"]


def test_enter_ticks_and_a_held_enter_does_not_go_on_to_submit(nb):
    many = {**TEXT, "enum": [f"site {n}" for n in range(20)]}
    form = show(
        nb,
        form_of(
            notify=({"widget": "toggle"}, BOOLEAN),
            card=({"widget": "select"}, {**TEXT, "enum": ["x", "y"]}),
            site=({"widget": "select"}, many),
        ),
    )
    form.label("notify").press("Enter")
    form.role("radio", "y").press("Enter")
    form.role("combobox", "site").fill("site 7")
    for _ in range(3):
        form.keys.down("Enter")
    form.keys.up("Enter")
    assert nb.evaluate("w.status") == "'open'"
    form.keys.press("Enter")
    assert form.accepted() == {"notify": True, "card": "y", "site": "site 7"}


def test_nothing_is_answered_while_the_decline_panel_is_open(nb):
    form = show(nb, NAME)
    form.role("button", "Decline").dblclick()
    for key in ["Enter", "Control+Enter"]:
        form.label("Name").press(key)
    assert nb.evaluate("w.status") == "'open'"
    form.role("button", "Back").dblclick()
    form.label("Name").press("Enter")
    assert form.accepted() == {"x": "draft"}


def test_the_second_half_of_a_double_click_misses_what_the_first_uncovered(nb):
    many = {**TEXT, "enum": [f"site {n}" for n in range(20)]}
    form = show(nb, one_field({"widget": "select"}, many))
    button = form.role("button", "Submit").bounding_box()
    form.role("combobox").click()
    nb.page.mouse.dblclick(button["x"] + 30, button["y"] + button["height"] / 2)
    assert form.role("combobox").input_value().startswith("site")
    assert nb.evaluate("w.status") == "'open'"


def test_a_double_click_removes_one_entry(nb):
    entries = {"type": "array", "items": TEXT, "default": ["a", "b", "c"]}
    form = show(nb, one_field({"widget": "multiselect"}, entries))
    form.role("button", "Remove a").dblclick()
    assert form.answer() == {"x": ["b", "c"]}


def test_after_a_click_on_the_prompt_the_keys_are_the_notebooks(nb):
    form = show(nb, NAME, setup="before = globals().get('w')")
    count = nb.cells()[0][0]
    form.label("Name").fill("half")
    nb.panel.locator(".jp-InputPrompt").click()
    expect(form.label("Name")).not_to_be_focused()
    form.keys.press("Control+Enter")
    nb.until("p.content.model.cells.get(0).executionCount > arg", count)
    assert nb.evaluate("before.answer") == "None"


def test_ctrl_s_saves_the_notebook(nb):
    form = show(nb, NAME, setup="# saved from within")
    form.label("Name").press("Control+s")
    nb.until("!p.context.model.dirty")
    saved = json.loads((nb.lab.root / nb.path).read_text())
    assert "# saved from within" in "".join(saved["cells"][0]["source"])
    expect(form.label("Name")).to_be_focused()


def test_undo_on_a_button_leaves_the_typing_elsewhere_alone(nb):
    form = show(nb, NAME)
    form.label("Name").press("End")
    form.keys.type(" two")
    form.role("button", "Submit").press("Control+z")
    assert form.answer() == {"x": "draft two"}
