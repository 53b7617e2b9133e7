"""What outlasts the server, and what must never be kept."""

import time

from askforms import ui
from askforms.inbox.errors import log_fault
from askforms.inbox.limits import MAX_AWAY
from askforms.inbox.relay.hub import Hub
from askforms.inbox.storage.folder import open_folder
from support.inbox import fetch, running_inbox, token_in


def test_asks_and_drafts_outlast_a_kill_and_reach_the_job_afterwards():
    with running_inbox() as inbox:
        link, job = inbox.invite("Ana"), inbox.job()
        page = inbox.page(link)
        page.open(ask := job.ask([ui.text("note"), ui.text("more")]))
        page.open(judged := job.ask())
        asked_at = page.waiting()[ask]["asked_at"]
        changes = [{"path": ["note"], "value": "before", "at": 1}]
        page.say(ask, "sync", page=1, seen=0, changes=changes)
        job.step("sync"), job.settle()
        page.say(judged, "submit", answer={"note": "x"})
        job.expect("message", ask=judged)

        inbox.kill(), inbox.start()
        page = inbox.page(link)
        assert page.open(ask)["row"]["job"] == "away"
        assert page.hear(ask, kind="draft")["changes"][0]["value"] == "before"
        changes = [{"path": ["more"], "value": "while away", "at": 2}]
        page.hear(ask, id=page.say(ask, "sync", page=2, seen=1, changes=changes))

        inbox.kill(), inbox.start()
        page, back = inbox.page(link), inbox.job(job.secret)
        back.post(ask, session := job.sessions[ask], waited=999)
        back.step("sync")
        assert session.pending.draft == {"note": "before", "more": "while away"}
        assert page.waiting()[ask]["asked_at"] == asked_at
        back.end(judged, by="Ana")
        assert page.change_of(judged, status="answered")["by"] == "Ana"
        assert not inbox.log.read_text()


def test_time_runs_out_while_the_job_is_away_and_the_job_has_the_last_word(inbox):
    page, job = inbox.page(), inbox.job()
    ask = job.ask(title="Quokka", timeout=0.3)
    job.close()
    assert page.change_of(ask, status="timed-out")["where"] is None
    inbox.job(job.secret).end(ask, "answered", where="auto")
    [corrected] = page.history("quokka")
    assert (corrected["status"], corrected["where"]) == ("answered", "auto")
    assert not page.history("quokka timed")


def test_no_secret_token_or_key_reaches_the_folder_or_the_output():
    secret = "hunter2hunter2"
    with running_inbox() as inbox:
        link, job = inbox.invite("Ana"), inbox.job()
        page = inbox.page(link)
        items = [ui.text("key", secret=True), ui.repeat("more", [ui.text("pin", secret=True)])]
        problems = [None, f"{secret} is wrong"]
        page.open(ask := job.ask(items, check=lambda _: problems.pop()))
        # As no real page would.
        changes = [
            {"path": path, "value": secret, "at": 1} for path in (["key"], ["more", "n", "pin"])
        ]
        page.say(ask, "sync", page=1, seen=0, changes=changes)
        for _ in range(2):
            page.say(ask, "submit", answer={"key": secret, "more": []})
            job.step("submit")
        assert job.sessions[ask].pending.answer["key"] == secret
        page.socket.send(f'{{"{secret}')
        page.expect("error")
        for address in (link, inbox.link, inbox.variable, link.replace("?", "lost?")):
            fetch(address)
        inbox.process.kill()
        kept = {path.name: path.read_bytes() for path in [*inbox.data.iterdir(), inbox.log]}
        kept["output"] = inbox.process.communicate()[0].encode()
    assert b"Ship it?" in kept["inbox.sqlite-wal"]
    for text in (secret, token_in(link), token_in(inbox.link), inbox.key):
        assert [name for name, content in kept.items() if text.encode() in content] == []


def test_a_fault_is_logged_without_its_message(caplog):
    try:
        int("hunter2"[::-1])
    except ValueError as error:
        log_fault(error)
    assert "ValueError" in caplog.text and "test_durability.py" in caplog.text
    assert "2retnuh" not in caplog.text


def test_an_ask_is_cleared_once_its_job_has_been_away_for_long(tmp_path):
    with running_inbox(tmp_path / "inbox") as inbox:
        ask = inbox.job().ask()
    with open_folder(inbox.data, to_serve=True) as folder:
        hub = Hub(folder)
        hub.expire(time.time() + MAX_AWAY - 600)
        assert ask in hub.waiting
        hub.expire(time.time() + MAX_AWAY + 600)
        assert not hub.waiting and hub.asks.find(ask).status == "cleared"
