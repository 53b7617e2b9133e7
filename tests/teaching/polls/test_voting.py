"""A poll's own server, and bare voters."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from askforms import load_answers, ui
from askforms.inbox import limits
from askforms.inbox.polls.codes import new_code
from askforms.teaching.polls import network
from support.browser import free_port
from support.polls import Voter, open_poll, vote

CHOICES = ["up", "down"]


def test_a_vote_is_one_to_a_browser_passes_the_gates_and_is_seen_by_nobody_else(capsys):
    form = [ui.text("word"), ui.number("n", integer=True, maximum=9)]
    with open_poll("Well?", form) as teacher, Voter(teacher.link) as ana:
        assert capsys.readouterr().out == f"Vote at {teacher.link}\n"
        assert "No phone can reach this link" in teacher.tally["notes"][0]
        assert not ana.vote(word="zebra", n=10)
        assert teacher.tally["count"] == 0
        with Voter(teacher.link, ana.browser) as tab, Voter(teacher.link) as bo:
            assert ana.vote(word="zebra", n=1, extra="dropped")
            assert tab.hear()["vote"]["draft"]["word"] == "zebra"
            assert tab.vote(word="zebu", n=2)
            assert bo.vote(word="yak", n=3)
            with Voter(teacher.link, ana.browser) as reloaded:
                assert reloaded.first["vote"]["draft"]["word"] == "zebu"
            assert teacher.tally["count"] == 2
            votes = teacher.close()
            assert bo.hear() == {"type": "closed"}
    assert sorted(votes, key=str) == [{"word": "yak", "n": 3}, {"word": "zebu", "n": 2}]
    assert "zeb" not in json.dumps([bo.heard, teacher.heard])
    assert "zebu" in teacher.session.receipt["text/html"]


def test_the_link_can_only_vote_and_its_server_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    port = free_port()
    for _ in range(2):
        with open_poll("Which?", CHOICES, host=f"127.0.0.1:{port}") as teacher:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as web:
                assert web.get(teacher.link[:-8] + teacher.link[-8:].upper()).status_code == 200
                assert web.get(teacher.link, headers={"host": "other.test"}).status_code == 400
                for path in ("/", "/history", "/ask/x", f"/p/{new_code()}"):
                    assert web.get(path).status_code == 404
            for path in ("page", "job", "poll"):
                with (
                    pytest.raises(InvalidStatus),
                    connect(f"ws://127.0.0.1:{port}/ws/{path}", proxy=None),
                ):
                    pass
            for kind in ("decline", "dismiss", "sync", "module"):
                with Voter(teacher.link) as voter:
                    voter.send(kind)
                    assert voter.hear()["message"] == "This link can only vote."
            with open_poll("Another?", CHOICES) as other:
                vote(other.link, answer="down")
                vote(teacher.link, answer="up")
                assert other.close() == [{"answer": "down"}]
            assert teacher.close() == [{"answer": "up"}]
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    assert not [one for one in threading.enumerate() if one.name.startswith("askforms-poll")]
    assert not list(tmp_path.iterdir())


def test_host_and_url_decide_the_link(monkeypatch):
    monkeypatch.setattr(network, "_lan_address", lambda: "192.168.1.23")
    port = free_port()
    with open_poll("Which?", CHOICES, host=f"0.0.0.0:{port}") as teacher:
        assert teacher.link.startswith(f"http://192.168.1.23:{port}/p/")
        assert teacher.tally["notes"] == []
    url = "https://example.org/class"
    with open_poll("Which?", CHOICES, host=f"127.0.0.1:{port}", url=url) as teacher:
        assert teacher.link.startswith(f"{url}/p/")
        assert [f"127.0.0.1:{port}" in note for note in teacher.tally["notes"]] == [True]
        vote(teacher.link.replace("https://example.org", f"http://127.0.0.1:{port}"), answer="up")


def test_300_phones_at_one_address_race_with_close_and_the_store_tells_nothing(store):
    with open_poll("Your seat?", [ui.number("seat", integer=True)], remember="seats") as teacher:
        with ThreadPoolExecutor(8) as pool:
            voters = list(pool.map(Voter, [teacher.link] * 300))
        for seat, voter in enumerate(voters):
            voter.send("submit", answer={"seat": seat})
            if seat < 100:
                assert voter.hear()["type"] == "counted"
        seats = [one["seat"] for one in teacher.close()]
    late = [seat for seat in range(100, 300) if voters[seat].hear()["type"] == "counted"]
    for voter in voters:
        voter.__exit__()
    assert sorted(seats) == [*range(100), *late] != seats
    rows = load_answers("seats")
    assert [row["seat"] for row in rows] == seats
    assert len({(row["at"], row["by"], row["seconds"]) for row in rows}) == 1
    assert len(store.read_text().splitlines()) == len(seats) + 1
    assert not list(store.parent.glob(".askforms/*.json"))


def test_guesses_and_floods_are_refused_and_cost_no_voter_a_vote(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", limits.Rate(5, 1e-6))
    monkeypatch.setattr(limits, "ARRIVALS", limits.Rate(4, 1e-6))
    with open_poll("Which?", CHOICES) as teacher, httpx.Client(trust_env=False) as web:
        early = vote(teacher.link, answer="up")
        with Voter(teacher.link) as fickle:
            counted = [fickle.vote(answer="down") for _ in range(limits.MAX_CHANGES + 2)]
            assert counted[-2:] == [True, False]
        with Voter(teacher.link) as noisy, pytest.raises(ConnectionClosed, match="4429"):
            for _ in range(100 * limits.VOTER.burst):
                noisy.socket.send('{"type": "ping"}')
                noisy.hear()
        with Voter(teacher.link) as wordy, pytest.raises(ConnectionClosed, match="1009"):
            wordy.vote(answer="x" * limits.VOTER.message_bytes)
        with Voter(teacher.link) as fifth:
            assert fifth.first["type"] == "busy"
        typo = teacher.link[:-1]
        tried = [typo] * 9 + [teacher.link[:-8] + new_code() for _ in range(5)] + [teacher.link]
        assert [web.get(link).status_code for link in tried] == [404] * 13 + [429] * 2
        vote(teacher.link, early, answer="down")
        assert teacher.close() == [{"answer": "down"}] * 2


def test_a_store_that_cannot_be_written_costs_no_vote(store):
    with open_poll("Which?", CHOICES, remember="k", url="https://example.org") as teacher:
        port = json.loads(next(store.parent.glob(".askforms/*.json")).read_text())["port"]
        store.mkdir()
        vote(teacher.link.replace("https://example.org", f"http://127.0.0.1:{port}"), answer="up")
        assert "could not be written" in teacher.tally["notes"][-1]
        with pytest.warns(RuntimeWarning, match="could not be written"):
            assert teacher.close() == [{"answer": "up"}]
