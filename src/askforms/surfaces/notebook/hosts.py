"""Hosts in which nobody can answer, or a cell cannot wait, and what to say there."""

import math
import os
import sys
import traceback

from askforms.errors import NobodyThere, nobody_there
from askforms.surfaces.notebook.kernel import Host, Message, find_kernel

#: Seconds for a page to load a form: generous for a browser, short for what is probably a console.
BROWSER_GRACE = 60.0
CONSOLE_GRACE = 5.0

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
        if _in_voila():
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
    return kernel is not None and Host(kernel).is_headless() and not _in_voila()


def _in_voila() -> bool:
    return "VOILA_REQUEST_URL" in os.environ or "VOILA_PREHEAT" in os.environ


def in_marimo() -> bool:
    """Whether a marimo kernel runs in this process. marimo's own test fails in a worker thread."""
    return "marimo" in sys.modules and any(
        frame.f_globals.get("__name__") == "marimo._runtime.runtime"
        for top in sys._current_frames().values()
        for frame, _ in traceback.walk_stack(top)
    )


class Grace:
    """The time that the client which sent `request` has to show that it can draw a form."""

    def __init__(self, request: Message) -> None:
        self._seconds = _configured_grace() or _usual_grace(request)
        self._spent = 0.0

    def spend(self, seconds: float) -> str | None:
        """Count time without a sign of life. Once it is used up, returns the cause to report."""
        # A kernel that was frozen for a while has not had the chance to hear the page.
        self._spent += min(seconds, 1.0)
        if self._spent < self._seconds:
            return None
        return (
            f"no page drew it within {self._seconds:g} s. A console cannot draw forms, and a page "
            "needs anywidget installed beside its server; on a slow link, set ASKFORMS_GRACE to "
            "more seconds"
        )


def _usual_grace(request: Message) -> float:
    # jupyter_client, on which consoles are built, makes its message ids from its session's id.
    header = request.get("header", {})
    from_python = header.get("msg_id", "").startswith(f"{header.get('session')}_")
    from_cell = "cellId" in request.get("metadata", {})
    return CONSOLE_GRACE if from_python and not from_cell else BROWSER_GRACE


def _configured_grace() -> float | None:
    text = os.environ.get("ASKFORMS_GRACE", "").strip()
    if not text:
        return None
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise ValueError(
            f'ASKFORMS_GRACE must be a number of seconds above 0 or "inf", not {text!r}.'
        )
    return seconds
