"""Kill the inbox, the network or the page at random, while a person answers as fast as they can.

`ASKFORMS_TEST_RUNS` sets the number of kills, and `ASKFORMS_TEST_SEED` their order.
"""

import collections
import contextlib
import itertools
import os
import random
import threading
import time

import httpx
import pytest
from websockets.exceptions import WebSocketException

from support.inbox import PATIENCE, BarePage, running_inbox
from support.jobs import job, port_of, until
from support.relays import Relay
from support.terminals import in_thread

KILLS = int(os.environ.get("ASKFORMS_TEST_RUNS", "8"))
SEED = int(os.environ.get("ASKFORMS_TEST_SEED", "0"))

JOB = """
    import itertools, os, sys, threading, time
    from askforms.surfaces.remote import connection, link

    connection.PING_SECONDS, link.LONGEST_PAUSE = 0.25, 0.25  # only so that a run is short

    def log(*words):
        os.write(descriptor, f"{' '.join(words)}\\n".encode())

    def work(name):
        for number in itertools.count():
            title = f"{name}-{number}"

            def check(values):
                log("judged", title, values["note"])
                time.sleep(0.02)

            log("returned", title, ask(NOTE, title=title, check=check)["note"])
            if os.path.exists("enough"):
                return

    descriptor = os.open("log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for number in range(3):
        threading.Thread(target=work, args=[f"{sys.argv[1]}{number}"]).start()
"""


class Person:
    """Types a note into each ask, and submits it later. Each attempt has a note of its own."""

    def __init__(self, inbox):
        self.inbox, self.page, self.done = inbox, None, threading.Event()
        #: By title: the note that was confirmed as typed, those sent, and those shown as accepted.
        self.typed, self.sent, self.accepted = {}, collections.defaultdict(list), []
        self._clock = itertools.count(1)

    def work(self):
        while not self.done.is_set():
            with contextlib.suppress(OSError, WebSocketException, httpx.HTTPError):
                self.page = BarePage(self.inbox.url, self.inbox.link)
                with contextlib.closing(self.page):
                    while not self.done.is_set():
                        self._go_through_the_list()
            time.sleep(0.05)

    def _go_through_the_list(self):
        page = self.page
        page.unread.clear()
        for id, row in page.waiting().items():
            title, shown = row["title"], page.open(id)
            if "snapshot" in shown and title not in self.typed:
                change = {"path": ["note"], "value": f"{title}:draft", "at": next(self._clock)}
                page.say(id, "sync", page=1, seen=0, changes=[change])
                page.settle()
                self.typed[title] = change["value"]
            elif "snapshot" in shown:
                page.settle()
                assert self.typed[title] in str([shown, page.unread]), f"{title} lost its draft"
                self.sent[title].append(note := f"{title}:{next(self._clock)}")
                page.say(id, "submit", answer={"note": note}, id=int(note.split(":")[1]))
                self._listen(id, title)
            page.send("close", ask=id)
        time.sleep(0.02)

    def _listen(self, id, title):
        for _ in range(10):
            time.sleep(0.01)
            self.page.settle()
            for heard in self.page.unread:
                message = heard.get("message") if heard.get("ask") == id else None
                if message and message["kind"] == "reply" and message["problems"] == []:
                    self.accepted.append((title, f"{title}:{message['id']}"))
                    return


@pytest.mark.timeout(180 + 20 * KILLS)
def test_no_answer_is_lost_crossed_or_repeated(tmp_path):
    chance = random.Random(SEED)
    with contextlib.ExitStack() as stack:
        inbox = stack.enter_context(running_inbox())
        network = stack.enter_context(Relay(port_of(inbox)))
        variable = f"http://127.0.0.1:{network.port}/?key={inbox.key}"
        jobs = [stack.enter_context(job(tmp_path, variable, JOB, name)) for name in "ab"]
        drained = [in_thread(process.communicate) for process in jobs]
        person = Person(inbox)
        working = in_thread(person.work)
        stack.callback(person.done.set)

        def restart():
            inbox.kill()
            inbox.start()

        kinds = [restart, network.cut, network.mute, lambda: person.page.socket.close_socket()]
        kills = list(itertools.islice(itertools.cycle(kinds), KILLS))
        chance.shuffle(kills)
        for kill in kills:
            # Mostly in the thick of the work, and sometimes while the last kill is being mended.
            if chance.random() < 0.7 or person.page is None:
                before = len(person.accepted)
                until(lambda: working.done() or len(person.accepted) > before)  # noqa: B023
            time.sleep(chance.uniform(0, 0.3))
            kill()
        # A job that exits gives its endings only a few seconds, so the network mends first.
        before = len(person.accepted)
        until(lambda: working.done() or len(person.accepted) > before + 12)
        (tmp_path / "enough").touch()
        until(lambda: working.done() or all(one.done() for one in drained))
        person.done.set()
        working.result(PATIENCE)
        assert [process.returncode for process in jobs] == [0, 0]
        assert not [one for one in drained if "Traceback" in one.result()[1]]

        page, history, before = inbox.page(), [], None
        while before is not None or not history:
            found = page.request("history", query="", **({"before": before} if before else {}))
            history, before = history + found["rows"], found["next"]
        assert page.waiting() == {}

    lines = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    judged, returned = (
        sorted((title, note) for what, title, note in lines if what == kind)
        for kind in ("judged", "returned")
    )
    assert judged == returned and len(dict(returned)) == len(returned)
    assert all(note in person.sent[title] for title, note in returned)
    assert set(person.accepted) <= set(returned)
    assert sorted((row["title"], row["status"]) for row in history) == [
        (title, "answered") for title, _ in returned
    ]
    print(f"{KILLS} kills, {len(returned)} answers, {len(person.accepted)} of them seen accepted")
