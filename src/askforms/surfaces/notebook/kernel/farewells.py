"""Repeat a closed widget's last messages, for a page that was cut off when they were sent."""

import collections
from collections.abc import Sequence
from typing import Any

from askforms.surfaces.notebook.kernel.host import Host, Message

#: The comm that a page opens to ask, since the widget's own is gone.
OUTCOME_TARGET = "askforms.outcome"
#: How many widgets are remembered. While a page is cut off, only timeouts and other pages end any.
KEPT = 64


class Farewells:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._kept: collections.deque[tuple[str, Sequence[Message]]] = collections.deque(
            maxlen=KEPT
        )
        host.kernel.comm_manager.register_target(OUTCOME_TARGET, self._repeat)

    def keep(self, comm_id: str, messages: Sequence[Message]) -> None:
        """Note the data of the messages with which that comm ended."""
        self._kept.append((comm_id, messages))

    def _repeat(self, comm: Any, request: Message) -> None:
        for comm_id, messages in list(self._kept):
            if request["content"].get("data") == {"widget": comm_id}:
                for data in messages:
                    self._host.publish("comm_msg", {"comm_id": comm_id, "data": data}, request)
                self._host.publish("comm_close", {"comm_id": comm_id, "data": {}}, request)
        comm.close()
