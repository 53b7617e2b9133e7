"""`ui.live` in JupyterLab."""

import ast

from playwright.sync_api import expect

SETUP = """
import threading
from askforms import AskWidget, ask, ask_async, ui
from support.reacting import CITIES, city, places
go = threading.Event()
"""
PLOT = """
import matplotlib.pyplot as plt
def plot(values):
    plt.figure(figsize=(4, 2))
    plt.plot([x ** values["power"] for x in range(9)])
    return [ui.image(plt.gcf()), ui.markdown(f"Power {values['power']}")]
items = [ui.slider("power", maximum=40, integer=True, default=1), ui.live(plot)]
"""
#: Notes, at every frame, each different state that the form is painted in.
WATCH = """form => {
  const states = form.states = new Set();
  const look = () => {
    const image = form.querySelector('img');
    states.add(`${!!image?.naturalWidth} ${Math.abs(form.offsetHeight - height) < 40}`);
    if (form.isConnected) requestAnimationFrame(look);
  };
  const height = form.offsetHeight;
  look();
}"""


def start(nb, source):
    nb.start(SETUP + source)
    expect(nb.form()).to_be_visible()
    return nb.form()


def pick(form, name):
    form.get_by_role("radio", name=name, exact=True).check()


def submit(form):
    form.get_by_role("button", name="Submit").click()


def settled(form):
    expect(form.locator("[aria-busy=true]")).to_have_count(0)


def answer(nb, name="answer"):
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate(name))


def test_choices_follow_a_chain_and_a_pick_that_is_gone_is_never_sent(nb):
    form = start(
        nb,
        """
items = places()
items[0] = ui.select("country", [*CITIES, "<i>Atlantis"])
answer = ask([ui.tabs({"Place": items, "More": ui.text("why", when={"city": "Oslo"})})])""",
    )
    for name in ("France", "Paris", "Paris Road", "Texas"):
        pick(form, name)
    expect(form.get_by_role("radio", name="Austin", exact=True)).to_be_visible()
    expect(form.get_by_role("radio", name="Paris Road")).to_be_checked()
    pick(form, "<i>Atlantis")
    expect(form.get_by_text("KeyError: '<i>Atlantis'")).to_be_visible()
    submit(form)
    expect(form.get_by_role("alert")).to_contain_text("Some questions could not be shown")
    pick(form, "Norway")
    expect(form.get_by_text("no longer offered")).to_be_visible()
    expect(form.get_by_role("radio", checked=True)).to_have_count(1)
    submit(form)
    form.get_by_role("link", name="city").click()
    expect(form.get_by_role("radio", name="Oslo", exact=True)).to_be_focused()
    assert nb.violations(form) == []
    nb.page.keyboard.press("Space")
    pick(form, "Oslo Lane")
    form.get_by_role("tab", name="More").click()
    form.get_by_role("textbox", name="Why").fill("Snow")
    submit(form)
    assert answer(nb) == {"country": "Norway", "city": "Oslo", "street": "Oslo Lane", "why": "Snow"}


def test_typing_goes_on_under_a_slow_function_whose_result_must_be_seen_before_submit(nb):
    gate = nb.folder / "go"
    gate.write_text("")
    form = start(
        nb,
        """
import os, time
def slow(values):
    while not os.path.exists("go"):
        time.sleep(0.01)
    n = values.get("n", 0)
    print("called with", n)
    return [*[ui.callout(f"Total {n * 7}")] * bool(n), ui.text("note", label=f"Note on {n}")]
answer = await ask_async([ui.number("n"), ui.live(slow)])""",
    )
    number, note = form.get_by_role("textbox", name="N", exact=True), form.get_by_label("Note on")
    expect(note).to_be_visible()
    settled(form)
    gate.unlink()
    number.press_sequentially("123")
    expect(form.locator(".live")).to_have_attribute("aria-busy", "true")
    note.press_sequentially("ac")
    note.press("ArrowLeft")
    keys = nb.page.context.new_cdp_session(nb.page)
    keys.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    gate.write_text("")
    expect(form.get_by_text("Total 861")).to_be_visible()
    expect(form.get_by_label("Note on 123")).to_be_focused()
    keys.send("Input.insertText", {"text": "日"})
    expect(note).to_have_value("a日c")

    settled(form)
    gate.unlink()
    number.fill("2")
    number.press("Enter")
    expect(form.get_by_text("Sending…")).to_be_visible()
    gate.write_text("")
    expect(form.get_by_role("alert")).to_contain_text("The form changed")
    expect(form.get_by_text("Total 14")).to_be_visible()
    submit(form)
    assert answer(nb) == {"n": 2, "note": "a日c"}
    printed = "\n".join(text for text in nb.cells()[0][1] if text.startswith("called"))
    assert [line.split()[-1] for line in printed.splitlines()] == ["0", "1", "123", "2"]


