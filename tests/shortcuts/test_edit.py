import dataclasses
import datetime as dt
import enum
import re
import uuid
from decimal import Decimal
from typing import Literal, NotRequired, TypedDict
from zoneinfo import ZoneInfo

import pandas as pd
import polars as pl
import pytest
from pydantic import BaseModel, Field, model_validator

from askforms import AnswerError, DataError, FormError, NobodyThere, edit, testing
from support.person import person, text_of
from support.table_edits import Page, edited

OSLO = ZoneInfo("Europe/Oslo")


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


def parcels():
    cells = {"item": ["Lamp", "Chair", "Monitor"], "kg": [1.4, 12.5, 5200.0], "count": [1, 2, 3]}
    return pd.DataFrame(cells, index=pd.Index(["p1", "p2", "p3"], name="id"))


def scripted(rows, value, **options):
    with testing.answering({"value": rows}):
        return edit("Mend", value, **options)


def refusals(rows, value, **options):
    with pytest.raises(AnswerError) as raised:
        scripted(rows, value, **options)
    return [str(problem) for problem in raised.value.problems]


def of_pandas(dtype, *cells):
    return pd.DataFrame({"x": pd.Series(cells, dtype=dtype)})


def of_polars(dtype, *cells):
    return pl.DataFrame({"x": pl.Series(cells, dtype=dtype)})


def of_dicts(*cells):
    return [{"x": cell} for cell in cells]


NOON = dt.datetime(2027, 3, 1, 12)
# A table, what is typed with the value that it gives, and what is refused with why.
COLUMNS = [
    (of_pandas("int8", 1), {" 127": 127, "3.0": 3, "1e2": 100},
     {"128": "127 or less", "2.5": "whole number", "1,000": "whole number", None: "not be empty"}),
    (of_pandas("uint64", 1), {str(2**64 - 1): 2**64 - 1}, {"-1": "0 or more"}),
    (of_pandas("Int64", 1), {None: pd.NA, str(2**63 - 1): 2**63 - 1}, {"x": "whole number"}),
    (of_pandas("float64", 1), {"2": 2.0, "-inf": float("-inf"), None: float("nan")},
     {str(2**53 + 1): "nearest is 9007199254740992.0", "1e999": "too large", "1,5": "a number"}),
    (of_pandas("float32", 1), {"0.5": 0.5, "0.1": 0.10000000149011612},
     {"0.123456789": "nearest is 0.12345679", "1e39": "too large", "1e-60": "too close to 0"}),
    (of_pandas(bool, True), {"FALSE": False}, {"maybe": "true or false", None: "not be empty"}),
    (of_pandas("str", "a"), {" 007 ": " 007 ", "=1+1": "=1+1", None: float("nan")}, {}),
    (of_pandas("category", "a", "b"), {"b": "b"}, {"c": "“a” or “b”", "B": "“a” or “b”"}),
    (of_pandas("datetime64[s]", NOON), {"2027/3/2": pd.Timestamp("2027-03-02")},
     {"3/2/2027": "like 2027-03-31", "2027-02-29": "real date", "2027-03-01 12:00:00.5": "0 digits",
      "2027-03-01T12:00Z": "not have a time zone"}),
    (of_pandas("datetime64[ns]", NOON), {"1970-01-01 00:00:00.000000001": pd.Timestamp(1)},
     {"2263-01-01": "outside the range"}),
    (of_pandas("datetime64[us, Europe/Oslo]", NOON),
     {"2027-07-01 12:00": pd.Timestamp("2027-07-01 12:00", tz=OSLO),
      "2027-10-31 02:30+01:00": pd.Timestamp("2027-10-31 01:30Z").tz_convert(OSLO)},
     {"2027-03-28 02:30": "clocks go forward", "2027-10-31 02:30": "Add +02:00 or +01:00"}),
    (of_pandas("timedelta64[s]", dt.timedelta(1)), {"-36:00": pd.Timedelta(hours=-36)},
     {"90": "length of time"}),
    (of_pandas("period[M]", "2027-03"), {}, {"2027-04": "cannot be changed"}),
    (of_polars(pl.Float64, 1.0), {"NaN": float("nan"), None: None}, {}),
    (of_polars(pl.UInt8, 1), {"255": 255}, {"256": "255 or less"}),
    (of_polars(pl.Decimal(5, 2), Decimal(1)), {"999.990": Decimal("999.99")},
     {"1.005": "2 digits after", "1000": "3 digits before"}),
    (of_polars(pl.Enum(["a", "b"]), "a"), {"b": "b"}, {"c": "“a” or “b”"}),
    (of_polars(pl.Categorical, "a"), {"new": "new"}, {}),
    (of_polars(pl.Date, NOON.date()), {"2028-02-29": dt.date(2028, 2, 29)}, {"today": "real date"}),
    (of_polars(pl.Time, NOON.time()), {"9:05": dt.time(9, 5)}, {"24:00": "a time"}),
    (of_polars(pl.List(pl.Int64), [1]), {"[2, 3]": [2, 3]}, {"[2,": "must be JSON"}),
    (of_dicts(1, 2.5), {"3": 3, "3.5": 3.5}, {"inf": "a number"}),
    (of_dicts(1, "a"), {"b": "b", "2": 2, '"2"': "2", "007": "007", "[1]": [1]}, {"[1": "JSON"}),
    (of_dicts(Size.SMALL), {"LARGE": Size.LARGE}, {"2": "“SMALL” or “LARGE”"}),
    (of_dicts(uuid.UUID(int=1)), {str(uuid.UUID(int=2)): uuid.UUID(int=2)}, {"2": "format"}),
    (of_dicts(Decimal("1.0")), {"2.50": Decimal("2.50")}, {"NaN": "a number"}),
    (of_dicts(NOON.replace(tzinfo=OSLO)),
     {"2027-07-01 12:00": NOON.replace(month=7, tzinfo=OSLO)}, {}),
    (of_dicts(b"raw"), {}, {"cooked": "cannot be changed"}),
]  # fmt: skip


