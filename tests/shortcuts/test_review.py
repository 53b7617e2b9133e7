import json
import math

import numpy as np
import pandas as pd
import polars as pl
import pytest

from askforms import FormError, ask, rank, review, testing, ui
from support.seeing import rows_seen, verdicts, viewing

REFUNDS = {"id": ["r1", "r2"], "name": ["Ada", "Bo"], "body": ["Refund"] * 2, "eur": [5.0, 5000.0]}
RISKS = pd.DataFrame({"risk": [1, 9, 5]}, index=["a", "b", "c"])
USUAL = pd.Series({"a": "approve", "b": "reject", "c": "approve"})
LONG = [f"{n:05} " + "x" * 444 for n in range(20_000)]


def seen(*arguments, **keywords):
    with viewing(lambda item: verdicts(*[0] * len(item["titles"]))) as viewer:
        review("Keep?", *arguments, **keywords)
    return viewer.item


def test_id_and_index_stand_beside_the_title_and_other_columns_under_the_body():
    frame = pd.DataFrame(REFUNDS, index=pd.date_range("2027-03-01", periods=2, name="day"))
    assert rows_seen(seen(frame))[1] == "Bo | id: r2 | Refund\nday: 2027-03-02 · eur: 5000"
    assert rows_seen(seen(frame[["name"]]))[1] == "Bo | day: 2027-03-02"


def test_keys_of_a_mapping_of_records_are_shown():
    assert rows_seen(seen({"k1": {"name": "Ada"}})) == ["Ada | key: k1"]


def test_columns_keeps_the_rest_out_of_sight():
    frame = pd.DataFrame(REFUNDS)
    assert rows_seen(seen(frame, columns=[]))[0] == "Ada | Refund"
    assert rows_seen(seen(frame, columns=["eur"]))[0] == "Ada | Refund\neur: 5"
    with pytest.raises(FormError, match="columns names 'usd', but the rows have 'id'"):
        review("Keep?", frame, columns=["usd"])


def test_heavy_columns_beside_a_body_are_cut_and_say_so():
    frame = pd.DataFrame({"body": "Text", "html": "x" * 40_000}, index=range(1000))
    frame["vector"] = list(np.ones((1000, 768), int))
    body = seen(frame)["bodies"][0]
    assert "x… (40,000 characters)" in body and '1, "… 268 more"]' in body


