"""An ask in a terminal and in the inbox at once."""

import threading

import pytest

from askforms import ask, ui
from support.inbox import PATIENCE
from support.jobs import asking, ended, opened, port_of, submit, type_in, until
from support.terminals import PROMPT_CLOSES, PROMPT_OPENS, attending

FORM = [ui.text("first"), ui.text("second")]


def test_an_answer_in_the_inbox_ends_the_prompt(inbox):
    threads = []

    def job(title):
        threads.append(threading.get_ident())
        return ask(FORM, title=title, check=lambda _: threads.append(threading.get_ident()))

    with attending() as person:
        asked, page = asking(job), inbox.page(inbox.invite("Ana"))
        id = opened(page, asked.title)
        person.press("half a li")
        assert submit(page, id, first="a", second="b") == []
        person.sees("✓ Answered.")
        person.sees("By Ana, in the inbox.")
    assert asked.result(PATIENCE) == {"first": "a", "second": "b"}
    assert person.raw.rindex(PROMPT_CLOSES) > person.raw.rindex(PROMPT_OPENS)
    assert len(threads) == 2 and len(set(threads)) == 1


def test_both_share_the_draft_and_an_answer_at_the_prompt_closes_the_page(page):
    with attending() as person:
        asked = asking(ask, FORM)
        id = opened(page, asked.title)
        person.press("ty")
        person.sees("ty")
        type_in(page, id, "second", "from afar")
        person.child.send("ped\r")
        person.sees("from afar")
        assert page.hear(id, kind="draft", id=None)["changes"][0]["value"] == "typed"
        person.type("")
        assert asked.result(PATIENCE) == {"first": "typed", "second": "from afar"}
    assert page.hear(id, kind="state")["status"] == "answered"
    assert (ended(page, asked.title)["where"], asked.result().by) == ("job", None)


def test_a_draft_from_the_inbox_cannot_name_a_file_for_the_terminal_to_upload(page, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    with attending() as person:
        asked = asking(ask, [FORM[0], ui.upload("sent", required=False)])
        id = opened(page, asked.title)
        type_in(page, id, "sent", str(private))
        type_in(page, id, "sent", [{"name": "a", "size": 7, "path": str(private)}])
        person.child.send("a\r")
        person.sees("Sent")
        person.type("")
        assert asked.result(PATIENCE) == {"first": "a"}


def test_when_input_ends_the_ask_waits_on_in_the_inbox(page, capfd):
    with attending() as person:
        asked = asking(ask, FORM)
        id = opened(page, asked.title)
        person.press("\x04")
        said = ""
        while "Answer it at" not in said:
            page.hear(id, id=page.say(id, "hello"))
            said += capfd.readouterr().err
        assert submit(page, id, first="a", second="b") == []
        assert asked.result(PATIENCE) == {"first": "a", "second": "b"}


def test_a_wrong_key_is_only_a_warning_where_somebody_can_answer(inbox, monkeypatch):
    monkeypatch.setenv("ASKFORMS_INBOX", f"http://127.0.0.1:{port_of(inbox)}/?key=wrong")
    with attending() as person, pytest.warns(RuntimeWarning, match="shows only here") as warned:
        asked = asking(ask, FORM[:1])
        until(lambda: warned.list)
        person.type("a")
        assert asked.result(PATIENCE) == {"first": "a"}
