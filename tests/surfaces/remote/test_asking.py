"""Asks of this process, which has no terminal, answered in a real inbox."""

import asyncio
import base64
import dataclasses
import json
import logging
import pickle
import random
import sqlite3
import threading
from pathlib import Path

import ipywidgets
import pytest

from askforms import (
    Answer,
    AskTimeout,
    Declined,
    NobodyThere,
    annotate,
    ask,
    ask_async,
    confirm,
    load_answers,
    testing,
    ui,
)
from askforms.surfaces.remote import link, protocol
from support.inbox import PATIENCE
from support.jobs import answer, asking, ended, listed, opened, submit, type_in, unique, until
from support.reacting import CITIES, city
from support.terminals import in_thread
from support.uploading import entry_for

NOTE = [ui.text("note")]


def test_the_job_judges_in_the_callers_thread_and_says_once_where_it_waits(inbox, page, capfd):
    def job(title):
        names = sqlite3.connect(":memory:")  # which serves only the thread that made it

        def check(values):
            return (
                "Taken"
                if names.execute("select ? = 'old'", [values["note"]]).fetchone()[0]
                else None
            )

        return ask([*NOTE, ui.number("n", maximum=5)], title=title, agent="trainer", check=check)

    asked = asking(job)
    id = opened(page, asked.title)
    assert "5 or less" in submit(page, id, note="new", n=6)[0]
    assert submit(page, id, note="old", n=5) == ["Taken"]
    assert not asked.done()
    assert submit(page, id, note="new", n=5) == []
    given = asked.result(PATIENCE)
    assert (given, given.source, given.by) == ({"note": "new", "n": 5}, "person", None)
    row = ended(page, asked.title)
    assert (row["status"], row["where"], row["agent"]) == ("answered", "inbox", "trainer")
    line = f'askforms: "{asked.title}" waits. Answer it at {inbox.url}ask/{id}\n'
    assert capfd.readouterr() == ("", line)


def test_the_answer_says_who_gave_it_also_when_it_is_remembered(inbox):
    @dataclasses.dataclass
    class Note:
        note: str

    ana, seen = inbox.page(inbox.invite("Ana")), []
    asked = asking(ask, NOTE, to="ana", remember="who")
    id = opened(ana, asked.title)
    assert id not in inbox.page().waiting()
    submit(ana, id, note="hi")
    assert asked.result(PATIENCE).by == "Ana" == ended(ana, asked.title)["by"]
    assert "By Ana, in the inbox." in ana.open(id)["receipt"]
    again = ask(NOTE, title=asked.title, remember="who", to=["ben"], notify=seen.append)
    assert (again, again.source, again.by) == ({"note": "hi"}, "remembered", "Ana")
    assert pickle.loads(pickle.dumps(again)).by == load_answers("who")[0]["by"] == "Ana"
    assert seen == [] and ended(ana, asked.title)

    asked = asking(ask, Note)
    answer(ana, asked.title, note="typed")
    assert asked.result(PATIENCE) == Note("typed")


def test_an_answer_from_before_there_was_a_name_has_none():
    old = Answer({"a": 1}, form="f", version=1, source="person")
    del vars(old)["by"]
    assert pickle.loads(pickle.dumps(old)).by is None


def test_a_name_that_the_inbox_does_not_know_is_told_and_can_still_be_invited(inbox, capfd):
    page = inbox.page(inbox.invite("known"))
    with pytest.warns(RuntimeWarning, match="to= names 'knwon', whom"):
        asked = asking(ask, NOTE, to=["known", "knwon"])
        answer(page, asked.title, note="x")
    asked.result(PATIENCE)
    asked, said = asking(ask, NOTE, to="late"), []
    until(lambda: said.append(capfd.readouterr().err) or "Nobody can answer there" in "".join(said))
    answer(inbox.page(inbox.invite("late")), asked.title, note="here")
    assert asked.result(PATIENCE).by == "late"


def test_to_with_no_inbox_warns():
    with pytest.warns(RuntimeWarning, match="is not set"), pytest.raises(NobodyThere):
        confirm("Go?", to="ana")


@pytest.mark.parametrize(
    "options, error",
    [
        ({"to": []}, "to is empty"),
        ({"to": " "}, "blank name"),
        ({"to": ["ana", 3]}, "not a int"),
        ({"to": map(str, range(201))}, "may have 200"),
        ({"notify": True}, "not a bool"),
        ({"notify": b"json://x"}, "not a bytes"),
    ],
)
def test_bad_options_are_refused_before_anything_is_shown(options, error):
    with pytest.raises((TypeError, ValueError), match=error):
        ask(NOTE, **options)


