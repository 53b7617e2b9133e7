import dataclasses
import datetime as dt
import enum
import io
import json
from collections import namedtuple
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pydantic import BaseModel, SecretStr

from askforms import DataError
from askforms.authoring.values.data import to_data
from askforms.opening import open_ask


class Colour(enum.Enum):
    RED = "red"


@dataclasses.dataclass
class Point:
    x: object


class Login(BaseModel):
    since: dt.date
    token: SecretStr


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ([float("nan"), np.nan, pd.NaT, pd.NA, np.datetime64("NaT"), Decimal("NaN")], [None] * 6),
        ([float("inf"), -np.float32("inf")], ["inf", "-inf"]),
        ((np.int64(3), np.float32(0.1), np.True_, np.str_("a")), [3, 0.1, True, "a"]),
        ([10**40 + 1, np.uint64(2**64 - 1)], [10**40 + 1, 2**64 - 1]),
        (
            [Decimal("1.5"), Decimal(2), Decimal("0.1" + "0" * 20 + "1")],
            [1.5, 2, "0.1" + "0" * 20 + "1"],
        ),
        ([dt.date(2027, 3, 1), dt.timedelta(hours=1)], ["2027-03-01", "1:00:00"]),
        (pd.Timestamp("2027-03-01T12:00Z"), "2027-03-01T12:00:00+00:00"),
        (np.array(["2027-03-01T12"], "datetime64[ns]"), ["2027-03-01T12:00:00"]),
        ([np.eye(2, dtype=int), np.array(4)], [[[1, 0], [0, 1]], 4]),
        (np.ma.array([1, 2], mask=[0, 1]), [1, None]),
        ([Colour.RED, Path("a"), {"b", "a"}, range(2)], ["red", "a", ["a", "b"], [0, 1]]),
        ([Point((1,)), namedtuple("Pair", "a")(2)], [{"x": [1]}, {"a": 2}]),
        (Login(since="2027-03-01", token="x"), {"since": "2027-03-01", "token": "••••••"}),
        ({1: "a", "1": "b", (1, 2): "c"}, {"1": "a", "1 (2)": "b", "1 / 2": "c"}),
        (pd.DataFrame([[1, 2, 0.5]], columns=["a", "a", 0]), [{"a": 1, "a (2)": 2, "0": 0.5}]),
        (pd.DataFrame({"a": [1, 2]}, index=[7, 7]), [{"index": 7, "a": 1}, {"index": 7, "a": 2}]),
        (pd.DataFrame({"a": pd.array([2**62 + 1, None])}), [{"a": 2**62 + 1}, {"a": None}]),
        (pd.DataFrame({"a": np.float32([0.1, np.nan])}), [{"a": 0.1}, {"a": None}]),
        (
            pd.DataFrame({"a": pd.to_datetime(["2027-03-01", None])}),
            [{"a": "2027-03-01"}, {"a": None}],
        ),
        (pl.DataFrame({"a": [1.5, None, float("nan")]}), [{"a": 1.5}, {"a": None}, {"a": None}]),
        (pl.Series([0.1], dtype=pl.Float32), [0.1]),
    ],
)
def test_values_become_strict_json(value, expected):
    assert json.dumps(to_data(value), allow_nan=False) == json.dumps(expected)


def test_infinity_is_missing_where_only_a_number_may_stand():
    assert to_data(float("inf"), {"type": "number"}) is None


def picker(row):
    return {
        "version": 1,
        "title": "Pick",
        "data": {"type": "object", "properties": {"rows": {"type": "array", "items": row}}},
        "answer": {"type": "object", "properties": {"pick": {"type": "string"}}},
        "layout": [{"widget": "table-select", "field": "pick", "bind": "data.rows"}],
        "example": {},
    }


DECLARED = {"id": {"type": "string"}, "n": {"type": "integer"}}


@pytest.mark.parametrize("row", [{}, {"required": ["id"], "properties": DECLARED}])
@pytest.mark.parametrize(
    ("rows", "ids"),
    [
        (pd.DataFrame({"id": [10, 20], "n": [1, 2]}), ["10", "20"]),
        (pl.DataFrame({"id": [10.0, 20.0], "n": [1, 2]}), ["10", "20"]),
        ([{"id": np.int64(10), "n": 1}], ["10"]),
        (pd.DataFrame({"n": [1, 2]}, index=[5, 9]), ["5", "9"]),
        (pd.DataFrame({"n": [1, 2]}, index=[5, 5]), ["0", "1"]),
    ],
)
def test_rows_get_the_string_ids_that_a_form_wants(row, rows, ids):
    data = open_ask(picker({"type": "object", **row}), {"rows": rows}).ask.data
    assert [one["id"] for one in data["rows"]] == ids


def test_every_strange_value_is_named_with_its_place_and_type():
    with pytest.raises(DataError) as caught:
        to_data({"rows": [{"a": 1}, {"a": print}], "picture": Figure()})
    assert [p.path for p in caught.value.problems] == ["data.rows[1].a", "data.picture"]
    assert "builtin_function_or_method" in str(caught.value)
    assert "matplotlib.Figure" in str(caught.value)


def test_a_cell_in_a_long_table_is_converted_and_placed_as_in_a_short_one():
    rows = [{"id": n, "n": 1} for n in range(20)] + [{}, {"n": np.int64(2), "id": 20.0}]
    schema = {"type": "array", "items": {"type": "object", "properties": DECLARED}}
    assert to_data(rows, schema)[-3:] == [{"id": "19", "n": 1}, {}, {"n": 2, "id": "20"}]
    assert rows[0] == {"id": 0, "n": 1}
    with pytest.raises(DataError, match=r"data\[22\]\.n has the type"):
        to_data([*rows, {"n": print}], schema)


def nested(depth, width=1):
    value = "leaf"
    for _ in range(depth):
        value = [value] * width
    return value


def test_data_without_end_is_refused():
    point = Point([])
    point.x.append(point)
    for value, message in [
        (point, r"data.x\[0\] contains itself"),
        (nested(258), "more than 257 levels"),
        (nested(60, 10), "32 MiB"),
        (["x" * 10**6] * 10**4, "32 MiB"),
        (range(10**30), "32 MiB"),
        (np.broadcast_to(0, (10**5, 10**5)), "32 MiB"),
    ]:
        with pytest.raises(DataError, match=message):
            to_data(value)
    assert to_data(nested(257)) == nested(257)


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
def test_figure_gives_the_same_bytes_each_time(layout):
    figure = Figure(layout=layout, figsize=(3, 2))
    left, right = figure.subplots(1, 2)
    left.plot([1, 2000, 3])
    figure.colorbar(right.imshow([[1, 2], [3, 4]]))
    figure.suptitle("Loss")
    first, second = (to_data(one, {"type": "file"}).content for one in (figure, left))
    assert first == second
    assert first.startswith(b"\x89PNG")


@pytest.mark.parametrize("mode", ["L", "RGBA", "CMYK", "F"])
def test_image_of_any_mode_becomes_a_png(mode):
    blob = to_data(Image.new(mode, (3, 2)), {"type": "file"})
    assert Image.open(io.BytesIO(blob.content)).size == (3, 2)
