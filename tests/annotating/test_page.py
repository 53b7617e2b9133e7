"""Python's side of a run in a page, message by message."""

import itertools
import json
import os
import random
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest

from askforms import annotate, load_answers, ui
from askforms.annotating.page import cards, session
from askforms.surfaces.select import providers
from support.labelling import Page

STORE = Path("askforms-answers.jsonl")
MAILS = dict(enumerate(["Win a prize", "Lunch?", "Cheap pills", "Café at one", "WIN now"]))


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(session, "_BUDGET", float("inf"))


def on_page(script, items=MAILS, form=("spam", "fine"), **options):
    """Each label by id, and the receipt."""
    page = Page(lambda page: (page.send(), script(page)))
    providers.append(provide := lambda: page)
    try:
        done = annotate("Spam?", items, form, remember="spam", by="first", **options)
    finally:
        providers.remove(provide)
    return {row["id"]: row["label"] for row in done}, page.receipt


def stored():
    return {row["id"]: row["label"] for row in load_answers("spam")}


def test_acts_that_come_twice_or_late_are_done_once_and_in_order():
    def script(page):
        first, second = page.answer(0, label="spam"), page.answer(0, label="fine")
        refused = page.answer(1, label="maybe")
        reply = page.send(first, second, refused)
        assert page.send(first, second, refused)["results"] == reply["results"]
        assert reply["results"]["3"]["problems"][0]["field"] == "label"
        assert page.send(first)["summary"]["counts"] == [["fine", 1]]

    done, receipt = on_page(script)
    assert done == {0: "fine"}
    history = [json.loads(line)["values"] for line in STORE.read_text().splitlines()]
    assert history == [{"label": "spam"}, {"label": "fine"}]
    assert "1 of 5 done, by first" in receipt


def test_an_answer_is_judged_by_the_very_form_that_was_shown():
    calls = itertools.count()

    def form(_):
        return [ui.select("label", [f"call {next(calls)}"])]

    def script(page):
        [item] = json.loads(page.cards[0]["snapshot"]["view"]["items"])
        shown = item["choices"][0]["value"]
        for _ in range(2):
            assert list(page.send(page.answer(0, label=shown))["results"].values()) == [{}]
        late = page.answer(0, label=shown)
        for at in range(1, 4 * cards.KEPT, session.AHEAD):
            page.cards.clear()
            assert len(page.send(at=at)["cards"]) <= session.AHEAD + 1
        [result] = page.send(late)["results"].values()
        assert result["problems"][0]["code"] == "gone"

    assert len(on_page(script, range(100_000), form, id=int)[0]) == 1


def test_the_list_is_searched_filtered_and_labelled_in_bulk_with_undo():
    def script(page):
        page.send(page.answer(0, label="fine"), page.numbered("skip", position=1, seconds=1))
        page.do("flag", position=2, note="odd")
        assert [page.listed(query="win"), page.listed(query="ONE cafe")] == [[0, 4], [3]]
        filters = ["label:fine", "skipped", "flagged", "undone"]
        assert [page.listed(filter=name) for name in filters] == [[0], [1], [2], [1, 2, 3, 4]]
        assert page.listed(query="win", filter="undone") == [4]
        assert page.do("bulk", positions=[0, 1, 2, 4], values={"label": "spam"})["changed"] == 4
        assert stored() == dict.fromkeys([0, 1, 2, 4], "spam")
        page.send(page.answer(4, label="fine"))
        assert page.do("undo") == {"changed": 3}

    def rerun(page):
        assert [page.listed(filter="skipped"), page.listed(filter="flagged")] == [[1], [2]]
        assert page.send()["at"] == 1

    assert on_page(script)[0] == stored() == {0: "fine", 4: "fine"}
    on_page(rerun)


def test_a_bulk_label_keeps_other_fields_and_invents_none():
    def script(page):
        page.send(page.answer(0, label="fine", sure=True))
        result = page.do("bulk", positions=[0, 1], values={"label": "spam"})
        assert (result["changed"], result["refused"]) == (1, 1)

    on_page(script, form=[ui.select("label", ["spam", "fine"]), ui.toggle("sure")])
    assert [(row["label"], row["sure"]) for row in load_answers("spam")] == [("spam", True)]