def test_every_ending_is_in_the_history_when_the_ask_returns(page):
    def history_of(asked):
        asked.exception(PATIENCE)
        row = ended(page, asked.title)
        return row["status"], row["where"]

    declined = asking(confirm, "Go?")
    page.say(opened(page, declined.title), "decline", reason="not today")
    assert history_of(declined) == ("declined", "inbox")
    assert isinstance(declined.exception(), Declined) and declined.exception().reason == "not today"

    failing = asking(ask, NOTE, check=lambda values: 1 / 0)
    submit(page, opened(page, failing.title), note="x")
    assert history_of(failing) == ("closed", None)
    assert failing.exception().values == {"note": "x"}

    assert history_of(asking(ask, NOTE, timeout=0)) == ("timed-out", None)
    automatic = asking(confirm, "Go?", default=True, timeout=0.2, unattended="auto")
    assert history_of(automatic) == ("answered", "auto") and automatic.result() is True


def test_the_automatic_answer_waits_for_the_timeout_and_never_overrules_a_draft(page):
    form = [ui.text("note", default="usual")]
    patient = asking(ask, form, unattended="auto")
    answer(page, patient.title, note="mine")
    assert patient.result(PATIENCE) == {"note": "mine"}

    overruling = asking(ask, form, unattended="auto", timeout=PATIENCE)
    type_in(page, id := opened(page, overruling.title), "note", "half")
    (one,) = link._links.values()
    one._open[id]._pending.limit(0)
    assert isinstance(overruling.exception(PATIENCE), AskTimeout)


def test_scripts_and_labelling_never_touch_the_inbox(monkeypatch, inbox):
    with pytest.raises(NobodyThere, match="labels nothing automatically"):
        annotate("Spam?", ["a"], ["yes", "no"], remember="mail")
    monkeypatch.setenv("ASKFORMS_INBOX", "malformed")
    with testing.answering({"note": "a"}):
        assert ask(NOTE, to="ana", notify=pytest.fail).by is None
    assert link._links == {}


def test_a_slow_check_holds_up_no_other_ask_and_each_gets_its_own_answer(page):
    entered, release, titles = threading.Event(), threading.Event(), [unique() for _ in range(30)]

    def slow(values):
        entered.set()
        release.wait(PATIENCE)

    async def many():
        first = ask_async(NOTE, title=titles[0], check=slow)
        return await asyncio.gather(first, *(ask_async(NOTE, title=t) for t in titles[1:]))

    asked = in_thread(asyncio.run, many())
    page.say(opened(page, titles[0]), "submit", answer={"note": titles[0]})
    assert entered.wait(PATIENCE)
    for title in reversed(titles[1:]):
        answer(page, title, note=title)
    release.set()
    assert [given["note"] for given in asked.result(PATIENCE)] == titles


def test_cancelling_a_task_or_running_out_of_time_ends_its_ask(page):
    async def cancelled(title):
        task = asyncio.create_task(ask_async(NOTE, title=title))
        await asyncio.to_thread(listed, page, title)
        task.cancel()
        await asyncio.wait([task])
        with pytest.raises(AskTimeout):
            await ask_async(NOTE, timeout=0.1)
        return task.cancelled()

    assert in_thread(asyncio.run, cancelled(title := unique())).result(PATIENCE)
    assert ended(page, title)["status"] == "closed"


def test_a_check_may_ask_too(page):
    inner = unique()
    asked = asking(ask, NOTE, check=lambda _: None if confirm("Sure?", title=inner) else "Then no")
    ana = page.say(id := opened(page, asked.title), "submit", answer={"note": "x"})
    page.say(opened(page, inner), "decline")
    page.hear(id, id=ana)
    assert isinstance(asked.exception(PATIENCE), Declined)
    assert ended(page, asked.title)["status"] == "closed"


def test_files_travel_on_demand_in_both_directions(page, tmp_path):
    (tmp_path / "a.pdf").write_bytes(shown := b"%PDF-1.4\n" + bytes(range(256)) * 4000)
    asked = asking(ask, [ui.pdf("a.pdf"), ui.upload("sent")], root=tmp_path)
    snapshot = page.open(id := listed(page, asked.title))["snapshot"]
    assert len(json.dumps(snapshot)) < 5000
    chunk = page.hear(id, id=page.say(id, "file", index=0, offset=0, length=2**20))
    assert chunk["buffers"] == [shown]
    entry = entry_for("b.txt", b"hello")
    arguments = {**entry, "index": 0, "data": base64.b64encode(b"hello").decode()}
    page.hear(id, id=page.say(id, "widget", item="i2", name="chunk", arguments=arguments))
    assert submit(page, id, sent=[entry]) == []
    assert Path(asked.result(PATIENCE)["sent"]["path"]).read_bytes() == b"hello"


