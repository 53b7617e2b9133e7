"""The running kernel: what it is working on, and how to publish in its name."""

import asyncio
import contextlib
import operator
import os
import sys
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from types import FrameType
from typing import Any

Message = dict[str, Any]

#: Every attribute of the kernel that waiting relies on.
INTERNALS = (
    "_parent_ident",
    "comm_manager.comm_open",
    "comm_manager.comms",
    "comm_manager.register_target",
    "get_parent",
    "io_loop.asyncio_loop",
    "iopub_socket",
    "kernel_info",
    "session.deserialize",
    "set_parent",
    "shell_stream._recv_callback.__call__",
    "shell_stream.io_loop",
    "shell_stream.socket",
)
_WITHOUT_WAITING = (
    "or show the form with widget = askforms.AskWidget(form, data); display(widget) and read "
    "widget.answer in a later cell, which needs no waiting"
)
WAY_OUT = (
    'Install one that works, with %pip install "ipykernel>=6.17,!=7.0.*,<8", and restart the '
    f"kernel; {_WITHOUT_WAITING}"
)


def find_kernel() -> Any:
    """The Jupyter kernel that this process runs or was forked from, else `None`."""
    ipython = sys.modules.get("IPython")
    return getattr(ipython and ipython.get_ipython(), "kernel", None)


def id_of(message: Message | None) -> str | None:
    return None if not message else message.get("header", {}).get("msg_id")


def main_stack() -> Iterator[FrameType]:
    """The main thread's frames, innermost first."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame is not None:
        yield frame
        frame = frame.f_back


def on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def on_subshell() -> bool:
    return threading.current_thread().name.startswith("subshell-")


def _flush_streams() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


class Host:
    """A kernel, seen from any of its threads."""

    def __init__(self, kernel: Any) -> None:
        self.kernel = kernel
        self._status_lock = threading.Lock()
        self._ended: str | None = None

    def is_forked(self) -> bool:
        """Whether this is a child process, which must leave the kernel's sockets alone."""
        pid = os.getpid()
        return bool(getattr(getattr(self.kernel, "session", None), "pid", pid) != pid)

    def mismatch(self) -> str | None:
        """Why a form cannot wait in this kernel, with the way out. `None` if it can."""
        version = getattr(sys.modules.get("ipykernel"), "__version__", "unknown")
        if version.startswith("7.0."):
            return f"ipykernel {version} cannot show a form from every thread. {WAY_OUT}"
        for name in INTERNALS:
            try:
                operator.attrgetter(name)(self.kernel)
            except AttributeError:
                if version == "unknown":
                    return f"this kernel is not ipykernel. Switch to that; {_WITHOUT_WAITING}"
                lacks = name.removesuffix(".__call__")
                return f"this kernel (ipykernel {version}) has no {lacks} to wait on. {WAY_OUT}"
        return None

    def running_cell(self) -> Message | None:
        """The `execute_request` that the main shell is working on.

        It is read from the handler's frame, since no hook was there when the cell began, and
        `get_parent` gives a worker thread the last message of any subshell.
        """
        for frames in (main_stack(), self._suspended_frames()):
            for frame in frames:
                if frame.f_code.co_name == "execute_request":
                    names = frame.f_locals
                    if names.get("self") is self.kernel:
                        return names.get("parent")
        return None

    def _suspended_frames(self) -> Iterator[FrameType]:
        for task in asyncio.all_tasks(self.kernel.io_loop.asyncio_loop):
            step: Any = task.get_coro()
            while (frame := getattr(step, "cr_frame", None)) and not step.cr_running:
                yield frame
                step = step.cr_await

    def request(self) -> Message:
        """The message whose output the caller writes to: a cell, or a click on a widget."""
        parent: Message = self.kernel.get_parent("shell")
        if on_main_thread() or on_subshell():
            return parent
        return self.running_cell() or parent

    def is_headless(self) -> bool:
        """Whether the client that ran the caller's cell has said that it takes no input."""
        try:
            content = self.request().get("content", {})
        except (AttributeError, LookupError, TypeError):  # it is not ipykernel, or too new
            return False
        # A silent request is an extension's, and may be the last thing before a thread asks.
        return content.get("allow_stdin") is False and not content.get("silent")

    def widget(self, comm_id: str) -> Any:
        """The open ipywidget with that id, else `None`."""
        from ipywidgets import Widget, widget_serialization

        # The registry itself has another name in each of ipywidgets 7, 8.0 and 8.1.
        found = widget_serialization["from_json"](f"IPY_MODEL_{comm_id}", None)
        return found if isinstance(found, Widget) else None

    def widgets(self) -> list[Any]:
        """Every open ipywidget."""
        found = map(self.widget, list(self.kernel.comm_manager.comms))
        return [widget for widget in found if widget is not None]

    def publish(
        self, kind: str, content: Mapping[str, Any], parent: Message, buffers: Any = None
    ) -> None:
        self.kernel.session.send(self.kernel.iopub_socket, kind, content, parent, buffers=buffers)

    @contextlib.contextmanager
    def handling(self, message: Message) -> Iterator[None]:
        """Report on a message as the kernel would. A widget sends no update until it sees idle."""
        try:
            self.publish("status", {"execution_state": "busy"}, message)
            yield
        finally:
            self.publish("status", {"execution_state": "idle"}, message)
            with self._status_lock:
                cell = self.running_cell()
                if cell and id_of(cell) != self._ended and not cell["content"].get("silent"):
                    # Or the page's indicator and the server's culler would take it for idle.
                    self.publish("status", {"execution_state": "busy"}, cell)

    @contextlib.contextmanager
    def working_for(self, idents: Any, message: Message) -> Iterator[None]:
        """Make `message` the parent of all output, as it is when the kernel handles it."""
        before = self.kernel._parent_ident["shell"], self.kernel.get_parent("shell")
        _flush_streams()
        self.kernel.set_parent(idents, message)
        try:
            yield
        finally:
            _flush_streams()
            if self.kernel.get_parent("shell") is message:  # else a new cell has begun
                self.kernel.set_parent(*before)

    def cell_ended(self, _result: object = None) -> None:
        """Call before the kernel reports a cell idle, so that no `busy` can follow that."""
        if on_main_thread():
            with self._status_lock:
                self._ended = id_of(self.running_cell())

    @contextlib.contextmanager
    def hooked(self, event: str, callback: Callable[..., None]) -> Iterator[None]:
        """Listen to one of IPython's events."""
        events = self.kernel.shell.events
        events.register(event, callback)
        try:
            yield
        finally:
            with contextlib.suppress(ValueError):
                events.unregister(event, callback)


class Output:
    """One output of `request`, which any thread can replace later.

    It is published directly, since `display` picks the cell by thread and can be captured.
    """

    def __init__(
        self,
        host: Host,
        request: Message,
        data: Mapping[str, Any],
        metadata: Mapping[str, object] | None = None,
    ) -> None:
        self.request = request
        self._host = host
        self._id = uuid.uuid4().hex
        _flush_streams()
        self._publish("display_data", data, **(metadata or {}))

    def update(self, data: Mapping[str, Any], **metadata: object) -> None:
        self._publish("update_display_data", data, **metadata)

    def _publish(self, kind: str, data: Mapping[str, Any], **metadata: object) -> None:
        content = {"data": data, "metadata": metadata, "transient": {"display_id": self._id}}
        self._host.publish(kind, content, self.request)
