"""What the shortcuts return, to a type checker. mypy checks this file, and nothing runs it."""

from typing import Any, assert_type

import pandas as pd
import polars as pl

from askforms import choose, confirm, edit, rank, review


def pandas_frames(frame: pd.DataFrame, series: "pd.Series[int]") -> None:
    assert_type(review("Keep?", frame), pd.DataFrame)
    assert_type(review("Keep?", frame, verdicts=[0, 1], into=("v", "n"), timeout=5), pd.DataFrame)
    assert_type(edit("Mend", frame, before=frame, readonly=["id"], timeout=5), pd.DataFrame)
    assert_type(review("Keep?", series), pd.DataFrame)
    assert_type(rank("Order?", frame), pd.DataFrame)
    assert_type(choose("Which?", frame, many=True), pd.DataFrame)
    assert_type(choose("Which?", frame), Any)
    assert_type(choose("Which?", series), int)
    assert_type(rank("Order?", series), list[int])


def polars_frames(frame: pl.DataFrame, series: pl.Series) -> None:
    assert_type(review("Keep?", frame), pl.DataFrame)
    assert_type(edit("Mend", frame), pl.DataFrame)
    assert_type(review("Keep?", series), pl.DataFrame)
    assert_type(rank("Order?", frame), pl.DataFrame)
    assert_type(choose("Which?", frame, many=True), pl.DataFrame)
    assert_type(choose("Which?", frame), Any)


def other_options() -> None:
    assert_type(confirm("Go?"), bool)
    assert_type(edit("Run?", "SELECT 1", lang="sql"), str)
    assert_type(edit("Mend", [{"kg": 1}]), list[dict[str, Any]])
    assert_type(review("Keep?", ["a"]), list[dict[str, Any]])
    assert_type(review("Keep?", {"a": "Roof"}, notes=False), list[dict[str, Any]])
    assert_type(choose("Which?", [8, 16]), int)
    assert_type(choose("Which?", ["a"], many=True), list[str])
    assert_type(rank("Order?", {"s": 1.0}), list[str])
