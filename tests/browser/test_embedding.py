"""The program's own objects in a form, and other widgets beside one."""

import json

from playwright.sync_api import expect

from support.answering import form_in

SETUP = """
import anywidget, ipywidgets as iw, pandas as pd, plotly.graph_objects as go, traitlets
from IPython.display import HTML, Math, display
from matplotlib.figure import Figure
from askforms import AskWidget, ask, ask_async, ui

class Stars(anywidget.AnyWidget):
    _css = ".stars button { color: rgb(200, 100, 0) }"
    _esm = '''export default { render({ model, el }) {
      el.innerHTML = `<form class="stars"><button>One star</button><button>Two stars</button>`;
      el.firstChild.onsubmit = (event) => event.preventDefault();
      el.querySelectorAll("button").forEach((button, at) => button.onclick = () =>
        setTimeout(() => { model.set("value", [at + 1]); model.save_changes() }, 300));
    } }'''
    value = traitlets.List().tag(sync=True)

class Twice:
    def _ipython_display_(self):
        display(HTML("<p>First part</p>"), iw.Label("Second part"))
"""
EVERYTHING = """
import time
figure = Figure(figsize=(3, 2)); figure.subplots().plot([1, 3, 2])
level, name, stars = iw.IntSlider(2, max=9), iw.Text(continuous_update=False), Stars()
level.observe(lambda _: time.sleep(0.2), "value")
@iw.interact(beside=(0, 9))
def double(beside=1): print("Twice that is", 2 * beside)
answer = ask([
    ui.tabs({
        "Inputs": [
            ui.columns([ui.embed(level, field="level")], [ui.embed(name, field="name")]),
            ui.embed(stars, field="stars", help="Be kind"),
            ui.embed(Math("x^2"), label="High", when={"level": {"minimum": 5}}),
        ],
        "Displays": [
            ui.embed(go.Figure(go.Bar(y=[1, 3, 2]), {"title": "Sales", "height": 240})),
            ui.embed(pd.DataFrame({"loss": [7, 8]}).style.highlight_max(color="rgb(1, 200, 3)")),
            ui.embed(figure),
            ui.embed(Twice()),
        ],
    }),
], title="Embedded", check=lambda values: {"name": "Not that"} if values["name"] == "dd" else None)
"""


def test_displays_and_inputs_in_a_waiting_form(nb):
    nb.start(SETUP + EVERYTHING)
    form, inside = nb.form("Embedded"), nb.panel.locator(".askforms-embedded")
    submit = form.get_by_role("button", name="Submit")
    nb.panel.locator(".widget-interact .noUi-handle").press("ArrowRight")
    expect(nb.panel.get_by_text("Twice that is 4", exact=True)).to_be_visible()

    form.get_by_role("tab", name="Displays").click()
    expect(inside.locator(".barlayer .point")).to_have_count(3)
    expect(inside.get_by_role("cell", name="8")).to_have_css("background-color", "rgb(1, 200, 3)")
    parts = inside.filter(has_text="First partSecond part")
    parts.scroll_into_view_if_needed()
    expect(form.get_by_role("img", name="figure.png")).to_be_visible()

    submit.click()
    form.get_by_role("link", name="Give an answer for “Name”").click()
    expect(inside.get_by_role("textbox", name="Name")).to_be_focused()
    for key in ("d", "d", "Enter", "Shift+Enter", "Control+Enter"):
        nb.page.keyboard.press(key)
    expect(form.get_by_role("group", name="Name")).not_to_contain_text("Give an answer")
    expect(inside.get_by_role("button", name="One star")).to_have_css("color", "rgb(200, 100, 0)")
    inside.get_by_role("button", name="One star").click()
    expect(form.get_by_text("Give an answer")).to_have_count(0)
    expect(form.get_by_text("Not that")).to_have_count(0)
    submit.click()
    expect(form.get_by_role("group", name="Name")).to_contain_text("Not that")

    for _ in range(3):
        inside.get_by_role("slider").press("ArrowRight")
    expect(inside.locator("mjx-container")).to_be_visible()
    inside.get_by_role("textbox").fill("Ada")
    for _ in range(3):  # faster than the observer
        inside.get_by_role("slider").press("ArrowRight")
    inside.get_by_role("button", name="Two stars").click()
    submit.click()
    nb.wait_done()
    assert nb.evaluate("answer") == "{'level': 8, 'name': 'Ada', 'stars': [2]}"
    assert nb.evaluate("[one.comm is None for one in (level, name, stars)]") == repr([False] * 3)
    expect(inside).to_have_count(0)
    (cell,) = json.loads(nb.save().read_text())["cells"]
    receipt = "".join(cell["outputs"][-1]["data"]["text/html"])
    assert all(part in receipt for part in ("Sales", "data:image/", "Ada", "[2]"))
    assert "<script" not in receipt
    assert nb.errors == []


