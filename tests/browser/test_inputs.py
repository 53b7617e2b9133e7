"""Each plain input, by mouse and by keyboard, and what arrives in Python."""

import re

import pytest
from playwright.sync_api import expect

from support.definitions import BOOLEAN, INTEGER, NUMBER, TEXT
from support.forms import form_of, one_field, show

DATE = {**TEXT, "format": "date"}
INSTANT = {**TEXT, "format": "date-time"}
PLAIN = form_of(
    name=({"widget": "text"}, TEXT),
    notes=({"widget": "textarea"}, TEXT),
    epochs=({"widget": "number", "unit": "passes"}, INTEGER),
    share=({"widget": "slider"}, {**NUMBER, "minimum": 0, "maximum": 1}),
    notify=({"widget": "toggle"}, BOOLEAN),
    due=({"widget": "date"}, DATE),
)


def test_plain_inputs_by_mouse(nb):
    form = show(nb, PLAIN)
    for label, text in [("name", " run 1 "), ("notes", "a\n\nb\n"), ("epochs", "12")]:
        form.form.get_by_text(label, exact=True).click()
        form.keys.insert_text(text)
    form.role("slider", "share").click()
    form.role("switch", "notify").click()
    form.label("due").click(position={"x": 16, "y": 16})
    form.keys.type("03012027")
    assert form.answer() == {
        "name": " run 1 ",
        "notes": "a\n\nb\n",
        "epochs": 12,
        "share": 0.5,
        "notify": True,
        "due": "2027-03-01",
    }
    assert nb.errors == []


def test_plain_inputs_by_keyboard(nb):
    form = show(nb, PLAIN)
    form.label("name").focus()
    for key in ["a", "Tab", "b", "Enter", "c", "Tab", "7", "Tab", *["ArrowRight"] * 7, "Tab"]:
        form.keys.press(key)
    for key in ["Space", "Tab", *"03012027", "Enter"]:
        form.keys.press(key)
    assert form.accepted() == {
        "name": "a",
        "notes": "b\nc",
        "epochs": 7,
        "share": 0.07,
        "notify": True,
        "due": "2027-03-01",
    }


def test_typed_values_arrive_exactly(nb):
    typed = {
        "big": (INTEGER, "9007199254740993", 9007199254740993),
        "whole": (NUMBER, "3", 3),
        "point": (NUMBER, "3.0", 3.0),
        "small": (NUMBER, " 1e-7 ", 1e-7),
        "zero": (INTEGER, "0", 0),
        "accents": (TEXT, "e\u0301 é\u00a0😀\t", "e\u0301 é\u00a0😀\t"),
        "email": ({**TEXT, "format": "email"}, "Lab@bücher.example", "Lab@bücher.example"),
        "constructor": (TEXT, "007", "007"),
    }
    fields = {
        name: ({"widget": "text" if schema["type"] == "string" else "number"}, schema)
        for name, (schema, _, _) in typed.items()
    }
    form = show(nb, form_of(**fields))
    for name, (_, text, _) in typed.items():
        form.label(name).fill(text)
    assert repr(form.answer()) == repr({name: value for name, (_, _, value) in typed.items()})


def test_untouched_defaults_come_back_identical(nb):
    defaults = {
        "big": ("number", INTEGER, 10**30 + 1),
        "point": ("number", NUMBER, 3.0),
        "off_step": ("slider", {**NUMBER, "minimum": 0, "maximum": 1}, 0.123456789),
        "low": ("slider", INTEGER, 0),
        "off": ("toggle", BOOLEAN, False),
        "lines": ("textarea", TEXT, "a\r\nb"),
        "line": ("text", TEXT, "a\nb"),
        "instant": ("text", INSTANT, "2027-03-01T12:00:00.123456Z"),
    }
    fields = {
        name: ({"widget": widget, "required": False}, {**schema, "default": value})
        for name, (widget, schema, value) in defaults.items()
    }
    fields["zero"] = ({"widget": "number"}, {**INTEGER, "default": 7, "defaultFrom": "data.n"})
    definition = form_of(**fields)
    definition["data"]["properties"]["n"] = INTEGER
    expected = {name: value for name, (_, _, value) in defaults.items()}
    assert repr(show(nb, definition, {"n": 0}).answer()) == repr({**expected, "zero": 0})


