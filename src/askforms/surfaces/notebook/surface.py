"""The notebook as a surface: show the form in the caller's cell, wait, and leave a receipt."""

import contextlib
import importlib
import sys
from typing import TYPE_CHECKING, Any

from askforms.core import CATALOG
from askforms.errors import NobodyThere
from askforms.page.bundle import script
from askforms.page.receipt import receipt
from askforms.pending import Pending, allows_auto
from askforms.surfaces import Surface
from askforms.surfaces.notebook.comm_route import SharedRoute
from askforms.surfaces.notebook.coordinator import Coordinator
from askforms.surfaces.notebook.hosts import MARIMO, NO_KERNEL, in_marimo, obstacle
from askforms.surfaces.notebook.kernel import Host, Output, find_kernel
from askforms.surfaces.notebook.lite.surface import LiteSurface, in_lite

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

_coordinators: dict[int, Coordinator] = {}


def preload() -> None:
    """In a kernel, import the anywidget and the widgets' definitions, and pack the bundle."""
    if find_kernel() is not None:
        importlib.import_module("askforms.surfaces.notebook.widget")
        script("form")
        list(CATALOG.values())
        if (colab := sys.modules.get("google.colab.output")) is not None:
            # anywidget does this with its first widget. But the display hook that it adds serves
            # one thread, so a first ask in a worker would leave the cells' own widgets without it.
            colab.enable_custom_widget_manager()


def find_surface() -> Surface | None:
    """The surface of the notebook that this code runs in, if it runs in one."""
    if in_lite():
        return LiteSurface()
    if (kernel := find_kernel()) is not None:
        return KernelSurface(Host(kernel))
    return MarimoSurface() if in_marimo() else None


class KernelSurface:
    attends = True

    def __init__(self, host: Host) -> None:
        self._host = host

    @property
    def has_page(self) -> bool:
        return obstacle(self._host) is None

    def wait(self, pending: Pending) -> None:
        if _needs_a_person(self._host, pending):
            _coordinator(self._host).wait(pending)
        else:
            self._show_receipt(pending)

    async def wait_async(self, pending: Pending) -> None:
        if _needs_a_person(self._host, pending):
            await _coordinator(self._host).wait_async(pending)
        else:
            self._show_receipt(pending)

    def _show_receipt(self, pending: Pending) -> None:
        if self._host.is_forked() or pending.status == "open":
            return
        if self._host.mismatch() is None:
            Output(self._host, self._host.request(), receipt(pending))
            return
        from IPython.display import display

        with contextlib.suppress(LookupError):  # ipykernel 7.0, in a thread
            display(receipt(pending), raw=True)  # type: ignore[no-untyped-call]


class MarimoSurface:
    """No cell can wait in marimo, but a remembered or automatic answer needs no waiting."""

    attends = True

    def wait(self, pending: Pending) -> None:
        import marimo

        if pending.status == "open":
            pending.reaches_nobody(NobodyThere(MARIMO))
        if pending.answer is not None:
            marimo.output.append(marimo.Html(receipt(pending)["text/html"]))

    async def wait_async(self, pending: Pending) -> None:
        self.wait(pending)


def follow(widget: "FormWidget") -> None:
    """Get ready for a wait on a new widget of the user's, which may begin in a later cell."""
    if (kernel := find_kernel()) is not None:
        host = Host(kernel)
        if not host.is_forked() and host.mismatch() is None:
            coordinator = _coordinator(host)
            widget._route = SharedRoute(coordinator.host, coordinator.tap, widget)


def wait_on(widget: "FormWidget") -> Any:
    """Block until the widget's ask has settled, and return its result."""
    if in_lite():
        LiteSurface(widget).wait(widget._pending)
    elif coordinator := _coordinator_for(widget):
        coordinator.wait(widget._pending, widget)
    return widget._pending.result()


async def wait_on_async(widget: "FormWidget") -> Any:
    """`wait_on`, without blocking the event loop."""
    if in_lite():
        await LiteSurface(widget).wait_async(widget._pending)
    elif coordinator := _coordinator_for(widget):
        await coordinator.wait_async(widget._pending, widget)
    return widget._pending.result()


def _coordinator_for(widget: "FormWidget") -> Coordinator | None:
    """The coordinator to wait at, or `None` once the ask has settled without one."""
    pending = widget._pending
    if pending.status != "open":
        return None
    pending.auto = allows_auto(None)
    if (kernel := find_kernel()) is None:
        pending.give_up(NobodyThere(MARIMO if in_marimo() else NO_KERNEL))
        return None
    if widget._route is None:
        follow(widget)
    host = Host(kernel)
    return _coordinator(host) if _needs_a_person(host, pending) else None


def _needs_a_person(host: Host, pending: Pending) -> bool:
    """Whether the ask is open and could be answered here. If nobody could, it is told so."""
    if pending.status == "open" and (error := obstacle(host)):
        pending.reaches_nobody(error)
        return False
    pending.expire_if_due()
    return pending.status == "open"


def _coordinator(host: Host) -> Coordinator:
    # Of two threads that get here first, `setdefault` gives both the same coordinator.
    key = id(host.kernel)
    return _coordinators.get(key) or _coordinators.setdefault(key, Coordinator(host))
