"""Show a form in the cell, and wait for it on the browser's event loop."""

import asyncio
import collections
import contextlib
import math
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from askforms.errors import NobodyThere, away_from_kernel
from askforms.page.receipt import receipt
from askforms.pending import Pending, allows_auto
from askforms.surfaces.notebook.cell_output import is_placed
from askforms.surfaces.notebook.coordinator import sleep_for
from askforms.surfaces.notebook.kernel import Host, find_kernel
from askforms.surfaces.notebook.lite.side_channel import listening
from askforms.surfaces.notebook.silence import INSTEAD, configured_grace

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

#: Seconds for the page to draw a form. It is in the same browser, so it needs no long grace.
_GRACE = 15.0

CANNOT_BLOCK = """\
This browser cannot pause Python here until a form is answered. Await the form instead:

    answer = await ask_async(form, data)"""

_UNHEARD = f"""\
Nobody can answer this form: no page drew it within {{seconds:g}} s. The JupyterLite site must \
have been built with anywidget installed. {INSTEAD}"""

_UNHEARD_WIDGET = (
    "JupyterLite holds its changes back while a cell runs (an AskWidget that is read in a later "
    "cell works)"
)


def in_lite() -> bool:
    """Whether this is a Jupyter kernel under Pyodide."""
    return sys.platform == "emscripten" and "pyodide" in sys.modules and find_kernel() is not None


def can_block() -> bool:
    """Whether the browser can pause Python in this call."""
    from pyodide.ffi import can_run_sync

    return bool(can_run_sync())


class LiteSurface:
    """With `widget`, it waits on an `AskWidget` of the user's."""

    has_page = True

    def __init__(self, widget: "FormWidget | None" = None) -> None:
        self._widget = widget
        if widget is not None:
            widget._pending.auto = allows_auto(None)

    def wait(self, pending: Pending) -> None:
        from pyodide.ffi import run_sync

        if pending.status == "open" and not can_block():
            pending.give_up(NobodyThere(CANNOT_BLOCK))
        with self._showing(pending) as wait:
            while wait and wait.step():
                run_sync(wait.sleep())

    async def wait_async(self, pending: Pending) -> None:
        with self._showing(pending) as wait:
            while wait and wait.step():
                await wait.sleep()

    @contextlib.contextmanager
    def _showing(self, pending: Pending) -> "Iterator[_Wait | None]":
        from askforms.surfaces.notebook.widget import FormWidget

        pending.expire_if_due()
        if pending.status == "open" and pending.ask.needs_kernel:
            pending.give_up(away_from_kernel(pending.ask, _UNHEARD_WIDGET))
        if pending.status != "open":
            if self._widget is None:
                _display(receipt(pending), raw=True)
            yield None
            return
        widget = self._widget or FormWidget._of(pending, waiting=True)
        wait = _Wait(widget)
        is_shown = self._widget is not None and is_placed(Host(find_kernel()), widget)
        output = None if is_shown else _display(widget, display_id=True)
        widget.waiting = True
        widget.comm.on_msg(wait.from_comm)
        try:
            with listening(widget.model_id, wait.from_page):
                yield wait
        except BaseException as error:
            pending.close(error)
            raise
        finally:
            if output is not None:
                output.update(widget._receipt or receipt(pending), raw=True)
            if self._widget is None:
                widget._release()
            elif widget.comm is not None:
                widget.comm.on_msg(widget._handle_msg)
                widget.waiting = False


class _Wait:
    """The messages for one ask. They are delivered in the caller's task, where `check` runs."""

    def __init__(self, widget: "FormWidget") -> None:
        self._widget = widget
        self._received: collections.deque[dict[str, Any]] = collections.deque()
        self._woken = asyncio.Event()
        self._grace = self._grace_left = configured_grace() or _GRACE
        self._stepped = time.monotonic()
        widget._pending.on_settled(lambda _: self._woken.set())

    def from_page(self, content: Any) -> None:
        self.from_comm({"content": {"data": {"method": "custom", "content": content}}})

    def from_comm(self, message: dict[str, Any]) -> None:
        self._grace_left = math.inf
        self._received.append(message)
        self._woken.set()

    def step(self) -> bool:
        """Do all that is due. Returns whether to go on waiting."""
        widget, pending = self._widget, self._widget._pending
        self._woken.clear()
        pending.expire_if_due()
        while self._received:
            message = self._received.popleft()
            widget._handle_msg(message)
            match message["content"].get("data"):
                case {"content": {"kind": "hello"}}:
                    widget.send({"kind": "welcome"})
        # While other code held the only thread, the page had no chance to be heard.
        self._grace_left -= min(time.monotonic() - self._stepped, 1.0)
        self._stepped = time.monotonic()
        if self._grace_left <= 0 and pending.status == "open":
            pending.give_up(NobodyThere(_UNHEARD.format(seconds=self._grace)))
        return pending.status == "open"

    async def sleep(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(sleep_for(self._widget._pending)):
                await self._woken.wait()


def _display(shown: object, **options: Any) -> Any:
    from IPython.display import display

    return display(shown, **options)  # type: ignore[no-untyped-call]
