"""`ui.live` with no page: in scripts, unattended, and among other items."""

import copy
import dataclasses
import enum
import pickle

import pandas as pd
import pydantic
import pytest

from askforms import AnswerError, AskWidget, FormError, NobodyThere, annotate, ask, testing, ui
from askforms.agents import Toolbox
from askforms.core.limits import MAX_LIVE_DEPTH, MAX_LIVE_PARTS
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.surfaces.script import submit_dict
from support.reacting import CITIES, Spy, city, places

OSLO = {"country": "Norway", "city": "Oslo", "street": "Oslo Lane"}


def answered(items, given, **options):
    with testing.answering(given):
        return ask(items, **options)


def refusal(items, given):
    with pytest.raises(AnswerError) as raised:
        answered(items, given)
    return str(raised.value)


@pytest.mark.parametrize("given", [OSLO, "country=Norway | city=Oslo | street=2"])
def test_a_script_follows_a_chain(given):
    assert answered(places(), given) == OSLO


def test_a_pick_that_is_not_offered_and_a_field_that_is_not_there_are_refused():
    assert "City" in refusal(places(), {"country": "Norway", "city": "Paris"})
    assert '"city" does not name a field' in refusal(places(), {"city": "Oslo"})


def test_the_automatic_answer_follows_its_own_values():
    answer = answered(places(), NobodyThere("Nobody."), unattended="auto")
    assert answer == {"country": "France", "city": "Paris", "street": "Paris Road"}
    assert answer.source == "auto"


def test_a_function_sees_the_valid_visible_values_above_it_and_no_secret():
    class Size(enum.Enum):
        SMALL = 1

    spy = Spy(lambda values: values["years"].append("mine"))
    items = [
        ui.number("count", default=2),
        ui.number("wrong", maximum=5),
        ui.select("depth", [None, 5]),
        ui.select("size", Size),
        ui.multiselect("years", [2026, 2027]),
        ui.table_edit("cells", pd.DataFrame({"lost": [2.5]})),
        ui.text("hidden", default="x", when={"count": 3}),
        ui.text("token", secret=True),
        ui.repeat("keys", [ui.text("key", secret=True)]),
        ui.live(spy),
        ui.text("below", default="y"),
    ]
    given = {"depth": None, "size": 1, "years": [2027], "token": "hunter2", "keys": [{"key": "k"}]}
    refusal(items, given | {"wrong": 9})
    answer = answered(items, given | {"wrong": 1})
    assert answer["years"] == [2027]
    seen = {"count": 2, "depth": None, "size": 1, "years": [2027, "mine"], "cells": [{"lost": 2.5}]}
    assert spy.calls == [seen, seen | {"wrong": 1}]


@pytest.mark.parametrize(
    "made", [ui.number("n"), [ui.number("n")], (ui.number("n"),), (i for i in [ui.number("n")])]
)
def test_a_function_returns_an_item_or_several(made):
    items = [ui.live(lambda _: None), ui.live(lambda _: []), ui.live(lambda _: made)]
    assert answered(items, {"n": 3}) == {"n": 3}


def test_live_parts_lie_in_layouts_and_in_each_other_and_keep_the_types_of_their_choices():
    def inner(values):
        return ui.multiselect("years", [values["first"], values["first"] + 1])

    def outer(values):
        return ui.columns(ui.select("first", [2026, None]), ui.group([ui.live(inner)]))

    items = [ui.tabs({"A": ui.toggle("on"), "B": ui.live(outer, when={"on": True})})]
    given = {"on": True, "first": 2026, "years": [2027]}
    assert answered(items, given) == given
    assert answered(items, {}) == {"on": False}


def test_conditions_read_live_fields_and_live_items_read_fields_above():
    def tools(values):
        return [
            ui.multiselect("years", [2026, 2027]),
            ui.text("why", default="big", when={"size": {"minimum": 4}}),
        ]

    items = [
        ui.number("size"),
        ui.live(tools),
        ui.toggle("late", default=True, when={"years": {"contains": 2027}}),
        ui.text("excuse", default="rain", when={"late": True}),
    ]
    assert answered(items, {"size": 1, "years": [2026]}) == {"size": 1, "years": [2026]}
    assert answered(items, {"size": 4, "years": [2027]}) == {
        "size": 4,
        "years": [2027],
        "why": "big",
        "late": True,
        "excuse": "rain",
    }
    with pytest.raises(FormError, match='"years" is not a field'):
        ask([items[2], *items[:2]])


