"""A notebook in real JupyterLab, with everything imported and the stopwatches loaded."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from support.browser import chromium
from support.kernels import NEWEST
from support.lab import start_lab
from support.notebook import Notebook

HERE = Path(__file__).parent
SETUP = f"""
import gc, sys, time
sys.path.append({str(HERE.parent)!r})
import ipywidgets, psutil
from askforms import AskWidget, ask
from benchmarks import peers, workloads
simple = workloads.fields_form(1)
"""


@contextlib.contextmanager
def notebook(kernel: str = NEWEST) -> Iterator[Notebook]:
    with (
        chromium() as browser,
        start_lab(browser) as lab,
        lab.notebook([""], kernel, own_page=True) as nb,
    ):
        nb.page.evaluate((HERE / "page.js").read_text(encoding="utf-8"))
        run(nb, SETUP)
        yield nb


def run(nb: Notebook, source: str) -> None:
    nb.start(source)
    nb.wait_done()
    assert not any(output.endswith("Error") for output in nb.cells()[-1][1]), nb.cells()


def clear(nb: Notebook) -> None:
    """Interrupt the cell if it waits, and leave no widget or output behind."""
    if nb.js("return p.content.widgets.at(-1).model.executionState") == "running":
        nb.js("await k.interrupt()")
    nb.wait_done()
    run(nb, "ipywidgets.Widget.close_all(); _ = gc.collect()")
