"""Between jobs and pages, through a real server."""

import pytest

from askforms import ui
from askforms.opening import open_ask
from askforms.page.session import PageSession
from support.inbox import new_id


def typed(page, ask, value, at, field="note", own=7):
    changes = [{"path": [field], "value": value, "at": at, "of": 1}]
    return page.say(ask, "sync", page=own, seen=0, changes=changes)


def test_an_ask_is_listed_answered_and_then_in_the_history(inbox):
    page, job = inbox.page(inbox.invite("Ana")), inbox.job()
    before = page.expect("welcome", name="Ana")["total"]
    ask = job.ask(title="Ship the ferry?", agent="Planner", waited=90, timeout=600)
    pushed = page.expect("changed", total=before + 1)["rows"][-1]
    row = page.waiting()[ask]
    assert row == pushed
    shown = row["title"], row["agent"], row["program"], row["host"], row["job"]
    assert shown == ("Ship the ferry?", "Planner", "train.py", "gpu-1", "here")
    assert row["deadline"] - row["asked_at"] == pytest.approx(690, abs=30)
    assert page.open(ask)["snapshot"]["view"]["title"] == "Ship the ferry?"

    page.say(ask, "submit", answer={"note": "At dawn"}, by="Ben")
    page.settle()
    assert not page.unread, "nothing is said of an answer until the job has judged it"
    assert job.step("submit")["by"] == "Ana"
    assert job.sessions[ask].pending.answer == {"note": "At dawn"}
    assert "At dawn" in page.hear(ask, kind="state", status="answered")["receipt"]
    assert page.change_of(ask, status="answered")["by"] == "Ana"
    assert ask not in page.waiting()
    assert [row["id"] for row in page.history("ana ferry dawn")] == [ask]
    assert "At dawn" in page.open(ask)["receipt"]


def test_the_first_valid_answer_wins_and_the_other_person_is_told_who(inbox):
    ana, ben, job = inbox.page(inbox.invite("Ana")), inbox.page(inbox.invite("Ben")), inbox.job()
    ask = job.ask([ui.number("n", maximum=9)])
    ana.open(ask), ben.open(ask)
    refused = ana.say(ask, "submit", answer={"n": 10})
    job.step("submit")
    assert ana.hear(ask, id=refused)["problems"]
    ben.say(ask, "submit", answer={"n": 2})
    job.step("submit")
    late = ana.say(ask, "submit", answer={"n": 3})
    assert ana.hear(ask, id=late)["status"] == "answered"
    assert ana.change_of(ask, status="answered")["by"] == "Ben"
    assert job.sessions[ask].pending.answer == {"n": 2}


def test_a_draft_is_shared_and_a_reply_is_not(inbox):
    ana, ben, job = inbox.page(inbox.invite("Ana")), inbox.page(inbox.invite("Ben")), inbox.job()
    ask = job.ask(check=lambda answer: f"{answer['note']} is wrong")
    ana.open(ask), ben.open(ask)
    asked = typed(ana, ask, "half", 5)
    job.step("sync")
    assert ana.hear(ask, id=asked)["kind"] == "draft"
    assert ben.hear(ask, kind="draft", id=None)["changes"][0]["value"] == "half"
    asked = ana.say(ask, "submit", answer={"note": "hunter2"})
    job.step("submit")
    assert "hunter2" in ana.hear(ask, id=asked)["problems"][0]["message"]
    ben.settle()
    assert "hunter2" not in str(ben.unread)


def test_a_reply_that_follows_the_end_still_arrives(inbox):
    page, job = inbox.page(), inbox.job()
    page.open(ask := job.ask())
    asked = page.say(ask, "submit", answer={"note": "x"})
    job.expect("message")
    job.end(ask)
    job.send("message", ask=ask, message={"kind": "reply", "id": asked, "problems": []})
    assert page.hear(ask, id=asked)["problems"] == []


def test_a_file_travels_when_it_is_asked_for(inbox, tmp_path):
    content = b"%PDF-1.4\n" + bytes(range(256)) * 4000
    (path := tmp_path / "paper.pdf").write_bytes(content)
    page, job = inbox.page(), inbox.job()
    page.open(ask := job.ask([ui.pdf(path), ui.text("note")]))
    asked = page.say(ask, "file", index=0, offset=0, length=2**20)
    job.step("file")
    assert page.hear(ask, id=asked)["buffers"] == [content]


