"""What is shown of rows and choices, on each surface."""

import datetime as dt
import enum
import ipaddress
import math
from decimal import Decimal
from fractions import Fraction

import pandas as pd
import polars as pl
import pytest

from askforms import DataError, ask, choose, rank, testing, ui
from askforms.opening import open_ask
from support.authored import answered
from support.seeing import item_of, rows_seen, viewing
from support.terminals import attending, in_thread

LEVELS = ["low", "mid", "high"]
REPEATED = pd.DataFrame({"name": ["a", "b", "c"], "file": [b"x"] * 3}, index=[5, 5, 1])


def drawn(item):
    return item_of(open_ask([item]).ask)


def test_a_row_reads_the_same_in_a_table_a_review_and_a_receipt():
    rows = [{"live": True, "lost": 2.0, "tags": ["a", 1.0]}]
    assert rows_seen(drawn(ui.table(rows))) == ['true | 2 | ["a", 1]']
    assert drawn(ui.review_list("r", rows))["bodies"] == ['live: true · lost: 2 · tags: ["a", 1]']
    with viewing(lambda item: item["ids"][0]) as viewer:
        ask([ui.table(rows), ui.table_select("row", rows)])
    assert viewer.item["titles"] == ["true · 2"]
    assert 'true | 2 | ["a", 1]' in viewer.receipt and "true · 2" in viewer.receipt


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        (["Oslo", "Oslo "], ["Oslo", '"Oslo "']),
        ([None, ""], ["None", '""']),
        ([None, "None"], ["None", '"None"']),
        (pd.Series([1, "1"]), ["1", '"1"']),
    ],
)
def test_options_that_differ_look_different_on_every_surface(options, labels):
    with viewing(lambda item: item["choices"][1]["value"]) as viewer:
        assert choose("Which?", options) == options[1]
    assert [one.get("label", one["value"]) for one in viewer.item["choices"]] == labels
    assert labels[1] in viewer.receipt
    with viewing(lambda item: item["ids"]) as viewer:
        rank("Order?", options)
    assert viewer.item["titles"] == labels
    with attending() as person:
        chosen = in_thread(choose, "Which?", options)
        assert f"{labels[1]}\n" in person.prompt()
        person.type(labels[1])
        assert chosen.result() == options[1]


def test_cells_that_differ_look_different_in_a_terminal():
    rows = [{"n": 1, "city": city} for city in ("", None, "Oslo", "Oslo ")]
    with attending() as person:
        answer = in_thread(ask, [ui.table(rows), ui.table_select("row", rows)])
        shown = person.prompt()
        person.type("4")
        assert answer.result() == {"row": "3"}
    assert 'n | city\n1 | ""\n1 | —\n1 | Oslo\n1 | "Oslo "' in shown
    assert '1) n: 1 · city: ""\n  2) n: 1 · city: —' in shown


def test_choices_of_a_select_are_told_apart():
    choices = drawn(ui.select("x", ["Oslo", "Oslo ", 4, "4"]))["choices"]
    assert [one.get("label", one["value"]) for one in choices] == ["Oslo", '"Oslo "', "4", '"4"']
    assert drawn(ui.table([{"x": None}, {"x": math.nan}]))["columns"][0]["cells"] == [None, "NaN"]


@pytest.mark.parametrize(
    "ascending",
    [
        pd.Series(pd.to_timedelta(["-1h", "9h", "2D", "10D"])),
        pd.Series([-math.inf, -5.0, 3.0, math.inf]),
        pd.Series(pd.Categorical(LEVELS, LEVELS, ordered=True)),
        pd.Series([Fraction(-1, 3), Fraction(1, 10), Fraction(1, 3), Decimal(1)]),
        pd.Series(pd.interval_range(-4, 2, freq=2)),
        pd.Series([ipaddress.ip_address(text) for text in ("::9", "::a", "::10")]),
        pd.Series(pd.date_range("2027-10-31 02:30+02:00", periods=2, freq="40min")).dt.tz_convert(
            "Europe/Oslo"
        ),
        pl.Series("x", LEVELS, dtype=pl.Enum(LEVELS)),
        pl.Series("x", [dt.timedelta(hours=9), dt.timedelta(days=2)]),
    ],
)
def test_columns_sort_by_value(ascending):
    for item in (ui.table(ascending[::-1]), ui.table_select("row", ascending[::-1])):
        order = drawn(item)["columns"][-1]["order"]
        assert order == sorted(set(order), reverse=True) and len(order) == len(ascending)


def test_order_keeps_the_sign_of_a_change_and_leaves_gaps_out():
    [column] = drawn(ui.table({"gain": [-math.inf, -2.0, 0.0, math.nan, 7.0]}))["columns"]
    assert (column["order"], column["right"]) == ([-2, -1, 0, None, 1], True)


def test_object_whose_text_fails_is_shown_by_its_type():
    class Broken:
        def __str__(self):
            raise RuntimeError

    assert rows_seen(drawn(ui.table([{"x": Broken()}]))) == ["Broken"]


def test_more_cells_than_could_fit_are_refused_at_once():
    with pytest.raises(DataError, match="3,000 rows of 3,000 columns are over the limit of 32 MiB"):
        ui.table([{str(n): 1} for n in range(3000)])


@pytest.mark.parametrize(
    "make",
    [
        ui.table_select,
        ui.rank,
        ui.review_list,
        ui.select,
        lambda f, rows: ui.gallery(rows, field=f),
    ],
)
def test_positions_that_look_like_labels_are_warned_of(make):
    with pytest.warns(UserWarning, match=r"index repeats labels.*\.iloc") as caught:
        make("row", REPEATED)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_no_warning_where_positions_cannot_mislead():
    assert answered([ui.table_select("row", REPEATED, id_key=None)], {"row": "2"}) == {"row": "2"}
    ui.table_select("row", REPEATED, id_key="name")
    ui.table_select("row", REPEATED.set_axis(["x", "x", "y"]))
    with testing.answering("3"):
        assert choose("Which?", REPEATED)["name"] == "c"


@pytest.mark.parametrize(
    ("choices", "label"),
    [
        ([None, 5, 10], "None"),
        ([math.nan, 5], "None"),
        ([None, "None", 5], "None"),
        ({None: "No limit", 5: "Five"}, "No limit"),
        ([{"value": None, "label": "No limit"}, {"value": 5, "label": "Five"}], "No limit"),
        (enum.Enum("Depth", {"UNLIMITED": None, "FIVE": 5}), "Unlimited"),
    ],
)
def test_none_is_a_choice(choices, label):
    items = [ui.select("depth", choices), ui.multiselect("all", choices, default=[None])]
    first = drawn(items[0])["choices"][0]
    assert first.get("label", first["value"]) == label
    assert "start" not in drawn(items[0])
    items.append(ui.toggle("sure", when={"depth": None}))
    assert answered(items, f"depth={label} | sure=y") == {
        "depth": None,
        "all": [None],
        "sure": True,
    }
    assert answered(items, {"depth": None}) == {"depth": None, "all": [None], "sure": False}
    assert answered(items, {"depth": 5}) == {"depth": 5, "all": [None]}


def test_captions_are_aligned_by_index():
    frame = pd.DataFrame({"file": ["a.png", "b.png"], "says": ["A", "B"]})
    _, data = ui.form([ui.gallery(frame[::-1], captions=frame["says"])])
    assert [(row["file"], row["caption"]) for row in data["gallery"]] == [
        ("b.png", "B"),
        ("a.png", "A"),
    ]
