"""The answers that a release stored go on answering the same calls."""

import os
import shutil

import pytest
from release.calls import CASES
from release.recorded import HERE, entries, exact, ids, plain

from askforms import Answer, NobodyThere

ALL = entries("remembered.json")
WITHHELD = [case for case in ALL if "withheld" in case[2]]
BLIND = [case for case in ALL if "blind_to" in case[2]]
WHOLE = [case for case in ALL if case not in WITHHELD + BLIND]


def each(cases):
    return pytest.mark.parametrize(("release", "key", "recorded"), cases, ids=ids(cases))


def call_again(release, key, **options):
    shutil.copyfile(HERE / release / "answers.jsonl", os.environ["ASKFORMS_ANSWERS"])
    return CASES[key].call(remember=key, **options)


@each(WHOLE)
def test_a_stored_answer_comes_back(release, key, recorded):
    result = call_again(release, key)
    assert exact(plain(result)) == exact(recorded["returns"])
    assert not isinstance(result, Answer) or result.source == "remembered"


@each(BLIND)
def test_an_answer_whose_digest_misses_some_data_is_offered_again(
    release, key, recorded, monkeypatch
):
    class Confirming:
        def wait(self, pending):
            assert pending.status == "open"
            assert "An older askforms" in pending.ask.layout[0]["text"]
            assert not pending.submit(pending.draft)

    with monkeypatch.context() as patch:
        patch.setattr("askforms.asking.choose_surface", Confirming)
        assert exact(plain(call_again(release, key))) == exact(recorded["returns"])
    assert exact(plain(CASES[key].call(remember=key))) == exact(recorded["returns"])


@each(WITHHELD)
def test_an_answer_that_held_a_secret_is_asked_again(release, key, recorded):
    with pytest.raises(NobodyThere):
        call_again(release, key)


@each(WHOLE[::10])
def test_another_question_under_the_same_key_is_asked(release, key, recorded):
    with pytest.raises(NobodyThere):
        call_again(release, key, title="Another question")
