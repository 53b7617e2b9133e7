"""Where open asks are shown: a few as forms of their own, more as one queue."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from askforms.page.receipt import receipt
from askforms.surfaces.notebook.cell_output import BLANK, CellOutput, is_placed
from askforms.surfaces.notebook.kernel import Farewells, Host, Tap
from askforms.surfaces.notebook.queue import Queue
from askforms.surfaces.notebook.waiter import Waiter
from askforms.surfaces.notebook.widget_slot import WidgetSlot

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

#: How many asks stand alone. One more, and they all fold into a queue.
ALONE = 3


class OpenForms:
    """`request_refresh` has some thread call `refresh` soon, which draws many changes at once."""

    def __init__(self, host: Host, tap: Tap, request_refresh: Callable[[], None]) -> None:
        self._host = host
        self._tap = tap
        self._farewells = Farewells(host)
        self._request_refresh = request_refresh
        self._lock = threading.RLock()
        self._alone: dict[WidgetSlot, CellOutput] = {}
        self._queue: Queue | None = None

    @contextlib.contextmanager
    def showing(self, waiter: Waiter) -> Iterator[None]:
        """Show the waiter's ask. It has settled when the block ends, and leaves its receipt."""
        slot = WidgetSlot(self._tap, self._farewells, waiter)
        waiter.on_cleared = lambda: self._show_again(slot)
        try:
            with self._lock:
                self._add(slot)
            yield
        finally:
            try:
                with self._lock:
                    self._remove(slot)
            finally:
                slot.close()
                waiter.on_cleared = lambda: None  # or the two would keep each other alive

    @contextlib.contextmanager
    def waiting_on(self, waiter: Waiter, widget: "FormWidget") -> Iterator[None]:
        """Wait on a widget of the user's. It stays theirs, and is shown only if it is not yet."""
        output = (
            None
            if is_placed(self._host, widget)
            else CellOutput(self._host, waiter.request, widget)
        )

        def show_again() -> None:
            nonlocal output
            if output is None:
                output = CellOutput(self._host, waiter.request, widget)
            else:
                output.show_again()

        waiter.on_cleared = show_again
        waiter.seen, widget.waiting, receive = widget._seen, True, waiter.receive
        widget._route.connect(receive)
        try:
            yield
        finally:
            widget._route.disconnect(receive)
            widget.waiting = False
            if output is not None:
                output.replace(widget._receipt or receipt(waiter.pending), widget)

    def refresh(self) -> None:
        if self._queue is not None:
            with self._lock:
                if self._queue is not None:
                    self._queue.refresh()

    def _show_again(self, slot: WidgetSlot) -> None:
        with self._lock:
            if self._queue is not None and slot in self._queue:
                self._queue.show_again()
            elif slot in self._alone:
                self._alone[slot].show_again()

    def _add(self, slot: WidgetSlot) -> None:
        if self._queue is not None:
            self._queue.add(slot)
        elif len(self._alone) < ALONE:
            self._alone[slot] = CellOutput(self._host, slot.waiter.request, slot.draw())
        else:
            self._queue = self._fold(slot)

    def _fold(self, newest: WidgetSlot) -> Queue:
        # The form that the person has been working in stays as it is, and becomes the front.
        alone, self._alone = self._alone, {}
        front = max(alone, key=lambda slot: slot.waiter.touched)
        for slot, output in alone.items():
            output.replace(BLANK, slot.widget)
            if slot is not front:
                slot.release_widget()
        return Queue(self._host, self._request_refresh, [*alone, newest], front)

    def _remove(self, slot: WidgetSlot) -> None:
        if self._queue is not None and slot in self._queue:
            queue = self._queue
            if len(queue) == 1:
                self._queue = None
            queue.remove(slot)
            return
        try:
            if (output := self._alone.pop(slot, None)) is not None:
                made = slot.widget and slot.widget._receipt
                output.replace(made or receipt(slot.waiter.pending), slot.widget)
        finally:
            slot.release_widget()
