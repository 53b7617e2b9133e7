"""Open a form of `row_forms` in the shared notebook, and read what it answers."""

import ast
import json

from playwright.sync_api import expect


def calls(count):
    return [{"id": f"r{n}", "title": f"Call {n}"} for n in range(1, count + 1)]


def show(nb, form, rows):
    (nb.folder / "ask.json").write_text(json.dumps([form, {"rows": rows}]))
    nb.start(
        "import json, pathlib, askforms\nanswer = None\n"
        "answer = askforms.ask(*json.loads(pathlib.Path('ask.json').read_text()))"
    )
    expect(nb.form()).to_be_visible()
    return nb.form()


def answer(nb):
    """The field `rows` of the answer, or `None` if it was left out."""
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate("answer.get('rows')"))


def submit(nb):
    nb.form().get_by_role("button", name="Submit").click()
    expect(nb.form()).to_have_count(0)
    return answer(nb)


def press(nb, *keys):
    for key in keys:
        nb.page.keyboard.press(key)


def tab_to(nb, target):
    """Reach `target` from the form's first control with Tab alone."""
    nb.form().locator("input, button, [tabindex='0']").first.focus()
    for _ in range(20):
        if target.evaluate("element => element.matches(':focus')"):
            return
        press(nb, "Tab")
    raise AssertionError("Tab never reaches it")
