"""`labels.jsonl` is frozen. If this fails, so will the labels that users have stored."""

import shutil
from pathlib import Path

import pandas as pd

from askforms import agreement, annotate, load_answers

FROZEN = Path(__file__).parents[1] / "store/format-2/labels.jsonl"
MAILS = ["Win a prize!", "Lunch at one?"]
NOTES = pd.DataFrame({"no": [7, 8], "text": ["Zoë 数", None], "score": [0.5, 2.0]})
GRADES = ["poor", "fair", "good"]


def test_stored_labels_resume_and_load():
    shutil.copy(FROZEN, "askforms-answers.jsonl")
    mails = annotate("Spam?", MAILS, ["spam", "fine"], remember="mails", by="first")
    assert [row["label"] for row in mails] == ["spam", "fine"]
    assert [row["changed"] for row in load_answers("mails")] == [False, True]
    notes = annotate("Grade it", NOTES, GRADES, remember="notes", id="no", by="second")
    assert notes["label"].tolist() == ["fair", "good"]
    assert [row.get("flag") for row in load_answers("notes")] == [None, "Empty", None, None]
    assert agreement("notes", level="ordinal").disputed == [7]
