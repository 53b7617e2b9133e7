"""Hosts and kernels in which no form can be answered."""

import json
import os
import subprocess
import sys

import nbformat
import pexpect
import pytest
from bs4 import BeautifulSoup

from support.callers import SETUP, STYLES
from support.front import PATIENCE, VIEW
from support.kernels import TESTS, kernel_spec
from support.matrix import name
from support.showing import png

CELLS = [
    SETUP,
    "try: get('a')\nexcept askforms.NobodyThere as error: print('raised:', error)",
    "answer = askforms.ask(form('b'), unattended='auto'); print(answer.source, answer)",
    "os.environ['ASKFORMS_UNATTENDED'] = 'auto'; print(await get_async('c'))",
]
RUNNERS = {
    "nbclient": ["jupyter", "execute", "in.ipynb", "--output=out"],
    "nbconvert": ["nbconvert", "--to=notebook", "--execute", "in.ipynb", "--output=out"],
    "papermill": ["papermill", "in.ipynb", "out.ipynb"],
}


@pytest.fixture
def environment(tmp_path):
    spec = tmp_path / "data/kernels/under-test/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps(kernel_spec()))
    folders = {"JUPYTER_DATA_DIR": "data", "JUPYTER_CONFIG_DIR": "config", "IPYTHONDIR": "ipython"}
    return {**os.environ, **{key: str(tmp_path / folder) for key, folder in folders.items()}}


@pytest.mark.parametrize("command", RUNNERS.values(), ids=RUNNERS)
def test_notebook_run_without_a_page(command, environment, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "under-test", "display_name": "", "language": "python"}
    nbformat.write(notebook, tmp_path / "in.ipynb")
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, env=environment, check=True)

    done = nbformat.read(tmp_path / "out.ipynb", as_version=4)
    _, raised, automatic, by_environment = (cell.outputs for cell in done.cells)
    assert "without a page" in raised[-1].text
    assert "ASKFORMS_UNATTENDED=auto" in raised[-1].text
    assert "utomatic" in automatic[0].data["text/plain"]
    assert automatic[1].text == "auto {'name': 'unnamed'}\n"
    assert by_environment[1].text == "unnamed\n"


def test_jupyter_console_gives_up_after_a_few_seconds(environment, tmp_path):
    arguments = ["-m", "jupyter_console", "--kernel=under-test", "--simple-prompt"]
    console = pexpect.spawn(
        sys.executable, arguments, cwd=tmp_path, env=environment, timeout=PATIENCE, encoding="utf-8"
    )
    try:
        console.expect_exact("In [1]")
        console.sendline(f"{SETUP}; get('a')")
        console.expect_exact("no page drew it within 5 s")
        console.expect_exact("In [2]")
        console.sendline("os.environ['ASKFORMS_GRACE'] = '.1'; get('a', unattended='auto').upper()")
        console.expect_exact("UNNAMED")
        console.expect_exact("In [3]")
        console.sendline("exit")
        console.expect(pexpect.EOF)
    finally:
        console.close(force=True)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_cell_that_takes_no_input_fails_before_a_form_is_made(front, style):
    cell = front.run(style.format("'a'"), allow_stdin=False).finish()
    assert cell.error == "NobodyThere"
    assert not front.messages(cell.id, "comm_open")


def test_grace_time_ends_with_the_first_sign_of_life(front):
    front.greets = False
    front.do("os.environ['ASKFORMS_GRACE'] = '0.2'; w = AskWidget(form('seen')); w")
    form = front.form("seen")
    form.send({"kind": "hello"})
    cell = front.run(
        "task = asyncio.ensure_future(w); await asyncio.sleep(0.2)\n"
        "try: await get_async('unseen')\n"
        "except askforms.NobodyThere as error: print('ASKFORMS_GRACE' in str(error), flush=True)\n"
        "print(await task); w.close()"
    )
    front.until(lambda: cell.text)
    form.submit(name("x"))
    assert cell.finish().text == "True\n{'name': 'x'}"
    front.do("os.environ['ASKFORMS_GRACE'] = 'soon'")
    assert "ASKFORMS_GRACE must be a number" in front.run("get('a')").finish().message
    front.do("del os.environ['ASKFORMS_GRACE']")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_child_process_fails_at_once_and_leaves_the_kernels_form_alone(front, method):
    cell = front.run(
        "import multiprocessing, concurrent.futures as futures\n"
        "task = asyncio.create_task(get_async('parent')); await asyncio.sleep(0)\n"
        f"with futures.ProcessPoolExecutor(1, multiprocessing.get_context({method!r})) as pool:\n"
        "    print(type(pool.submit(get, 'child').exception()).__name__)\n"
        "    print(pool.submit(get, 'child', unattended='auto').result(), flush=True)\n"
        "print(await task)"
    )
    front.until(lambda: "unnamed" in cell.text)
    front.form("parent").submit(name("intact"))
    assert {"NobodyThere", "unnamed", "intact"} <= set(cell.finish().text.splitlines())
    assert len(cell.outputs) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("patch('ipykernel.__version__', '7.0.1')", "ipykernel 7.0.1"),
        ("patch.dict(kernel._trait_values, shell_stream=object())", "shell_stream._recv_callback"),
    ],
    ids=["7.0", "internals"],
)
def test_kernel_that_cannot_wait_says_so_with_the_way_out(front, change, cause):
    cell = front.run(
        f"from unittest.mock import patch; kernel = get_ipython().kernel\nwith {change}: get('a')"
    ).finish()
    assert cell.error == "NobodyThere"
    assert cause in cell.message
    assert "%pip install" in cell.message
    assert not front.messages(cell.id, "comm_open")


