"""`code_edit` and `diff_review`, from the call to the answer, the receipt and the store."""

import json

import pytest

from askforms import AnswerError, DataError, Form, FormError, NobodyThere, ask, examples, ui
from askforms.agents.own_form import read_own_form
from askforms.core import check_form, project_form
from askforms.opening import open_ask
from askforms.page.messages import Change
from askforms.page.receipt import receipt
from askforms.page.shared_draft import SharedDraft
from askforms.page.view import held_draft, sendable
from askforms.testing import answering
from support.authored import answered, refusals
from support.seeing import viewing

ODD = ["", " \n", "a\r\nb\nc\rd", "\ufeff\tx\0", "half \ud800\nof it", "\ud83d\ude00"]
PATCH = examples.definition("diff-review")["example"]["patch"]
CLEAN, TEST = "forecast/clean.py", "tests/test_clean.py"


def verdicts(*given):
    hunks = zip([(CLEAN, 0), (CLEAN, 1), (TEST, 0)], given, strict=False)
    return [{"file": file, "index": n, "verdict": verdict} for (file, n), verdict in hunks]


def receipt_of(item, value):
    pending = open_ask([item])
    assert pending.submit({item.keys["field"]: value}) == []
    return [line.strip() for line in receipt(pending)["text/plain"].split("\n")[1:]]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))


@pytest.mark.parametrize("text", ODD, ids=ascii)
def test_untouched_text_comes_back_exactly_on_every_way(text, store):
    items = [ui.code_edit("t", text)]
    with viewing(lambda item: sendable(item["start"])):
        assert ask(items) == {"t": text}
    assert ask(items, unattended="auto") == answered(items, {}) == {"t": text}
    assert answered([ui.code_edit("t", "other")], {"t": text}) == {"t": text}
    if "\ude00" not in text:  # JSON joins two halves
        with answering({}):
            ask(items, remember="key")
        assert ask(items, remember="key") == {"t": text}


def test_an_edit_in_the_page_spares_the_lines_that_it_could_not_hold():
    with viewing(lambda item: item["start"].replace("b", "c")):
        assert ask([ui.code_edit("t", "a\ud800\nb")]) == {"t": "a\ud800\nc"}


def test_with_no_text_to_start_from_it_must_be_typed_and_the_schema_still_holds():
    assert refusals([ui.code_edit("query")], {}) == {"query": "Enter a query"}
    assert answered([ui.code_edit("query", required=False)], {}) == {}
    form = examples.definition("code-edit")
    form["answer"]["properties"]["query"]["minLength"] = 3
    assert "3 characters" in refusals((Form(form), form["example"]), {"query": ""})["query"]


def test_the_receipt_shows_what_changed():
    item = ui.code_edit("sql", "a\nb\n", before="a\n")
    assert receipt_of(item, "a\nc\n") == ["SQL  Edited: +1 −1", "@@ -1,2 +1,2 @@", "-b", "+c"]
    assert receipt_of(item, "a\nb\n") == ["SQL  As proposed: +1 −0", "@@ -1 +1,2 @@", "+b"]
    assert receipt_of(ui.code_edit("sql", "a"), "a") == ["SQL  Unchanged", "a"]
    comment = {"file": CLEAN, "line": 32, "side": "old", "text": "Keep this"}
    value = {"hunks": verdicts("accept", "reject", "reject"), "comments": [comment]}
    lines = receipt_of(ui.diff_review("r", PATCH), value)
    assert lines[:3] == [
        "R  Hunks accepted: 1 of 3 (+2 −1)",
        f"» {CLEAN}:32 (old): Keep this",
        f"✓ Accepted hunk 1 of {CLEAN}",
    ]
    assert f"✗ Rejected hunk 2 of {CLEAN}" in lines