@pytest.mark.parametrize(("table", "taken", "refused"), COLUMNS)
def test_a_cell_takes_exactly_what_its_column_can_hold(table, taken, refused):
    for text, value in taken.items():
        got, _ = edited(lambda: edit("Mend", table), lambda page, t=text: page.type(0, "x", t))
        cell = got[0]["x"] if isinstance(got, list) else got["x"].to_list()[0]
        assert repr(cell) == repr(value)

    def try_each(page):
        for text, reason in refused.items():
            [(position, column, message)] = page.type(0, "x", text).submit()
            assert (position, column) == (0, "x") and reason in message
            assert message.startswith("X in row 1") and reason in page.check("x", text)[0]
        page.held.clear()

    edited(lambda: edit("Mend", table), try_each)


@pytest.mark.parametrize(
    ("table", "text"),
    [(of_polars(pl.List(pl.Int8), [1]), "[300]"), (of_polars(pl.List(pl.Int64), [1]), "[1.5]"),
     (of_polars(pl.Struct({"a": pl.Int64}), {"a": 1}), '{"b": 2}'),
     (of_polars(pl.String, "a"), "\ud800")],
    ids=["overflow", "fraction", "stray key", "half a pair"],
)  # fmt: skip
def test_what_the_library_would_change_or_refuse_is_refused_at_its_cell(table, text):
    def act(page):
        message = "X in row 1 is not a value that this column can hold"
        assert page.type(0, "x", text).submit() == [(0, "x", message)]
        page.held.clear()

    edited(lambda: edit("Mend", table), act)


def test_rows_keep_their_labels_and_new_ones_are_numbered():
    def act(page):
        page.row(0, False).row("n1", 1.5).type("n1", "x", "9").row("n2", 7).type("n2", "x", "8")

    got, _ = edited(lambda: edit("Mend", of_pandas("int8", 1, 2, 3)), act)
    assert (got.index.tolist(), got["x"].tolist()) == ([1, 3, 2, 4], [2, 9, 3, 8])
    got, _ = edited(lambda: edit("Mend", of_pandas("int8", 1, 2, 3).set_axis([30, 10, 20])), act)
    assert (got.index.tolist(), got["x"].dtype) == ([10, 31, 20, 32], "int8")


@pytest.mark.parametrize("empty", [parcels().iloc[:0], pl.DataFrame(schema={"count": pl.Int8})])
def test_an_empty_frame_can_be_filled_and_a_full_one_emptied(empty):
    got, _ = edited(lambda: edit("Fill", empty), lambda p: p.row("n1", 0).type("n1", "count", "4"))
    assert got["count"].to_list() == [4] and list(got.dtypes) == list(empty.dtypes)
    emptied = scripted([], got)
    assert len(emptied) == 0 and list(emptied.dtypes) == list(empty.dtypes)