def test_a_live_function_runs_in_the_job_and_a_slow_one_holds_up_no_other_ask(page):
    release = threading.Event()

    def slow_city(values):
        if "country" in values:
            release.wait(PATIENCE)
        return city(values)

    asked = asking(ask, [ui.select("country", list(CITIES)), ui.live(slow_city)])
    first = page.open(id := listed(page, asked.title))["snapshot"]["live"]["number"]
    keys = {"page": 1, "at": 1, "seen": 0, "changes": [], "values": {"country": "Norway"}}
    revising = page.say(id, "revise", revision=first, **keys)
    other = asking(ask, NOTE)
    answer(page, other.title, note="meanwhile")
    release.set()
    revision = page.hear(id, id=revising)["revision"]
    assert "Bergen" in str(revision["parts"])
    until(lambda: "Bergen" in str(page.open(id)["snapshot"]))  # for a page that opens it later
    given = {"country": "Norway", "city": "Bergen"}
    stale = page.hear(id, id=page.say(id, "submit", answer=given, revision=first))
    assert stale["problems"][0]["code"] == "behind"
    page.say(id, "submit", answer=given, revision=revision["number"])
    assert asked.result(PATIENCE) == given


def test_an_embedded_input_is_never_answered_from_the_inbox(page):
    slider = ui.embed(ipywidgets.IntSlider(3), field="level")
    with pytest.warns(RuntimeWarning, match="not sent to the inbox"), pytest.raises(NobodyThere):
        ask([slider])
    with pytest.raises(NobodyThere, match="embedded widget"):
        ask([ui.live(lambda values: slider)])

    asked = asking(ask, [ui.toggle("more"), ui.live(lambda v: slider if v.get("more") else None)])
    first = page.open(id := listed(page, asked.title))["snapshot"]["live"]["number"]
    page.say(id, "revise", revision=first, page=1, at=1, seen=0, changes=[], values={"more": True})
    assert "cannot show the embedded widget" in str(asked.exception(PATIENCE))
    assert ended(page, asked.title)["status"] == "closed"


def test_no_secret_and_no_key_reaches_the_inboxs_files_or_a_log(inbox, page, caplog):
    def check(values):
        if values["token"].endswith("1"):
            return f"{values['token']} is wrong"
        raise ValueError(values["token"])

    caplog.set_level(logging.DEBUG)
    for judge, token in [(check, "hunter-sesame-2"), (None, "hunter-sesame-3")]:
        asked = asking(ask, [ui.text("token", secret=True)], check=judge)
        type_in(page, id := opened(page, asked.title), "token", True)
        if judge:
            assert "sesame" not in submit(page, id, token="hunter-sesame-1")[0]
        submit(page, id, token=token)
        assert (asked.exception(PATIENCE) is None) == (judge is None)
        assert "sesame" not in page.open(id)["receipt"]
    assert not [path for path in inbox.data.iterdir() if b"sesame" in path.read_bytes()]
    assert not [
        one
        for one in caplog.records
        if one.threadName == "askforms-inbox" and inbox.key in one.getMessage()
    ]


def test_a_form_over_the_limit_is_refused_with_the_limit(inbox, monkeypatch):
    monkeypatch.setattr(protocol, "MAX_FRAME_BYTES", 2**19)
    with pytest.raises(NobodyThere, match=r"forms of up to 0.5 MiB, and this one has 0.6"):
        ask([ui.textarea("text", default="x" * 600_000)])


def test_waiting_leaves_a_seeded_run_as_it_is(inbox, monkeypatch):
    monkeypatch.setattr("askforms.surfaces.remote.connection.PING_SECONDS", 0.02)
    before = random.getstate()
    with pytest.raises(AskTimeout):
        ask(NOTE, timeout=0.3)
    assert random.getstate() == before


def test_an_ask_with_an_embedded_input_is_not_posted(inbox, page, capfd):
    from ipywidgets import IntSlider

    with pytest.raises(NobodyThere, match="is an embedded widget"):
        ask([ui.embed(IntSlider(), field="level")], title=(title := unique()))
    assert "is not sent to the inbox" in capfd.readouterr().err
    assert title not in str([page.waiting(), page.history()])