def test_the_projection_has_the_text_and_the_hunks():
    items = [ui.code_edit("sql", "a\nb\n", before="a\n"), ui.diff_review("r", PATCH)]
    text = project_form(open_ask(items).ask)
    assert "[code]\na\nb\n\n[diff]\n@@ -1 +1,2 @@\n a\n+b\n\n1. SQL {sql}\n   text\n" in text
    assert f"[diff] {TEST} (new)\n#3 @@ -0,0 +1,2 @@\n+def " in text


def test_no_verdict_is_made_up():
    items = [ui.diff_review("r", PATCH)]
    assert refusals(items, {"r": {"hunks": verdicts("accept")}}) == {
        "r": f"Accept or reject hunk 2 of {CLEAN} and hunk 1 of {TEST}"
    }
    assert list(refusals(items, {})) == list(refusals(items, {"r": {"patch": PATCH}})) == ["r"]
    with pytest.raises((AnswerError, NobodyThere)):
        ask(items, unattended="auto")
    assert answered([ui.diff_review("r", PATCH, required=False)], {}) == {}
    assert answered([ui.diff_review("r", PATCH, default="accept")], {})["r"]["patch"] == PATCH
    nothing = {"patch": "", "hunks": [], "comments": []}
    assert answered([ui.diff_review("r", "same", "same")], {}) == {"r": nothing}


def test_the_patch_is_made_from_the_verdicts_and_is_remembered(store):
    given = {"patch": "rm -rf", "hunks": verdicts("reject", "accept", "reject")[::-1]}
    with answering({"r": given}):
        answer = ask([ui.diff_review("r", PATCH)], remember="key")
    assert answer["r"]["hunks"] == verdicts("reject", "accept", "reject")
    assert answer["r"]["patch"].split("\n")[3] == "@@ -31,3 +31,3 @@ def drop_outliers(trips):"
    assert ask([ui.diff_review("r", PATCH)], remember="key") == answer
    for line in ("reject, accept, reject", f"r={json.dumps(given)}"):
        with answering(line):
            assert ask([ui.diff_review("r", PATCH)]) == answer


@pytest.mark.parametrize("make", [ui.code_edit, ui.diff_review])
def test_a_file_that_has_changed_is_asked_about_again(make, store, tmp_path):
    file = tmp_path / "x.diff"
    for text in (PATCH, PATCH.replace("30", "31")):
        file.write_text(text)
        with answering("accept"):
            ask([make("r", file)], remember="key")
    assert ask([make("r", file)], remember="key").source == "remembered"


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("accept", "must be an object"),
        ({"hunks": ["accept"]}, "must be an object"),
        ({"hunks": verdicts("yes")}, '"accept" or "reject"'),
        ({"hunks": [{"file": CLEAN, "index": 2, "verdict": "accept"}]}, "no hunk with the index 2"),
        ({"hunks": verdicts("accept") * 2}, "only one verdict"),
        ({"comments": [{"file": TEST, "line": 1, "side": "old", "text": "?"}]}, "does not show"),
    ],
)
def test_a_review_that_does_not_fit_the_patch_is_refused(value, said):
    with answering({"r": value}), pytest.raises(AnswerError, match=said):
        ask([ui.diff_review("r", PATCH)])


def test_two_pages_share_a_draft_by_hunk_and_by_line():
    pending = open_ask([ui.diff_review("r", PATCH)])
    draft = SharedDraft(pending)
    draft.merge(1, [Change(("r", "2"), "reject", 1), Change(("r", "0 old 14"), "Why?", 1)])
    draft.merge(2, [Change(("r", "0"), "accept", 2), Change(("r", "9"), "accept", 2)])
    assert pending.draft["r"] == {
        "hunks": [verdicts("accept")[0], {"file": TEST, "index": 0, "verdict": "reject"}],
        "comments": [{"file": CLEAN, "line": 14, "side": "old", "text": "Why?"}],
    }
    held = {"0": "accept", "2": "reject", "0 old 14": "Why?"}
    assert held_draft(pending.ask, pending.draft) == {"r": held}


