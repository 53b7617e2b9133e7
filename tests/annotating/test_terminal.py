"""A labelling run at a real pseudo-terminal."""

import os
import random
import re
import signal
import time
import warnings

import pexpect
import pytest

from askforms import annotate, load_answers, ui
from support.terminals import attending, in_thread, running

MAILS = {"a": "Win a prize!", "b": "Lunch \x1b[2J at one?", "c": "Cheap pills", "d": "Minutes"}


@pytest.fixture
def person():
    with attending() as person:
        yield person


def start(form=("spam", "fine")):
    return in_thread(annotate, "Is this spam?", MAILS, form, remember="spam", by="first")


def labels(rows):
    return {row["id"]: row["label"] for row in rows}


def test_label_skip_go_back_flag_finish_and_resume(person):
    run = start()
    assert "Item 1 · 0 of 4 done" in person.prompt() and "Win a prize!" in person.prompt()
    person.type("2")
    assert "Item 1 is saved" in person.prompt() and labels(load_answers("spam")) == {"a": "fine"}
    assert r"Lunch \x1b[2J at one?" in person.prompt()
    person.type(":back")
    assert "Item 1 · fine · 1 of 4 done, by first (fine 1)" in person.prompt()
    person.type("spam", ":skip", ":flag Not sure", "1", ":finish")
    assert labels(run.result(60)) == {"a": "spam", "c": "spam"}
    assert [row.get("flag") for row in load_answers("spam")] == [None, "Not sure"]

    run = start()
    assert "Item 2 · Skipped · 2 of 4 done, by first (spam 2)" in person.prompt()
    person.type("fine", "fine")
    assert labels(run.result(60)) == {"a": "spam", "b": "fine", "c": "spam", "d": "fine"}


def test_list_and_jump_and_return_to_the_items_that_were_passed(person):
    run = start()
    person.type(":go 9")
    assert "from 1 to 4" in person.prompt()
    person.type("1", ":go 4", ":flag", ":list PILLS")
    assert "Item 3 · Cheap pills" in person.prompt() and "Win" not in person.prompt()
    person.type(":list flagged")
    assert "Item 4 · Minutes · ⚑" in person.prompt() and "Cheap" not in person.prompt()
    person.type(":unflag", "2")
    assert "Cheap pills" in person.prompt()
    person.type("1")
    assert labels(run.result(60)) == {"a": "spam", "c": "spam", "d": "fine"}


def test_back_and_skip_serve_the_items_own_fields_first(person):
    run = start(lambda mail: [ui.select("label", ["x", "y"]), ui.text("why", required=False)])
    person.type("x", ":back", "y", ":flag", "", ":skip", ":finish")
    assert run.result(60) == [{"id": "a", "label": "y"}]


PROGRAM = """
from askforms import annotate
annotate("Even?", range(10_000), ["yes", "no"], id=lambda n: n + 1, remember="kills", by="first")
"""


def test_a_kill_loses_no_label_that_was_shown_as_saved(tmp_path):
    """ASKFORMS_TEST_KILLS sets how many kills to make."""
    dice, shown = random.Random(14), set()
    for _ in range(int(os.environ.get("ASKFORMS_TEST_KILLS", 3))):
        with running("-c", PROGRAM, cwd=tmp_path) as person:
            person.type(*["yes"] * dice.randint(1, 3))
            person.press("yes\r")
            time.sleep(dice.expovariate(1 / 0.02))  # about as long as saving takes
            person.child.kill(signal.SIGKILL)
            person.child.expect(pexpect.EOF)
        saved = {int(n.replace(",", "")) for n in re.findall(r"Item (\S+) is saved", person.raw)}
        assert saved and not shown & saved
        shown |= saved
        with warnings.catch_warnings(action="ignore"):  # of a line that the kill cut short
            assert shown <= labels(load_answers("kills")).keys()
