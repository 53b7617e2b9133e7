import asyncio
import pickle

import pytest

from askforms import AskWidget, ask, ask_async, choose, confirm, edit, rank, review, ui
from askforms.core import Ask
from askforms.opening import open_ask
from askforms.page.view import build_view
from askforms.store.identity.questions import identify
from askforms.testing import answering
from support.terminals import attending, in_thread

NAME = [ui.text("name")]


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        (lambda **options: ask(NAME, **options), "name=a"),
        (lambda **options: asyncio.run(ask_async(NAME, **options)), "name=a"),
        (lambda **options: confirm("Go?", **options), "yes"),
        (lambda **options: choose("Which?", ["a"], **options), "a"),
        (lambda **options: rank("Order?", ["a"], **options), "a"),
        (lambda **options: review("Fine?", ["a"], **options), "a:approve"),
        (lambda **options: edit("Mend", "a", **options), {}),
    ],
)
def test_every_way_to_ask_names_the_button(call, answer):
    with answering(answer) as asked:
        call(submit=" Plot\n it ")
    assert build_view(asked[0])["submit"] == "Plot it"


def test_a_widget_names_the_button():
    widget = AskWidget(NAME, submit="Plot it")
    assert widget.view["submit"] == "Plot it"
    widget.close()


def test_the_name_travels_with_the_ask():
    named = open_ask(NAME, submit="Plot it").ask
    assert Ask.from_dict(named.to_dict()).submit == "Plot it"
    assert pickle.loads(pickle.dumps(named)).submit == "Plot it"
    assert "submit" not in open_ask(NAME).ask.to_dict()


@pytest.mark.parametrize(
    ("name", "error", "words"),
    [
        ("", ValueError, "submit is blank"),
        (" \n", ValueError, "submit is blank"),
        ("a" * 121, ValueError, "121 characters"),
        (False, TypeError, "submit must be text, and not a bool"),
    ],
)
def test_a_name_that_is_none_is_refused(name, error, words):
    with pytest.raises(error, match=words):
        ask(NAME, submit=name)


def test_the_name_is_no_part_of_what_is_remembered():
    first, second = open_ask(NAME, submit="Send"), open_ask(NAME, submit="Plot it")
    assert identify(first.source, first.ask) == identify(second.source, second.ask)


def test_a_terminal_uses_the_name_where_it_waits_for_enter():
    with attending() as person:
        answer = in_thread(ask, [ui.callout("All set.")], submit="Launch\x1b[2J")
        assert "Press Enter for “Launch\\x1b[2J”" in person.prompt()
        person.type("")
        assert answer.result() == {}