def test_untouched_optional_inputs_are_left_out(nb):
    definition = {**PLAIN, "answer": {**PLAIN["answer"], "required": []}}
    form = show(nb, definition)
    form.label("name").fill("gone")
    form.label("name").fill("")
    form.role("switch", "notify").click()
    form.role("button", "Clear notify").click()
    form.role("slider", "share").click()
    form.role("button", "Clear share").click()
    assert form.answer() == {}
    assert nb.evaluate("w.status") == "'answered'"


def test_a_refused_value_stays_as_it_was_typed(nb):
    form = show(
        nb,
        form_of(
            Budget=({"widget": "number"}, {**INTEGER, "maximum": 100}),
            Count=({"widget": "number"}, INTEGER),
            Rate=({"widget": "number"}, {**NUMBER, "multipleOf": 0.01}),
            Code=({"widget": "text"}, {**TEXT, "maxLength": 3}),
        ),
    )
    typed = {"Budget": "500", "Count": "abc", "Rate": "0.075", "Code": "abcdef"}
    for label, text in typed.items():
        form.label(label).focus()
        form.keys.insert_text(text)
    messages = form.refusal()
    assert messages[0] == "Budget must be 100 or less"
    for (label, text), message in zip(typed.items(), messages, strict=True):
        expect(form.label(label)).to_have_value(text)
        expect(form.label(label)).to_have_attribute("aria-invalid", "true")
        expect(form.label(label)).to_have_accessible_description(re.compile(f"Error: {message}"))
    for label, text in zip(typed, ["100", "4", "0.07", "abc"], strict=True):
        form.label(label).fill(text)
    expect(form.form.locator(".summary")).to_have_count(0)
    assert form.answer() == {"Budget": 100, "Count": 4, "Rate": 0.07, "Code": "abc"}


@pytest.mark.parametrize("way", ["mouse", "keyboard"])
def test_a_slider_starts_unanswered_and_can_be_answered_at_its_low_end(nb, way):
    form = show(nb, one_field({"widget": "slider"}, {**INTEGER, "minimum": 1, "maximum": 5}))
    assert len(form.refusal()) == 1
    if way == "mouse":
        form.role("slider").click(position={"x": 8, "y": 12})
    else:
        form.role("slider").press("Home")
    assert form.answer() == {"x": 1}


def test_a_half_typed_optional_date_is_refused_rather_than_dropped(nb):
    form = show(nb, one_field({"widget": "date", "required": False}, DATE))
    form.label("x").focus()
    form.keys.type("0301")
    assert len(form.refusal()) == 1
    form.label("x").click(position={"x": 76, "y": 16})
    form.keys.type("2027")
    assert form.answer() == {"x": "2027-03-01"}


def test_an_instant_is_shown_in_local_time_and_returned_with_an_offset(nb):
    schema = {**INSTANT, "default": "2027-03-01T12:00:00Z"}
    tools = nb.page.context.new_cdp_session(nb.page)
    tools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    try:
        form = show(nb, form_of(a=({"widget": "text"}, schema), b=({"widget": "text"}, schema)))
        expect(form.label("a")).to_have_value("2027-03-01T21:00")
        form.label("b").fill("2027-03-02T08:30")
        assert form.answer() == {"a": "2027-03-01T12:00:00Z", "b": "2027-03-02T08:30:00+09:00"}
    finally:
        tools.detach()


def test_typing_changes_no_line_end_that_was_there(nb):
    form = show(
        nb,
        form_of(
            script=({"widget": "textarea"}, {**TEXT, "default": "one\r\ntwo\r\nexit"}),
            line=({"widget": "text"}, {**TEXT, "default": "10%\r20%"}),
        ),
    )
    form.label("script").press("Control+End")
    form.keys.type(" 0")
    form.keys.press("Control+Home")
    form.keys.type("@@")
    form.label("line").press("End")
    form.keys.type("!")
    assert form.answer() == {"script": "@@one\r\ntwo\r\nexit 0", "line": "10%\r20%!"}
