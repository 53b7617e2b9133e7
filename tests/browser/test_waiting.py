"""The wait in real JupyterLab and Notebook 7. tests/kernel/ has the full matrix."""

import time

import pytest
from playwright.sync_api import expect

from support.answering import form_in, refuse_then_accept, submit
from support.browser import PATIENCE
from support.callers import SETUP
from support.kernels import NEWEST, OLDER
from support.lab import start_lab
from support.matrix import STOPPED
from support.notebook import VIEW

KERNEL_SETTINGS = "@jupyterlab/apputils-extension:kernels-settings"


def run_all_abort_and_stop(nb):
    title = nb.page.title()
    nb.run_all()
    nb.form("sync").get_by_role("textbox").fill("editing")
    expect(nb.page).to_have_title(f"● A form is waiting · {title}")
    nb.until("k.status === 'busy'")
    assert nb.cells()[2] == (None, [])
    for style in ("sync", "async", "thread"):
        refuse_then_accept(nb.form(style), style.upper())
    nb.wait_done()
    _, first, second, failing, aborted, _ = nb.cells()
    assert (first[0], first[1][1::2]) == (2, ["SYNC", "ASYNC"])
    assert "SYNC" in first[1][0]
    assert second == (3, ["next"])
    assert (failing[0], failing[1][-1]) == (4, "ZeroDivisionError")
    assert aborted == (None, [])
    expect(nb.page).to_have_title(title)

    nb.run(5)
    nb.form("stopped").wait_for()
    nb.command("notebook:interrupt-kernel")
    nb.wait_done()
    receipt, error = nb.cells()[5][1]
    assert "stopped" in receipt
    assert error in STOPPED

    nb.start("ends = []; button_that_notes_its_end(ends)")
    nb.panel.get_by_role("button", name="Go", exact=True).click()
    form = nb.page.get_by_role("complementary").get_by_role("form")
    form.get_by_role("textbox").fill("editing")
    nb.command("notebook:interrupt-kernel")
    expect(form).to_have_count(0)
    assert nb.evaluate("ends") == "['KeyboardInterrupt']"
    assert nb.errors == []


CELLS = [
    SETUP,
    "print(get('sync')); print(await get_async('async'))",
    "print('next')",
    "in_pool('thread'); 1 / 0",
    "print('never')",
    "await asyncio.to_thread(get, 'stopped')",
]


@pytest.mark.parametrize(
    ("kernel", "subshells"), [(OLDER[0], "disabled"), (NEWEST, "perCommTarget")]
)
def test_run_all_abort_and_stop_in_jupyterlab(lab, kernel, subshells):
    lab.set(KERNEL_SETTINGS, {"commsOverSubshells": subshells})
    try:
        with lab.notebook(CELLS, kernel, own_page=True) as nb:
            run_all_abort_and_stop(nb)
    finally:
        lab.set(KERNEL_SETTINGS, {})


def test_run_all_abort_and_stop_in_notebook_7(browser):
    with start_lab(browser, app="notebook") as server, server.notebook(CELLS) as nb:
        run_all_abort_and_stop(nb)


def test_ask_in_a_button_callback_leaves_its_receipt_in_the_output(nb):
    nb.start(
        f"{SETUP}; import ipywidgets\n"
        "button, out = ipywidgets.Button(description='Go'), ipywidgets.Output()\n"
        "button.on_click(out.capture()(lambda _: print('got', get('clicked'))))\n"
        "display(button, out)"
    )
    nb.panel.get_by_role("button", name="Go", exact=True).click()
    refuse_then_accept(nb.form("clicked"), "sales-raw")
    expect(nb.panel.get_by_text("got sales-raw")).to_be_visible()
    expect(nb.panel.get_by_text("sales-raw", exact=True)).to_be_visible()


def test_form_floats_when_its_output_is_cleared(nb):
    nb.start(f"{SETUP}; got = get('cleared')")
    nb.form("cleared").get_by_role("textbox").fill("half")
    nb.js("p.content.model.cells.get(0).outputs.clear()")
    dock = nb.page.get_by_role("complementary", name="Forms that Python is waiting for")
    form = form_in(dock, "cleared")
    expect(form.get_by_role("textbox")).to_have_value("half")
    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert nb.violations(dock) == []
    dock.get_by_role("button", name="Hide").click()
    expect(form).to_be_hidden()
    dock.get_by_role("button", name="Show").click()
    submit(form, "found")
    assert nb.evaluate("got") == "'found'"
    expect(dock).to_have_count(0)


def test_form_floats_when_its_cell_has_more_outputs_than_the_page_draws(nb):
    nb.start(f"{SETUP}; display(*range(50)); got = get('trimmed')")
    dock = nb.page.get_by_role("complementary", name="Forms that Python is waiting for")
    submit(form_in(dock, "trimmed"), "found")
    assert nb.evaluate("got") == "'found'"


@pytest.mark.parametrize("wait", [False, True])
def test_loop_that_clears_its_output_keeps_each_form_in_the_cell(nb, wait):
    nb.start(
        f"{SETUP}\nfrom IPython.display import clear_output\ngot = []\n"
        f"for title in 'abc': clear_output({wait}); got.append(get(title))"
    )
    for title in "abc":
        submit(nb.form(title), title * 4)
    assert nb.evaluate("got") == "['aaaa', 'bbbb', 'cccc']"
    nb.wait_done()
    [(_, [receipt])] = nb.cells()
    assert "cccc" in receipt


def test_page_lets_go_of_a_settled_form(nb):
    nb.start(f"{SETUP}; get('first'); get('second')")
    expect(nb.form("first")).to_be_visible()  # `wait_for` would leave Playwright holding the form
    nb.js(
        """const renderer = p.content.rendermime.createRenderer(arg);
        const {model_id} = p.content.model.cells.get(0).outputs.get(0).data[arg];
        p.first = new WeakRef(await (await renderer._manager.promise).get_model(model_id))""",
        VIEW,
    )
    submit(nb.form("first"), "1")
    submit(nb.form("second"), "2")
    nb.wait_done()
    deadline = time.monotonic() + PATIENCE
    while nb.js("return Boolean(p.first.deref())"):
        assert time.monotonic() < deadline, "The first form's model is still in memory."
        nb.page.request_gc()
