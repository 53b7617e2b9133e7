"""A real `askforms inbox` in another process, and bare clients of its two websockets."""

import contextlib
import secrets
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
from websockets.sync.client import connect

from askforms import ui
from askforms.inbox.relay.posts import read_row
from askforms.inbox.storage.asks import Asks
from askforms.inbox.storage.database import transaction
from askforms.inbox.storage.folder import open_folder
from askforms.inbox.storage.people import People
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession
from askforms.surfaces.remote.protocol import JOB_HEADER, JOB_PATH, pack, unpack

COMMAND = [sys.executable, "-m", "askforms", "inbox"]
PATIENCE = 30


class Inbox:
    """`link` is the owner's, `variable` the value of ASKFORMS_INBOX, and `url` ends in a slash.

    After `kill` or `stop`, `start` brings it back with the same port and data.
    """

    def __init__(self, data, *options):
        self.data, self.options = Path(data), options
        self.log = self.data.with_name(f"{self.data.name}.log")
        self.process = None
        self.clients = []

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "--port", "0", "--data", self.data, *self.options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.lines = [self.process.stdout.readline().rstrip("\n") for _ in range(2)]
        assert self.lines[1], self.log.read_text()
        self.link = self.lines[0].removeprefix("Open: ")
        self.variable = self.lines[1].removeprefix("ASKFORMS_INBOX=")
        self.url, self.key = self.variable.split("?key=")
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Returns what more it printed on standard output."""
        self.process.terminate()
        return self.process.communicate(timeout=PATIENCE)[0]

    def invite(self, name):
        """That person's link. It does as the command does, without starting a process."""
        with open_folder(self.data, to_serve=False) as folder:
            return f"{self.url}?token={People(folder).invite(name)}"

    def revoke(self, name):
        with open_folder(self.data, to_serve=False) as folder:
            People(folder).revoke(name)

    def page(self, link=None, **options):
        """A bare page, signed in by `link` or as the owner."""
        self.clients.append(page := BarePage(self.url, link or self.link, **options))
        return page

    def job(self, secret=None, **options):
        self.clients.append(job := BareJob(self.url, self.key, secret, **options))
        return job

    def close_clients(self):
        while self.clients:
            self.clients.pop().close()


@contextlib.contextmanager
def running_inbox(data=None, *options):
    with tempfile.TemporaryDirectory() as folder:
        inbox = Inbox(data or Path(folder, "inbox"), *options)
        try:
            yield inbox.start()
        finally:
            if inbox.process.poll() is None:
                inbox.kill()
            inbox.close_clients()


def fill_history(data, count, title="Deploy build {}?".format):
    """Add answered asks to a data folder, whether or not a server runs on it."""
    pending = open_ask([ui.text("note"), ui.number("replicas")], title="TITLE")
    pending.submit({"note": "Looks fine on staging", "replicas": 3})
    html = receipt(pending)["text/html"]
    with open_folder(Path(data), to_serve=False) as folder, transaction(folder.db):
        for number in range(count):
            row = read_row("0" * 64, about(new_id(), title(number), waited=count - number + 60))
            ended = {"status": "answered", "answered_in": "inbox", "ended_at": row.asked_at + 60}
            row = replace(row, answered_by=("ana", "ben", None)[number % 3], **ended)
            Asks(folder.db).end(row, html.replace("TITLE", row.title))


def fetch(url, method="GET", **options):
    """With no cookies but those given."""
    return httpx.request(method, url, trust_env=False, verify=False, **options)


def new_id():
    return secrets.token_urlsafe(16)


def about(ask, title, **more):
    where = {"program": "train.py", "host": "gpu-1"}
    return {"ask": ask, "title": title, "agent": None, **where, "to": None, "waited": 0} | more


def token_in(link):
    return parse_qs(urlsplit(link).query)["token"][0]


