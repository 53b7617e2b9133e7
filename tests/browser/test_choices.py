"""select and multiselect in every style."""

import pytest
from playwright.sync_api import expect

from support.definitions import INTEGER, NUMBER, TEXT, array
from support.forms import form_of, one_field, show

TREES = {**TEXT, "enum": ["ash", "birch", "cedar"]}
EVERY_STYLE = form_of(
    cards=({"widget": "select", "descriptions": {"birch": "Pale bark"}}, TREES),
    segmented=({"widget": "select", "style": "segmented", "tones": {"ash": "ok"}}, TREES),
    dropdown=({"widget": "select", "style": "dropdown"}, TREES),
    suggest=({"widget": "select", "suggest": ["oak", "elm"]}, TEXT),
    rows=({"widget": "multiselect"}, array(TREES)),
    chips=({"widget": "multiselect", "style": "chips"}, array(TREES)),
    free=({"widget": "multiselect"}, array(TEXT)),
)
CHOSEN = {
    "cards": "birch",
    "segmented": "cedar",
    "dropdown": "ash",
    "suggest": "elm",
    "rows": ["cedar", "ash"],
    "chips": ["birch"],
    "free": ["a, b", "c"],
}
MANY = """
node = form["answer"]["properties"]["x"]
node.get("items", node)["enum"] = [f"plot {n}" for n in range(20_000)]
"""


def test_every_style_by_mouse(nb):
    form = show(nb, EVERY_STYLE)
    form.role("radiogroup", "cards").get_by_text("Pale bark").click()
    form.role("radiogroup", "segmented").get_by_role("radio", name="cedar").click()
    form.role("combobox", "dropdown").select_option(label="ash")
    form.role("radio", "elm").click()
    for group in ("rows", "chips"):
        for name in CHOSEN[group]:
            form.role("group", group).get_by_role("checkbox", name=name).click()
    for entry in ["a, b", "wrong", "c"]:
        form.label("free").fill(entry)
        form.role("button", "Add").click()
    form.role("button", "Remove wrong").click()
    assert form.answer() == CHOSEN


def test_every_style_by_keyboard(nb):
    form = show(nb, EVERY_STYLE)
    form.role("radio").first.focus()
    keys = (
        "ArrowDown Tab ArrowLeft Tab ArrowDown Tab ArrowDown Tab "
        "Tab Tab Tab Space Shift+Tab Shift+Tab Space Tab Tab Tab Tab Space Tab Tab "
        "a , Space b Enter c Control+Enter"
    )
    for key in keys.split():
        form.keys.press(key)
    assert form.accepted() == CHOSEN


@pytest.mark.parametrize("style", ["cards", "segmented", "dropdown"])
def test_a_choice_keeps_its_type(nb, style):
    choices = {
        "a": (INTEGER, [16, 8], "8"),
        "b": (NUMBER, [0.5, 1.5], "1.5"),
        "c": (TEXT, ["8"], "8"),
        "d": (NUMBER, [1.5, 2.0], "2"),
        "e": (INTEGER, [2**53, 2**53 + 1], str(2**53 + 1)),
    }
    item = {"widget": "select", "style": style}
    form = show(nb, form_of(**{k: (item, {**s, "enum": e}) for k, (s, e, _) in choices.items()}))
    for name, (_, _, label) in choices.items():
        if style == "dropdown":
            form.label(name).select_option(label=label)
        else:
            form.role("radiogroup", name).get_by_role("radio", name=label, exact=True).click()
    assert repr(form.answer()) == repr({name: enum[-1] for name, (_, enum, _) in choices.items()})


def test_an_optional_choice_can_be_cleared(nb):
    schema = {**TREES, "default": "ash"}
    fields = {
        style: ({"widget": "select", "style": style, "required": False}, schema)
        for style in ("cards", "segmented", "dropdown")
    }
    form = show(nb, form_of(**fields))
    form.role("button", "Clear cards").click()
    form.role("button", "Clear segmented").press("Enter")
    expect(form.role("radiogroup", "segmented").get_by_role("radio").first).to_be_focused()
    form.label("dropdown").select_option(index=0)
    assert form.answer() == {}


