import random

import pytest

from askforms.editor.unsaved import Unsaved


@pytest.fixture
def run():
    origin = object()
    return lambda start="start": Unsaved(origin, start)


def offered(editor):
    return [offer.text for offer in editor.offers()]


def test_typing_while_an_offer_stands_keeps_both(run):
    run().edited("a day's\nwork")
    second = run()
    second.edited("startx")
    assert offered(second) == ["a day's\nwork"]
    assert [(o.text, o.lines) for o in run().offers()] == [("startx", 1), ("a day's\nwork", 2)]


def test_restored_work_is_offered_once_as_it_last_stood(run):
    run().edited("work")
    second = run()
    second.edited("work")
    second.edited("more work")
    assert (offered(second), offered(run())) == ([], ["more work"])


def test_undoing_a_restore_offers_it_again(run):
    run().edited("work")
    second = run()
    second.edited("work")
    second.edited("start")
    assert offered(second) == offered(run()) == ["work"]


def test_what_a_restore_replaces_is_offered_in_turn(run):
    run().edited("work")
    second = run()
    second.edited("other work")
    second.edited("work")
    assert offered(second) == ["other work"]


def test_saving_ends_only_the_work_that_was_saved(run):
    run().edited("work")
    run().edited("other work")
    third = run()
    for text in ("work", "more work"):
        third.edited(text)
    third.saved("more work")
    last = run("more work")
    assert offered(last) == ["other work"]
    last.discard(last.offers()[0].number)
    assert offered(run("more work")) == []


@pytest.mark.parametrize("seed", range(20))
def test_what_a_run_ended_with_is_offered_until_it_is_restored(run, seed):
    chance, owed = random.Random(seed), set()
    for round in range(12):
        editor, text = run(), "start"
        assert owed <= set(offered(editor))
        for step in range(chance.randrange(4)):
            if chance.random() < 0.4 and offered(editor):
                owed |= {text} - {"start"}
                text = chance.choice(offered(editor))
                owed.discard(text)
            else:
                text = f"{round}.{step}"
            editor.edited(text)
        owed |= {text} - {"start"}