def test_kernel_that_is_not_ipykernel_says_so_and_still_shows_a_widget():
    # As in xeus-python, whose `get_parent` takes no channel.
    code = """
import sys, types, IPython, ipywidgets
shell = IPython.InteractiveShell.instance()
shell.kernel = types.SimpleNamespace(get_parent=lambda: {})
import askforms, askforms.cli
from support.callers import form, get
print(list(askforms.AskWidget(form('a'))._repr_mimebundle_()[0]))
print(get('a', unattended='auto'))
askforms.cli.main(['doctor'])
try: get('a')
except askforms.NobodyThere as error: print('raised:', error)
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=TESTS, capture_output=True, text=True)
    assert VIEW in done.stdout and "unnamed" in done.stdout.splitlines(), done.stderr
    assert "no. A form cannot wait here: this kernel is not ipykernel" in done.stdout
    assert "widget = askforms.AskWidget(form, data)" in done.stdout.partition("raised:")[2]


def test_waiting_for_a_widget_with_nobody_there(front):
    code = "w = AskWidget(form('a'))\ntry: print(w.wait().source)\nfinally: w.close()"
    assert front.run(code, allow_stdin=False).finish().error == "NobodyThere"
    front.do("os.environ['ASKFORMS_UNATTENDED'] = 'auto'")
    assert front.run(code, allow_stdin=False).finish().text == "auto"
    front.do("del os.environ['ASKFORMS_UNATTENDED']")


def test_silent_request_of_an_extension_does_not_make_a_thread_give_up(front):
    front.do("pool = ThreadPoolExecutor(1); future = pool.submit(lambda: hold('go') or get('a'))")
    probe = front.send("execute_request", {"code": "", "silent": True, "allow_stdin": False})
    front.until(lambda: front.is_idle(probe))
    (front.folder / "go").touch()
    front.form("a").submit(name("x"))
    assert front.do("pool.shutdown(); print(future.result())") == "x"


def test_an_exported_notebook_shows_the_question_with_no_scripts(environment, tmp_path):
    cells = [SETUP, "askforms.Form(form('As a form'))", "askforms.AskWidget(form('As a widget'))"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "under-test", "display_name": "", "language": "python"}
    nbformat.write(notebook, tmp_path / "in.ipynb")
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "in.ipynb"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    page = BeautifulSoup((tmp_path / "in.html").read_text(encoding="utf-8"), "html.parser")
    form, widget = (output.get_text() for output in page.select(".jp-OutputArea-output pre"))
    assert "As a form" in form and "As a widget" in widget
    assert "Name" in form and "Name" in widget


def test_a_plotly_figure_is_a_picture_in_a_published_quiz_and_the_same_question(front, tmp_path):
    front.do(f"""
import os, plotly.graph_objects as go
from askforms import ask, quiz, testing, ui
class Figure(go.Figure):  # The real export starts a browser.
    def to_image(self, format): return {png(40)!r}
def plot(): return ui.embed(Figure(go.Scatter(y=[1, 3])))
def slope(): return ask([plot(), ui.number("slope")], remember="slope")
os.environ["ASKFORMS_ANSWERS"] = {str(tmp_path / "answers.jsonl")!r}
with testing.answering({{"slope": 2}}): slope()
""")
    cell = front.run("quiz([plot()], correct=2); print(slope().source)", allow_stdin=False).finish()
    front.do("del os.environ['ASKFORMS_ANSWERS']")
    assert "<img" in cell.outputs[0]["text/html"]
    assert cell.text == "remembered"