def test_a_list_of_dicts_keeps_its_own_keys_and_objects():
    tags = ["a"]
    rows = [{"b": 1, "a": tags, 7: None}, {"a": [], "c": float("nan")}]
    got, _ = edited(lambda: edit("Mend", rows), lambda page: page.type(0, "b", "2"))
    assert repr(got) == repr([{**rows[0], "b": 2}, rows[1]]) and got[0]["a"] is tags
    assert rows[0]["b"] == 1 and got[1] is not rows[1]


def test_a_script_gives_the_rows_with_or_without_the_index():
    frame = parcels()
    lamp, chair, monitor = frame.to_dict("records")
    assert scripted([lamp, chair, monitor | {"kg": 5.2}], frame).equals(frame.replace(5200.0, 5.2))
    assert scripted([lamp, monitor | {"kg": 5.2}], frame).index.tolist() == ["p1", "p3"]
    kettle = {"id": "p9", "item": "Kettle", "kg": 1, "count": 1}
    got = scripted([kettle, *frame.reset_index().to_dict("records")[:2]], frame)
    assert got.index.tolist() == ["p9", "p1", "p2"] and got.dtypes.equals(frame.dtypes)
    assert scripted([monitor, chair, lamp], frame)["item"].tolist() == ["Monitor", "Chair", "Lamp"]
    with testing.answering('value=[{"item": "Lamp", "kg": 2, "count": 1}]'):
        assert edit("Mend", frame).to_dict("index") == {"p1": lamp | {"kg": 2.0}}


def test_a_script_is_held_to_the_types_and_limits():
    frame = parcels()
    lamp, chair, monitor = rows = frame.to_dict("records")
    wrong = [lamp | {"count": 2.5}, chair | {"count": "2", "item": 5}, monitor | {"kgs": 1}]
    assert refusals(wrong, frame) == [
        "value[0].count: Count in row 1 must be a whole number, like 12",
        "value[1].item: Item in row 2 must be text",
        "value[1].count: Count in row 2 must be a whole number",
        'value[2].kgs: Row 3 has "kgs", which is not a column. Did you mean "kg"?',
    ]
    assert refusals([lamp | {"item": "Lump"}, chair, monitor], frame, readonly="item") == [
        "value[0].item: Item in row 1 cannot be changed"
    ]
    assert refusals([*rows, lamp], frame, add=False) == [
        "value: Rows cannot be added to this table"
    ]
    assert "cannot be deleted" in refusals(rows[1:], frame, delete=False)[0]
    assert "must be a list of rows" in refusals("rows", frame)[0]
    assert "must be a list of rows" in refusals({"deleted": ["3"]}, frame)[0]
    assert len(scripted([*rows, lamp | {"item": "New"}], frame, readonly=["item"])) == 4


def proposal():
    proposed = parcels().drop("p2").replace(5200.0, 5.2)
    proposed.loc["p4"] = ["Kettle", 1.1, 1]
    return proposed


@pytest.mark.parametrize(
    "kind",
    [lambda f: f, lambda f: f.reset_index(drop=True), lambda f: f.to_dict("records"),
     lambda f: pl.DataFrame(f.to_dict("list"))],
)  # fmt: skip
def test_a_proposal_is_marked_and_can_be_turned_down_whatever_the_limits(kind):
    def revert(page):
        assert (page.column("kg")["was"], page.item["fresh"]) == ({"1": "5200.0"}, [2])
        assert list(page.item["gone"]) == ["b1"] and "was" not in page.column("item")
        page.type(1, "kg", "5200.0").row("b1", True).row(2, False)

    before, proposed = kind(parcels()), kind(proposal())
    got, page = edited(
        lambda: edit("Mend", proposed, before=before, add=False, delete=False), revert
    )
    if isinstance(got, pd.DataFrame) and got.index.name is None:
        got = got.reset_index(drop=True)
    assert got == before if isinstance(got, list) else got.equals(before)
    assert page.receipt()[0] == "Table  3 rows · 3 proposed changes reverted"


