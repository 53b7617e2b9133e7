from askforms import ask, examples, ui
from support.editors import editor, replacing
from support.terminals import in_thread

PATCH = examples.definition("diff-review")["example"]["patch"]


def test_text_is_edited_in_the_editor_and_shown_again_before_it_is_sent(
    person, tmp_path, monkeypatch
):
    item = ui.code_edit("sql", "select 1\r\n\tfrom t", lang="sql", before="select 0\r\n\tfrom t")
    answer = in_thread(ask, [item])
    assert "What the proposal changes\n@@ -1,2 +1,2 @@\n-select 0\n+select 1\n" in person.prompt()
    person.type("yes")
    assert "Press Enter to keep the text" in person.prompt()
    monkeypatch.setenv("VISUAL", replacing(tmp_path, "1", "2"))
    person.type("e")
    assert "What you have changed\n@@ -1,2 +1,2 @@\n-select 1\n+select 2\n" in person.prompt()
    monkeypatch.setenv("VISUAL", editor(tmp_path, "sys.exit(1)"))
    person.type(":edit")
    assert "the text is as it was" in person.prompt()
    person.type("")
    assert answer.result() == {"sql": "select 2\r\n\tfrom t"}


def test_text_is_typed_emptied_reset_or_left_out(person):
    items = [ui.code_edit(name, "old", required=False) for name in "bcd"]
    answer = in_thread(ask, [ui.code_edit("a"), *items])
    person.type("")
    assert "Enter " in person.prompt()
    person.type("new", ":replace", "", ":replace x", ":reset", "", ":skip")
    assert answer.result() == {"a": "new", "b": "", "c": "old"}


def test_hunks_are_gone_through_as_in_git(person):
    answer = in_thread(ask, [ui.diff_review("r", PATCH)])
    assert "1/3 forecast/clean.py\n@@ -13,3 +13,4 @@" in person.prompt()
    assert "14    -    filled = hourly.fillna(0)\n" in person.prompt()
    person.type("")
    assert "Type y or n" in person.prompt()
    person.type("c 99 Hm")
    assert "does not show line 99" in person.prompt()
    person.type("c -14 Was Fine", "c 15", "Why 3?", "d")
    assert "3/3 tests/test_clean.py (new)" in person.prompt()
    person.type(":hunk 1")
    assert "» Was Fine" in person.prompt()
    person.type("y", ":back", "", "", ":rest accept")
    review = answer.result()["r"]
    assert [hunk["verdict"] for hunk in review["hunks"]] == ["accept", "reject", "accept"]
    assert [(one["side"], one["line"], one["text"]) for one in review["comments"]] == [
        ("old", 14, "Was Fine"),
        ("new", 15, "Why 3?"),
    ]
    assert "limit=3" in review["patch"]
    assert "minutes" not in review["patch"]


def test_a_hunk_that_was_jumped_over_is_still_asked_about(person):
    answer = in_thread(ask, [ui.diff_review("r", PATCH)])
    person.type(":hunk 3", "y")
    assert "1/3" in person.prompt()
    person.type("q")
    assert [hunk["verdict"] for hunk in answer.result()["r"]["hunks"]] == ["reject"] * 2 + [
        "accept"
    ]
