"""Many asks in one output: a count, a list to pick from, and one live form."""

import itertools
import time
from collections.abc import Callable
from typing import Any

from askforms.surfaces.notebook.cell_output import BLANK, CellOutput, box_bundle
from askforms.surfaces.notebook.differences import Differences
from askforms.surfaces.notebook.kernel import Host, id_of
from askforms.surfaces.notebook.queue_summary import QueueSummary
from askforms.surfaces.notebook.widget_slot import WidgetSlot

#: Seconds between two updates of the list, which is sent whole.
PACE = 0.1


class Queue:
    """Its owner's lock must be held for every call."""

    def __init__(
        self,
        host: Host,
        request_refresh: Callable[[], None],
        slots: list[WidgetSlot],
        front: WidgetSlot,
    ) -> None:
        from ipywidgets import VBox

        self._host = host
        self._request_refresh = request_refresh
        self._front = front
        self._differences = Differences()
        self._summary = QueueSummary()
        self._numbers: dict[WidgetSlot, int] = {}
        self._counter = itertools.count(1)
        self._front_number = slots.index(front) + 1
        self._picked: object = None
        self._seen = False
        self._stale = True
        self._listed = 0.0
        for slot in slots:
            self._enrol(slot)
        form = front.widget or front.draw()
        # A box, since a change of its children reaches every tab, and a display update does not.
        self._box = VBox([form], _dom_classes=["askforms-queue"])
        self._bundle = box_bundle(self._box, form)
        self._output = CellOutput(host, slots[-1].waiter.request, self._box, self._bundle)
        request_refresh()

    def __contains__(self, slot: WidgetSlot) -> bool:
        return slot in self._numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, slot: WidgetSlot) -> None:
        self._enrol(slot)
        # The queue follows the cell that is running, where the person is looking.
        cell = id_of(slot.waiter.request)
        if cell != id_of(self._output.request) and cell == id_of(self._host.running_cell()):
            self._output.replace(BLANK, self._front.widget)
            self._output = CellOutput(self._host, slot.waiter.request, self._box, self._bundle)
        self._request_refresh()

    def remove(self, slot: WidgetSlot) -> None:
        """Take out a settled ask. The last one turns the output into the record of them all."""
        number = self._numbers.pop(slot)
        self._summary.add(number, slot.waiter.pending, self._differences.of(number))
        self._differences.remove(number)
        self._stale = True
        if not self._numbers:
            self._output.replace(self._summary.bundle(), self._front.widget)
            self._front.release_widget()
            self._box.close()
            self._box.layout.close()
        self._request_refresh()

    def show_again(self) -> None:
        self._output.show_again()

    def refresh(self) -> None:
        """Bring the page up to date."""
        if not self._seen and any(slot.waiter.seen for slot in (self._front, *self._numbers)):
            self._seen = True
            for slot in self._numbers:
                slot.waiter.seen = True
        picked, self._picked = self._picked, None
        if picked is not None or not _is_open(self._front):
            self._bring_up(self._choose(picked))
        if self._stale and time.monotonic() - self._listed >= PACE:
            self._list()

    def _enrol(self, slot: WidgetSlot) -> None:
        self._numbers[slot] = next(self._counter)
        self._differences.add(self._numbers[slot], slot.waiter.pending.ask)
        self._stale = True
        slot.waiter.seen |= self._seen
        slot.waiter.on_pick = self._pick

    def _pick(self, number: object) -> None:
        self._picked = number
        self._request_refresh()

    def _choose(self, picked: object) -> WidgetSlot:
        """The picked ask, else the front one, else the one after it, as long as it is open."""
        numbers = {slot: number for slot, number in self._numbers.items() if _is_open(slot)}
        preferred = itertools.chain(
            (slot for slot, number in numbers.items() if number == picked),
            (slot for slot, number in numbers.items() if number >= self._front_number),
            numbers,
        )
        return next(preferred, self._front)

    def _bring_up(self, slot: WidgetSlot) -> None:
        if slot is self._front:
            return
        try:
            widget = slot.draw()
        except Exception as error:
            slot.waiter.pending.close(error)  # its caller raises it, and the next one comes up
            return
        before, self._front, self._front_number = self._front, slot, self._numbers[slot]
        self._list()
        self._box.children = (widget,)
        before.release_widget()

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
            | ({"detail": detail} if (detail := self._differences.of(number)) else {})
            for slot, number in self._numbers.items()
            if (pending := slot.waiter.pending).status == "open"
        ]
        return {
            "id": self._box.model_id,
            "front": self._front_number,
            "asks": asks,
            "done": len(self._summary),
        }


def _is_open(slot: WidgetSlot) -> bool:
    return slot.waiter.pending.status == "open" and slot.waiter.pending.time_left() != 0
