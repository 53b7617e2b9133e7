"""`remember=` on a form with live parts."""

import pytest

from askforms import AskTimeout, NobodyThere, ask, testing, ui
from askforms.opening import open_ask
from askforms.store import remember_answer
from support.reacting import Tab


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))


def form(names=("Oslo", "Bergen"), price=5, heading="Trip"):
    def rest(values):
        if "country" not in values:
            return ui.markdown(heading)
        return [
            ui.markdown(f"It costs {price}."),
            ui.select("city", dict(enumerate(names))),
            ui.multiselect("years", [2026, 2027]),
            ui.text("note", required=False),
        ]

    return [ui.select("country", ["Norway"]), ui.live(rest)]


GIVEN = {"country": "Norway", "city": 1, "years": [2027]}


def test_an_answer_is_returned_while_the_items_that_it_leads_to_are_the_same():
    with testing.answering(GIVEN, GIVEN | {"city": 0}):
        ask(form(), remember="trip")
        ask(form(heading="Another trip"), remember="trip")
    answer = ask(form(), remember="trip")
    assert (answer, answer.source) == (GIVEN, "remembered")
    assert ask(form(heading="Another trip"), remember="trip")["city"] == 0
    for changed in (form(names=("Oslo", "Bodø")), form(price=500)):
        with pytest.raises(NobodyThere), testing.answering(NobodyThere("Nobody.")):
            ask(changed, remember="trip")


def test_an_answer_that_check_now_refuses_is_asked_again_under_a_note():
    with testing.answering(GIVEN):
        ask(form(), remember="trip")
    pending = open_ask(form(), check=lambda answer: "Not Bergen" if answer["city"] else None)
    remember_answer(pending, "trip")
    tab = Tab(pending)
    assert [item["widget"] for item in tab.session.view()["items"]] == ["callout", "select", "live"]
    assert tab.item("city") and pending.draft["city"] == 1
    assert tab.submit(country="Norway", city={"typed": "0"}, years=["2027"]) == []


@pytest.mark.parametrize(("names", "city"), [(("Oslo", "Bergen"), 1), (("Oslo", "Bodø"), None)])
def test_a_draft_is_restored_where_it_still_means_the_same(names, city):
    def reopened(items):
        pending = open_ask(items)
        remember_answer(pending, "trip")
        return pending, Tab(pending)

    pending, tab = reopened(form())
    tab.enter("country", to="Norway")
    tab.revise(country="Norway")
    tab.enter("city", to="1")
    tab.enter("note", to="Soon")
    pending.close(AskTimeout("Too late."))
    pending, tab = reopened(form(names))
    assert tab.item("city")
    assert pending.draft == {"country": "Norway", "city": city, "note": "Soon"}