@pytest.mark.parametrize("required", [True, False])
@pytest.mark.parametrize(
    ("patch", "said"),
    [
        ("x = 1\n", "is not a unified diff"),
        ("@@ -1,3 +1,3 @@\n-a\n+b\nno sign\n+c\n", "at line 5, which is a change outside any hunk"),
        ("diff --cc f\n@@@ -1 -1 +1 @@@\n++a\n", "is of a merge"),
        ("diff --git a/f b/f\n--- a/f\n+++ b/f\n", "no hunk changes it"),
        ("\n" * 400_001, "more lines than the limit of 400,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_text_that_is_no_patch_is_refused_before_it_is_shown(patch, said, required):
    with pytest.raises(DataError, match=rf'ui.diff_review\("r"\).*{said}'):
        open_ask([ui.diff_review("r", patch, required=required)])


def test_wrong_calls_are_explained():
    with pytest.raises(FormError, match="either a patch, or two texts"):
        ui.diff_review("r", before="a")
    with pytest.raises(DataError, match="before is not UTF-8"):
        ui.diff_review("r", b"caf\xe9", "cafe")
    with pytest.raises(DataError, match="text has the type int"):
        ui.code_edit("t", 3)
    assert "Windows-1252" in ui.code_edit("t", b"caf\xe9").keys["help"]


def test_a_form_file_names_two_texts_or_a_patch_but_not_both():
    form = examples.definition("diff-review")
    form["data"]["properties"] |= {"old": {"type": "string"}, "n": {"type": "number"}}
    item = form["layout"][0]
    item |= {"before": "data.old", "after": "data.patch"}
    assert 'needs either "bind"' in check_form(form)[0].message
    del item["bind"]
    patch = answered((Form(form), {"old": "a\n", "patch": "b\n"}), {})["review"]["patch"]
    assert patch == "diff --git a/text b/text\n--- a/text\n+++ b/text\n@@ -1 +1 @@\n-a\n+b\n"
    for path, said in [("data.n", 'of the type "string"'), ("data.odl", "data.odl")]:
        item["before"] = path
        assert said in check_form(form)[0].message


def test_a_model_writes_both_and_names_files(tmp_path):
    (tmp_path / "fix.diff").write_text(PATCH)
    (tmp_path / "run.sh").write_bytes(b"\xef\xbb\xbfecho\r\n")
    files = {"patch": {"type": "file"}, "script": {"type": "file"}}
    fields = {"r": {"type": "object"}, "t": {"type": "string"}}
    written = {
        "title": "Mend",
        "data": {"type": "object", "properties": files},
        "answer": {"type": "object", "properties": fields, "required": ["r", "t"]},
        "layout": [
            {"widget": "diff-review", "field": "r", "bind": "data.patch"},
            {"widget": "code-edit", "field": "t", "bind": "data.script"},
        ],
    }
    asked = read_own_form({"form": written, "data": {"patch": "fix.diff", "script": "run.sh"}})
    answer = answered(asked, {"r": {"hunks": verdicts(*["accept"] * 3)}}, root=tmp_path)
    assert (answer["r"]["patch"], answer["t"]) == (PATCH, "\ufeffecho\r\n")
    (tmp_path / "run.sh").write_bytes(b"\0\1\2")
    with pytest.raises(DataError, match="is not text"):
        open_ask(asked, root=tmp_path)


def test_each_entry_of_a_repeat_keeps_its_own_text():
    texts = [{"t": "a\r\nb\n"}, {"t": ""}]
    assert answered([ui.repeat("steps", [ui.code_edit("t")], default=texts)], {}) == {
        "steps": texts
    }
    items = [ui.repeat("steps", [ui.code_edit("t", "x"), ui.diff_review("r", PATCH)])]
    [entry] = answered(items, {"steps": [{"r": {"hunks": verdicts(*["accept"] * 3)}}]})["steps"]
    assert (entry["t"], entry["r"]["patch"]) == ("x", PATCH)