def test_a_suggestion_and_own_text_clear_each_other(nb):
    form = show(nb, one_field({"widget": "select", "suggest": ["oak", "elm"]}, TEXT))
    own = form.label("Something else")
    own.fill("yew")
    form.role("radio", "elm").click()
    expect(own).to_have_value("")
    own.press_sequentially("oak, red")
    expect(form.role("radio", "elm")).not_to_be_checked()
    assert form.answer() == {"x": "oak, red"}


def test_lists_start_from_their_default_and_may_stay_unanswered(nb):
    item = {"widget": "multiselect", "required": False}
    form = show(
        nb,
        form_of(
            kept=(item, array(TREES, default=["birch"])),
            emptied=(item, array(TREES, default=["ash"])),
            untouched=(item, array(TEXT)),
            tags=(item, array(TEXT)),
        ),
    )
    expect(form.role("group", "kept").get_by_role("checkbox", name="birch")).to_be_checked()
    form.role("group", "emptied").get_by_role("checkbox", name="ash").uncheck()
    form.label("tags").fill("not yet added")
    assert form.answer() == {"kept": ["birch"], "emptied": [], "tags": ["not yet added"]}


def test_a_long_dropdown_is_searched_and_draws_few_options(nb):
    form = show(nb, one_field({"widget": "select"}, TEXT), setup=MANY)
    box = form.role("combobox", "x")
    box.click()
    form.role("option", "plot 3").click()
    expect(box).to_have_value("plot 3")
    box.press("ArrowDown")
    assert 0 < form.role("option").count() < 60
    assert form.violations() == []
    box.fill("1999 plot")
    for key in ["ArrowDown", "ArrowDown", "Enter", "Enter"]:
        form.keys.press(key)
    assert form.accepted() == {"x": "plot 19990"}


def test_text_that_names_no_choice_is_refused_rather_than_dropped(nb):
    sites = {**TEXT, "enum": [f"site {n}" for n in range(20)]}
    form = show(nb, one_field({"widget": "select", "required": False}, sites))
    box = form.role("combobox", "x")
    box.fill("site")
    box.blur()
    assert len(form.refusal()) == 1
    expect(box).to_have_value("site")
    form.role("button", "Clear x").click()
    expect(box).to_have_value("")
    box.fill("SITE 1")
    box.blur()
    expect(box).to_have_value("site 1")
    assert form.answer() == {"x": "site 1"}


def test_searching_a_long_list_keeps_what_is_ticked(nb):
    form = show(nb, one_field({"widget": "multiselect"}, array(TEXT)), setup=MANY)
    assert form.role("checkbox").count() < 60
    form.role("checkbox", "plot 1").click()
    form.role("checkbox", "plot 2").click()
    form.role("searchbox").fill("19999")
    for key in ["Enter", "Tab", "Space"]:
        form.keys.press(key)
    form.role("button", "Remove plot 2").click()
    assert form.violations() == []
    assert form.answer() == {"x": ["plot 1", "plot 19999"]}


def test_arrow_keys_go_down_a_long_list_of_cards(nb):
    form = show(nb, one_field({"widget": "select", "style": "cards"}, TEXT), setup=MANY)
    form.role("radio", "plot 0").click()
    for _ in range(45):
        form.keys.press("ArrowDown")
    assert form.answer() == {"x": "plot 45"}


@pytest.mark.parametrize("others", [4, 27])
def test_a_typed_name_means_its_exact_match_and_case_is_never_guessed(nb, others):
    units = {**TEXT, "enum": ["MWh", "MW", "mW", *(f"unit {n}" for n in range(others))]}
    form = show(nb, one_field({"widget": "select", "style": "dropdown"}, units))
    box = form.role("combobox", "x")
    box.fill("mw")
    box.press("Enter")
    expect(box).to_have_value("mw")
    expect(form.role("option")).to_have_count(3)
    box.fill("mW")
    box.press("Enter")
    assert form.answer() == {"x": "mW"}
