"""Real JupyterLite, whose kernel is Pyodide in a worker of the page."""

import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support.answering import refuse_then_accept, submit
from support.browser import PATIENCE, free_port, server
from support.notebook import Notebook
from support.pyodide import build_site

SETUP = """\
import asyncio, askforms, os
os.environ["ASKFORMS_GRACE"] = "120"  # for a busy machine
from askforms import AskWidget, ask, ask_async, ui
FORM = [ui.text("name")]
def check(values):
    return {"name": "Choose another name"} if values["name"] == "bad" else None
"""


@pytest.fixture(scope="module")
def lite(browser, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("lite"), free_port()
    url = f"http://127.0.0.1:{port}"
    serve = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(port)]
    with (
        server(serve, url, folder / "server.log", cwd=build_site(folder)),
        browser.new_context(viewport={"width": 1280, "height": 900}) as context,
    ):
        context.set_default_timeout(PATIENCE * 2000)
        page = context.new_page()
        page.goto(f"{url}/lab/index.html")
        page.wait_for_function("window.jupyterapp")
        path = page.evaluate("""async () => {
            await jupyterapp.restored;
            const options = {kernelName: "python"};
            return (await jupyterapp.commands.execute("notebook:create-new", options)).context.path;
        }""")
        notebook = Notebook(SimpleNamespace(root=folder), page, path).ready()
        assert run(notebook, "%pip install askforms") == []
        assert run(notebook, SETUP) == []
        yield notebook


def outputs(notebook):
    notebook.wait_done()
    return notebook.cells()[0][1]


def run(notebook, source):
    notebook.start(source)
    return outputs(notebook)


@pytest.mark.parametrize("call", ["ask", "await ask_async"])
def test_a_cell_waits_and_keeps_a_receipt(lite, call):
    lite.start(f"print({call}(FORM, title='Table', check=check))")
    refuse_then_accept(lite.form("Table"), "sales")
    receipt, printed = outputs(lite)
    assert "sales" in receipt and printed == "{'name': 'sales'}"
    expect(lite.form()).to_have_count(0)


def test_two_asks_at_once_and_a_module_on_demand(lite):
    lite.start(
        "order = ask_async([ui.rank('order', ['x', 'y'])], title='Order')\n"
        "print(await asyncio.gather(order, ask_async(FORM, title='Name')))"
    )
    submit(lite.form("Name"), "second")
    lite.form("Order").get_by_role("button", name="Move down").first.click()
    lite.form("Order").get_by_role("button", name="Submit").click()
    assert outputs(lite)[-1] == "[{'order': ['y', 'x']}, {'name': 'second'}]"


def test_a_widget_works_with_no_wait(lite):
    run(lite, "widget = AskWidget(FORM, title='Later', check=check)\nwidget")
    refuse_then_accept(lite.form("Later"), "later")
    expect(lite.panel.get_by_text("Answered")).to_be_visible()
    assert run(lite, "print(widget.answer)") == ["{'name': 'later'}"]


def test_a_widget_can_be_awaited(lite):
    lite.start("widget = AskWidget(FORM, title='Own', check=check)\ndisplay(widget)\nawait widget")
    refuse_then_accept(lite.form("Own"), "mine")
    assert "mine" in outputs(lite)[-1]


def test_an_answer_is_remembered_in_the_browsers_files(lite):
    source = "print(ask(FORM, title='Once', remember='once'))"
    lite.start(source)
    submit(lite.form("Once"), "kept")
    outputs(lite)
    receipt, printed = run(lite, source)
    assert "emembered" in receipt and printed == "{'name': 'kept'}"
    run(lite, "askforms.forget('once')")
    assert "AskTimeout" in run(lite, "ask(FORM, title='Once', remember='once', timeout=0)")[-1]


def test_a_timeout_ends_the_wait(lite):
    assert "AskTimeout" in run(lite, "ask(FORM, timeout=0.5)")[-1]


def test_where_python_cannot_be_paused_ask_names_the_line_to_use(lite):
    # Python cannot be paused when JavaScript has called it directly, as in any older browser.
    source = """\
from pyodide.code import run_js
def call():
    try:
        ask(FORM)
    except askforms.NobodyThere as error:
        print(error)
run_js("call => call()")(call)"""
    assert "await ask_async(form, data)" in run(lite, source)[-1]


def test_the_doctor_finds_that_a_cell_can_wait(lite):
    report = "\n".join(run(lite, "%run -m askforms doctor"))
    assert "JupyterLite" in report and "yes. The page responded" in report


def test_the_playground_previews_a_form(lite):
    run(lite, "askforms.playground(ui.form(FORM, title='Drafted')[0])")
    expect(lite.form("Drafted").get_by_role("textbox", name="Name")).to_be_visible()


def test_a_labelling_run(lite):
    options = "remember='odd', id=int, by='first'"
    lite.start(f"print(askforms.annotate('Odd?', [2, 4], ['yes', 'no'], {options}))")
    for _ in range(2):
        lite.form("Odd?").get_by_role("button", name="no", exact=True).click()
    assert outputs(lite)[-1] == "[{'id': 2, 'label': 'no'}, {'id': 4, 'label': 'no'}]"
