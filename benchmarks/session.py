"""A notebook in real JupyterLab, with everything imported and the stopwatches loaded."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from support.browser import chromium
from support.kernels import NEWEST
from support.lab import start_lab
from support.notebook import Notebook

HERE = Path(__file__).parent
IMPORTS = f"""
import gc, sys, time
sys.path.append({str(HERE.parent)!r})
from askforms import ask, review, ui
from benchmarks import workloads
"""
SETUP = f"""{IMPORTS}
import ipywidgets, psutil
from askforms import AskWidget
from benchmarks import peers
simple = workloads.fields_form(1)
"""

NewNotebook = Callable[..., contextlib.AbstractContextManager[Notebook]]


@contextlib.contextmanager
def new_notebooks() -> Iterator[NewNotebook]:
    """Opens notebooks on one server, each with a page and a kernel of its own."""
    with chromium() as browser, start_lab(browser) as lab:

        @contextlib.contextmanager
        def new_notebook(kernel: str = NEWEST, setup: str = SETUP) -> Iterator[Notebook]:
            with lab.notebook([""], kernel, own_page=True) as nb:
                nb.page.evaluate((HERE / "page.js").read_text(encoding="utf-8"))
                run(nb, setup)
                yield nb

        yield new_notebook


@contextlib.contextmanager
def notebook(kernel: str = NEWEST) -> Iterator[Notebook]:
    with new_notebooks() as new_notebook, new_notebook(kernel) as nb:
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
