import contextlib
import functools
import json
import tempfile
from pathlib import Path

import pytest
from ipywidgets.widgets import widget as registry

from askforms import Form, FormError, examples, playground, ui
from askforms.editor.starters import starter
from askforms.editor.writing import write


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        yield lambda form=None: stack.enter_context(contextlib.closing(playground(form)))


def test_form_comes_back_as_it_was_given(start):
    form = Form(examples.definition("json"), id="settings")
    assert start(form).form == form
    assert start(form.to_dict()).form.to_dict() == form.to_dict()


def test_broken_text_raises_in_python_and_keeps_the_preview(start):
    editor = start()
    good, shown = editor.text, editor._shown
    for broken, message in [(good[:-3], "line"), (good.replace('"diff"', '"dif"'), "layout#1")]:
        editor.text = broken
        with pytest.raises(FormError, match=message):
            _ = editor.form
        assert (editor._report["works"], editor._shown) == (False, shown)


def test_file_may_be_broken_empty_or_absent(start):
    Path("broken.json").write_text('{"title": }')
    Path("empty.yml").touch()
    broken = start("broken.json")
    assert (broken.text, broken._shown) == ('{"title": }', None)
    assert start(Path("empty.yml")).text.startswith("title: ")
    assert start("forms/New one.json").form == Form(starter("approval"), id="new-one")
    assert not Path("forms").exists()


def test_what_cannot_be_edited_is_refused_with_the_way_out(start):
    with pytest.raises(TypeError, match="a list of ui items"):
        start(3)
    with pytest.raises(FormError, match="cannot be written as JSON"):
        start({**starter("blank"), "example": {"x": float("nan")}})


def test_marks_count_characters_as_the_page_does(start):
    editor = start({**starter("blank"), "title": "🚲🚲", "version": 0})
    (mark,) = editor._report["marks"]
    units = editor.text.encode("utf-16-le")[2 * mark["from"] : 2 * mark["to"]]
    assert units.decode("utf-16-le") == '"version": 0'


def test_entries_outlast_an_edit_unless_their_field_changed(start):
    editor = start(starter("settings"))
    editor._preview.widget.set_state({"draft": {"name": "mine", "epochs": "7"}})
    editor.text = editor.text.replace('"default": 20', '"default": 30')
    assert editor._preview.widget.draft == {"name": "mine"}


def test_secret_is_in_no_synced_state(start):
    editor = start(ui.form([ui.text("token", secret=True)])[0])
    editor._preview.widget.answer = {"token": "hunter2"}
    assert editor._shown["answer"] == {"python": "{'token': '••••••'}"}
    assert "hunter2" not in json.dumps([editor.get_state(), editor._preview.widget.get_state()])


def test_edits_leave_no_widget_or_snapshot_behind(start, tmp_path, monkeypatch):
    (temp := tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    Path("docks.csv").write_text("dock\nHarbour\n")
    before = set(registry._instances)
    editor = start(examples.definition("table"))
    for _ in range(5):
        editor.text = editor.text.replace('"title": "', '"title": "x')
        editor._preview.widget.answer = {}
        assert editor._preview.ask.read_file(0) == b"dock\nHarbour\n"
    assert len(list(temp.iterdir())) == 1
    editor.close()
    assert (set(registry._instances) - before, list(temp.iterdir())) == (set(), [])


@pytest.mark.parametrize(
    "message",
    [None, {}, {"kind": "edit", "id": 1, "text": 5}, {"kind": "starter", "id": 1, "name": "x"}],
)
def test_malformed_message_changes_nothing(message, start):
    editor = start()
    state = editor.get_state()
    editor._handle_custom_msg(message, [])
    editor.set_state({"_report": {"text": ""}})
    assert editor.get_state() == state


def test_problems_past_those_that_are_listed_are_counted(start):
    report = start({**starter("blank"), "layout": [{"widget": "lasso"}] * 217})._report
    assert (len(report["marks"]), report["unlisted"]) == (200, 17)


def test_it_opens_where_the_working_directory_is_gone(start, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert start()._report["works"]


def respond(editor, **request):
    sent = []
    editor.send = sent.append
    editor._handle_custom_msg({"id": 1, "text": editor.text, **request}, [])
    return sent[0]


def test_the_cursor_is_right_after_emoji_and_crlf(start):
    text = write(examples.definition("group") | {"title": "🚲🚲"}, "yaml")
    Path("mine.yaml").write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    editor = start("mine.yaml")
    got = respond(editor, kind="insert", name="date", cursor=text.index("it ends") + 7)
    units = got["text"].encode("utf-16-le")[2 * got["from"] : 2 * got["to"]]
    assert units.decode("utf-16-le").startswith("widget: date\n")
    editor.text = got["text"]
    assert editor.form.to_dict()["layout"][0]["children"][1]["widget"] == "date"


def test_python_and_schema_are_those_of_the_text_that_was_sent(start):
    editor = start({**starter("settings"), "title": "<b>Mine"})
    python = respond(editor, kind="source", name="python")
    assert python["code"] == editor.form.to_python()
    assert '<span class="tok-keyword">import' in python["html"]
    assert "&lt;b&gt;Mine" in python["html"]
    assert json.loads(respond(editor, kind="source", name="schema")["code"]) == (
        editor.form.to_schema()
    )
    broken = respond(editor, kind="source", name="python", text=editor.text[:-3])
    assert ("code" in broken, "line" in broken["error"]) == (False, True)


def test_the_page_is_saved_beside_the_form_and_replaces_only_its_own(start):
    editor = start(examples.definition("table"))
    save = functools.partial(respond, editor, kind="save-page", name="forms/docks.json")
    page = Path("forms/docks.html").resolve()
    assert (save()["path"], save()["lacking"]) == (str(page), 1)
    Path("docks.csv").write_text("dock\nHarbour\n")
    assert save()["lacking"] == 0
    assert "Harbour" in page.read_text()
    assert list(page.parent.iterdir()) == [page]

    page.write_text("theirs")
    asked = save()
    assert "docks.html has changed" in asked["question"]
    assert "Mend" in save(text="{", overwrite=asked["digest"])["error"]
    assert "give that a name" in save(name=" ")["error"]
    assert page.read_text() == "theirs"
    save(overwrite=asked["digest"])
    assert page.read_text().startswith("<!doctype html>")

    editor.text = json.dumps({"forms": {"a": starter("blank")}})
    assert save()["path"].endswith("docks-a.html")
