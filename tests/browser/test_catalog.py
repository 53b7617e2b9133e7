import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from askforms import examples
from support.showing import wait_for_files

REPOSITORY = Path(__file__).parents[2]
CONFORMANCE = REPOSITORY.parent / "shared/conformance/cases/forms.json"


@pytest.fixture(scope="module")
def gallery(lab):
    """The gallery notebook, run to its end."""
    with lab.notebook(REPOSITORY / "notebooks/02-widget-gallery.ipynb") as notebook:
        notebook.run_all()
        notebook.wait_done()
        yield notebook


def forms(gallery):
    for name in examples.names():
        form = gallery.form(examples.definition(name)["title"])
        form.scroll_into_view_if_needed()
        wait_for_files(form)
        yield name, form


def test_gallery_notebook_draws_every_example_without_an_error(gallery):
    *widgets, answers, source = [output for _, outputs in gallery.cells() for output in outputs]
    in_python = ["Add docks", "Style the report"]
    assert widgets == ["<widget>"] * len([*examples.names(), *in_python])
    gallery.form("Add docks").scroll_into_view_if_needed()
    expect(gallery.form("Add docks").get_by_text("That costs €10,200")).to_be_visible()
    gallery.form("Style the report").scroll_into_view_if_needed()
    expect(gallery.panel.locator(".askforms-embedded").get_by_role("cell")).to_have_count(6)
    assert (answers, json.loads(source)) == ("{}", examples.definition("rank"))
    for _, form in forms(gallery):
        expect(form.locator(".items > *").first).to_be_visible()
        expect(form.locator(".placeholder")).to_have_count(0)
    assert gallery.errors == []


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_no_example_has_an_accessibility_violation(gallery, theme):
    gallery.theme(theme)
    found = {name: gallery.violations(form) for name, form in forms(gallery)}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_no_example_is_wider_than_a_phone(gallery):
    overflowing = """form => {
        form.getRootNode().host.style.width = '360px';
        return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() =>
            done(form.scrollWidth > 360))));
    }"""
    assert [name for name, form in forms(gallery) if form.evaluate(overflowing)] == []


@pytest.mark.skipif(not CONFORMANCE.is_file(), reason=f"there are no cases at {CONFORMANCE}")
def test_every_conformance_form_draws_without_an_error(nb):
    definitions = list(json.loads(CONFORMANCE.read_text(encoding="utf-8")).values())
    nb.start(f"import askforms\ndisplay(*map(askforms.Form, {definitions!r}))")
    nb.wait_done()
    expect(nb.form()).to_have_count(len(definitions))
    expect(nb.form().get_by_role("button", name="Submit")).to_have_count(len(definitions))
    assert nb.errors == []