def test_check_and_the_receipt_have_the_last_revision():
    def total(values):
        return [ui.markdown(f"Total: {values['n'] * 7}"), ui.select("pay", [None, 30])]

    checked = []
    pending = open_ask([ui.number("n", default=1), ui.live(total)], check=checked.append)
    submit_dict(pending, {"n": 6, "pay": None})
    assert checked == [{"n": 6, "pay": None}] == [pending.result()]
    assert "Total: 42" in receipt(pending)["text/plain"]


def endless(values):
    return ui.live(endless)


async def later(values):
    return []


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda _: "Hello", "returned a str, and not ui items. Wrap text in ui.markdown"),
        (lambda _: [ui.text("b"), 5], "item 2 has the type int"),
        (lambda _: ui.text("a"), 'ui.text("a") has the same field as another item'),
        (lambda _: [ui.text("b"), ui.text("b")], "has the same field"),
        (lambda _: ui.select("b", []), 'ui.select("b")'),
        (lambda _: ui.image("no-such.png"), "no-such.png"),
        (lambda values: later(values), "not async def"),
        (endless, f"more than {MAX_LIVE_DEPTH} deep"),
        (lambda _: [ui.live(city)] * MAX_LIVE_PARTS, f"more than {MAX_LIVE_PARTS} live parts"),
    ],
)
def test_a_fault_that_nobody_sees_is_raised(function, said):
    assert said in refusal([ui.text("a", default="x"), ui.live(function)], {})


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: ui.live([]), "give a function"),
        (lambda: ui.live(later), "not async def"),
        (lambda: ui.live(lambda: None), "must take one argument"),
        (
            lambda: ask([ui.repeat("l", [ui.text("a"), ui.live(city)])]),
            "cannot be part of an entry",
        ),
        (lambda: annotate("Q", ["a"], lambda _: places(), remember="q"), "cannot have ui.live"),
        (lambda: ui.form(places())[0].to_dict(), "ui.live(city): this part is a function"),
        (lambda: Toolbox([ui.form(places())[0]]), "ui.live(city): this part is a function"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_shown(make, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormError) as raised:
        make()
    assert said in str(raised.value)


def test_a_form_file_cannot_name_it():
    definition = ui.form([ui.text("a")])[0].to_dict() | {"askforms": 2}
    with pytest.raises(FormError, match='"live" is not a widget'):
        ask(definition | {"layout": [*definition["layout"], {"widget": "live"}]})


def test_a_form_is_asked_again_copied_and_pickled_with_its_functions():
    form, data = ui.form(places())
    for one in (form, form, copy.deepcopy(form), pickle.loads(pickle.dumps(form))):
        assert answered((one, data), OSLO) == OSLO


def test_assigning_to_a_widget_follows_the_values():
    def extra(values):
        return ui.select("depth", [None, 5]) if values else None

    widget = AskWidget([ui.select("country", list(CITIES)), ui.live(extra)])
    with pytest.raises(AnswerError):
        widget.answer = {"country": "Norway", "depth": 6}
    widget.answer = {"country": "Norway", "depth": None}
    assert widget.answer == {"country": "Norway", "depth": None}


class Optimiser(pydantic.BaseModel):
    rate: float = 0.1


class Run(pydantic.BaseModel):
    epochs: int
    optimiser: Optimiser = Optimiser()
    token: pydantic.SecretStr


def test_beside_a_model_it_shows_displays_and_sees_no_secret():
    spy, first = Spy(lambda values: ui.markdown(f"{values}")), Spy()
    start = Run(epochs=1, token="hunter2")
    with testing.answering({"epochs": 5}):
        run = ask([ui.live(first), Run, ui.live(spy)], start)
    assert run == start.model_copy(update={"epochs": 5})
    assert first.calls == [{}]
    assert spy.calls == [{"epochs": 5, "optimiser": {"rate": 0.1}}]


def test_beside_a_model_it_cannot_ask():
    @dataclasses.dataclass
    class Point:
        x: int = 0

    assert "Only displays" in refusal([Point, ui.live(lambda _: ui.text("y", default="a"))], {})
