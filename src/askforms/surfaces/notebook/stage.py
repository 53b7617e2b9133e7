"""Where open asks are shown: a few as forms of their own, more as one queue."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from askforms.surfaces.notebook.kernel import Host, Tap
from askforms.surfaces.notebook.place import BLANK, Place, is_placed
from askforms.surfaces.notebook.queue import Queue
from askforms.surfaces.notebook.receipt import receipt
from askforms.surfaces.notebook.seat import Seat
from askforms.surfaces.notebook.waiter import Waiter

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import AskWidget

#: How many asks stand alone. One more, and they all fold into a queue.
ALONE = 3


class Stage:
    """`ring` must have some thread call `refresh` soon, so a burst of changes is drawn once."""

    def __init__(self, host: Host, tap: Tap, ring: Callable[[], None]) -> None:
        self._host = host
        self._tap = tap
        self._ring = ring
        self._lock = threading.RLock()
        self._alone: dict[Seat, Place] = {}
        self._queue: Queue | None = None

    @contextlib.contextmanager
    def showing(self, waiter: Waiter) -> Iterator[None]:
        """Show the waiter's ask. It has settled when the block ends, and leaves its receipt."""
        seat = Seat(self._tap, waiter)
        try:
            with self._lock:
                self._add(seat)
            yield
        finally:
            try:
                with self._lock:
                    self._remove(seat)
            finally:
                seat.hang_up()

    @contextlib.contextmanager
    def lent(self, waiter: Waiter, widget: "AskWidget") -> Iterator[None]:
        """Wait on a widget of the user's. It stays theirs, and is shown only if it is not yet."""
        place = None if is_placed(widget) else Place(self._host, waiter.request, widget)
        waiter.seen, widget.waiting, receive = widget._seen, True, waiter.receive
        widget._line.connect(receive)
        try:
            yield
        finally:
            widget._line.disconnect(receive)
            widget.waiting = False
            if place is not None:
                place.replace(widget._receipt or receipt(waiter.pending), widget)

    def refresh(self) -> None:
        if self._queue is not None:
            with self._lock:
                if self._queue is not None:
                    self._queue.refresh()

    def _add(self, seat: Seat) -> None:
        if self._queue is not None:
            self._queue.add(seat)
        elif len(self._alone) < ALONE:
            self._alone[seat] = Place(self._host, seat.waiter.request, seat.draw())
        else:
            self._queue = self._fold(seat)

    def _fold(self, newest: Seat) -> Queue:
        # The form that the person has been working in stays as it is, and becomes the front.
        alone, self._alone = self._alone, {}
        front = max(alone, key=lambda seat: seat.waiter.touched)
        for seat, place in alone.items():
            place.replace(BLANK, seat.widget)
            if seat is not front:
                seat.put_away()
        return Queue(self._host, self._ring, [*alone, newest], front)

    def _remove(self, seat: Seat) -> None:
        if self._queue is not None and seat in self._queue:
            queue = self._queue
            if len(queue) == 1:
                self._queue = None
            queue.remove(seat)
            return
        try:
            if (place := self._alone.pop(seat, None)) is not None:
                made = seat.widget and seat.widget._receipt
                place.replace(made or receipt(seat.waiter.pending), seat.widget)
        finally:
            seat.put_away()