@pytest.mark.parametrize(
    ("rows", "default", "marks"),
    [
        (RISKS.sort_values("risk", ascending=False), USUAL, "100"),
        (RISKS["risk"].iloc[1:], USUAL, "10"),
        (RISKS, USUAL[["c", "b"]], "/10"),
        (RISKS.reset_index(drop=True)[::-1], USUAL.reset_index(drop=True)[:2], "/10"),
        (RISKS.rename_axis("id").reset_index(), USUAL[["b", "a", "c"]], "010"),
        (RISKS.set_axis([7, 7, 7]), USUAL.set_axis([7, 7, 7]), "010"),
        (RISKS.loc[["b", "b", "a"]], USUAL, "110"),
        ({"b": "Risky", "a": "Safe", "c": "Safe"}, USUAL, "100"),
        ([{"id": "b"}, {"id": "a"}], USUAL, "10"),
        (["x", "y", "z"], USUAL.set_axis([2, 0, 1]), "010"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*index repeats labels")
def test_default_series_is_aligned_by_its_index(rows, default, marks):
    assert seen(rows, default=default)["start"]["marks"] == marks
    with viewing(lambda item: verdicts(*[0] * len(marks))) as viewer:
        ask([ui.review_list("calls", rows, default=default)])
    assert viewer.item["start"]["marks"] == marks


def test_default_series_that_cannot_be_aligned_decides_nothing():
    with pytest.raises(FormError, match="repeats labels"):
        review("Keep?", RISKS, default=USUAL.set_axis(["a", "a", "b"]))
    with pytest.warns(UserWarning, match="no label in common") as caught:
        assert seen(RISKS, default=USUAL.reset_index(drop=True))["start"]["marks"] == "///"
    assert caught[0].filename == __file__


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize(
    "offered",
    [
        [0, 0.5, 1],
        [True, False, "unsure"],
        [True, False, None],
        [1, True, 2],
        [2**70, 0.5, 2**53 + 1],
        [(1, 2), (3,), "all"],
        [0, math.inf, 1],
    ],
)
def test_verdicts_of_mixed_types_come_back_in_the_frame(library, offered):
    with viewing(lambda _: verdicts(2, 0, 1, notes={"1": "late"})):
        reviewed = review("Keep?", library.DataFrame({"a": [1, 2, 3]}), verdicts=offered)
    given = reviewed["verdict"].to_list()
    assert given == [offered[2], offered[0], offered[1]]
    assert [type(v) is bool for v in given] == [type(offered[n]) is bool for n in (2, 0, 1)]
    assert reviewed["note"][1] == "late"


def test_dtypes_of_a_polars_review_do_not_depend_on_the_answer():
    with viewing(lambda _: verdicts(0)):
        reviewed = review("Keep?", pl.DataFrame({"a": [1]}), verdicts=[0, 0.5])
    assert reviewed.dtypes[1:] == [pl.Float64, pl.String]


@pytest.mark.parametrize("rows", [["a"], RISKS, pl.DataFrame({"a": [1]})])
@pytest.mark.parametrize(
    "into", ["decision", "dn", ("decision",), ("same", "same"), (), ("a", "b", "c"), (1, 2), None]
)
def test_into_that_would_lose_verdicts_or_notes_is_refused_unasked(rows, into):
    with testing.answering(), pytest.raises(FormError, match=r"review\(…\): into"):
        review("Keep?", rows, into=into)


def test_into_needs_one_name_without_notes_and_never_the_id():
    with testing.answering("a:reject"):
        assert review("Keep?", ["a"], notes=False, into=["v"]) == [{"id": "a", "v": "reject"}]
    with pytest.raises(FormError, match="into names 'id'"):
        review("Keep?", ["a"], into=("id", "note"))


def test_review_of_long_texts_can_be_submitted():
    with viewing(lambda _: verdicts(1, *[0] * 19_999, notes={"0": "Too long"})):
        reviewed = review("Keep?", LONG)
    assert reviewed[0] == {"id": LONG[0], "verdict": "reject", "note": "Too long"}
    assert [row["id"] for row in reviewed] == LONG


def test_long_texts_are_still_their_own_ids_for_the_caller():
    calls = [{"id": text, "verdict": "approve"} for text in LONG]
    items = [
        ui.review_list("calls", LONG, default={LONG[0]: "reject"}),
        ui.rank("order", LONG, default=[LONG[-1]]),
    ]
    with testing.answering({"calls": calls}, {"order": LONG[::-1]}, {}):
        assert ask(items[:1]) == {"calls": calls}
        assert rank("Order?", LONG) == LONG[::-1]
        assert ask(items[1:]) == {"order": [LONG[-1], *LONG[:-1]]}


def test_default_for_each_of_many_long_rows_is_no_burden_on_the_form():
    rows = [text[:300] for text in LONG]
    item = seen(rows, default=["reject", *["approve"] * 19_999])
    assert item["start"]["marks"] == "1" + "0" * 19_999


@pytest.mark.parametrize("offer", [list, lambda grades: dict(zip(grades, "AB", strict=True))])
def test_verdicts_with_one_label_are_not_mixed_up(offer):
    grades = [object(), object()]
    with viewing(lambda _: verdicts(0, 1)) as viewer:
        reviewed = review("Grade?", ["a", "b"], verdicts=offer(grades), default=grades[1])
    assert viewer.item["start"]["marks"] == "11"
    assert [row["verdict"] for row in reviewed] == grades


def test_verdicts_may_be_rows():
    with testing.answering("a:Keep"):
        reviewed = review("Keep?", ["a"], verdicts=[{"id": "k", "label": "Keep"}])
    assert reviewed[0]["verdict"] == "k"


def test_index_of_booleans_is_not_taken_for_a_count():
    frame = pd.DataFrame({"name": ["a", "b"]}, index=pd.Index([False, True], dtype=object))
    assert rows_seen(seen(frame)) == ["a | index: false", "b | index: true"]


def test_verdict_that_the_release_stored_keeps_its_meaning_beside_none(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(store := tmp_path / "answers.jsonl"))
    line = {
        "askforms": 1,
        "key": "g",
        "title": "Grade?",
        "values": {"verdicts": [{"id": "a", "verdict": "1"}]},
        "at": "2026-12-25T20:48:45Z",
        "fingerprint": "cf4a205bd94be1105581ea64f689e742",
    }
    store.write_text(json.dumps(line) + "\n")
    with testing.answering():
        assert review("Grade?", ["a"], verdicts=[1, 2, None], remember="g")[0]["verdict"] == 1
