"""Voila and marimo, where a cell cannot wait."""

import contextlib
import os
import sys
import textwrap

import nbformat
from playwright.sync_api import expect

from askforms.surfaces.notebook.hosts import MARIMO, VOILA
from support.answering import form_in, refuse_then_accept
from support.browser import PATIENCE, free_port, server
from support.callers import SETUP
from support.kernels import TESTS, kernel_spec
from support.lab import FOLDERS, write_json

START = """\
import askforms
from askforms import AskWidget
from support.callers import get, in_pool, refuse_bad, form as make_form
form, data = make_form("Recipe"), None
def failure(call):
    try:
        call("Blocking")
    except askforms.NobodyThere as error:
        return str(error)
"""
QUIZ = "result = askforms.quiz('Two and two?', correct=4)"


def answer_the_quiz(page):
    box = form_in(page, "Two and two?").get_by_role("textbox")
    for answer, verdict in (("5", "Not quite"), ("4", "Correct")):
        box.fill(answer)
        box.press("Enter")
        expect(page.get_by_text(verdict, exact=True)).to_be_visible()


def recipe(message):
    """The code in an error's message, which is what these tests run."""
    code = textwrap.dedent(message.split("\n\n", 1)[1])
    return code.replace("AskWidget(form, data)", "AskWidget(form, data, check=refuse_bad)")


@contextlib.contextmanager
def visit(browser, home, *command):
    port = free_port()
    homes = {**FOLDERS, "XDG_CONFIG_HOME": "xdg", "XDG_STATE_HOME": "xdg", "XDG_CACHE_HOME": "xdg"}
    env = {**os.environ, "PYTHONPATH": str(TESTS), **{k: str(home / to) for k, to in homes.items()}}
    command = [sys.executable, "-m", *command, f"--port={port}"]
    url = f"http://127.0.0.1:{port}"
    with (
        server(command, f"{url}/favicon.ico", home / "server.log", env=env, cwd=home),
        browser.new_context() as context,
    ):
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(url)
        yield page


def test_voila(browser, tmp_path):
    cells = [
        START + "print(failure(get))",
        "import ipywidgets\n"
        "label = ipywidgets.Label(); display(label)\n"
        "def act_on(answer): label.value = f'observed {answer[\"name\"]}'",
        recipe(VOILA),
        QUIZ,
        f"{SETUP}\n"
        "button, out = ipywidgets.Button(description='Go'), ipywidgets.Output()\n"
        "button.on_click(out.capture()(lambda _: print('got', get('Callback'))))\n"
        "display(button, out)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "under-test", "display_name": "", "language": "python"}
    nbformat.write(notebook, tmp_path / "app.ipynb")
    write_json(tmp_path / "data/kernels/under-test/kernel.json", kernel_spec())

    with visit(
        browser, tmp_path, "voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"
    ) as page:
        refuse_then_accept(form_in(page, "Recipe"), "sales-raw")
        expect(page.get_by_text("observed sales-raw")).to_be_visible()
        expect(page.get_by_text("A cell cannot wait for a form in Voila")).to_be_visible()
        page.get_by_role("button", name="Go", exact=True).click()
        refuse_then_accept(form_in(page, "Callback"), "clicked")
        expect(page.get_by_text("got clicked")).to_be_visible()
        answer_the_quiz(page)


def test_marimo(browser, tmp_path):
    cells = [
        "import marimo as mo\n" + START,
        "mo.plain_text(f'cell: {failure(get)}')",
        "mo.plain_text(f'thread: {failure(in_pool)}')",
        *recipe(MARIMO).split("\n\n"),
        "mo.stop(widget.answer is None)\nmo.plain_text(f'read {widget.answer[\"name\"]}')",
        "mo.output.append(mo.plain_text('took ' + get('Unattended', unattended='auto')))",
        QUIZ,
        "from support.reacting import places\nAskWidget(places(), title='Live')",
    ]
    source = "".join(
        f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n\n" for cell in cells
    )
    (tmp_path / "app.py").write_text(f"import marimo\napp = marimo.App()\n\n{source}")

    with visit(
        browser, tmp_path, "marimo", "run", "app.py", "--headless", "--host=127.0.0.1"
    ) as page:
        refuse_then_accept(form_in(page, "Recipe"), "sales-raw")
        expect(page.get_by_text("read sales-raw")).to_be_visible()
        for caller in ("cell", "thread"):
            expect(
                page.get_by_text(f"{caller}: A cell cannot wait for a form in marimo")
            ).to_be_visible()
        expect(page.get_by_text("took unnamed")).to_be_visible()
        answer_the_quiz(page)
        form_in(page, "Live").get_by_role("radio", name="Norway").check()
        expect(form_in(page, "Live").get_by_role("radio", name="Bergen")).to_be_visible()