def test_a_new_page_gets_the_draft_from_the_inbox_alone(inbox):
    first, job = inbox.page(), inbox.job()
    first.open(ask := job.ask([ui.text("note"), ui.text("more")]))
    asked = typed(first, ask, "with the job", 5)
    job.step("sync")
    first.hear(ask, id=asked, version=1)
    # The job now reads nothing, though it is connected.
    first.hear(ask, id=typed(first, ask, "on its way", 6, "more"), changes=[])

    second = inbox.page()
    held = second.open(ask)["held"]
    change = {"path": ["more"], "value": "on its way", "at": 6, "of": 1, "page": 7}
    assert held["changes"] == [change]
    draft = second.hear(ask, kind="draft", since=0, version=held["seen"])
    assert [change["value"] for change in draft["changes"]] == ["with the job"]
    job.step("sync"), job.settle()
    assert inbox.page().open(ask)["held"] == {"seen": 2, "changes": []}


def test_changes_after_a_gap_do_not_pass_for_the_whole_draft(inbox):
    job, page = inbox.job(), inbox.page()
    changes = [{"path": ["note"], "value": "x", "at": 1, "page": 1}]
    draft = {"kind": "draft", "id": None, "since": 1, "version": 2, "changes": changes}
    job.send("message", ask=(ask := job.ask()), message=draft)
    job.settle()
    assert page.open(ask)["held"]["seen"] == 0


def test_an_ask_whose_job_is_away_says_so_and_comes_back_with_its_draft(inbox):
    page, job = inbox.page(), inbox.job()
    page.open(ask := job.ask())
    page.send("clear", ask=ask)
    assert ask in page.waiting(), "it cannot be cleared while its job waits"
    job.close()
    assert page.change_of(ask, job="away")["away_since"]
    page.hear(ask, id=typed(page, ask, "newer", 9))
    page.hear(ask, id=typed(page, ask, "older", 8))
    page.say(ask, "submit", answer={"note": "must not be queued"})
    page.send("clear", ask=ask)
    page.change_of(ask, status="cleared")
    page.unread.clear()

    back = inbox.job(job.secret)
    back.post(ask, session := job.sessions[ask])
    back.step("sync"), back.settle()
    assert (session.pending.draft, session.pending.status) == ({"note": "newer"}, "open")
    assert [message["type"] for message in back.unread] == ["welcome", "posted"]
    page.change_of(ask, status="open", job="here")
    assert ask not in [row["id"] for row in page.history("cleared")]


def test_a_job_that_connects_again_replaces_its_half_open_connection(inbox):
    page, job = inbox.page(), inbox.job()
    ask = job.ask()
    again = inbox.job(job.secret)
    again.post(ask, job.sessions[ask])
    again.expect("posted")
    job.close()
    assert page.open(ask)["row"]["job"] == "here"
    page.say(ask, "decline", reason="No")
    again.step("decline")
    page.change_of(ask, status="declined")


def test_an_end_is_kept_once_even_if_its_post_never_came(inbox):
    page, job, ask = inbox.page(), inbox.job(), new_id()
    job.end(ask, "timed-out", title="Unseen zeppelin", where=None)
    job.end(ask, "answered", title="Unseen zeppelin")
    assert [row["status"] for row in page.history("zeppelin")] == ["timed-out"]
    job.post(ask, PageSession(open_ask([ui.text("note")])))
    assert "already" in job.expect("refused", ask=ask)["message"]


def test_the_waiting_list_comes_in_pages_oldest_first(inbox):
    job, session = inbox.job(), PageSession(open_ask([ui.text("note")]))
    asks = [new_id() for _ in range(120)]
    for ask in asks:
        job.post(ask, session, to=["Paige"])
    job.settle()
    page = inbox.page(inbox.invite("Paige"))
    first, rows = page.request("list"), page.waiting()
    assert (len(first["rows"]), first["total"]) == (50, len(rows))
    assert list(rows)[-120:] == asks
