"""Hosts in which nobody can answer, or a cell cannot wait, and what to say there."""

import os
import sys
import traceback

from askforms.errors import NobodyThere, nobody_there
from askforms.surfaces.notebook.kernel import Host, Message, find_kernel

VOILA = """\
A cell cannot wait for a form in Voila, which draws the page after the cells have ended. \
Show an AskWidget and act on its answer, or call ask in a button's callback:

    widget = AskWidget(form, data)
    widget.observe(lambda change: act_on(change.new), "answer")
    display(widget)"""

MARIMO = """\
A cell cannot wait for a form in marimo, which delivers no click while a cell runs. \
Show an AskWidget in one cell and read it in another:

    widget = mo.ui.anywidget(AskWidget(form, data))
    widget

    mo.stop(widget.answer is None)
    widget.answer"""

NO_KERNEL = (
    "Nobody can answer this AskWidget: there is no Jupyter kernel to draw it. Call ask(form, data) "
    "in its place, which also works in a terminal."
)


def obstacle(host: Host) -> NobodyThere | None:
    """Why no form can be answered in this kernel now, if that is known without trying."""
    if host.is_forked():
        return nobody_there(
            "this is a child process of the kernel, which has no page. Ask in the cell or in a "
            "thread, or use askforms.agents.dask for work in other processes"
        )
    if host.is_headless():
        if in_voila():
            return NobodyThere(VOILA)
        return nobody_there(
            "the notebook is being run without a page, as by nbconvert or papermill"
        )
    if mismatch := host.mismatch():
        return NobodyThere(f"A form cannot wait here: {mismatch}.")
    return None


def is_unseen() -> bool:
    """Whether the cell is being run with no page, now or later, as by nbconvert."""
    kernel = find_kernel()
    return kernel is not None and Host(kernel).is_headless() and not in_voila()


def in_voila() -> bool:
    return "VOILA_REQUEST_URL" in os.environ or "VOILA_PREHEAT" in os.environ


def on_databricks(host: Host) -> bool:
    shell = type(getattr(host.kernel, "shell", None))
    return shell.__name__ == "DatabricksShell" or "DATABRICKS_RUNTIME_VERSION" in os.environ


def from_console(request: Message) -> bool:
    """Whether the request seems to come from a console, which draws no widgets."""
    # jupyter_client, on which consoles are built, makes its message ids from its session's id.
    header = request.get("header", {})
    from_python = header.get("msg_id", "").startswith(f"{header.get('session')}_")
    return from_python and "cellId" not in request.get("metadata", {})


def from_vs_code(request: Message) -> bool:
    """Whether the request runs a cell of VS Code, or of an editor that is built on it."""
    return str(request.get("metadata", {}).get("cellId")).startswith("vscode-notebook-cell:")


def in_marimo() -> bool:
    """Whether a marimo kernel runs in this process. marimo's own test fails in a worker thread."""
    return "marimo" in sys.modules and any(
        frame.f_globals.get("__name__") == "marimo._runtime.runtime"
        for top in sys._current_frames().values()
        for frame, _ in traceback.walk_stack(top)
    )
