"""Many asks in one output: a count, a list to pick from, and one live form."""

import itertools
import time
import uuid
from collections.abc import Callable
from typing import Any

from askforms.surfaces.notebook.kernel import Host, id_of
from askforms.surfaces.notebook.place import BLANK, Place
from askforms.surfaces.notebook.record import Record
from askforms.surfaces.notebook.seat import Seat

#: Seconds between two updates of the list, which is sent whole.
PACE = 0.1


class Queue:
    """Its owner's lock must be held for every call."""

    def __init__(
        self, host: Host, ring: Callable[[], None], seats: list[Seat], front: Seat
    ) -> None:
        from ipywidgets import VBox

        self._host = host
        self._ring = ring
        self._front = front
        self._id = uuid.uuid4().hex
        self._record = Record()
        self._numbers: dict[Seat, int] = {}
        self._counter = itertools.count(1)
        self._front_number = seats.index(front) + 1
        self._picked: object = None
        self._seen = False
        self._stale = True
        self._listed = 0.0
        for seat in seats:
            self._enrol(seat)
        # A box, since a change of its children reaches every tab, and a display update does not.
        self._box = VBox([front.widget], _dom_classes=["askforms-queue"])
        self._place = Place(host, seats[-1].waiter.request, self._box)
        ring()

    def __contains__(self, seat: Seat) -> bool:
        return seat in self._numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, seat: Seat) -> None:
        self._enrol(seat)
        # The queue follows the cell that is running, where the person is looking.
        cell = id_of(seat.waiter.request)
        if cell != id_of(self._place.request) and cell == id_of(self._host.running_cell()):
            self._place.replace(BLANK, self._front.widget)
            self._place = Place(self._host, seat.waiter.request, self._box)
        self._ring()

    def remove(self, seat: Seat) -> None:
        """Take out a settled ask. The last one turns the output into the record of them all."""
        self._record.add(self._numbers.pop(seat), seat.waiter.pending)
        self._stale = True
        if not self._numbers:
            self._place.replace(self._record.bundle(), self._front.widget)
            self._front.put_away()
            self._box.close()
            self._box.layout.close()
        self._ring()

    def refresh(self) -> None:
        """Bring the page up to date."""
        if not self._seen and any(seat.waiter.seen for seat in (self._front, *self._numbers)):
            self._seen = True
            for seat in self._numbers:
                seat.waiter.seen = True
        picked, self._picked = self._picked, None
        if picked is not None or not _is_open(self._front):
            self._bring_up(self._choose(picked))
        if self._stale and time.monotonic() - self._listed >= PACE:
            self._list()

    def _enrol(self, seat: Seat) -> None:
        self._numbers[seat] = next(self._counter)
        self._stale = True
        seat.waiter.seen |= self._seen
        seat.waiter.on_pick = self._pick

    def _pick(self, number: object) -> None:
        self._picked = number
        self._ring()

    def _choose(self, picked: object) -> Seat:
        """The picked ask, else the front one, else the one after it, as long as it is open."""
        numbers = {seat: number for seat, number in self._numbers.items() if _is_open(seat)}
        preferred = itertools.chain(
            (seat for seat, number in numbers.items() if number == picked),
            (seat for seat, number in numbers.items() if number >= self._front_number),
            numbers,
        )
        return next(preferred, self._front)

    def _bring_up(self, seat: Seat) -> None:
        if seat is self._front:
            return
        try:
            widget = seat.draw()
        except Exception as error:
            seat.waiter.pending.close(error)  # its caller raises it, and the next one comes up
            return
        before, self._front, self._front_number = self._front, seat, self._numbers[seat]
        self._list()
        self._box.children = (widget,)
        before.put_away()

    def _list(self) -> None:
        widget, delivering = self._front.widget, self._front.waiter.delivering
        self._stale = True
        if widget is not None and delivering.acquire(blocking=False):
            try:
                widget.queue = self._listing()
            finally:
                delivering.release()
            self._stale, self._listed = False, time.monotonic()

    def _listing(self) -> dict[str, Any]:
        asks = [
            {"number": number, "title": pending.ask.title, "agent": pending.ask.agent}
            for seat, number in self._numbers.items()
            if (pending := seat.waiter.pending).status == "open"
        ]
        return {
            "id": self._id,
            "front": self._front_number,
            "asks": asks,
            "done": len(self._record),
        }


def _is_open(seat: Seat) -> bool:
    return seat.waiter.pending.status == "open" and seat.waiter.pending.time_left() != 0
