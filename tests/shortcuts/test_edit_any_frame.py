"""For any frame, `edit` changes the cells that were edited and returns all else bit for bit."""

import pickle
import random

import numpy as np
import pandas as pd
import polars as pl
import pytest

from askforms import edit, testing
from support.frames import pandas_frame, polars_frame
from support.table_edits import edited

ROUNDS = 120
MAKERS = pytest.mark.parametrize("make", [pandas_frame, polars_frame])


def bits(column):
    """Each cell, so that -0.0 is not 0.0, 3 is not 3.0, and an object is only itself."""
    if isinstance(column, pl.Series):
        if column.dtype == pl.Object:
            return list(map(id, column))
        return list(map(repr, column.to_physical() if column.dtype.is_temporal() else column))
    if isinstance(column.dtype, np.dtype):  # The bytes of an object are its address.
        stored = column.to_numpy()
        return [stored[n : n + 1].tobytes() for n in range(len(stored))]
    return list(map(repr, column.tolist()))


def columns(frame):
    return frame.get_columns() if isinstance(frame, pl.DataFrame) else [c for _, c in frame.items()]


def levels(frame):
    if isinstance(frame, pl.DataFrame):
        return []
    return [frame.index.get_level_values(n) for n in range(frame.index.nlevels)]


def assert_same_kind(got, frame):
    assert type(got) is type(frame) and got is not frame
    assert list(map(repr, got.columns)) == list(map(repr, frame.columns))
    assert [repr(c.dtype) for c in columns(got)] == [repr(c.dtype) for c in columns(frame)]
    assert [one.name for one in levels(got)] == [one.name for one in levels(frame)]


def assert_identical(got, frame):
    assert_same_kind(got, frame)
    assert list(map(bits, columns(got))) == list(map(bits, columns(frame)))
    if levels(frame):
        assert type(got.index) is type(frame.index)
        assert [(repr(one.dtype), repr(one.tolist())) for one in levels(got)] == [
            (repr(one.dtype), repr(one.tolist())) for one in levels(frame)
        ]


def generated(make):
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        frame = make(chance, chance.randint(1, 6))[0]
        yield chance, frame


def own_columns(page):
    return [n for n, column in enumerate(page.columns) if not column.get("index")]


@MAKERS
def test_an_untouched_frame_comes_back_as_it_was(make):
    for _, frame in generated(make):
        with testing.answering({}):
            assert_identical(edit("Mend", frame), frame)


@MAKERS
def test_edits_deletions_and_new_rows_leave_every_other_cell_alone(make):
    tally = {"edited": 0, "added": 0}
    for chance, frame in generated(make):
        count = len(frame)
        kept = [row for row in range(count) if chance.random() < 0.8]
        copies, added = {}, []

        def act(page, chance=chance, count=count, kept=kept, copies=copies, added=added):
            def can_type(column, row):
                return page.check(column, page.columns[column]["cells"][row]) == [""]

            for row in set(range(count)) - set(kept):
                page.row(row, False)
            for position, column in enumerate(own_columns(page)):
                row, source = chance.randrange(count), chance.randrange(count)
                texts = page.columns[column]["cells"]
                if texts[row] != texts[source] and can_type(column, source):
                    page.type(row, column, texts[source])
                    copies[row, position] = texts[source]
            source = chance.randrange(count)
            if page.item["add"] and chance.random() < 0.6:
                typed = [n for n, one in enumerate(page.columns) if one["type"] != "opaque"]
                if all(can_type(column, source) for column in typed):
                    page.row("n1", count)
                    for column in typed:
                        page.type("n1", column, page.columns[column]["cells"][source])
                    added.append(source)

        before = list(map(bits, columns(frame)))
        got, _ = edited(lambda frame=frame: edit("Mend", frame), act)
        assert list(map(bits, columns(frame))) == before, "the caller's frame has changed"
        assert_same_kind(got, frame)
        assert len(got) == len(kept) + len(added)
        for position, (old, new) in enumerate(zip(before, map(bits, columns(got)), strict=True)):
            untouched = [(n, row) for n, row in enumerate(kept) if (row, position) not in copies]
            assert [new[n] for n, _ in untouched] == [old[row] for _, row in untouched]
        for old, new in zip(levels(frame), levels(got), strict=True):
            assert repr(new[: len(kept)].tolist()) == repr(old[kept].tolist())
        tally["added"] += len(added)
        tally["edited"] += len(copies)
        # What was typed is what the result shows, when it is edited in its turn.
        _, again = edited(lambda got=got: edit("Again", got), lambda _: None)
        for (row, position), text in copies.items():
            if row in kept:
                shown = again.columns[own_columns(again)[position]]["cells"][kept.index(row)]
                assert (
                    shown == text
                    or f"{shown} 00:00:00" == text
                    or shown == f'"{text}"'
                    or text == f'"{shown}"'
                )
    assert tally["edited"] > ROUNDS / 2 and tally["added"] > ROUNDS / 5


@MAKERS
def test_a_script_that_gives_the_frame_back_changes_nothing(make):
    for _, frame in generated(make):
        with testing.answering({"value": frame}):
            assert_identical(edit("Mend", frame), frame)


@MAKERS
def test_reverting_every_proposed_cell_gives_the_frame_before(make):
    reverted = 0
    for chance, before in generated(make):
        order = chance.sample(range(len(before)), len(before))
        if before.shape[1] == 1:  # The last column tags the rows.
            continue
        position = chance.randrange(before.shape[1] - 1)
        column = columns(before)[position]
        if isinstance(before, pl.DataFrame):
            objects = column.dtype == pl.Object
            moved = (
                pl.Series([column[n] for n in order], dtype=pl.Object) if objects else column[order]
            )
            proposed = before.with_columns(moved.alias(column.name))
        else:
            proposed = before.copy()
            moved = pd.Series(column.array.take(order), before.index, column.dtype)
            proposed.isetitem(position, moved)

        def revert(page):
            for number, column in enumerate(page.columns):
                for row, text in column.get("was", {}).items():
                    page.type(row, number, text)

        got, page = edited(lambda p=proposed, b=before: edit("Mend", p, before=b), revert)
        reverted += sum(map(len, page.held.values()))
        assert (page.item["fresh"], page.item["gone"]) == ([], {})
        assert_same_kind(got, before)
        _, check = edited(lambda g=got, b=before: edit("Same?", g, before=b), lambda _: None)
        assert not any("was" in column for column in check.columns)
    assert reverted > ROUNDS / 3


def test_odd_floats_keep_their_bits_beside_an_edit():
    odd = np.array([0x7FF8_0000_0000_BEEF, 0x8000_0000_0000_0000, 1, 0], "uint64").view("float64")
    frame = pd.DataFrame({"x": odd}, index=pd.date_range("2027-01-01", periods=4, freq="D"))
    frame.attrs["unit"], frame.columns.name = "kg", "measure"
    got, _ = edited(lambda: edit("Mend", frame), lambda page: page.type(3, "x", "-0"))
    assert got["x"].to_numpy().view("uint64").tolist() == [*odd.view("uint64")[:3], 1 << 63]
    assert (got.index.freq, got.attrs, got.columns.name) == ("D", {"unit": "kg"}, "measure")
    assert pickle.loads(pickle.dumps(got)).equals(got)