class _Client:
    def __init__(self, url, headers, **options):
        options = {"max_size": None, "max_queue": None, "close_timeout": 0.2} | options
        address = url.replace("http", "ws", 1)
        self._closing = contextlib.ExitStack()
        self.socket = self._closing.enter_context(
            connect(address, additional_headers=headers, proxy=None, **options)
        )
        #: What has come and has not been expected yet.
        self.unread = []

    def send(self, type, buffers=(), **content):
        self.socket.send(pack({"type": type, **content}, buffers))

    def expect(self, type, where=lambda _: True, **keys):
        """The first such message. Its buffers are under `buffers`."""
        deadline, at = time.monotonic() + PATIENCE, 0
        while True:
            if at == len(self.unread):
                message, buffers = unpack(self.socket.recv(deadline - time.monotonic()))
                self.unread.append(message | {"buffers": buffers})
            message = self.unread[at]
            if message["type"] == type and keys.items() <= message.items() and where(message):
                return self.unread.pop(at)
            at += 1

    def close(self):
        self._closing.close()


class BarePage(_Client):
    def __init__(self, url, link, **options):
        signed_in = fetch(url, params={"token": token_in(link)})
        cookie = signed_in.headers.get("set-cookie", "").split(";")[0]
        options.setdefault("origin", "/".join(url.split("/")[:3]))
        super().__init__(f"{url}ws/page", {"cookie": cookie}, **options)

    def request(self, type, **content):
        self.send(type, id=(asked := secrets.randbits(40)), **content)
        return self.expect(type, id=asked)

    def waiting(self):
        """All rows, by their ids."""
        rows, after = [], 0
        while after is not None:
            listed = self.request("list", after=after)
            rows, after = rows + listed["rows"], listed["next"]
        return {row["id"]: row for row in rows}

    def history(self, query=""):
        return self.request("history", query=query)["rows"]

    def open(self, ask):
        self.send("open", ask=ask)
        return self.expect("opened", ask=ask)

    def say(self, ask, kind, **message):
        """Send a message of the ask's session, and return its id."""
        message = {"kind": kind, "id": secrets.randbits(40), **message}
        self.send("message", ask=ask, message=message)
        return message["id"]

    def hear(self, ask, **keys):
        heard = self.expect("message", lambda one: keys.items() <= one["message"].items(), ask=ask)
        return heard["message"] | {"buffers": heard["buffers"]}

    def change_of(self, ask, **keys):
        """The row of `ask`, once it is pushed with these values."""

        def rows_in(message):
            return [row for row in message["rows"] if (keys | {"id": ask}).items() <= row.items()]

        return rows_in(self.expect("changed", rows_in))[0]

    def settle(self):
        """Return once the inbox has handled all that this page has sent."""
        self.send("ping")
        self.expect("pong")


class BareJob(_Client):
    """Has real `PageSession`s, but does nothing unless it is told to."""

    def __init__(self, url, key, secret=None, **options):
        self.secret = secret or secrets.token_hex(16)
        headers = {"authorization": f"Bearer {key}", JOB_HEADER: self.secret}
        super().__init__(url + JOB_PATH, headers, **options)
        self.sessions = {}

    def ask(self, items=None, *, title="Ship it?", timeout=None, check=None, **keys):
        """Post a new ask, and return its id."""
        pending = open_ask(items or [ui.text("note")], title=title, check=check)
        pending.limit(timeout)
        self.post(ask := new_id(), PageSession(pending), **keys)
        self.expect("posted", ask=ask)
        return ask

    def post(self, ask, session, **keys):
        self.sessions[ask] = session
        content = about(ask, session.pending.ask.title, snapshot=session.snapshot())
        self.send("post", **content | keys)

    def step(self, kind):
        """Handle messages up to one of this kind, which is returned."""
        while True:
            sent = self.expect("message")
            ask, session = sent["ask"], self.sessions[sent["ask"]]
            was_open = session.pending.status == "open"
            for message, buffers in session.responses_to(sent["message"]):
                self.send("message", buffers, ask=ask, message=message)
            if was_open and (status := session.pending.status) != "open":
                self.end(ask, status, by=sent["by"], receipt=session.receipt["text/html"])
            if sent["message"]["kind"] == kind:
                return sent

    def end(self, ask, status="answered", **keys):
        ending = {"status": status, "by": None, "where": "inbox", "receipt": None}
        self.send("end", **about(ask, "Ended") | ending | keys)
        self.expect("ended", ask=ask)

    def settle(self):
        """Return once the inbox has handled all that this job has sent."""
        self.send("post", ask=(ask := new_id()), snapshot={})
        self.expect("refused", ask=ask)
