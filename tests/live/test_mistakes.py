"""The slips of a first live function, and of conditions that reach across a live part."""

import sqlite3
import warnings

import pydantic
import pytest

from askforms import AnswerError, ask, testing, ui
from askforms.opening import open_ask
from support.reacting import CITIES, Tab, city

COUNTRY = ui.select("country", list(CITIES))
OSLO = {"country": "Norway", "city": "Oslo"}


def answered(items, given):
    with testing.answering(given):
        return ask(items)


def refusal(items, given):
    with pytest.raises(AnswerError) as raised:
        answered(items, given)
    return str(raised.value)


def test_a_part_is_empty_until_the_fields_that_it_looks_up_are_filled():
    def pay(values):
        yield ui.select("pay", [values["price"] * values["count"]])

    items = [ui.number("price", maximum=9), ui.number("count", required=False), ui.live(pay)]
    tab = Tab(open_ask(items))
    assert tab.items() == []
    tab.revise(price=10, count=2)
    assert tab.items() == []
    tab.revise(price=3, count=2)
    assert tab.item("pay")
    tab.revise(price=3)
    assert (tab.items(), tab.submit(price=3)) == ([], [])
    assert answered(items, {"price": 3}) == {"price": 3}
    assert "KeyError" not in refusal(items, {})


def test_it_waits_for_a_field_of_a_nested_model_too():
    class Optimiser(pydantic.BaseModel):
        rate: float

    class Run(pydantic.BaseModel):
        optimiser: Optimiser

    tab = Tab(open_ask([Run, ui.live(lambda values: ui.json(values["optimiser"]["rate"]))]))
    assert tab.items() == []


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("cuont", ' Did you mean "count"?'),
        ("pin", " A live function never gets a secret."),
        ("below", " A live function gets only the fields above it."),
        ("else", ""),
    ],
)
def test_any_other_missing_key_is_a_fault_with_its_line(key, advice):
    def look(values):
        return values[key]

    above = [ui.number("count"), ui.text("pin", secret=True)]
    said = refusal([*above, ui.live(look), ui.toggle("below")], {"count": 1, "pin": "4711"})
    line = look.__code__.co_firstlineno + 1
    assert said.endswith(f"KeyError: '{key}' (line {line}, in look).{advice}")


@pytest.mark.parametrize(("is_bound", "said"), [(True, "check_same_thread=False"), (False, "42")])
def test_a_connection_of_another_thread_is_told_how_to_connect(is_bound, said):
    connection = sqlite3.connect(":memory:", check_same_thread=is_bound)

    def count(values):
        return ui.callout(str(connection.execute("select 6 * 7").fetchone()[0]))

    [shown] = Tab(open_ask([ui.toggle("on"), ui.live(count)])).items()
    connection.close()
    assert said in str(shown)


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ({"country": "Norwy"}, 'is never "Norwy". Did you mean "Norway"?'),
        ({"country": {"minimum": 3}}, "is for a number or a date"),
        ({"city": {"eq": "Oslo"}}, "is not an operator"),
        ({"tools": "Git"}, 'write {"contains"'),
        ({"pin": "4711"}, "is a secret"),
    ],
)
def test_a_condition_that_can_never_hold_is_shown_in_place_of_its_item(when, said):
    items = [
        COUNTRY,
        ui.text("pin", secret=True),
        ui.live(lambda values: [city(values), ui.multiselect("tools", ["Git"])]),
        ui.live(lambda _: ui.text("why", when=when)),
    ]
    assert said in refusal(items, OSLO | {"pin": "4711", "tools": ["Git"]})


def test_a_name_that_is_much_like_a_field_is_warned_of_and_the_answer_kept():
    with pytest.warns(UserWarning, match='ui.text."why". was never shown.*Did you mean "city"'):
        items = [COUNTRY, ui.live(city), ui.text("why", when={"ctiy": "Oslo"})]
        assert answered(items, OSLO) == OSLO


@pytest.mark.parametrize("when", [{"city": "Lyon"}, {"city_2": "Oslo"}, {"province": "Troms"}])
def test_a_field_or_an_option_that_may_yet_come_is_no_mistake(when):
    with warnings.catch_warnings(action="error"):
        assert answered([COUNTRY, ui.live(city), ui.text("why", when=when)], OSLO) == OSLO
