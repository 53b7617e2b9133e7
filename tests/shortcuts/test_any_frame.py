"""For any frame, `choose`, `rank` and `review` show every column and return its exact cells."""

import random

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from askforms import choose, rank, review
from support.frames import pandas_frame, polars_frame
from support.seeing import rows_seen, verdicts, viewing


def place_of(item, row):
    [place] = [n for n, text in enumerate(rows_seen(item)) if f"<row {row}>" in text]
    return place


def assert_same(got, wanted):
    """Exactly, so that `3.0` is not `3`."""
    assert (type(got), repr(got)) == (type(wanted), repr(wanted))


def assert_rows(got, frame, rows):
    if isinstance(frame, pd.DataFrame):
        assert got.index.equals(frame.index[rows]) and got.dtypes.equals(frame.dtypes)
        for n in range(frame.shape[1]):
            assert_same(got.iloc[:, n].tolist(), [frame.iloc[:, n].tolist()[row] for row in rows])
    else:
        assert_same(got.rows(), [frame.row(row) for row in rows])
        assert_frame_equal(
            got.select(pl.exclude(pl.Object)), frame.select(pl.exclude(pl.Object))[rows]
        )


def holds_for(make, seed):
    chance = random.Random(seed)
    count = chance.randint(1, 4)
    frame, texts = make(chance, count)
    order, seen = chance.sample(range(count), count), []

    with viewing(lambda item: item["ids"][place_of(item, order[0])]) as viewer:
        row = choose("Which?", frame)
    seen.append(viewer.item)
    if isinstance(frame, pd.DataFrame):
        assert_same(row.name, frame.index[order[0]])
        for n in range(frame.shape[1]):
            assert_same(row.iloc[n], frame.iloc[:, n].iloc[order[0]])
    else:
        assert_same(row, frame.row(order[0], named=True))

    some = sorted(order[1:])
    with viewing(lambda item: [item["ids"][place_of(item, row)] for row in some]):
        assert_rows(choose("Which?", frame, many=True), frame, some)

    with viewing(lambda item: [item["ids"][place_of(item, row)] for row in order]) as viewer:
        assert_rows(rank("Order?", frame), frame, order)
    seen.append(viewer.item)

    def judge(item):
        return verdicts(*(int(n == place_of(item, order[0])) for n in range(count)))

    with viewing(judge) as viewer:
        reviewed = review("Keep?", frame, verdicts=[0, "odd one"], notes=False)
    seen.append(viewer.item)
    assert list(reviewed["verdict"]) == ["odd one" if n == order[0] else 0 for n in range(count)]
    rest = reviewed.iloc[:, :-1] if isinstance(frame, pd.DataFrame) else reviewed.drop("verdict")
    assert_rows(rest, frame, list(range(count)))

    for item in seen:
        for n in range(count):
            shown = rows_seen(item)[place_of(item, n)]
            assert all(column[n] in shown for column in texts), (item["widget"], shown)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("make", [pandas_frame, polars_frame])
def test_every_column_is_shown_and_every_cell_comes_back(make, seed):
    holds_for(make, seed)
