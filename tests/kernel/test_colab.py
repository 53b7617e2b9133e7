"""Colab's versions, and the lowest. Colab's page cannot be run, so these check what it is sent."""

import re
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from support.callers import SETUP
from support.front import VIEW, start_kernel
from support.kernels import COLAB, LOWEST, OVERLAYS
from support.matrix import EveryRelease, name, prepared_kernel

PINS = dict(
    re.findall(
        r"^(\S+)==([\d.]+)$",
        (Path(__file__).parents[1] / "support/colab-pins.txt").read_text(),
        re.M,
    )
)
LOADED = (
    "[sys.modules[n].__version__ for n in ('ipykernel', 'ipywidgets', 'traitlets', 'anywidget')]"
)
MANAGER = {"custom_widget_manager": {"url": "manager.js"}}


@pytest.fixture(scope="module", params=[COLAB, LOWEST])
def kernel(request):
    with prepared_kernel(request.param) as front:
        patch = "1" if request.param == COLAB else "0"
        assert front.value(LOADED) == [f"6.17.{patch}", f"7.7.{patch}", "5.7.1", "0.9.21"]
        yield front


class TestWaiting(EveryRelease):
    pass


def test_installing_askforms_changes_none_of_colabs_versions():
    found = distributions(path=[str(OVERLAYS / COLAB)])
    installed = {canonicalize_name(one.name): one.version for one in found}
    assert {"ipykernel", "ipython", "ipywidgets", "tornado", "jsonschema"} < installed.keys()
    assert {name: installed.get(name, pin) for name, pin in PINS.items()} == PINS


def managers(front, cell):
    """For each widget that the cell has displayed, what its metadata says to Colab."""
    shown = [*front.messages(cell.id, "display_data"), *front.messages(cell.id, "execute_result")]
    return [one["metadata"].get(VIEW, {}).get("colab") for one in shown if VIEW in one["data"]]


def test_every_way_to_show_a_widget_names_colabs_widget_manager():
    with start_kernel(COLAB) as front:
        front.do(f"import support.colab; support.colab.imitate(); {SETUP}")
        # First from a worker, which must not take the display hook away from the cells.
        for code in ("in_pool('a')", "get('a')", "askforms.AskWidget(form('a')).wait()"):
            cell = front.run(code)
            front.form("a").submit(name("x"))
            assert managers(front, cell.finish()) == [MANAGER], code

        cell = front.run("await asyncio.gather(*map(get_async, 'abcd'))")
        front.form("d")
        (box,) = (model for model in front.shown() if "children" in model.state)
        assert cell.outputs[-1][VIEW]["model_id"] == box.id
        for title in "abcd":
            front.form(title).submit(name("x"))
        assert managers(front, cell.finish()) == [MANAGER] * 4  # three forms, then their queue

        for code in (
            "askforms.AskWidget(form('a'))",
            "display(askforms.AskWidget(form('a')))",
            "in_thread(lambda: display(askforms.AskWidget(form('a'))))",
            "askforms.Form(form('a'))",
            "askforms.playground()",
            "import ipywidgets; ipywidgets.VBox([askforms.AskWidget(form('a'))])",
        ):
            assert managers(front, front.run(code).finish()) == [MANAGER], code


def test_a_displayed_widget_has_its_question_as_text_and_then_its_receipt(front):
    cell = front.run("w = AskWidget(form('The question')); w").finish()
    assert "Name" in cell.outputs[0]["text/plain"]
    front.form("The question").submit(name("given"))
    (receipt,) = front.run("display(w); w.close()").finish().outputs
    assert VIEW not in receipt and "given" in receipt["text/html"]
