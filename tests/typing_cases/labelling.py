"""What `annotate` returns, to a type checker. mypy checks this file, and nothing runs it."""

import itertools
from typing import Any, assert_type

import pandas as pd
import polars as pl

from askforms import annotate, ui

Rows = list[dict[str, Any]]


def results(frame: pd.DataFrame, other: pl.DataFrame, texts: "pd.Series[str]") -> None:
    assert_type(annotate("Spam?", frame, ["spam"], remember="k", id="no"), pd.DataFrame)
    assert_type(annotate("Spam?", other, lambda _: [ui.text("why")], remember="k"), pl.DataFrame)
    assert_type(annotate("Spam?", texts, [0, 1], remember="k"), Rows)
    assert_type(annotate("Spam?", {"a": "x"}, [0, 1], remember="k", by="first"), Rows)
    assert_type(annotate("Spam?", itertools.count(), [0, 1], remember="k", id=str), Rows)
