"""The main job, and a pass through every widget, in JupyterLab in Firefox."""

import ast

import pytest
from playwright.sync_api import expect

from askforms import examples
from askforms.opening import open_ask
from support.browser import firefox, installed_firefox
from support.lab import start_lab
from support.operating import operate
from support.showing import example_folder, wait_for_files

pytestmark = pytest.mark.skipif(not installed_firefox(), reason="there is no Firefox on PATH")

JOB = """from askforms import ask, ui
answer = ask([ui.text("name"), ui.number("epochs", maximum=50)], title="Train it")
print("Training", answer["name"], "for", answer["epochs"])"""
EVERY = """from IPython.display import clear_output
from askforms import ask, examples
answers = {{}}
for name in examples.names():
    clear_output()
    form = examples.definition(name)
    answers[name] = dict(ask(form, form["example"], root={root!r}))"""
FAULTS = """form => [
  ...[...form.querySelectorAll('.placeholder, .why, [role=alert]')].map(part => part.innerText),
  form.scrollWidth > form.clientWidth && 'It overflows.',
  !form.querySelector('.items').offsetHeight && 'It is empty.',
].filter(Boolean)"""


@pytest.fixture(scope="module")
def shared_notebook(playwright):
    with (
        firefox(playwright) as browser,
        start_lab(browser) as lab,
        lab.notebook([""], own_page=True) as notebook,
    ):
        assert "Firefox/" in notebook.page.evaluate("navigator.userAgent")
        yield notebook


def test_a_cell_waits_while_the_person_is_refused_corrects_and_submits(nb):
    nb.start(JOB)
    form, keys = nb.form("Train it"), nb.page.keyboard
    form.get_by_label("Epochs").click()
    keys.type("500")
    keys.press("Enter")
    expect(form.locator(".summary")).to_be_focused()
    expect(form.get_by_role("link")).to_have_text(["Enter a name", "Epochs must be 50 or less"])
    keys.type("dd")
    form.get_by_role("link", name="Enter a name").click()
    expect(form.get_by_label("Name")).to_be_focused()
    keys.type("add")
    keys.press("Tab")
    keys.type("50")
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()

    expect(nb.panel.locator(".askforms-receipt")).to_contain_text("Train it")
    [(_, [receipt, printed])] = nb.cells()
    assert receipt.split() == ["Answered:", "Train", "it", "Name", "add", "Epochs", "50"]
    assert printed == "Training add for 50"
    assert nb.errors == []


@pytest.mark.timeout(600)
def test_every_widget_draws_and_every_input_changes_the_answer(nb):
    nb.start(EVERY.format(root=str(example_folder())))
    for name in examples.names():
        form = nb.form(examples.definition(name)["title"])
        wait_for_files(form)
        assert form.evaluate(FAULTS) == [], name
        operate(form)
        form.get_by_role("button", name="Submit").click()
        expect(form.locator(".form-foot:not(form:has(.summary) *)")).to_have_count(0)
        assert form.locator(".summary").all_inner_texts() == [], name
    nb.wait_done()

    answers = ast.literal_eval(nb.evaluate("answers"))
    assert {name: unchanged(name, answers[name]) for name in answers} == {
        name: [] for name in answers
    }
    assert (list(answers), nb.errors) == (examples.names(), [])


def unchanged(name, answer):
    """The fields of an example's answer that are as they would be if left alone."""
    definition = examples.definition(name)
    ask = open_ask(definition, definition["example"], root=example_folder()).ask
    try:
        return [field for field, one in ask.inputs.items() if answer.get(field) == one.untouched()]
    finally:
        ask.discard()
