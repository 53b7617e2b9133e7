"""A front end without a browser: it plays the widget manager of a real kernel.

with start_kernel("6.29") as front:
    cell = front.run("print(ask(form))")
    assert front.form("Its title").submit({"name": "x"}) == []
    assert cell.finish().text == "{'name': 'x'}"
"""

import ast
import contextlib
import itertools
import os
import re
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from pathlib import Path

import zmq
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec

from support.kernels import NEWEST, kernel_spec

PATIENCE = 60  # seconds that any one wait may take, generous for a busy machine
DEAF = ("7.1", "7.2", "7.3")
VIEW = "application/vnd.jupyter.widget-view+json"


@contextlib.contextmanager
def start_kernel(version=NEWEST, cwd=None, env=None, python=sys.executable):
    """A kernel of that ipykernel release, with folders of its own, and a front end on it."""
    with tempfile.TemporaryDirectory(prefix="kernel-", ignore_cleanup_errors=True) as name:
        home = Path(name)
        for folder in ("work", "temp"):
            (home / folder).mkdir()
        manager = KernelManager(connection_file=str(home / "connection.json"))
        manager._kernel_spec = KernelSpec(**kernel_spec(version, python))
        own = {"IPYTHONDIR": str(home / "ipython"), "TMPDIR": str(home / "temp")}
        with (home / "kernel.log").open("w") as log:
            manager.start_kernel(
                cwd=str(cwd or home / "work"),
                env={**os.environ, **own, **(env or {})},
                stdout=log,
                stderr=log,
            )
        client = manager.client()
        try:
            client.start_channels(hb=False)
            client.wait_for_ready(2 * PATIENCE)
            yield Front(version, manager, client, home, Path(cwd or home / "work"))
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _plain(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


class Front:
    def __init__(self, version, manager, client, home, folder):
        self.version, self.manager, self.client, self.folder = version, manager, client, folder
        self.temp, self.log = home / "temp", home / "kernel.log"
        #: Whether new forms are greeted, as a page greets them.
        self.greets = True
        #: The subshell that comm messages are sent to. See `use_subshell`.
        self.subshell = None
        #: The widgets whose comm is open, by id.
        self.models = {}
        #: Functions that get each message from the kernel.
        self.listeners = []
        self._subshell = None
        self._poller = zmq.Poller()
        for channel in (client.iopub_channel, client.shell_channel, client.stdin_channel):
            self._poller.register(channel.socket, zmq.POLLIN)
        self.forget()

    def forget(self):
        """Drop what has been heard so far."""
        #: Every message from the kernel, by the id of its parent.
        self.heard = defaultdict(list)
        #: Each display's parent id and its data, kept up to date.
        self.displays = {}
        #: The kernel's last status, as a page's indicator would show it.
        self.indicator = "idle"

    def use_subshell(self, on=True):
        """Send comm messages over a subshell, as JupyterLab can. Needs ipykernel 7."""
        if on and self._subshell is None:
            self.client.control_channel.send(self.client.session.msg("create_subshell_request"))
            reply = self.client.get_control_msg(timeout=PATIENCE)
            self._subshell = reply["content"]["subshell_id"]
        self.subshell = self._subshell if on else None

    def send(self, kind, content, metadata=None, buffers=()):
        """Send a shell message without waiting. Returns its id."""
        message = self.client.session.msg(kind, content, metadata=metadata)
        message["buffers"] = list(buffers)
        if self.subshell and kind.startswith("comm_"):
            message["header"]["subshell_id"] = self.subshell
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def run(self, code, allow_stdin=True):
        """Queue a cell, without waiting for it."""
        content = {"code": code, "silent": False, "allow_stdin": allow_stdin, "stop_on_error": True}
        return Cell(self, self.send("execute_request", content, {"cellId": uuid.uuid4().hex}))

    def do(self, code):
        """Run a cell that must succeed. Returns what it printed."""
        cell = self.run(code).finish()
        assert cell.status == "ok", cell.traceback
        return cell.text

    def value(self, expression):
        """The value of an expression whose `repr` is a Python literal."""
        return ast.literal_eval(self.do(f"print(repr({expression}))"))

    def interrupt(self):
        """Press Stop."""
        self.manager.interrupt_kernel()

    def form(self, title=None):
        """The open form with that title, or any. If it is in a queue, it is picked first."""
        picks = set()

        def find():
            for model in self.forms():
                if title in (None, model.title):
                    return model
            for model in self.shown():
                for entry in (model.state.get("queue") or {}).get("asks", []):
                    if entry["title"] == title and model.id not in picks:
                        picks.add(model.id)
                        model.post({"kind": "pick", "number": entry["number"]})
            return None

        return self.until(find, f"the form {title!r}")

    def forms(self):
        """The open forms that outputs show now."""
        return [model for model in self.shown() if model.state.get("status") == "open"]

    def shown(self):
        """The live widgets that outputs show now, and those inside their boxes."""
        ids = [data[VIEW]["model_id"] for _, data in self.displays.values() if VIEW in data]
        for comm_id in ids:
            children = self.models[comm_id].state.get("children") if comm_id in self.models else []
            ids.extend(child.removeprefix("IPY_MODEL_") for child in children or [])
        return [self.models[comm_id] for comm_id in ids if comm_id in self.models]

    def messages(self, parent, kind):
        """The content of each message of that kind that answers the message `parent`."""
        return [message["content"] for message in self.heard[parent] if message["msg_type"] == kind]

    def is_idle(self, parent):
        return {"execution_state": "idle"} in self.messages(parent, "status")

    def until(self, condition, what="a condition"):
        """Listen to the kernel until `condition()` is true, and return that."""
        deadline, knock = time.monotonic() + PATIENCE, time.monotonic() + 1
        while not (found := condition()):
            if time.monotonic() > deadline:
                errors = [c["traceback"] for p in [*self.heard] for c in self.messages(p, "error")]
                report = "\n".join([*itertools.chain(*errors), self.log.read_text()])
                raise TimeoutError(f"Gave up waiting for {what}.\n{_plain(report)[-3000:]}")
            if time.monotonic() > knock:
                knock += 1
                self._knock()
            self._receive(50)
        return found

    def listen(self):
        """Hear the kernel until it pauses."""
        while self._receive(30):
            pass

    def _receive(self, milliseconds):
        ready = self._poller.poll(milliseconds)
        for socket, _ in ready:
            _, parts = self.client.session.feed_identities(socket.recv_multipart())
            message = self.client.session.deserialize(parts)
            for hear in (self._hear, *self.listeners):
                hear(message)
        return ready

    def _knock(self):
        """Wake a kernel that has overlooked a message, as those before 7.4 can with or without us.

        A new connection does that. While a form waits, askforms must do it by itself.
        """
        if self.version in DEAF and not any(m.state.get("waiting") for m in self.models.values()):
            socket = self.manager.connect_shell()
            socket.poll(100)
            socket.close(linger=0)

    def _hear(self, message):
        kind, content = message["msg_type"], message["content"]
        parent = message["parent_header"].get("msg_id")
        self.heard[parent].append(message)
        if kind == "status":
            self.indicator = content["execution_state"]
        elif kind == "comm_open":
            model = Model(self, content["comm_id"], content["data"].get("state", {}))
            self.models[model.id] = model
            if self.greets and "view" in model.state:
                model.post({"kind": "hello"})
        elif kind == "comm_close":
            self.models.pop(content["comm_id"], None)
        elif kind == "comm_msg" and (model := self.models.get(content["comm_id"])):
            if content["data"]["method"] == "update":
                begins = content["data"]["state"].get("waiting") and not model.state.get("waiting")
                model.state.update(content["data"]["state"])
                if self.greets and begins:
                    model.post({"kind": "hello"})
            elif content["data"]["method"] == "custom":
                model.inbox.append((content["data"]["content"], message["buffers"]))
        elif kind in ("display_data", "execute_result", "update_display_data"):
            key = content.get("transient", {}).get("display_id", message["msg_id"])
            self.displays[key] = (self.displays.get(key, [parent])[0], content["data"])


class Model:
    """A widget as the page knows it."""

    def __init__(self, front, comm_id, state):
        self.front, self.id, self.state = front, comm_id, state
        #: The custom messages from Python, each with its buffers.
        self.inbox = []
        self._attempts = itertools.count(1)

    @property
    def title(self):
        return self.state["view"]["title"]

    @property
    def is_closed(self):
        return self.id not in self.front.models

    def submit(self, values):
        """Press Submit. Returns the messages of the problems, so `[]` if it was accepted."""
        attempt = next(self._attempts)
        self.update(answer=values, attempt=attempt)
        reply = self.state.get("reply") or {}
        return [p["message"] for p in reply["problems"]] if reply.get("attempt") == attempt else []

    def decline(self, reason=None):
        self.send({"kind": "decline", "reason": reason})

    def update(self, **state):
        """Set traits. Like a page, which sends no update before it, this waits for idle."""
        self.wait(self.post_update(**state))

    def send(self, content):
        """Send a custom message, and wait until it has been handled."""
        self.wait(self.post(content))

    def post_update(self, **state):
        return self.post_data({"method": "update", "state": state, "buffer_paths": []})

    def post(self, content):
        return self.post_data({"method": "custom", "content": content})

    def post_data(self, data):
        return self.front.send("comm_msg", {"comm_id": self.id, "data": data})

    def wait(self, message_id):
        self.front.until(lambda: self.front.is_idle(message_id), "a comm message's idle status")


class Cell:
    def __init__(self, front, message_id):
        self.front, self.id = front, message_id

    def finish(self):
        """Wait until the cell has ended and all its output has arrived."""
        self._wait()
        # After an error, the kernel aborts whatever arrives for a moment.
        while self.status != "ok" and self.front.run("")._wait().status != "ok":
            pass
        return self

    def _wait(self):
        self.front.until(lambda: self.replies and self.front.is_idle(self.id), "the cell to end")
        return self

    @property
    def has_started(self):
        return bool(self.front.messages(self.id, "execute_input"))

    @property
    def replies(self):
        return self.front.messages(self.id, "execute_reply")

    @property
    def status(self):
        """One of "ok", "error" and "aborted"."""
        return self.replies[0]["status"]

    @property
    def error(self):
        """The name of the exception that ended the cell, or `None`."""
        return self.replies[0].get("ename")

    @property
    def message(self):
        return self.replies[0].get("evalue")

    @property
    def traceback(self):
        return _plain("\n".join(self.replies[0].get("traceback", [])))

    @property
    def text(self):
        """What the cell has printed, to either stream."""
        return "".join(stream["text"] for stream in self.front.messages(self.id, "stream")).strip()

    @property
    def outputs(self):
        """The data of each of the cell's displays, as it stands now."""
        return [data for parent, data in self.front.displays.values() if parent == self.id]