def test_a_plot_follows_a_slider_in_a_widget_with_no_flicker_and_no_stray_figure(nb):
    form = start(nb, PLOT + "widget = AskWidget(items); display(widget)")
    nb.wait_done()
    image = form.get_by_role("img")
    nb.until("arg.naturalWidth", image.element_handle())
    first = image.get_attribute("src")
    form.evaluate(WATCH)
    for _ in range(12):
        form.get_by_role("slider").press("ArrowRight", delay=40)
    expect(form.get_by_text("Power 13")).to_be_visible()
    expect(image).not_to_have_attribute("src", first)
    expect(form.get_by_role("slider")).to_be_focused()
    assert form.evaluate("form => [...form.states]") == ["true true"]
    assert nb.cells()[0][1] == ["<widget>"]
    submit(form)
    expect(form).to_have_count(0)
    assert answer(nb, "widget.answer") == {"power": 13}
    held = "__import__('matplotlib_inline').backend_inline.show._to_draw"
    assert nb.evaluate(f"(plt.get_fignums(), {held})") == "([], [])"


def test_stop_ends_the_wait_while_a_function_runs(nb):
    form = start(
        nb, "ask([ui.toggle('on'), ui.live(lambda v: v['on'] and go.wait() and [] or [])])"
    )
    form.get_by_role("switch").click()
    expect(form.locator(".live")).to_have_attribute("aria-busy", "true")
    nb.interrupt()
    nb.wait_done()
    assert nb.cells()[0][1][-1] == "KeyboardInterrupt"
    nb.evaluate("go.set()")


def test_each_form_of_a_queue_follows_its_own_values(nb):
    nb.start(
        SETUP + "import asyncio\n"
        "answer = await asyncio.gather(*(ask_async(places()[:2], title=f'Q{n}') for n in range(4)))"
    )
    chosen = [("France", "Lyon"), ("Norway", "Oslo"), ("Texas", "Austin"), ("Texas", "Paris")]
    expect(nb.panel.get_by_text("Q3").first).to_be_attached()
    expect(nb.form()).to_have_count(1)
    for number, names in enumerate(chosen):
        for name in names:
            pick(nb.form(f"Q{number}"), name)
        submit(nb.form(f"Q{number}"))
    assert [tuple(one.values()) for one in answer(nb)] == chosen


def test_live_fields_outlast_a_reload(lab):
    source = """
def rows(values):
    names = [{"name": name} for name in CITIES.get(values.get("country"), [])]
    return names and [ui.table_select("city", names), ui.repeat("days", ui.text("day"))]
answer = ask([ui.select("country", list(CITIES)), ui.live(rows)])"""
    with lab.notebook([SETUP + source], own_page=True) as nb:
        nb.run_all()
        form = nb.form()
        pick(form, "France")
        form.get_by_text("Lyon").click()
        form.get_by_role("button", name="Add").click()
        form.get_by_role("textbox", name="Day").fill("Monday")
        nb.save()
        nb.page.reload()
        nb.until("p.context.isReady")
        expect(nb.form().get_by_role("textbox", name="Day")).to_have_value("Monday")
        expect(nb.form().get_by_role("radio", name="Lyon")).to_be_checked()
        pick(nb.form(), "Norway")
        nb.form().get_by_text("Oslo").click()
        submit(nb.form())
        expect(nb.form()).to_have_count(0)
        nb.errors.clear()
        assert answer(nb) == {"country": "Norway", "city": "0", "days": [{"day": "Monday"}]}
