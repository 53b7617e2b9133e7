"""The notebook as a surface: show the form in the caller's cell, wait, and leave a receipt."""

import contextlib
from typing import TYPE_CHECKING, Any

from askforms.errors import NobodyThere
from askforms.pending import Pending, allows_auto
from askforms.surfaces import Surface
from askforms.surfaces.notebook.desk import Desk
from askforms.surfaces.notebook.hosts import MARIMO, NO_KERNEL, in_marimo, obstacle
from askforms.surfaces.notebook.kernel import Host, Output, find_kernel
from askforms.surfaces.notebook.line import SharedLine
from askforms.surfaces.notebook.receipt import receipt

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import AskWidget

_desks: dict[int, Desk] = {}


def find_surface() -> Surface | None:
    """The surface of the notebook that this code runs in, if it runs in one."""
    if (kernel := find_kernel()) is not None:
        return KernelSurface(Host(kernel))
    return MarimoSurface() if in_marimo() else None


class KernelSurface:
    def __init__(self, host: Host) -> None:
        self._host = host

    def wait(self, pending: Pending) -> None:
        if _needs_a_person(self._host, pending):
            _desk(self._host).wait(pending)
        else:
            self._show_receipt(pending)

    async def wait_async(self, pending: Pending) -> None:
        if _needs_a_person(self._host, pending):
            await _desk(self._host).wait_async(pending)
        else:
            self._show_receipt(pending)

    def _show_receipt(self, pending: Pending) -> None:
        if self._host.is_forked():
            return
        if self._host.mismatch() is None:
            Output(self._host, self._host.request(), receipt(pending))
            return
        from IPython.display import display

        with contextlib.suppress(LookupError):  # ipykernel 7.0, in a thread
            display(receipt(pending), raw=True)  # type: ignore[no-untyped-call]


class MarimoSurface:
    """No cell can wait in marimo, but a remembered or automatic answer needs no waiting."""

    def wait(self, pending: Pending) -> None:
        import marimo

        if pending.status == "open":
            pending.give_up(NobodyThere(MARIMO))
        if pending.answer is not None:
            marimo.output.append(marimo.Html(receipt(pending)["text/html"]))

    async def wait_async(self, pending: Pending) -> None:
        self.wait(pending)


def follow(widget: "AskWidget") -> None:
    """Get ready for a wait on a new widget of the user's, which may begin in a later cell."""
    if (kernel := find_kernel()) is not None:
        host = Host(kernel)
        if not host.is_forked() and host.mismatch() is None:
            desk = _desk(host)
            widget._line = SharedLine(desk.host, desk.tap, widget)


def wait_on(widget: "AskWidget") -> Any:
    """Block until the widget's ask has settled, and return its result."""
    if desk := _desk_for(widget):
        desk.wait(widget._pending, widget)
    return widget._pending.result()


async def wait_on_async(widget: "AskWidget") -> Any:
    """`wait_on`, without blocking the event loop."""
    if desk := _desk_for(widget):
        await desk.wait_async(widget._pending, widget)
    return widget._pending.result()


def _desk_for(widget: "AskWidget") -> Desk | None:
    """The desk to wait at, or `None` once the ask has settled without one."""
    pending = widget._pending
    if pending.status != "open":
        return None
    pending.auto = allows_auto(None)
    if (kernel := find_kernel()) is None:
        pending.give_up(NobodyThere(MARIMO if in_marimo() else NO_KERNEL))
        return None
    if widget._line is None:
        follow(widget)
    host = Host(kernel)
    return _desk(host) if _needs_a_person(host, pending) else None


def _needs_a_person(host: Host, pending: Pending) -> bool:
    """Settle the ask if nobody could answer it. Returns whether it is still open."""
    if pending.status == "open" and (error := obstacle(host)):
        pending.give_up(error)
    pending.expire_if_due()
    return pending.status == "open"


def _desk(host: Host) -> Desk:
    # Of two threads that get here first, `setdefault` gives both the same desk.
    key = id(host.kernel)
    return _desks.get(key) or _desks.setdefault(key, Desk(host))