def test_what_cannot_be_stored_is_not_counted_and_is_stored_at_the_next_try():
    heard = []

    def script(page):
        STORE.mkdir()
        reply = page.send(page.answer(0, label="spam"))
        assert (reply["summary"]["done"], reply["summary"]["unsaved"], heard) == (0, 1, [])
        assert "could not be written" in reply["summary"]["fault"]
        assert reply["marks"]["0"]["saved"] is False
        STORE.rmdir()
        assert page.send()["summary"]["done"] == 1

    assert on_page(script, on_answer=lambda item, _: heard.append(item))[0] == stored()
    assert heard == ["Win a prize"]


def test_a_steered_iterator_is_read_only_after_the_answer_before():
    events = []

    def numbers():
        for number in itertools.count():
            events.append(number)
            yield number

    def script(page):
        assert page.send()["queue"] == []
        assert page.send(page.answer(0, label="spam"), at=0, past=True)["at"] == 1
        assert page.send(at=0, past=True)["at"] == 1

    on_page(script, numbers(), id=int, on_answer=lambda *_: events.append("told"))
    assert events == [0, "told", 1]


def test_a_label_that_was_on_its_way_at_stop_is_kept():
    def script(page):
        page.pending.close(KeyboardInterrupt())
        page.send(page.answer(0, label="spam"))

    assert on_page(script)[0] == stored() == {0: "spam"}


def test_an_item_that_cannot_be_shown_is_reported_and_an_error_of_on_answer_is_raised():
    def form(text):
        return [ui.select("label", ["spam"], label=f"{1 / len(text)}")]

    def script(page):
        assert "ZeroDivisionError" in page.cards[1]["error"]
        page.send(page.answer(0, label="spam"))

    with pytest.warns(RuntimeWarning, match="item 1, the form could not"), pytest.raises(KeyError):
        on_page(script, {0: "x", 1: ""}, form, on_answer=lambda _, values: values["lable"])
    assert stored() == {0: "spam"}


def test_a_run_that_is_done_ends_by_itself_unless_the_person_stays_to_correct_it():
    on_page(lambda page: page.do("bulk", positions=[*MAILS], values={"label": "spam"}))

    def leave(page):
        assert page.pending.time_left() <= session.LINGER
        page.pending.limit(0)
        page.pending.expire_if_due()

    def stay(page):
        page.send(at=4)
        assert page.pending.time_left() is None
        page.send(page.answer(4, label="fine"))

    done, receipt = on_page(leave)
    assert len(done) == 5
    assert receipt.startswith("All done: Spam?")
    assert on_page(stay)[0] == {**done, 4: "fine"}


PROGRAM = """
from askforms import annotate
from askforms.surfaces.select import providers
from support.labelling import Page

def script(page):
    reply = page.send()
    while True:
        at = reply["at"]
        reply = page.send(page.answer(at, label="yes"), at=at, past=True)
        if reply["marks"][str(at)]["saved"]:
            print(at, flush=True)

providers.append(lambda: Page(script))
annotate("Even?", range(100_000), ["yes", "no"], id=int, remember="spam", by="first")
"""


def test_a_kill_loses_no_label_that_a_page_was_told_is_saved():
    """ASKFORMS_TEST_KILLS sets how many kills to make."""
    dice, told = random.Random(14), set()
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    for _ in range(int(os.environ.get("ASKFORMS_TEST_KILLS", 2))):
        command = [sys.executable, "-c", PROGRAM]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as child:
            first = child.stdout.readline()
            time.sleep(dice.uniform(0, 0.05))
            child.kill()
            saved = {int(line) for line in [first, *child.stdout] if line.endswith("\n")}
        assert saved and not told & saved
        told |= saved
        with warnings.catch_warnings(action="ignore"):  # of a line that the kill cut short
            assert told <= stored().keys()