def test_a_cell_cannot_be_reverted_to_what_its_new_dtype_cannot_hold():
    before = pd.DataFrame({"kg": ["5 kg", "6", "7"], "n": [1, 2, 3], "old": [0, 0, 0]})
    proposed = pd.DataFrame({"kg": [5.0, 6.0, 7.0], "n": [1.0, 2.0, 4.0]})

    def act(page):
        assert [c["was"] for c in page.columns] == [{"0": "5 kg"}, {"2": "3"}]
        assert page.item["dropped"] == ["old"]
        assert page.type(0, "kg", "5 kg").submit()[0][:2] == (0, "kg")
        page.type(0, "kg", "5").type(2, "n", "3")

    got, _ = edited(lambda: edit("Mend", proposed, before=before), act)
    assert got.equals(proposed.replace(4.0, 3.0))


def test_the_projection_and_the_receipt_show_what_changed():
    def act(page):
        assert text_of(page.pending).split("\n")[2:7] == [
            "# | id | item | kg | count",
            "1 | p1 | Lamp | 1.4 | 1",
            "-2 | p2 | Chair | 12.5 | 2",
            "3 | p3 | Monitor | 5200.0 → 5.2 | 3",
            "+4 | p4 | Kettle | 1.1 | 1",
        ]
        page.type(0, "item", "Desk lamp ").row("b1", True)

    _, page = edited(lambda: edit("Mend", proposal(), before=parcels()), act)
    assert page.receipt() == [
        "Table  4 rows · 1 cell changed · 1 proposed change reverted · 2 proposed changes kept",
        'Row 1 (p1), item: Lamp → "Desk lamp "',
        "Row 2 added: p2 | Chair | 12.5 | 2 (as before the proposal)",
        "Row 3 (p3), kg: 5200.0 → 5.2 (as proposed)",
        "Row 4 added: p4 | Kettle | 1.1 | 1 (as proposed)",
    ]


class Parcel(BaseModel, extra="forbid"):
    item: Literal["Lamp", "Chair", "Monitor"]
    kg: float = Field(gt=0, le=100)
    count: int = 1

    @model_validator(mode="after")
    def can_be_lifted(self):
        if self.kg * self.count > 200:
            raise ValueError("Nobody could lift that")
        return self


def test_a_schema_marks_what_is_wrong_from_the_start_and_refuses_it_at_its_cell():
    def act(page):
        assert page.item["flags"] == [["2", 2, "kg must be 100 or less"]]
        assert page.column("item")["options"] == ["Lamp", "Chair", "Monitor"]
        assert page.column("count")["default"] == "1"
        assert page.check("kg", "101", None) == ["kg must be 100 or less", "kg must not be empty"]
        assert page.row(0, False).submit() == [(1, "kg", "Kg in row 3 must be 100 or less")]
        assert page.type(2, "kg", "99").submit() == [(1, "Row 3: Nobody could lift that")]
        page.type(2, "kg", "5.2")

    got, _ = edited(lambda: edit("Mend", parcels(), schema=Parcel), act)
    assert got.equals(parcels().drop("p1").replace(5200.0, 5.2))


@dataclasses.dataclass
class Visit:
    day: dt.date
    guests: int | None = None


class Visited(TypedDict):
    day: dt.date
    guests: NotRequired[int | None]


VISIT = {
    "properties": {
        "day": {"type": "string", "format": "date"},
        "guests": {"type": ["integer", "null"]},
    },
    "required": ["day"],
}


@pytest.mark.parametrize("schema", [Visit, Visited, list[Visit], VISIT])
def test_a_schema_gives_an_empty_list_its_columns(schema):
    def act(page):
        assert page.row("n1", 0).submit() == [(0, "day", "Day in row 1 must not be empty")]
        assert "real date" in page.type("n1", "day", "soon").submit()[0][2]
        page.type("n1", "day", "2027-03-01")

    got, _ = edited(lambda: edit("Plan", [], schema=schema), act)
    assert got == [{"day": "2027-03-01" if schema is VISIT else NOON.date(), "guests": None}]


def test_check_gets_the_table_and_can_name_a_cell():
    def check(frame):
        return {f"value[{n}].kg": "Too heavy" for n, kg in enumerate(frame["kg"]) if kg > 100}

    def act(page):
        assert page.submit() == [(2, "kg", "Too heavy")]
        page.type(2, "kg", "5")

    assert edited(lambda: edit("Mend", parcels(), check=check), act)[0]["kg"].max() == 12.5


