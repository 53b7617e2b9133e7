"""Who gets in, and what each may see and do."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from askforms import ui
from askforms.opening import open_ask
from askforms.page.session import PageSession
from support.inbox import BareJob, fetch, new_id, running_inbox, token_in


def test_a_token_becomes_a_cookie_and_leaves_the_address(inbox):
    token = token_in(inbox.link)
    response = fetch(f"{inbox.url}ask/abc?token={token}")
    assert (response.status_code, response.headers["location"]) == (303, "/ask/abc")
    cookie, *flags = response.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax", "Path=/"} <= {*flags} and "Secure" not in flags
    signed_out = fetch(f"{inbox.url}signout", "POST", headers={"cookie": cookie})
    assert "Max-Age=0" in signed_out.headers["set-cookie"]
    assert fetch(f"{inbox.url}signout").status_code == 405


def test_nothing_but_a_token_signs_in(inbox):
    for wrong in ("", "é\0", inbox.key, token_in(inbox.link)[:-1]):
        response = fetch(inbox.url, params={"token": wrong})
        assert response.headers["location"] == "/?signin=failed"
        assert "set-cookie" not in response.headers
    assert fetch(inbox.variable).headers["location"] == "/?signin=failed"
    stranger = inbox.page(f"{inbox.url}?token={inbox.key}")
    stranger.expect("error", code="signed-out")
    assert not stranger.unread


def test_nothing_but_the_key_lets_a_job_in(inbox):
    for wrong in ("x", token_in(inbox.link), token_in(inbox.invite("Ana"))):
        with pytest.raises(InvalidStatus, match="401"):
            BareJob(inbox.url, wrong)
    with pytest.raises(InvalidStatus, match="400"):
        inbox.job("guessable")


def test_the_link_in_a_notice_tells_a_stranger_nothing_and_changes_nothing(inbox):
    page, ask = inbox.page(), inbox.job().ask(title="Pay the invoice?")
    before = page.waiting()[ask]
    real, invented = (fetch(f"{inbox.url}ask/{id}") for id in (ask, new_id()))
    assert (real.status_code, real.text) == (invented.status_code, invented.text)
    assert "invoice" not in real.text and "set-cookie" not in real.headers
    assert page.waiting()[ask] == before


def test_to_decides_who_sees_and_touches_an_ask(inbox):
    links = inbox.invite("Zoë  O'Neil"), inbox.invite("Ben"), inbox.link
    named, *others = pages = [inbox.page(link) for link in links]
    totals = [page.expect("welcome")["total"] for page in pages]
    job, ask = inbox.job(), new_id()
    session = PageSession(open_ask([ui.text("note")], title="Salary of the walrus"))
    job.post(ask, session, to=["ZOE\u0308 O'NEIL", "Nobody Yet"])
    assert job.expect("posted")["uninvited"] == ["Nobody Yet"]
    assert [page.request("list")["total"] for page in pages] == [totals[0] + 1, *totals[1:]]
    for other in others:
        assert ask not in other.waiting()
        assert other.open(ask) == other.open(new_id()) | {"ask": ask}
        for kind in ("submit", "decline", "sync", "file", "hello"):
            other.say(ask, kind, answer={"note": "mine"})
        other.settle()
    job.close()
    named.change_of(ask, job="away")
    others[1].send("clear", ask=ask)
    others[1].settle()
    assert ask in named.waiting()

    job = inbox.job(job.secret)
    job.post(ask, session, to=None)
    assert "cannot change" in job.expect("refused")["message"]
    job.post(ask, session, to=["zoë o'neil", "Nobody Yet"])
    job.expect("posted")
    named.open(ask)
    named.say(ask, "submit", answer={"note": "hers"})
    assert job.step("submit")["by"] == "Zoë  O'Neil"
    assert [row["id"] for row in named.history("walrus")] == [ask]
    for other in others:
        other.say(ask, "hello")
        assert other.open(ask)["row"] is None and not other.history("walrus")
        assert ask not in str([other.history(), other.unread])


def test_a_stranger_to_an_ask_sends_its_job_nothing(inbox):
    job, owner = inbox.job(), inbox.page()
    owner.open(ask := job.ask(to=["Ana"]))
    owner.say(ask, "submit", answer={"note": "mine"})
    owner.settle(), job.settle()
    assert [message["type"] for message in job.unread] == ["welcome"]


def test_revoking_closes_open_pages_at_once_and_no_others(inbox):
    first, second = inbox.invite("Leaver"), inbox.invite("leaver")
    busy, idle, owner, job = inbox.page(first), inbox.page(second), inbox.page(), inbox.job()
    idle.expect("welcome", name="Leaver")
    busy.open(ask := job.ask())
    inbox.revoke("LEAVER")
    busy.say(ask, "submit", answer={"note": "after"})
    for page in (busy, idle):
        page.expect("error", code="revoked")
        with pytest.raises(ConnectionClosed, match="4403"):
            page.expect("pong")
    job.settle()
    assert [message["type"] for message in job.unread] == ["welcome"]
    inbox.invite("Leaver")
    inbox.page(first).expect("error", code="signed-out")
    assert ask in owner.waiting()


def test_a_job_cannot_read_take_over_or_end_the_ask_of_another(inbox):
    page, job, rogue = inbox.page(), inbox.job(), inbox.job()
    page.open(ask := job.ask(title="Genuine"))
    rogue.post(ask, PageSession(open_ask([ui.text("note")], title="Forged")))
    rogue.expect("refused", ask=ask)
    rogue.send("message", ask=ask, message={"kind": "state", "status": "answered"})
    rogue.send("message", ask=ask, by="Ana", message={"kind": "submit", "answer": {}})
    rogue.end(ask)
    assert page.waiting()[ask]["title"] == "Genuine"
    assert not [message for message in page.unread if message["type"] == "message"]
    page.say(ask, "submit", answer={"note": "private"})
    assert job.step("submit")["message"]["answer"] == {"note": "private"}
    rogue.send("list", ask=ask)
    rogue.expect("error", code="malformed")
    assert [message["type"] for message in rogue.unread] == ["welcome"]


def test_a_job_cannot_put_an_answer_in_the_mouth_of_a_person(inbox):
    page, job = inbox.page(inbox.invite("Ana")), inbox.job()
    page.open(ask := job.ask())
    job.end(ask, by="Ana")
    assert page.change_of(ask, status="answered")["by"] is None


def test_every_response_forbids_foreign_scripts_frames_and_guessing(inbox):
    build = inbox.page().expect("welcome")["build"]
    paths = ["", "history", "nothing", "?token=x", f"static/{build}/modules/rank-view.js"]
    for response in (fetch(inbox.url + path) for path in paths):
        policy = dict(
            part.split(" ", 1) for part in response.headers["content-security-policy"].split("; ")
        )
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert policy["script-src"] == "'self'"
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["referrer-policy"] == "no-referrer"


def test_only_the_files_of_the_front_end_are_served(inbox):
    static = f"{inbox.url}static/{inbox.page().expect('welcome')['build']}/"
    assert static.removeprefix(inbox.url) in fetch(inbox.url).text
    for encoding in ("gzip", "identity"):
        script = fetch(f"{static}pdfjs/pdf.min.mjs", headers={"accept-encoding": encoding})
        assert script.headers["content-type"].startswith("text/javascript")
        assert "getDocument" in script.text
    for name in ("%2e%2e/cli.py", "modules", "/etc/passwd", "%00"):
        assert fetch(static + name).status_code == 404


def test_another_host_or_origin_is_refused_and_two_inboxes_do_not_clash(inbox):
    with running_inbox() as other:
        for host, status in {"other.test": 400, "localhost.test": 400, "localhost:9": 200}.items():
            assert fetch(other.url, headers={"host": host}).status_code == status
        for origin in ("http://other.test", inbox.url.rstrip("/"), "null", None):
            with pytest.raises(InvalidStatus, match="403"):
                other.page(origin=origin)
        with pytest.raises(InvalidStatus, match="403"):
            other.job(origin="http://other.test")
        assert fetch(f"{other.url}signout", "POST", headers={"origin": "null"}).status_code == 403
        assert other.log.read_text().count("--url") == 1
        names = {fetch(one.link).headers["set-cookie"].split("=")[0] for one in (inbox, other)}
        assert len(names) == 2
