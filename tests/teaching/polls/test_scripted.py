"""What needs no server: the arguments, scripts, the store and the charts."""

import re
import sys
from decimal import Decimal

import ipywidgets
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms import (
    AnswerError,
    Declined,
    FormError,
    NobodyThere,
    confirm,
    forget,
    load_answers,
    poll,
    ui,
)
from askforms.teaching.polls.ballot import open_ballot
from askforms.teaching.polls.board import Board
from askforms.teaching.polls.histogram import classes_of
from askforms.teaching.polls.network import best_address, is_local
from askforms.teaching.polls.receipt import poll_receipt
from askforms.testing import answering

UP, DOWN = {"answer": "up"}, {"answer": "down"}


def test_each_scripted_answer_is_a_voter_until_an_ending():
    with answering(UP, "answer=down", Declined(), {"answer": 2}, {"answer": 0.5}):
        assert poll("Which?", ["up", "down"]) == [UP, DOWN]
        assert poll("How many?", [0.5, 2]) == [{"answer": 2}, {"answer": 0.5}]
    with answering(Declined(), "yes"):
        assert poll("Which?", ["up", "down"]) == []
        assert confirm("Go on?")
    with answering({"answer": "sideways"}), pytest.raises(AnswerError):
        poll("Which?", ["up", "down"])


@pytest.mark.parametrize(
    ("form", "advice"),
    [
        ([ui.text("pin", secret=True)], "is secret"),
        ([ui.repeat("all", [ui.text("pin", secret=True)])], "is secret"),
        ([ui.repeat("all", [ui.upload("photo")])], "ui.upload"),
        ([ui.embed(ipywidgets.IntSlider(), field="n")], "ui.embed"),
        ([ui.text("a"), ui.live(lambda values: [])], "ui.live"),
        ([ui.markdown("Look")], "asks for nothing"),
        ([ui.text("at")], "another name"),
    ],
)
def test_a_form_that_cannot_work_is_refused_before_anything_is_shown(form, advice, capsys):
    with pytest.raises(FormError, match=advice):
        poll("Well?", form, remember="key", timeout=0)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"question": " "}, "question must not be blank"),
        ({"form": "ab"}, "a list of choices"),
        ({"host": 8000}, "host must be text"),
        ({"host": "127.0.0.1:99999"}, "cannot listen on"),
        ({"url": "example.org"}, "poll: url must be a whole address"),
        ({"timeout": -1}, "timeout must be"),
    ],
)
def test_a_bad_argument_names_its_fix(given, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        poll(**{"question": "Which?", "form": ["up", "down"], "timeout": 0} | given)


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(NobodyThere, match="Pass timeout="):
        poll("Which?", ["up", "down"])
    monkeypatch.setitem(sys.modules, "segno", None)
    with pytest.raises(ImportError, match=re.escape('pip install "askforms[inbox]"')):
        poll("Which?", ["up", "down"], timeout=0)
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(NobodyThere, match="JupyterLite"):
        poll("Which?", ["up", "down"], timeout=0)


def test_a_closed_poll_is_remembered_in_any_language_until_it_changes(monkeypatch):
    def held(*answers, choices=(1, 2.5, "many")):
        with answering(*answers):
            return poll("How many?", choices, remember="n")

    votes = [{"answer": 2.5}, {"answer": "many"}, {"answer": 1}]
    assert held() == []  # which is not remembered
    assert held(*votes) == votes
    monkeypatch.setenv("ASKFORMS_LOCALE", "ja")
    assert held() == votes
    assert [row["answer"] for row in load_answers("n")] == [2.5, "many", 1]
    assert held({"answer": 3}, choices=[3, 4]) == [{"answer": 3}]
    assert held() == votes
    forget("n")
    assert held(votes[0]) == votes[:1]


def chart(form, *answers):
    ballot = open_ballot("Well?", form, is_stored=False)
    votes = [ballot.blank() for _ in answers]
    assert not any(v.submit(v.fields_of(one)) for v, one in zip(votes, answers, strict=True))
    receipt = poll_receipt(ballot, votes, Board(ballot.ask, votes).pending)
    lines = [
        " ".join(re.sub("█|·(?=·)|(?<=[█·])·", "", one).split())
        for one in receipt["text/plain"].split("\n")
    ]
    return BeautifulSoup(receipt["text/html"], "html.parser"), lines[2:]


def test_choices_are_bars_with_their_zeros_and_their_maths():
    page, lines = chart([r"$\frac12$", "up", "down"], UP, UP, UP, DOWN)
    assert lines == [r"$\frac12$ 0 0%", "up 3 75%", "down 1 25%"]
    assert re.findall(r"width:([\d.]+)%", str(page)) == ["0.0", "100.0", "33.3"]
    assert page.find("mfrac")


def test_each_kind_of_answer_has_its_chart():
    form = [
        ui.slider("pace", minimum=1, maximum=3, integer=True, label="Pace"),
        ui.rank("order", ["a", "b"], label="Order"),
        ui.multiselect("tools", ["R", "C"], label="Tools", required=False),
        ui.toggle("again", label="Again"),
    ]
    first = {"pace": 3, "order": ["b", "a"], "tools": ["R", "C"], "again": True}
    _, lines = chart(form, first, first, {"pace": 1, "order": ["a", "b"], "again": False})
    assert lines == [
        *("Pace · Median 3 · mean 2.33", "1 1 33%", "2 0 0%", "3 2 67%"),
        *("Order · Average place", "b 1.3", "a 1.7"),
        *("Tools · 2 votes", "R 2 100%", "C 2 100%"),
        *("Again", "Yes 2 67%", "No 1 33%"),
    ]


@pytest.mark.parametrize("item", [ui.text("said"), ui.select("said", suggest=["fine"])])
def test_free_text_stays_text(item):
    texts = ["<img src=x onerror=alert(1)>", r"$\frac12$", "\x1b[2J", "**b** http://x.example"]
    page, lines = chart([item], *({"said": text} for text in texts))
    assert not page.find(["img", "math", "a", "strong"])
    assert all(text.replace("\x1b", r"\x1b") in page.text for text in texts)
    assert "\x1b" not in "".join(lines)


def test_one_wild_guess_does_not_squash_the_others():
    guesses = [{"n": n} for n in (12, 18, 25, 31, 38, 44, 57, 1e300)]
    _, lines = chart([ui.number("n", label="N")], *guesses)
    assert lines[0] == "N · Median 34.5 · mean 1.25e+299"
    assert (lines[1], lines[-1]) == ("10 – 14 1 13%", "≥ 60 1 13%")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.integers(), min_size=1))
def test_every_number_is_in_one_of_a_few_classes(numbers):
    classes = classes_of([Decimal(repr(number)) for number in numbers], [], str)
    assert sum(count for _, count in classes) == len(numbers)
    assert len(classes) <= 15


def test_the_link_names_the_address_that_phones_share():
    own = [("lo", "127.0.0.1"), ("eth1", "169.254.3.3")]
    others = [("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("wlan0", "192.168.1.23")]
    assert best_address(own + others) == "192.168.1.23"
    assert best_address(own) is None
    assert all(is_local(f"http://{name}:1/") for name in ("localhost", "[::1]", "0.0.0.0"))
    assert not is_local("https://example.org/")
