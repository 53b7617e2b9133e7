import enum

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure

from askforms import AnswerError, FormError, NobodyThere, choose, confirm, rank, review, testing


def test_confirm_preselects_nothing():
    for default in (False, True):
        with pytest.raises(AnswerError), testing.answering({}):
            confirm("Delete?", default=default)
    with testing.answering("yes", "Y", "n", {"answer": False}):
        assert [confirm("Delete?") for _ in range(4)] == [True, True, False, False]


def test_confirm_says_yes_unattended_only_by_its_default():
    with pytest.raises(NobodyThere):
        confirm("Delete?", default=True)
    assert confirm("Delete?", unattended="auto") is False
    assert confirm("Delete?", default=True, unattended="auto") is True


@pytest.mark.parametrize("question", ["Why? " * 60, "😀" * 100, "Delete?\nAll of it"])
def test_long_question_is_shown_whole(question):
    with testing.answering("no") as asked:
        confirm(question)
    assert asked[0].data["callout"] == question.split("\n")[-1].strip()


@pytest.mark.parametrize(
    "options",
    [
        ["a", "b"],
        [None, ""],
        [object(), object()],
        [[1], [1]],
        [{"a": 1}, {"a": 1}],
        [Figure(figsize=(1, 1)), Figure(figsize=(1, 1))],
        list(enum.Enum("Size", {"SMALL": "s", "LARGE": "l"})),
    ],
)
def test_the_option_itself_comes_back(options):
    with testing.answering("2", {"choice": options[1]}, "2, 1", "2"):
        assert choose("Which?", options) is options[1]
        assert choose("Which?", options) is options[1]
        several, ranked = choose("Which?", options, many=True), rank("Order?", options)
    assert sorted(map(id, several)) == sorted(map(id, options))
    assert list(map(id, ranked)) == list(map(id, options[::-1]))


def test_figures_become_a_gallery_with_their_titles():
    figure = Figure(figsize=(1, 1))
    figure.subplots().set_title("Loss")
    with testing.answering("Loss", "b") as asked:
        assert choose("Best?", [figure]) is figure
        assert choose("Best?", {"a": figure, "b": figure}) == "b"
    assert [one.layout[0]["widget"] for one in asked] == ["gallery"] * 2


def test_label_default_and_check_speak_of_the_objects():
    options = [complex(1, 2), complex(3, 4)]
    with testing.answering({}):
        assert choose("Which?", options, default=options[1]) is options[1]
    with pytest.raises(AnswerError, match=r"Not 2\.0"), testing.answering("real 1"):
        choose(
            "Which?", options, label=lambda z: f"real {z.real:g}", check=lambda z: f"Not {z.imag}"
        )


def test_rows_of_a_frame_are_chosen_and_ranked():
    frame = pd.DataFrame({"loss": [0.3, 0.2]}, index=[7, 7])
    with testing.answering("2", "2", "2"):
        assert choose("Which?", frame)["loss"] == 0.2
        assert rank("Order?", frame)["loss"].tolist() == [0.2, 0.3]
        assert choose("Which?", pl.DataFrame({"loss": [0.3, 0.2]})) == {"loss": 0.2}


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(3),
        pd.Index([2, 1, 0]),
        pd.Index([5, 5, 1]),
        pd.Index([1, "1", None]),
        pd.date_range("2027-03-01", periods=3),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["text", None]),
    ],
)
def test_verdicts_are_joined_back_on_any_index(index):
    frame = pd.DataFrame({"text": ["x", "y", "z"], "id": [1, 1, 2]}, index=index)
    with testing.answering({}) as asked:
        review("Keep?", frame, default="approve")
    ids = [row["id"] for row in asked[0].data["verdicts"]]
    given = [{"id": id, "verdict": n == 1} for n, id in enumerate(ids)]
    given[0]["note"] = "late"
    with testing.answering({"verdicts": given[::-1]}):
        reviewed = review("Keep?", frame, verdicts=[True, False])
    pd.testing.assert_frame_equal(reviewed[["text", "id"]], frame)
    assert reviewed["verdict"].tolist() == [False, True, False]
    assert reviewed["note"].dropna().tolist() == ["late"]
    assert "verdict" not in frame


def test_review_of_polars_and_of_nothing():
    with testing.answering("0:reject"):
        assert review("Keep?", pl.DataFrame({"a": [1]}), notes=False).rows() == [(1, "reject")]
    assert review("Keep?", []) == []


def test_review_overwrites_no_column():
    frame = pd.DataFrame({"note": ["mine"]})
    with pytest.raises(FormError, match="into="):
        review("Keep?", frame)
    with testing.answering("0:approve"):
        assert list(review("Keep?", frame, into=("v", "n"))) == ["note", "v", "n"]


def test_same_figures_make_the_same_ask():
    figures = [Figure(figsize=(2, 1), layout="constrained") for _ in range(2)]
    for figure in figures:
        figure.subplots().plot([1, 200])
    with testing.answering("2", "1") as asked:
        choose("Best?", figures)
        choose("Best?", figures)
    assert asked[0].to_dict() == asked[1].to_dict()


def test_misspelt_option_names_the_function():
    with pytest.raises(TypeError, match=r"confirm\(\) got an unexpected keyword argument 'timout'"):
        confirm("Go?", timout=1)


def test_series_offers_each_distinct_cell_however_it_prints():
    cells = [np.zeros(2000), np.insert(np.zeros(1999), 1000, 1)]
    with testing.answering("2") as asked:
        assert choose("Which?", pd.Series(cells)) is cells[1]
    assert len(asked[0].inputs["choice"].options()) == 2
