"""A poll in a plain script, in a terminal, through an inbox, and in a notebook being published."""

import contextlib
import json
import signal
import subprocess
import sys
import time

import httpx
import nbformat
import pytest
from nbclient import NotebookClient

from askforms import NobodyThere, load_answers, poll
from support.browser import free_port
from support.inbox import running_inbox
from support.polls import PATIENCE, Voter, open_poll, vote
from support.terminals import attending, in_thread

CHOICES = ["up", "down"]


@contextlib.contextmanager
def script(call):
    source = f"import json; from askforms import poll; print(json.dumps({call}))"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", source], text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_killed_script_resumes_at_its_link_and_stop_returns_the_votes(store):
    host = f"127.0.0.1:{free_port()}"
    call = f"poll('Which?', {CHOICES}, timeout=600, remember='k', host={host!r})"
    with script(call) as (_, link):
        ana, _ = vote(link, answer="up"), vote(link, answer="up")
    rows = load_answers("k")
    assert [row["answer"] for row in rows] == ["up", "up"]
    assert ana not in store.read_text()
    with script(call) as (process, again):
        assert again == link
        vote(link, ana, answer="down")
        process.send_signal(signal.SIGINT)
        votes, said = json.loads(process.stdout.read()), process.stderr.read()
    assert sorted(one["answer"] for one in votes) == ["down", "up"]
    assert "2 votes" in said and "Traceback" not in said
    assert not any(row["id"] in store.read_text() for row in rows)
    assert poll("Which?", CHOICES, remember="k") == votes


def test_with_only_a_timeout_it_says_that_no_phone_can_vote_and_ends(capsys):
    assert poll("Which?", CHOICES, timeout=0.2) == []
    printed = capsys.readouterr()
    assert printed.out.startswith("Vote at http://127.0.0.1:")
    assert 'pass host="0.0.0.0"' in printed.err and "0 votes" in printed.err


@pytest.mark.parametrize("key", ["\r", "\x03"])
def test_a_terminal_shows_the_code_and_the_count_until_enter(key):
    with attending() as teacher:
        votes = in_thread(poll, "Which?", CHOICES)
        shown = teacher.prompt()
        assert "█▀" in shown or "▄▄" in shown
        link = next(word for word in shown.split() if word.startswith("http"))
        vote(link, answer="down")
        teacher.child.expect(r"[mD\r]1\x1b", timeout=10)  # Only what has changed is drawn again.
        assert "down" not in teacher.raw
        teacher.child.send(key)
        teacher.child.expect(r"down +█+ +1 100%")
        assert votes.result(PATIENCE) == [{"answer": "down"}]


def test_the_inbox_that_is_set_carries_it_over_a_restart_and_keeps_nothing(monkeypatch):
    with running_inbox() as inbox, httpx.Client(trust_env=False) as web:
        monkeypatch.setenv("ASKFORMS_INBOX", inbox.variable)
        with open_poll("Zebras?", CHOICES) as teacher:
            assert teacher.link.startswith(f"{inbox.url}p/")
            assert not web.get(teacher.link).cookies
            assert not inbox.page().waiting()
            ana = vote(teacher.link, answer="up")
            inbox.kill()
            until(lambda: len(teacher.tally["notes"]) == 2)
            inbox.start()
            until(lambda: len(teacher.tally["notes"]) == 1)
            with Voter(teacher.link, ana) as back:
                assert back.first["vote"]["draft"] == {"answer": "up"}
                assert teacher.close() == [{"answer": "up"}]
                assert back.hear() == {"type": "closed"}
        assert web.get(teacher.link).status_code == 410
        assert not any(b"Zebras" in file.read_bytes() for file in inbox.data.iterdir())
        monkeypatch.setenv("ASKFORMS_INBOX", f"{inbox.url}?key=wrong")
        with pytest.raises(NobodyThere, match="refuses this key"):
            poll("Which?", CHOICES, timeout=60)


def test_a_publication_shows_the_question_and_carries_on():
    cell = nbformat.v4.new_code_cell(f"from askforms import poll\npoll('Which?', {CHOICES})")
    NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=PATIENCE).execute()
    shown, result = (output["data"] for output in cell.outputs)
    assert all(word in shown["text/html"] for word in ("Which?", *CHOICES))
    assert result["text/plain"] == "[]"
