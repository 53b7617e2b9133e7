"""A connection that drops, a second tab, and what a reload must keep."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from support.answering import form_in, refuse_then_accept, submit
from support.callers import SETUP
from support.playgrounds import open_playground

PLAN = """\
from askforms import ask, ui
answer = ask([
    ui.number("budget", label="Budget", default=100),
    ui.text("owner", label="Owner", required=False),
    ui.review_list("calls", ["Brakes", "Lights"], required=False),
], title="Plan")"""
HALF = """\
from askforms import ask, ui
answer = ask([
    ui.number("rate", label="Rate"),
    ui.select("unit", [f"unit {n}" for n in range(30)], label="Unit", default="unit 3"),
    ui.date("day", label="Day"),
    ui.text("token", label="Token", secret=True, required=False),
], title="Half")"""


@contextlib.contextmanager
def cut_off(nb, sending=True, hearing=True):
    """Drop the websocket's traffic. Afterwards it closes, and JupyterLab reconnects."""
    nb.js(
        """p.dropped = 0;
        if (arg[0]) k._ws.send = () => p.dropped++;
        if (arg[1]) k._ws.onmessage = () => p.dropped++""",
        [sending, hearing],
    )
    yield
    nb.until("p.dropped")
    nb.js("k._ws.close(4000)")


def press(form, name):
    form.get_by_role("button", name=name, exact=True).click()


def decide(form, row, key):
    form.get_by_role("listitem", name=f"{row}, undecided").press(key)


@pytest.fixture(scope="module")
def own(lab):
    with lab.notebook([SETUP, ""], own_page=True) as nb:
        nb.run(0)
        yield nb


@pytest.fixture
def nb(own):
    """A notebook that may be reloaded, and is never saved with an output."""
    own.page.bring_to_front()
    yield own
    own.js("""await k.interrupt();
        while ((await k.requestExecute({code: ''}).done).content.status !== 'ok');
        p.content.model.cells.get(1).clearExecution()""")


def test_what_is_typed_while_the_connection_is_down_arrives(nb):
    nb.start(PLAN)
    form = nb.form("Plan")
    form.get_by_label("Budget").fill("2")
    with cut_off(nb):
        form.get_by_label("Budget").fill("250")
        form.get_by_label("Owner").fill("night shift")
        press(form, "Submit")
    expect(nb.panel.get_by_text("night shift", exact=True)).to_be_visible()
    assert nb.evaluate("dict(answer)") == repr({"budget": 250, "owner": "night shift"})


def test_a_page_that_missed_the_end_gets_its_receipt(nb):
    nb.start(
        "answer = get('Missed'); pathlib = __import__('pathlib'); pathlib.Path('done').touch()"
    )
    form = nb.form("Missed")
    form.get_by_role("textbox").fill("unheard")
    nb.until("document.title.includes('waiting')")
    with cut_off(nb, sending=False):
        press(form, "Submit")
        while not (nb.folder / "done").exists():
            nb.page.wait_for_timeout(20)
        nb.page.wait_for_timeout(300)  # for the last messages to be dropped, not held for later
    nb.until("p.content.model.cells.get(1).outputs.get(0).data['text/html']?.includes('unheard')")
    expect(form).to_have_count(0)
    expect(nb.page).not_to_have_title(re.compile("waiting"))


def test_two_tabs_show_each_others_edits_and_both_get_the_receipt_in_its_cell(nb, lab):
    nb.js("p.content.model.cells.get(1).sharedModel.setSource(arg)", PLAN)
    nb.save()
    nb.run(1)
    here = nb.form("Plan")
    here.get_by_label("Budget").fill("250")
    other = lab.tab(nb.path)
    try:
        there = form_in(other.page, "Plan")
        expect(there.get_by_label("Budget")).to_have_value("250")
        there.get_by_label("Owner").fill("night shift")
        decide(there, "Lights", "2")
        nb.page.bring_to_front()
        expect(here.get_by_label("Owner")).to_have_value("night shift")
        decide(here, "Brakes", "1")
        here.get_by_label("Budget").fill("300")
        other.page.bring_to_front()
        expect(there.get_by_label("Budget")).to_have_value("300")
        expect(there.get_by_text("2 of 2 decided")).to_be_visible()
        press(there, "Submit")
        for tab in (other, nb):
            tab.until("p.content.model.cells.get(1).outputs.get(0)?.data['text/html']")
            (receipt,) = tab.cells()[1][1]
            assert "night shift" in receipt
    finally:
        other.page.close()
    verdicts = [{"id": "Brakes", "verdict": "approve"}, {"id": "Lights", "verdict": "reject"}]
    assert nb.evaluate("dict(answer)") == repr(
        {"budget": 300, "owner": "night shift", "calls": verdicts}
    )