def test_the_queue_an_ask_widget_and_a_reload(lab):
    asking = """
boxes = {title: iw.Text() for title in "abcd"}
def items(title):
    about = ui.embed(HTML(f"<i>About {title}</i>"))
    return [about, ui.embed(boxes[title], field="v"), ui.text("by", default="me")]
got = await __import__("asyncio").gather(*(ask_async(items(t), title=t) for t in boxes))
"""
    later = "widget = AskWidget(items('a'), title='Twice'); display(widget, widget)"
    with lab.notebook([SETUP + asking, later], own_page=True) as nb:
        inside = nb.page.locator(".askforms-embedded")
        nb.run(0)
        expect(nb.panel.locator(".askforms-queue")).to_be_visible()
        for title in "abcd":
            expect(inside.get_by_text(f"About {title}")).to_be_visible()
            inside.get_by_role("textbox").fill(title.upper())
            if title == "b":
                expect(form_in(nb.page, "b")).to_contain_text("2 of 2")
                nb.page.reload()
                expect(inside.get_by_role("textbox")).to_have_value("B")
            form_in(nb.page, title).get_by_role("button", name="Submit").click()
        assert nb.evaluate("[one['v'] for one in got]") == "['A', 'B', 'C', 'D']"

        nb.run(1)
        expect(inside.get_by_text("About a")).to_have_count(2)
        inside.get_by_role("textbox").first.fill("both")
        expect(inside.get_by_role("textbox").last).to_have_value("both")
        nb.form("Twice").last.get_by_role("button", name="Submit").click()
        expect(inside).to_have_count(0)
        assert nb.evaluate("widget.answer") == "{'v': 'both', 'by': 'me'}"


WIZARD = """
level, name = iw.IntSlider(1, max=9), iw.Text(continuous_update=False)
def follow(values):
    table = pd.DataFrame({"square": [values["level"] ** 2]}).style
    return [ui.embed(table), *[ui.embed(name, field="name")] * (values["level"] > 2)]
open_before = len(get_ipython().kernel.comm_manager.comms)
steps = {"Pick": [ui.embed(level, field="level"), ui.live(follow)], "More": [ui.toggle("go")]}
answer = ask([ui.steps(steps)], title="Wizard", remember="wizard")
"""


def test_an_input_drives_a_live_part_in_a_step(nb):
    nb.start(SETUP + WIZARD)
    form, inside = nb.form("Wizard"), nb.panel.locator(".askforms-embedded")
    for square in ("4", "9", "16"):
        inside.get_by_role("slider").press("ArrowRight")
        expect(inside.get_by_role("cell")).to_have_text(square)
    form.get_by_role("button", name="Next").click()
    form.get_by_role("link", name="Give an answer for “Name”").click()
    inside.get_by_role("textbox").fill("Ada")
    form.get_by_role("button", name="Next").click()
    expect(form.get_by_role("heading", name="More")).to_be_visible()
    form.get_by_role("button", name="Next").click()
    expect(form.get_by_text("Ada")).to_be_visible()
    form.get_by_role("link", name="Change Name").click()
    expect(inside.get_by_role("textbox")).to_be_focused()
    form.get_by_role("button", name="Next").click()
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()
    given = "{'level': 4, 'name': 'Ada', 'go': False}"
    assert nb.evaluate("answer") == given
    assert nb.evaluate("len(get_ipython().kernel.comm_manager.comms) - open_before") == "0"
    nb.start(WIZARD)
    nb.wait_done()
    assert nb.evaluate("(answer, answer.source)") == f"({given}, 'remembered')"
    assert nb.errors == []


def test_the_next_form_leaves_the_focus_on_a_widget_that_is_in_use(nb, tmp_path):
    go = tmp_path / "go"
    nb.start(f"""{SETUP}
import os, time
ask([ui.toggle("on")], title="First")
display(iw.IntSlider())
while not os.path.exists({str(go)!r}): time.sleep(0.01)
ask([ui.toggle("on")], title="Second")
""")
    nb.form("First").get_by_role("button", name="Submit").press("Enter")
    handle = nb.panel.locator(".noUi-handle")
    handle.focus()
    go.touch()
    nb.form("Second").get_by_role("switch").hover()
    expect(handle).to_be_focused()
