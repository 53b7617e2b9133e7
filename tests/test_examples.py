import re
import runpy
from pathlib import Path

import pytest

from askforms import examples
from askforms.core import CATALOG, check_form, prepare

DOCS = Path(__file__).parents[1] / "docs"


@pytest.fixture(scope="module")
def reference():
    hook = runpy.run_path(str(DOCS / "hooks/widgets.py"))["on_page_markdown"]
    page = hook((DOCS / "widgets.md").read_text(encoding="utf-8"), page=None)
    return dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", page, re.MULTILINE | re.DOTALL))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return examples.make_files(tmp_path_factory.mktemp("examples"))


def test_every_widget_has_an_example():
    assert examples.names() == sorted(CATALOG)


@pytest.mark.parametrize("name", CATALOG)
def test_example_passes_the_gates_with_the_files_it_names(name, folder):
    form = examples.definition(name)
    assert check_form(form, name) == []
    assert {item["widget"] for item in form["layout"]} == {name}
    ask = prepare(form, form["example"], roots=[folder])
    assert len(ask.files) == len(ask.file_refs)
    ask.discard()


@pytest.mark.parametrize("name", CATALOG)
def test_reference_has_the_keys_and_example_of_a_widget(name, reference):
    entry = reference[name]
    assert [key for key in CATALOG[name].keys if f"| `{key}` |" not in entry] == []
    assert examples.definition(name)["title"] in entry


def test_reference_shows_every_screenshot(reference):
    pictures = list(DOCS.glob("images/widgets/*.png"))
    assert pictures
    assert [p for p in pictures if f"(images/widgets/{p.name})" not in reference[p.stem]] == []
