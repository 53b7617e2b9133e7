"""`notify=`, against functions and a mock on loopback."""

import email
import email.policy
import json
import sys
import threading
import warnings
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from apprise.plugins.slack import NotifySlack

from askforms import NobodyThere, ask, ui
from askforms.opening import open_ask
from askforms.surfaces.remote import notices
from askforms.surfaces.remote.sending import send
from support.inbox import PATIENCE
from support.jobs import answer, asking, job, listed, unique, until
from support.relays import Listener
from support.terminals import attending, in_thread

NOTE = [ui.callout("The data: 42 million"), ui.text("note")]
HOSTILE = (
    "<!channel> <https://a.test|b> [c](https://d.test) @everyone =?utf-8?q?e?=\r\nBcc: f@g.test"
)


@pytest.fixture
def webhook():
    """Keeps what is posted to it. It fails a path with "broken" in it."""
    posts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(500 if "broken" in self.path else 200)
            self.end_headers()
            self.wfile.write(b"ok")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        server.posts, server.host = posts, f"127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


def all_sent():
    for thread in threading.enumerate():
        if thread.name == "askforms-notice":
            thread.join(PATIENCE)


def test_a_burst_gets_one_notice_with_the_title_and_the_link(inbox, page, webhook, monkeypatch):
    monkeypatch.setenv("ASKFORMS_NOTIFY", f"json://{webhook.host}/a, json://{webhook.host}/b")
    burst = [asking(ask, NOTE, agent="trainer") for _ in range(12)]
    links = {one.title: f"{inbox.url}ask/{listed(page, one.title)}" for one in burst}
    for one in burst:
        answer(page, one.title, note="x")
    all_sent()
    first, second = webhook.posts
    said = f"A question from trainer is waiting for an answer.\n{links[first['title']]}"
    assert first == second and first["message"] == said
    assert "million" not in str(first) and inbox.key not in str(first)

    quiet = asking(ask, NOTE, notify=[])
    answer(page, quiet.title, note="x")
    assert len(webhook.posts) == 2


def test_a_forked_child_and_a_thread_that_outlives_the_main_one_send_their_notices(
    inbox, page, webhook, tmp_path
):
    code = """
        import os, sys, threading

        def note(who):
            ask(NOTE, title=f"{sys.argv[1]} {who}", notify=f"json://{sys.argv[2]}/{who}")

        note("parent")
        if not os.fork():
            note("child"), os._exit(0)
        os.wait()
        threading.Thread(target=lambda: (threading.main_thread().join(), note("late"))).start()
    """
    with job(tmp_path, inbox.variable, code, name := unique(), webhook.host):
        for title in (f"{name} {who}" for who in ("parent", "child", "late")):
            assert until(lambda: webhook.posts).pop()["title"] == title
            answer(page, title, note="x")


def test_a_loop_gets_one_notice_unless_its_person_has_left(page, monkeypatch):
    heard, titles, pause = [], [unique() for _ in range(5)], threading.Event()
    monkeypatch.setattr(notices, "AT_ONCE", PATIENCE)

    def loop():
        for title in titles:
            if title == titles[-1]:
                pause.wait(PATIENCE)
            ask(NOTE, title=title, notify=lambda notice: heard.append(notice.title))

    asked = in_thread(loop)
    for title in titles[:-1]:
        answer(page, title, note="x")
    all_sent()
    assert heard == titles[:1]

    monkeypatch.setattr(notices, "AT_ONCE", 0)
    monkeypatch.setattr(notices, "REMINDER", 0.05)
    pause.set()
    until(lambda: heard == [titles[0], titles[-1]])
    answer(page, titles[-1], note="x")
    asked.result(PATIENCE)


def test_a_notice_that_hangs_or_fails_does_not_touch_the_ask(page):
    entered, release = threading.Event(), threading.Event()

    def notify(notice):
        entered.set()
        release.wait(PATIENCE)
        raise OSError("https://hooks.test/sesame")

    asked = asking(ask, NOTE, notify=notify)
    assert entered.wait(PATIENCE)
    answer(page, asked.title, note="x")
    assert asked.result(PATIENCE) == {"note": "x"}
    with pytest.warns(
        RuntimeWarning, match="notify= failed with OSError, in .*test_notices"
    ) as warned:
        release.set()
        all_sent()
    assert "sesame" not in str(warned[0].message)


def test_with_no_inbox_a_notice_has_no_link_and_is_sent_only_if_the_ask_waits():
    heard = []

    async def notify(notice):
        heard.append(notice)

    with pytest.raises(NobodyThere):
        ask(NOTE, notify=notify)
    all_sent()
    with attending() as person:
        asked = asking(ask, NOTE, agent="trainer", notify=notify)
        (notice,) = until(lambda: heard)
        person.type("x")
        asked.result(PATIENCE)
    assert (notice.title, notice.agent, notice.link) == (asked.title, "trainer", None)


def test_each_audience_has_its_own_burst(inbox):
    heard, titles = [], []
    for name in ("Ana", "Ben", "Ana"):
        page = inbox.page(inbox.invite(name))
        titles.append((asked := asking(ask, NOTE, to=name, notify=heard.append)).title)
        answer(page, asked.title, note="x")
        asked.result(PATIENCE)
        all_sent()
    assert [notice.title for notice in heard] == titles[:2]


def warnings_of(addresses):
    with warnings.catch_warnings(record=True, action="always") as warned:
        send(addresses, open_ask(NOTE, title=HOSTILE, agent=HOSTILE).ask, "http://inbox.test/ask/1")
    said = [str(one.message) for one in warned if one.category is RuntimeWarning]
    assert "sesame" not in str(said)
    return " ".join(said)


def test_a_failure_a_bad_address_and_a_missing_apprise_warn_without_the_address(
    webhook, monkeypatch
):
    assert "notice to JSON failed" in warnings_of(f"json://me:sesame@{webhook.host}/broken-sesame")
    assert "cannot use" in warnings_of("sesame")
    assert "cannot use" in warnings_of(f"nope://sesame json://{webhook.host}/good")
    assert len(webhook.posts) == 2
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert "askforms[inbox]" in warnings_of(f"json://me:sesame@{webhook.host}")


def test_a_title_stays_text_in_slack(webhook, monkeypatch):
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{webhook.host}")
    assert warnings_of("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ") == ""
    sent = json.dumps(webhook.posts, ensure_ascii=False)
    assert "channel" in sent and "http://inbox.test/ask/1" in sent
    assert [markup for markup in ("<!", "<h", "<@", "](", "@everyone") if markup in sent] == []


def test_a_title_stays_text_in_a_mails_header():
    mails = []

    def smtp(client):
        client.sendall(b"220 here\r\n")
        for line in (lines := client.makefile("rb")):
            if line.upper().startswith(b"DATA"):
                client.sendall(b"354 go on\r\n")
                mails.append(b"".join(iter(lines.readline, b".\r\n")))
            client.sendall(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")

    with Listener(smtp) as server:
        address = f"mailto://127.0.0.1:{server.port}?from=job@a.test&to=ana@a.test&mode=insecure"
        assert warnings_of(address) == ""
    mail = email.message_from_bytes(mails[0], policy=email.policy.default)
    assert mail["Bcc"] is None
    assert mail["Subject"].replace("\u2060", "") == " ".join(HOSTILE.split())
