"""Lines and drafts of version 1. tests/release holds their digests to those of the release."""

import json
from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

import pytest
from store.questions import Agreeable, families

from askforms import NobodyThere, ask, review, ui
from askforms.core import auto_answer, prepare, v1
from askforms.opening import open_ask
from askforms.store import remember_answer
from askforms.store.records import StoredAnswer
from askforms.store.version1 import old_form
from askforms.testing import answering

REFUND = {"to": "a", "amount": 5, "body": "Refund"}


def answer_as_the_release_did(question, store, key):
    """Adds a line with the automatic answer, unless the release refused that question."""

    class Release:
        def wait(self, pending):
            if (old := old_form(pending.source)) is not None:
                with v1.compiling():
                    made = pending.source.recompiled()
                    values = auto_answer(prepare(made.definition.content, made.data))
                record = StoredAnswer(
                    key, "", old.fingerprint, datetime.now(UTC), values, version=1
                )
                with store.open("ab") as file:
                    file.write(record.to_line())

    with (
        mock.patch("askforms.asking.choose_surface", Release),
        pytest.raises(Exception, match="closed"),
    ):
        question()


def test_old_line_never_answers_a_question_that_differs(store):
    person = Agreeable()
    for number, family in enumerate(families(3)):
        for position in range(0, len(family) - 1, 2):
            key = f"{number}-{position}"
            answer_as_the_release_did(family[position], store, key)
            with mock.patch("askforms.asking.choose_surface", lambda: person):
                family[position + 1](remember=key)
            assert person.source == "person", key
    assert store.read_text().count('"askforms":1') > 60


@pytest.mark.parametrize("unattended", ["raise", "auto"])
def test_old_approval_of_a_hidden_amount_is_only_offered_and_says_why(store, unattended):
    def question(amount, **options):
        return review("Pay?", [{**REFUND, "amount": amount}], default="approve", **options)

    answer_as_the_release_did(lambda: question(5), store, "k")
    with answering(NobodyThere()), pytest.raises(NobodyThere, match="columns that it did not show"):
        question(5000, remember="k", unattended=unattended)


def test_call_is_repeated_only_where_the_key_has_an_old_line(store, monkeypatch):
    answer_as_the_release_did(lambda: ask([ui.toggle("ok")]), store, "old")
    monkeypatch.setattr(v1, "compiling", None)
    with answering({"ok": True}):
        ask([ui.toggle("ok")], remember="new")
    assert json.loads(store.read_bytes().splitlines()[-1])["askforms"] == 2


def test_draft_that_the_release_left_is_found_and_then_dropped(store):
    folder = Path(".askforms")
    folder.mkdir()
    # As release 0.1.0 named and wrote it.
    (folder / "draft-8ccddffb78424972-f1300df4b5cb3f5dc2dd23f46c386e18.json").write_text(
        '{"why":"half a thought"}'
    )
    pending = open_ask([ui.textarea("why")])
    remember_answer(pending, "k")
    assert pending.draft == {"why": "half a thought"}
    pending.submit({"why": "a whole thought"})
    assert not list(folder.glob("draft-*"))
