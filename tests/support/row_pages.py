"""Open a form of `row_forms` in the shared notebook, and read what it answers."""

import json

from support import forms


def calls(count):
    return [{"id": f"r{n}", "title": f"Call {n}"} for n in range(1, count + 1)]


def show(nb, form, rows):
    # Through a file, since the cell's editor is slow with thousands of rows in it.
    (nb.folder / "rows.json").write_text(json.dumps(rows))
    setup = "import json, pathlib; data['rows'] = json.loads(pathlib.Path('rows.json').read_text())"
    return forms.show(nb, form, {}, setup=setup).form


def answer(nb):
    """The field `rows` of the answer, or `None` if it was left out."""
    values = forms.Shown(nb).accepted()
    assert nb.errors == []
    return values.get("rows")


def submit(nb):
    forms.Shown(nb).submit()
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
