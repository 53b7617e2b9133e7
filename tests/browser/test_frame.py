"""The frame around a form: submitting, refusals, declining, layout, keys and themes."""

import pytest
from playwright.sync_api import expect

from askforms import examples
from support.definitions import BOOLEAN, INTEGER, TEXT, definition
from support.forms import form_of, one_field, show, shown

NAME = one_field({"widget": "text", "label": "Name"}, TEXT)


def test_the_frame_says_who_asks_what_and_how_much_is_left(nb):
    fields = form_of(a=({"widget": "text"}, {**TEXT, "default": "x"}), b=({"widget": "text"}, TEXT))
    form = show(nb, fields, options="title='<b>Go?</b>', agent='planner'")
    expect(nb.form("<b>Go?</b>")).to_contain_text("planner asks")
    expect(form.form).to_contain_text("1 of 2 required")
    expect(form.role("button", "Cancel")).to_have_count(0)
    assert len(form.refusal()) == 1
    form.label("b").fill("y")
    expect(form.form).to_contain_text("2 of 2 required")
    assert form.answer() == {"a": "x", "b": "y"}
    expect(form.host.locator(".settled")).to_contain_text("<b>Go?</b>")


def test_a_hidden_field_is_not_required_and_keeps_what_was_typed(nb):
    form = show(
        nb,
        form_of(
            notify=({"widget": "toggle"}, BOOLEAN),
            hours=({"widget": "number", "when": {"notify": True}}, INTEGER),
            why=({"widget": "text", "when": {"hours": 24}}, TEXT),
        ),
    )
    form.label("notify").check()
    form.label("hours").fill("24")
    expect(form.label("why")).to_be_visible()
    form.label("notify").uncheck()
    expect(form.role("textbox")).to_have_count(0)
    form.label("notify").check()
    expect(form.label("hours")).to_have_value("24")
    form.label("notify").uncheck()
    assert form.answer() == {"notify": False}


def test_a_summary_link_opens_its_tab_and_tabs_follow_the_keys(nb):
    def tab(name):
        group = {"widget": "group", "children": [{"widget": "text", "field": name}]}
        return {"label": name.upper(), "children": [{"widget": "columns", "columns": [[group]]}]}

    layout = [{"widget": "tabs", "tabs": [tab("a"), tab("b"), tab("c")]}]
    form = show(nb, definition(layout, dict.fromkeys("abc", TEXT), ["b"]))
    form.role("tab", "A").focus()
    for key, name in [("ArrowLeft", "C"), ("ArrowDown", "A"), ("End", "C"), ("Home", "A")]:
        form.keys.press(key)
        expect(form.role("tab", name)).to_be_focused()
        expect(form.role("tabpanel", name)).to_be_visible()
    form.role("tab", "C").click()
    form.role("textbox", "c").fill("behind")
    form.refusal()
    form.keys.press("Tab")
    form.keys.press("Enter")
    expect(form.role("textbox", "b")).to_be_focused()
    form.keys.type("found")
    assert form.answer() == {"b": "found", "c": "behind"}


def test_the_same_answer_can_be_refused_and_then_accepted(nb):
    setup = "verdicts = iter(['Not yet', None])"
    form = show(nb, NAME, setup=setup, options="check=lambda values: next(verdicts)")
    form.label("Name").fill("same")
    assert form.refusal() == ["Not yet"]
    assert form.answer() == {"x": "same"}


def test_no_key_reaches_the_notebook_or_skips_the_checks(nb):
    choices = {**TEXT, "enum": ["x", "y"]}
    fields = form_of(
        name=({"widget": "text"}, TEXT),
        menu=({"widget": "select", "style": "dropdown"}, choices),
        card=({"widget": "select"}, choices),
    )
    form = show(nb, fields)
    before = nb.cells()
    for control in (form.label("menu"), form.role("radio", "x"), form.role("button", "Decline")):
        control.focus()
        for key in ["b", "d", "d", "m", "Escape"]:
            form.keys.press(key)
        expect(control).to_be_focused()
    form.label("name").press("Shift+Enter")
    for key in ["Enter", "Control+Enter"]:
        form.label("name").press(key)
        assert len(form.problems()) == 3
    assert (nb.evaluate("w.status"), nb.cells()) == ("'open'", before)


@pytest.mark.parametrize("reason", ["Too risky", None])
def test_decline_takes_an_optional_reason(nb, reason):
    form = show(nb, NAME)
    form.role("button", "Decline").press("Enter")
    form.keys.press("Escape")
    expect(form.role("button", "Decline")).to_be_focused()
    form.keys.press("Enter")
    expect(form.label("Reason for declining")).to_be_focused()
    form.keys.type(reason or "")
    form.role("button", "Decline").click()
    assert form.accepted() is None
    assert nb.evaluate("(w.status, w._pending.error.reason)") == repr(("declined", reason))


def test_cancel_and_the_time_left_show_when_the_ask_has_them(nb):
    nb.start(
        "from askforms import AskWidget, opening\n"
        f"pending = opening.open_ask({NAME!r})\n"
        "pending.dismissable = True\n"
        "pending.limit(600)\n"
        "w = AskWidget._of(pending)\nw"
    )
    form = shown(nb)
    expect(form.role("timer")).to_contain_text("9:")
    form.role("button", "Cancel").click()
    assert form.accepted() is None
    assert nb.evaluate("type(pending.error).__name__") == "'Dismissed'"


