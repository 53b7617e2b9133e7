"""Frames of every dtype and index, drawn by chance."""

import datetime as dt
import decimal
import fractions
import ipaddress
import math
import uuid
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
import polars as pl


class Sensor:
    def __str__(self):
        return "the roof sensor"


def at(text):
    return dt.datetime.fromisoformat(text)


# A dtype, and cells for it. With each goes some text that shows it, which no other's includes.
GAP = (None, "")
TEXTS = [("Oslo", "Oslo"), ("", '""'), ("Łódź", "Łódź"), ("two\nlines", "lines"), GAP]
INTS = [(1234567890123456790, "1234567890123456790"), (-77, "-77")]
FLOATS = [(2.5e-9, "2.5e-9"), (-math.inf, "-inf"), (0.1 + 0.2, "0.3"), (math.nan, "")]
BOOLS = [(True, "true"), (False, "false")]
STAMPS = [(at("2027-03-01 09:30"), "2027-03-01"), (at("1999-12-31"), "1999-12-31"), GAP]
SPANS = [(dt.timedelta(days=41), "41 days"), (dt.timedelta(minutes=7), "07:00"), GAP]
LISTS = [([31, 32], "[31, 32]"), ([], "[]"), GAP]
STRUCTS = [({"k": 51, "tags": ["x"]}, '{"k": 51, "tags": ["x"]}'), GAP]
BYTES = [(b"\x00rain", r"b'\x00rain'"), (b"\xff" * 999, "999 bytes"), GAP]
DECIMALS = [(decimal.Decimal("12345678901234567890.12"), "12345678901234567890.12"), GAP]
LEVELS = [("low", "low"), ("high", "high"), GAP]
OBJECTS = [
    (Sensor(), "the roof sensor"),
    (object(), "object"),
    (ipaddress.ip_address("192.0.2.7"), "192.0.2.7"),
    (uuid.UUID(int=255), "0000000000ff"),
    (PurePosixPath("a/b.txt"), "a/b.txt"),
    (fractions.Fraction(1, 3), "1/3"),
    (10**40, str(10**40)),
    (np.array([[61, 62]]), "[[61, 62]]"),
    ({71, 72}, "[71, 72]"),
    ((81, b"x"), "[81, \"b'x'\"]"),
    ({1: dt.date(2001, 2, 3)}, "2001-02-03"),
    (dt.time(4, 5), "04:05"),
    *TEXTS,
    *FLOATS,
]
PANDAS = [
    *[(dtype, TEXTS) for dtype in ("str", "string", object, "category")],
    *[(dtype, INTS) for dtype in ("int64", "Int64", object)],
    *[(dtype, FLOATS) for dtype in ("float64", "Float64", pd.SparseDtype(float))],
    *[(dtype, BOOLS) for dtype in (bool, "boolean", object)],
    *[(f"datetime64[{unit}]", STAMPS) for unit in ("s", "us", "ns", "ns, Europe/Oslo")],
    *[(object, cells) for cells in (LISTS, STRUCTS, BYTES, DECIMALS, OBJECTS)],
    ("Int64", [*INTS, GAP]),
    ("uint64", [(2**64 - 1, str(2**64 - 1)), (12, "12")]),
    ("int8", [(-128, "-128")]),
    ("float32", [(0.1, "0.1"), (math.inf, "inf")]),
    ("complex128", [(1 + 2j, "1+2j")]),
    ("datetime64[ns]", [(pd.Timestamp.min, "1677-09-21"), (pd.Timestamp(1), "00.000000001")]),
    ("datetime64[s]", [(np.datetime64("12000-01-01"), "12000-01-01")]),
    ("timedelta64[ns]", SPANS),
    ("period[M]", [("2027-03", "2027-03"), GAP]),
    ("interval", [(pd.Interval(91, 92), "(91, 92]")]),
    (pd.CategoricalDtype(["low", "high"], ordered=True), LEVELS),
]
POLARS = [
    *[(dtype, TEXTS) for dtype in (pl.String, pl.Categorical)],
    *[(dtype, [*INTS, GAP]) for dtype in (pl.Int64, pl.Int128)],
    *[(pl.Datetime(*how), STAMPS) for how in (["ms"], ["ns"], ["us", "UTC"])],
    *[(pl.Duration(unit), SPANS) for unit in ("ms", "ns")],
    (pl.UInt64, [(2**64 - 1, str(2**64 - 1))]),
    (pl.Float64, [*FLOATS, GAP]),
    (pl.Float32, [(0.1, "0.1"), GAP]),
    (pl.Boolean, [*BOOLS, GAP]),
    (pl.Date, [(dt.date(2001, 2, 3), "2001-02-03"), GAP]),
    (pl.Datetime("ns"), [(1, "00.000000001"), GAP]),
    (pl.Duration("ns"), [(1001, "1001ns"), GAP]),
    (pl.Time, [(dt.time(4, 5), "04:05"), GAP]),
    (pl.Decimal(38, 2), DECIMALS),
    (pl.Binary, BYTES),
    (pl.List(pl.Int64), LISTS),
    (pl.Array(pl.Int64, 2), LISTS[:1]),
    (pl.Struct({"k": pl.Int64, "tags": pl.List(pl.String)}), STRUCTS),
    (pl.Enum(["low", "high"]), LEVELS),
    (pl.Object, OBJECTS[:6]),
    (pl.Null, [GAP]),
]
NAMES = ["id", "title", "name", "label", "body", "meta", "caption", "index", "key", "a", "a order"]


def column(chance, kinds, count):
    dtype, cells = chance.choice(kinds)
    drawn = chance.choices(cells, k=count)
    texts = [
        text if text != '""' or any(one is GAP for one in drawn) else "" for cell, text in drawn
    ]
    return dtype, [cell for cell, _ in drawn], texts


def pandas_array(dtype, cells):
    held = np.fromiter(cells, object, len(cells)) if dtype is object else cells
    return pd.Series(held, dtype=dtype)


def pandas_frame(chance, count):
    names = chance.choices([*NAMES, 7, None, ("x", "y")], k=chance.randrange(5))
    columns = [column(chance, PANDAS, count) for _ in names]
    arrays = [pandas_array(dtype, cells) for dtype, cells, _ in columns]
    frame = pd.concat([*arrays, pd.Series(tags(count))], axis=1)
    frame.columns = pd.Index([*names, "tag"], tupleize_cols=False)
    texts = [shown for _, _, shown in columns]
    keys = [kind for kind in PANDAS if kind[1] not in (LISTS, STRUCTS) and kind[1] is not OBJECTS]
    levels = [column(chance, keys, count) for _ in range(chance.choice([0, 0, 1, 1, 2]))]
    if levels:
        arrays = [pandas_array(dtype, cells) for dtype, cells, _ in levels]
        frame.index = pd.MultiIndex.from_arrays(arrays) if arrays[1:] else pd.Index(arrays[0])
        frame.index.names = chance.choices([*NAMES, None], k=len(levels))
    elif chance.random() < 0.5:
        frame.index = chance.sample(range(count), count)
    return frame, texts + [shown for _, _, shown in levels]


def polars_frame(chance, count):
    names = chance.sample(NAMES, chance.randrange(5))
    columns = [column(chance, POLARS, count) for _ in names]
    series = [pl.Series(n, c, dtype=d) for n, (d, c, _) in zip(names, columns, strict=True)]
    return pl.DataFrame([*series, pl.Series("tag", tags(count))]), [t for _, _, t in columns]


def tags(count):
    return [f"<row {n}>" for n in range(count)]