def test_a_reload_keeps_half_typed_text_and_says_that_a_secret_is_gone(nb):
    nb.js("p.content.model.cells.get(1).sharedModel.setSource(arg)", HALF)
    nb.save()
    nb.run(1)
    form = nb.form("Half")
    form.get_by_label("Token").fill("medlar-key")
    form.get_by_label("Unit").fill("unit t")
    form.get_by_label("Day").press_sequentially("0301")
    nb.page.wait_for_timeout(400)
    # What Python has not heard of survives too.
    nb.js("k._ws.send = () => {}")
    form.get_by_label("Rate").fill("1.")
    nb.page.reload()

    form = form_in(nb.page, "Half")
    for label, text in {"Rate": "1.", "Unit": "unit t", "Day": "0301", "Token": ""}.items():
        expect(form.get_by_label(label, exact=True)).to_have_value(text)
    expect(form.get_by_text("is not kept. Type it again")).to_be_visible()
    assert "medlar" not in nb.page.evaluate("JSON.stringify(sessionStorage)")
    form.get_by_label("Rate").fill("1.5")
    form.get_by_label("Unit", exact=True).fill("unit 12")
    form.get_by_label("Day").press("End")
    nb.page.keyboard.type("2027")
    expect(form.get_by_label("Day")).to_have_value("2027-03-01")
    press(form, "Submit")
    expect(form.get_by_role("link", name="Token: What was typed")).to_be_visible()
    form.get_by_label("Token").fill("medlar-key")
    press(form, "Submit")

    nb.until("p.content.model.cells.get(1).outputs.get(0)?.data['text/html']")
    (receipt,) = nb.cells()[1][1]
    assert "unit 12" in receipt
    assert nb.evaluate("dict(answer)") == repr(
        {"rate": 1.5, "unit": "unit 12", "day": "2027-03-01", "token": "medlar-key"}
    )


def test_a_secret_waits_in_the_page_while_another_queued_form_is_open(nb):
    nb.start(
        "from askforms import ask_async, ui\n"
        "items = [ui.text('token', label='Token', secret=True)]\n"
        "got = await asyncio.gather(*(ask_async(items, title=f'Key {n}') for n in range(4)))"
    )
    queue = nb.panel.get_by_role("group", name="Waiting forms")
    expect(queue).to_be_visible()
    for turn in ("type", "submit"):
        for number in range(4):
            queue.get_by_role("button", name=f"Key {number}").click()
            form = nb.form(f"Key {number}")
            if turn == "type":
                form.get_by_label("Token").fill(f"key-{number}")
            else:
                press(form, "Submit")
                expect(form).to_have_count(0)
    assert nb.evaluate("[one['token'] for one in got]") == repr([f"key-{n}" for n in range(4)])


def test_a_form_that_starts_too_slowly_for_anywidget_still_hears_python(nb):
    nb.js("""const timeout = AbortSignal.timeout;
        AbortSignal.timeout = () => (AbortSignal.timeout = timeout)(0)""")
    nb.start("answer = get('Slow')")
    refuse_then_accept(nb.form("Slow"), "heard")
    assert nb.evaluate("answer") == "'heard'"


def test_a_notebook_saved_with_an_open_form_shows_the_question_without_its_kernel(nb, lab):
    nb.start("answer = get('Saved open')")
    expect(nb.form("Saved open")).to_be_visible()
    copy = nb.folder / "copy.ipynb"
    copy.write_bytes(nb.save().read_bytes())
    submit(nb.form("Saved open"), "still live")
    assert nb.evaluate("answer") == "'still live'"
    nb.save()

    with lab.notebook(copy) as reopened:
        expect(reopened.panel.locator(".jp-OutputArea-output")).to_contain_text("1. Name")
    assert "widget-view" not in copy.read_text()


def test_a_file_that_is_asked_for_while_the_connection_is_down_arrives(nb):
    nb.start(
        "from askforms import ask, ui\nfrom support.showing import png\n"
        "items = [ui.toggle('go', label='Go'), ui.image(png(37), when={'go': True})]\n"
        "answer = ask(items, title='Picture')"
    )
    form = nb.form("Picture")
    expect(form).to_be_visible()
    with cut_off(nb):
        form.get_by_label("Go").check()
        nb.page.wait_for_timeout(300)
    expect(form.locator("img")).to_have_js_property("naturalWidth", 37)


def test_the_editor_is_fetched_once_per_page(nb):
    nb.js("""p.fetched = 0;
        k.anyMessage.connect((_, {msg}) =>
          p.fetched += msg.content.data?.content?.kind === 'module')
    """)
    # Only a kernel's first playground brings the editor along, and this page never sees that one.
    nb.evaluate("exec('askforms.playground().close()')")
    nb.page.evaluate("delete globalThis.askformsModules")
    for _ in range(2):
        open_playground(nb).retype("Apply this change", "Mine")
    assert nb.js("return p.fetched") == 1
    assert int(nb.evaluate("len(str(editor.get_state()))")) < 150_000
    nb.evaluate("editor.close()")


FAILING_ONCE = """
from askforms import ask, ui
from askforms.page import session
def damaged(*_, real=session.read_module, **__):
    session.read_module = real
    return b"not gzip"
session.read_module = damaged
answer = ask([ui.file_list([b"GIF89a"])], title="Unseen")
"""


def test_a_form_is_not_submitted_while_part_of_it_has_failed_to_load(nb):
    nb.start(FAILING_ONCE)
    form = nb.form("Unseen")
    expect(form).to_contain_text("This part could not be loaded")
    press(form, "Submit")
    expect(form.locator(".summary")).to_contain_text("Press Try again there")
    press(form, "Try again")
    expect(form).to_contain_text("file.gif")
    press(form, "Submit")
    nb.wait_done()
    assert nb.evaluate("answer") == "{}"
