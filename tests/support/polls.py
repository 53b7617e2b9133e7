"""A poll in a thread with a stand-in for the teacher's page, and voters with bare websockets."""

import contextlib
import json
import queue
import secrets

from websockets.sync.client import connect

from askforms import poll
from askforms.page.session import session_for
from askforms.surfaces.remote.protocol import unpack
from askforms.surfaces.select import providers
from support.terminals import in_thread

PATIENCE = 30


class Teacher:
    """`heard` is all that the page was sent while the poll was open."""

    has_page = True

    def __init__(self):
        self.heard, self._opened = [], queue.Queue()

    def wait(self, pending):
        self.pending, self.session = pending, session_for(pending)
        self.session.listen(lambda said, _: pending.status == "open" and self.heard.append(said))
        self.heard.append(snapshot := self.session.snapshot())
        self.link = json.loads(snapshot["view"]["items"])[0]["link"]
        self._opened.put(None)
        while not pending.join(0.01):
            pending.attend()

    @property
    def tally(self):
        return self.session.view()["items"][0]

    def close(self):
        """Press Close, and return what the poll does."""
        self.session.receive({"kind": "submit", "id": 1, "answer": {}})
        return self.result.result(PATIENCE)


@contextlib.contextmanager
def open_poll(*arguments, **options):
    teacher = Teacher()
    providers.append(provide := lambda: teacher)
    try:
        teacher.result = in_thread(poll, *arguments, **options)
        teacher.result.add_done_callback(teacher._opened.put)
        if (done := teacher._opened.get(timeout=PATIENCE)) is not None:
            done.result()
    finally:
        providers.remove(provide)
    try:
        yield teacher
    finally:
        teacher.close()


def socket_of(link):
    return "ws" + link.removeprefix("http").replace("/p/", "/ws/vote/")


class Voter:
    """One tab. `first` is what the server greeted it with."""

    def __init__(self, link, browser=None):
        self.browser = browser or secrets.token_hex(16)
        self._stack = contextlib.ExitStack()
        self.socket = self._stack.enter_context(
            connect(socket_of(link), subprotocols=[self.browser], proxy=None, ping_interval=None)
        )
        self.heard = []
        self.first = self.hear()

    def hear(self):
        message, self.buffers = unpack(self.socket.recv(PATIENCE))
        self.heard.append(message)
        return message

    def send(self, kind, **more):
        self.socket.send(json.dumps({"type": "message", "message": {"kind": kind, "id": 1} | more}))

    def vote(self, **answer):
        """Whether it was counted."""
        self.send("submit", answer=answer)
        return self.hear()["type"] == "counted"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()


def vote(link, browser=None, **answer):
    with Voter(link, browser) as voter:
        assert voter.first["type"] == "welcome", voter.first
        assert voter.vote(**answer), voter.heard[-1]
        return voter.browser
