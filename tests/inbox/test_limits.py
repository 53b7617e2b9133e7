"""Too much, too fast, too slow or malformed: one connection ends, and the rest carry on."""

import contextlib
import random
import socket
import threading
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from askforms import ui
from askforms.core.limits import MIB
from askforms.inbox import limits
from askforms.inbox.address import Address
from askforms.inbox.serving import Server, listen
from askforms.inbox.storage import drafts
from askforms.inbox.storage.folder import open_folder
from askforms.inbox.web.app import create_app
from askforms.opening import open_ask
from askforms.page.session import PageSession
from support.inbox import Inbox, about, new_id
from support.jobs import until

ODD = [None, True, -1, 2**70, 1.5, "", "\ud800\0", "x" * 400, [], [[]], {}, {"a": {}}, [None]]


@pytest.fixture
def in_thread(tmp_path):
    """An inbox in this process, whose limits a test can lower."""
    inbox, started = Inbox(tmp_path / "inbox"), threading.Event()
    with open_folder(inbox.data, to_serve=True) as folder, listen("127.0.0.1", 0) as listener:
        address = Address.listening_at(*listener.getsockname())
        server = Server(create_app(folder, address, "127.0.0.1"), started.set)
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            assert started.wait(30)
            inbox.url, inbox.key = address.url, folder.keys.job_key
            inbox.link = f"{address.url}?token={folder.keys.owner_token}"
            yield inbox
        finally:
            inbox.close_clients()
            server.should_exit = True
            thread.join()


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        *((text, "malformed") for text in ["", "{", "[]", "{}", '{"type": "x"}', b"\xff\n"]),
        ('{"type": "list", "id": NaN}', "malformed"),
        ('{"type": "list", "id": 1e999}', "malformed"),
        pytest.param('{"type": "list", "id": %s}' % ("9" * 5000), "malformed", id="digits"),
        pytest.param('{"id": %s}' % ("[" * 500 + "]" * 500), "too-large", id="deep"),
        pytest.param("[" * 100_000, "too-large", id="deeper"),
    ],
)
def test_a_frame_that_makes_no_sense_is_refused_with_a_reason(inbox, frame, code):
    for client in (inbox.page(), inbox.job()):
        client.socket.send(frame)
        assert client.expect("error", code=code)["message"]


def spoiled(value, chance):
    if chance.random() < 0.12:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: spoiled(part, chance) for key, part in value.items() if chance.random() > 0.03}
    return [spoiled(part, chance) for part in value] if isinstance(value, list) else value


def test_no_odd_value_in_a_message_causes_a_fault(inbox):
    chance, bystander = random.Random(1), inbox.job()
    standing, link = bystander.ask(), inbox.invite("Fuzz")
    session = PageSession(open_ask([ui.text("note"), ui.text("key", secret=True)]))
    changes = [{"path": ["note"], "value": "x", "at": 5, "page": 3}]
    sync = {"kind": "sync", "id": 1, "page": 3, "seen": 0, "changes": changes}
    draft = {"kind": "draft", "id": 1, "since": 0, "version": 1, "changes": changes}
    ending = {"status": "answered", "by": "Fuzz", "where": "inbox", "receipt": "<b>x</b>"}
    clients = {"job": inbox.job(), "page": inbox.page(link)}
    for _ in range(120):
        known = about(ask := new_id(), "Odd", to=["Fuzz"])
        for who, type, content in [
            ("job", "post", known | {"snapshot": session.snapshot()}),
            ("page", "open", {}),
            ("page", "message", {"message": sync}),
            ("job", "message", {"message": draft}),
            ("page", "open", {}),
            ("page", "list", {"id": 1, "after": 0}),
            ("job", "end", known | ending),
            ("page", "history", {"id": 1, "query": "odd", "before": 99}),
            ("page", "message", {"message": sync}),
        ]:
            content = {key: spoiled(part, chance) for key, part in content.items()} | {"ask": ask}
            try:
                clients[who].send(type, **content)
                clients[who].settle()
                clients[who].unread.clear()
            except ConnectionClosed as closed:
                assert closed.rcvd.code == 4400
                clients[who] = inbox.job() if who == "job" else inbox.page(link)
    assert inbox.page().waiting()[standing]["job"] == "here"


def test_a_message_past_its_size_is_refused(inbox):
    page = inbox.page()
    page.send("ping", padding="é" * (8 * MIB - 100))
    page.expect("pong")
    page.send("ping", padding="é" * 8 * MIB)
    assert "16 MiB" in page.expect("error", code="too-large")["message"]


def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(inbox):
    job, stalled = inbox.job(), inbox.page(max_queue=1)
    stalled.open(ask := job.ask())
    server = psutil.Process(inbox.process.pid)
    before = server.memory_info().rss
    for _ in range(150):
        job.send("message", [bytes(MIB)], ask=ask, message={"kind": "news"})
    job.settle()
    assert server.memory_info().rss - before < 60 * MIB
    with pytest.raises(ConnectionClosed):
        stalled.expect("pong")
    assert len(stalled.unread) < 40


