"""What to do about a wait that hears nothing from the page.

A slow page, a closed tab and a host that lets no message through all sound the same. So a wait
ends early only on other evidence. Without any, the cell says what to use instead, and waits on.
"""

import math
import os
import threading
from dataclasses import dataclass

from askforms.errors import NobodyThere, nobody_there
from askforms.surfaces.notebook.cell_output import BLANK, is_captured
from askforms.surfaces.notebook.hosts import from_console, on_databricks
from askforms.surfaces.notebook.kernel import Host, Message, Output, Tap, id_of
from askforms.surfaces.notebook.waiter import Waiter

#: Seconds for a page to load a form: generous, or short where there is reason to expect none.
LONG_GRACE = 60.0
SHORT_GRACE = 5.0

INSTEAD = """\
Where a cell cannot wait, show the form in one cell and read widget.answer in a later one:

    widget = askforms.AskWidget(form, data); display(widget)"""

NOTICE = f"""\
No page has responded for this form yet. If it is only slow, this note will go. If askforms has \
just been installed, reload the page. {INSTEAD}"""

_SLOW_LINK = "on a slow link, set ASKFORMS_GRACE to more seconds"


@dataclass
class Grace:
    """How long one wait has heard nothing."""

    #: The seconds that ASKFORMS_GRACE allows, in place of every usual time.
    configured: float | None
    #: The tap's count when the wait began.
    refusals: int
    spent: float = 0.0


class Silence:
    """Watches the waits of one kernel."""

    def __init__(self, host: Host, tap: Tap) -> None:
        self._host = host
        self._tap = tap
        self._lock = threading.Lock()
        #: Whether any wait has heard a page, after which silence says nothing about the host.
        self._proven = False
        self._notices: dict[str | None, Output] = {}

    def grace(self) -> Grace:
        """For a wait that begins now."""
        return Grace(configured_grace(), self._tap.refusals)

    def listen(self, waiter: Waiter) -> None:
        """If the waiter has heard a page, take back what was said about the host."""
        if waiter.heard and not self._proven:
            with self._lock:
                self._proven = True
                while self._notices:
                    self._notices.popitem()[1].update(BLANK)

    def poll(self, waiter: Waiter, grace: Grace, seconds: float) -> None:
        """Count the time that has passed, and do what is then due."""
        self.listen(waiter)
        if waiter.heard or (waiter.seen and self._proven):
            return
        # A kernel that was frozen for a while has not had the chance to hear the page.
        grace.spent += min(seconds, 1.0)
        usual, cause = self._terms(waiter, grace)
        allowed = grace.configured or usual
        if cause and grace.spent >= allowed:
            waiter.abandon(self._error(cause.format(within=f"within {allowed:g} s"), waiter))
        elif grace.spent >= SHORT_GRACE and grace.configured is None:
            self._show_notice(waiter.request)

    def _terms(self, waiter: Waiter, grace: Grace) -> tuple[float, str | None]:
        """The usual grace time, and the cause to report after it. With no cause it never ends."""
        if not self._proven and on_databricks(self._host):
            return SHORT_GRACE, (
                "nothing came from its page {within}. Databricks carries widget messages on a "
                f"channel of its own, which a running cell does not hear; {_SLOW_LINK}"
            )
        if waiter.seen:
            return math.inf, None
        if not self._proven and self._tap.refusals > grace.refusals:
            return SHORT_GRACE, (
                "the page has refused it, since it cannot draw widgets. Install askforms beside "
                "the page's server too, and reload the page"
            )
        if from_console(waiter.request):
            return SHORT_GRACE, "no page drew it {within}. A console cannot draw forms"
        if self._proven:
            return LONG_GRACE, (
                "no page drew it {within}. The notebook may be closed. To wait until it is "
                "opened again, set ASKFORMS_GRACE to inf"
            )
        return LONG_GRACE, (
            "no page drew it {within}. A page must be open, and needs anywidget installed beside "
            f"its server; {_SLOW_LINK}"
        )

    def _error(self, cause: str, waiter: Waiter) -> NobodyThere:
        error = nobody_there(cause)
        if not self._proven and (on_databricks(self._host) or not from_console(waiter.request)):
            error.args = (f"{error} {INSTEAD}",)
        return error

    def _show_notice(self, request: Message) -> None:
        with self._lock:
            is_due = not self._proven and id_of(request) not in self._notices
            if is_due and not is_captured(self._host, request):  # where it could not be taken back
                self._notices[id_of(request)] = Output(self._host, request, {"text/plain": NOTICE})


def configured_grace() -> float | None:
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