def test_the_changes_are_remembered_and_so_is_a_draft(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(store := tmp_path / "answers.jsonl"))

    def ask(**options):
        return edit("Mend", proposal(), before=parcels(), schema=Parcel, remember="k", **options)

    def leave(pending):
        change = {"path": ["value", "2", "2"], "value": "1.", "at": 5}
        Page(pending).session.receive({"kind": "sync", "page": 1, "seen": 0, "changes": [change]})
        pending.close(KeyboardInterrupt())

    with pytest.raises(KeyboardInterrupt), person(leave):
        ask()

    def finish(page):
        assert page.session.held_draft() == {"value": {"2": {"2": "1."}}}
        page.type(2, "item", "Lamp").row("b1", True)

    got, _ = edited(ask, finish)
    assert '"cells":{"2":{"item":"Lamp"}}' in store.read_text().replace(" ", "")
    with testing.answering():
        assert ask().equals(got)
    with testing.answering({"value": []}):
        assert ask(readonly=["kg"]).empty


def test_text_comes_back_as_text(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    query = "DELETE\r\n\tFROM runs"
    with testing.answering({}, {"value": ""}, {"value": "SELECT 1"}):
        assert edit("Run this?", query, lang="sql", before="SELECT") == query
        assert edit("Run this?", query) == ""
        assert [edit("Run this?", query, remember="k") for _ in range(2)] == ["SELECT 1"] * 2


def test_with_nobody_there_the_table_comes_back_only_if_that_is_allowed():
    with testing.answering(NobodyThere("away")):
        assert edit("Mend", parcels(), unattended="auto").equals(parcels())
    with (
        pytest.raises(AnswerError, match="must be 100 or less"),
        testing.answering(NobodyThere("away")),
    ):
        edit("Mend", parcels(), schema=Parcel, unattended="auto")


@pytest.mark.parametrize(
    ("value", "options", "message"),
    [
        (
            5,
            {},
            "value must be text, a pandas or polars DataFrame, or a list of dicts, and not a int",
        ),
        (parcels()["kg"], {}, "Call its .to_frame()"),
        (pl.LazyFrame({"x": [1]}), {}, "Call its .collect()"),
        ([{}, "b"], {}, "value[1] is a str"),
        (parcels(), {"before": "text"}, "before must be a pandas or polars DataFrame"),
        (
            parcels(),
            {"readonly": ["kgs"]},
            "readonly names 'kgs', which is no column. Did you mean \"kg\"?",
        ),
        ("text", {"add": False}, "add is for a table"),
        ("text", {"before": []}, "before must be text"),
        (parcels(), {"lang": "sql"}, "lang is for text"),
        (parcels(), {"schema": Parcel(item="Lamp", kg=1)}, "schema describes one row"),
        (parcels(), {"schema": Visit}, "schema requires 'day', which is no column of value"),
    ],
)
def test_a_wrong_argument_is_named_with_the_fix(value, options, message):
    with pytest.raises(FormError, match=re.escape(message)):
        edit("Mend", value, **options)


@pytest.mark.parametrize(("library", "nan"), [(pd, None), (pl, "NaN")])
def test_a_large_table_is_sent_in_parts_that_read_as_a_small_one_does(library, nan):
    floats = [float("nan"), -0.0, 1e22, 0.1 + 0.2, float("inf")] * 20_000
    frame = library.DataFrame({"f": floats, "n": range(-5, 99_995), "s": ["a", "é"] * 50_000})

    def act(page):
        cells = [column["cells"] for column in page.columns]
        assert len(cells[0]) == 100
        while len(cells[0]) < len(frame):
            part = page.request("rows", start=len(cells[0]))
            cells = [old + new for old, new in zip(cells, part, strict=True)]
        assert cells[0] == [nan, "-0.0", "1e+22", "0.30000000000000004", "inf"] * 20_000
        assert cells[1:] == [list(map(str, frame["n"])), list(frame["s"])]
        page.type(99_999, "f", "2")

    got, page = edited(lambda: edit("Mend", frame), act)
    assert repr(got["f"].to_list()) == repr([*floats[:-1], 2.0])
    assert page.receipt()[1] == "Row 100000, f: inf → 2"


def test_too_many_rows_are_refused_at_once():
    with pytest.raises(DataError, match="500,001 rows, over the limit of 500,000"):
        edit("Mend", pd.DataFrame({"x": range(500_001)}))