def test_a_stranger_who_goes_on_sending_takes_up_no_memory(inbox):
    server, host = psutil.Process(inbox.process.pid), inbox.url.split("/")[2]
    before = server.memory_info().rss
    with socket.create_connection(host.split(":"), timeout=30) as stranger:
        stranger.sendall(
            f"GET /ws/page HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        heard = b""
        while heard.count(b"to sign in") < 2:  # in the last message, and as the close's reason
            heard += stranger.recv(4096) or pytest.fail("It has closed without a reason.")
        with contextlib.suppress(ConnectionError):
            stranger.sendall(b"\x82\xff" + (60 * MIB).to_bytes(8) + bytes(59 * MIB))
        assert server.memory_info().rss - before < 20 * MIB


def test_a_job_that_stalls_loses_what_a_page_will_send_again_and_no_more(inbox):
    job, page = inbox.job(max_queue=1), inbox.page()
    page.open(ask := job.ask())
    for _ in range(100):
        page.say(ask, "widget", item="i1", name="chunk", arguments={"data": "x" * MIB})
    page.settle(), job.settle()
    assert 8 <= len(job.unread) < 50
    assert page.waiting()[ask]["job"] == "here"


def test_a_burst_of_a_thousand_asks_is_taken(in_thread):
    job, session = in_thread.job(), PageSession(open_ask([ui.text("note")]))
    for _ in range(1000):
        job.post(new_id(), session)
    job.settle()
    assert len(in_thread.page().waiting()) == 1000


def test_a_flood_is_refused(in_thread, monkeypatch):
    monkeypatch.setattr(limits, "PAGE", limits.Allowance(message_bytes=MIB, burst=20, rate=1))
    page = in_thread.page()
    for _ in range(20):
        page.settle()
    with contextlib.suppress(ConnectionClosed):
        for _ in range(200):
            page.send("ping")
    assert "20 messages at once" in page.expect("error", code="too-fast")["message"]


def test_counts_have_limits_that_make_room_again(in_thread, monkeypatch):
    lowered = {"WAITING_PER_JOB": 2, "WAITING": 3, "JOBS": 2, "PAGES_PER_PERSON": 1}
    for name, value in lowered.items():
        monkeypatch.setattr(limits, f"MAX_{name}", value)
    first, second = in_thread.job(), in_thread.job()
    asks, _ = [first.ask(), first.ask()], second.ask()
    for job, words in [(first, "A job may have 2 asks"), (second, "full, with 3 asks")]:
        job.post(new_id(), first.sessions[asks[0]])
        refusal = job.expect("refused")
        assert words in refusal["message"] and refusal["retry_after"]
    first.post(asks[0], first.sessions[asks[0]])
    first.expect("posted")
    first.end(asks[0])
    second.post(new_id(), first.sessions[asks[0]], to=["a"] * 201)
    assert "1 to 200 names" in second.expect("refused")["message"]
    second.ask()
    with pytest.raises(InvalidStatus, match="503"):
        in_thread.job()
    in_thread.page().expect("welcome")
    in_thread.page().expect("error", code="too-many")


def test_a_change_with_no_room_in_the_draft_is_left_with_the_page(in_thread, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFT_BYTES", 1000)
    page, job = in_thread.page(), in_thread.job()
    page.open(ask := job.ask())
    job.close()
    page.change_of(ask, job="away")
    for at, text in enumerate(["x" * 400] * 5 + ["y" * 1000]):
        changes = [{"path": ["note"], "value": text, "at": at}]
        page.say(ask, "sync", page=1, seen=0, changes=changes)
    assert page.open(ask)["held"]["changes"][0]["at"] == 4
    assert len([message for message in page.unread if message["type"] == "message"]) == 5


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "PING_EVERY", 0.2)
    monkeypatch.setattr(limits, "PING_PATIENCE", 1)
    monkeypatch.setattr(limits, "DEAD_AFTER", 0)


def test_a_job_that_goes_silent_counts_as_away_and_not_as_dead(impatient, in_thread):
    job = in_thread.job(max_queue=1)
    ask = job.ask()
    for _ in range(5):  # It stops reading once their answers wait, and so hears no ping.
        job.post(ask, job.sessions[ask])
    while True:
        with contextlib.suppress(ConnectionClosed):  # on a busy machine, the page may be late too
            if in_thread.page().waiting()[ask]["job"] == "away":
                assert not in_thread.page().waiting()[ask]["dead"]
                break
        time.sleep(0.3)


def test_a_job_that_drops_its_connection_counts_as_dead_unless_it_comes_back(
    in_thread, monkeypatch
):
    monkeypatch.setattr(limits, "DEAD_AFTER", 0.5)
    page, first, second = in_thread.page(), in_thread.job(), in_thread.job()
    returns, stays = first.ask(), second.ask()
    first.close()
    (back := in_thread.job(first.secret)).post(returns, first.sessions[returns])
    back.expect("posted")
    second.close()
    assert page.change_of(stays, dead=True)["job"] == "away"
    assert not page.waiting()[returns]["dead"]
    in_thread.job(second.secret).post(stays, second.sessions[stays])
    until(lambda: not page.waiting()[stays]["dead"])
