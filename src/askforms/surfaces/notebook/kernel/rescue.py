"""Serve what a reloaded page asks before it draws any widget. It would queue behind the cell."""

import collections
from collections.abc import Callable
from typing import Any

from askforms.surfaces.notebook.kernel.farewells import OUTCOME_TARGET
from askforms.surfaces.notebook.kernel.host import Host, Message

CONTROL_TARGET = "jupyter.widget.control"
KINDS = ("comm_info_request", "comm_msg", "comm_open", "kernel_info_request")

Server = Callable[[Any, Message], None]


class Rescue:
    """A page asks for all states over a control comm. If that is slow, it asks widget by widget."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._kernel = host.kernel
        self._controls: collections.deque[str] = collections.deque(maxlen=16)

    def server(self, message: Message) -> Server | None:
        """The function that answers `message`, if it is one of these requests."""
        match message["msg_type"], message["content"]:
            case "kernel_info_request", _:
                return self._send_kernel_info
            case "comm_info_request", _:
                return self._send_comm_info
            case "comm_open", {"target_name": target} if target == CONTROL_TARGET:
                return self._open_control
            case "comm_open", {"target_name": target} if target == OUTCOME_TARGET:
                return self._open
            case "comm_msg", {"comm_id": comm_id} if comm_id in self._controls:
                return self._send_all_states
            case "comm_msg", {"data": {"method": "request_state"}}:
                return self._send_state
        return None

    def _reply(self, idents: Any, message: Message, content: Message) -> None:
        kind = message["msg_type"].replace("_request", "_reply")
        stream = self._kernel.shell_stream
        self._kernel.session.send(stream, kind, {"status": "ok", **content}, message, idents)

    def _send_kernel_info(self, idents: Any, message: Message) -> None:
        self._reply(idents, message, self._kernel.kernel_info)

    def _send_comm_info(self, idents: Any, message: Message) -> None:
        target = message["content"].get("target_name")
        comms = {
            comm_id: {"target_name": comm.target_name}
            for comm_id, comm in self._kernel.comm_manager.comms.copy().items()
            if target in (None, comm.target_name)
        }
        self._reply(idents, message, {"comms": comms})

    def _open_control(self, idents: Any, message: Message) -> None:
        self._controls.append(message["content"]["comm_id"])
        self._open(idents, message)

    def _open(self, idents: Any, message: Message) -> None:
        self._kernel.comm_manager.comm_open(self._kernel.shell_stream, idents, message)

    def _send_all_states(self, _idents: Any, message: Message) -> None:
        # Not through `comm_msg`, whose `post_execute` event would show the cell's unfinished plots.
        self._kernel.comm_manager.get_comm(message["content"]["comm_id"])._msg_callback(message)

    def _send_state(self, _idents: Any, message: Message) -> None:
        # Not through `send_state`, because the page looks for its request as the reply's parent.
        from ipywidgets.widgets.widget import _remove_buffers

        comm_id = message["content"]["comm_id"]
        if (widget := self._host.widget(comm_id)) is not None:
            state, paths, buffers = _remove_buffers(widget.get_state())
            data = {"method": "update", "state": state, "buffer_paths": paths}
            self._host.publish("comm_msg", {"comm_id": comm_id, "data": data}, message, buffers)