def test_an_answer_over_the_limit_is_refused_in_the_page_and_nothing_is_lost(nb):
    form = show(nb, form_of(a=({"widget": "text"}, TEXT), Log=({"widget": "textarea"}, TEXT)))
    form.label("a").fill("kept")
    form.label("Log").evaluate("""box => {
        box.hidden = true;  // laying out that much text would take seconds
        box.value = "0123456789".repeat(1.1e6);
        box.dispatchEvent(new Event("input"));
    }""")
    expect(form.form).to_contain_text("This is over 8 MiB")  # which moves Submit as it appears
    assert form.refusal() == ["Log is too long to send. The whole answer must be 8 MiB or less"]
    assert form.label("Log").evaluate("box => box.value.length") == 11_000_000
    assert nb.evaluate("w.draft") == "{'a': 'kept'}"
    form.label("Log").evaluate("box => { box.value = ''; box.hidden = false }")
    form.label("Log").fill("short")
    assert form.answer() == {"a": "kept", "Log": "short"}


def test_a_submit_to_a_busy_kernel_says_so_and_keeps_the_last_keystroke(nb):
    form = show(nb, NAME)
    flag = nb.folder / "go"
    busy = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.02)"
    nb.js("k.requestExecute({code: arg, silent: true})", busy)
    try:
        form.label("Name").fill("keep")
        form.label("Name").blur()  # which sends a draft, so the answer has to queue behind it
        form.label("Name").press("End")
        form.keys.type(" it")
        form.submit()
        expect(form.role("alert")).to_contain_text("No reply from Python")
    finally:
        flag.touch()
    assert form.accepted() == {"x": "keep it"}


def test_two_views_show_one_form(nb):
    nb.start(f"from askforms import AskWidget\nw = AskWidget({NAME!r})\ndisplay(w, w)")
    boxes = nb.panel.get_by_role("textbox", name="Name")
    expect(boxes).to_have_count(2)
    boxes.last.fill("once")
    expect(boxes.first).to_have_value("once")
    boxes.first.press("Enter")
    expect(nb.panel.locator(".settled")).to_have_count(2)


def test_a_form_has_room_in_a_row_of_widgets(nb):
    nb.start(
        "from askforms import AskWidget\nfrom ipywidgets import Button, HBox\n"
        f"w = AskWidget({NAME!r})\nHBox([w, Button()])"
    )
    assert shown(nb).form.bounding_box()["width"] > 400


def test_a_keystroke_redraws_no_other_field(nb):
    form = show(nb, form_of(**{f"f{n}": ({"widget": "text"}, TEXT) for n in range(5)}))
    # Drawing a field again would put its stored value back into the box.
    form.label("f3").evaluate("box => box.value = 'untouched'")
    form.label("f0").press_sequentially("abc")
    form.label("f1").fill("d")
    expect(form.form).to_contain_text("2 of 5 required")
    expect(form.label("f3")).to_have_value("untouched")


def test_forms_share_one_bundle_and_one_stylesheet(nb):
    sheet = "host => host.shadowRoot.adoptedStyleSheets[0]"
    first = show(nb, NAME).host.evaluate_handle(sheet)
    assert show(nb, NAME).host.evaluate(f"(host, first) => ({sheet})(host) === first", first)


def test_a_closed_form_gives_up_its_bundle_and_view(nb):
    show(nb, NAME)
    nb.js(
        """const output = p.content.widgets.at(-1).outputArea.widgets[0].widgets[1];
        const manager = await output._manager.promise;
        p.closedModel = await manager.get_model(arg)""",
        nb.evaluate("w.model_id").strip("'"),
    )
    assert nb.js("return JSON.stringify(p.closedModel.attributes).length") > 20_000
    nb.start("w.close()")
    kept = "[p.closedModel.attributes, p.closedModel.previousAttributes()]"
    nb.until(f"JSON.stringify({kept}).length < 5000")


def test_a_draft_is_restored_and_its_damaged_parts_are_ignored(nb):
    fields = form_of(
        n=({"widget": "number"}, INTEGER),
        s=({"widget": "text"}, {**TEXT, "default": "default"}),
        c=({"widget": "select", "required": False}, {**TEXT, "enum": ["a"]}),
        emptied=({"widget": "text", "required": False}, {**TEXT, "default": "default"}),
    )
    draft = {"n": 2**70, "s": [{}], "c": "gone", "emptied": None, "other": 1}
    nb.start(
        "from askforms import AskWidget, opening\n"
        f"pending = opening.open_ask({fields!r})\npending.draft = {draft!r}\n"
        "w = AskWidget._of(pending)\nw"
    )
    assert shown(nb).answer() == {"n": 2**70, "s": "default"}


@pytest.mark.parametrize("widget", ["select", "multiselect", "tabs"])
def test_a_refused_form_is_readable_whatever_is_behind_it(nb, widget):
    example = examples.definition(widget)
    form = show(nb, example, example["example"], options="agent='a', check=lambda _: 'Not yet'")
    form.refusal()
    assert form.overflow(360) == 0
    nb.theme("Dark")
    form.host.evaluate("host => host.parentElement.style.background = 'white'")
    assert form.violations() == []
    form.host.evaluate("""host => {
        host.style.colorScheme = "light";
        for (const name of ["layout-color1", "ui-font-color0", "brand-color1", "ui-font-family"])
            host.style.setProperty(`--jp-${name}`, "initial");
    }""")
    assert form.violations() == []
    assert nb.errors == []
