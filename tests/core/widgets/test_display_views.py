import json

import pytest

from askforms.core import prepare
from askforms.core.widgets.shared.texts import INLINE_BYTES
from askforms.page.view import build_view
from support.definitions import definition
from support.showing import png

FILE, TEXT = {"type": "file"}, {"type": "string"}


def drawn(item, schema, **data):
    ask = prepare(definition([item], data={"x": schema}), data)
    try:
        return build_view(ask)["items"][0]
    finally:
        ask.discard()


def rows(**properties):
    return {"type": "array", "items": {"type": "object", "properties": properties}}


@pytest.mark.parametrize(
    "widget", ["markdown", "callout", "image", "pdf", "media", "code", "diff", "json"]
)
def test_display_with_no_value_is_left_out(widget):
    assert drawn({"widget": widget, "bind": "data.x"}, FILE)["absent"]


@pytest.mark.parametrize("widget", ["markdown", "image", "code"])
def test_optional_file_of_no_name_is_left_out(widget):
    assert drawn({"widget": widget, "bind": "data.x"}, FILE, x="")["absent"]


@pytest.mark.parametrize(("value", "text"), [(0, "0"), (False, "false"), (None, "null")])
def test_falsy_json_is_shown(value, text):
    item = {"widget": "json", "bind": "data.x.y"}
    assert drawn(item, {"type": "object"}, x={"y": value})["text"] == text


def test_empty_diff_is_shown():
    assert drawn({"widget": "diff", "bind": "data.x"}, TEXT, x="")["text"] == ""


def test_text_is_never_taken_for_a_file_name():
    view = drawn({"widget": "code", "bind": "data.x"}, TEXT, x="pyproject.toml")
    assert (view["text"], view.get("file")) == ("pyproject.toml", None)


def test_image_within_an_opaque_object_says_why_it_is_not_shown():
    view = drawn({"widget": "image", "bind": "data.x.y"}, {"type": "object"}, x={"y": "a.png"})
    assert view["file"]["problem"] == "The form does not declare data.x.y as a file."


def test_only_a_short_text_file_travels_with_the_form():
    item = {"widget": "code", "bind": "data.x", "name": "job.py"}
    short = drawn(item, FILE, x="import é".encode("utf-16"))
    assert short["text"] == "import é"
    assert "tok-keyword" in short["lines"][0]
    assert len(json.dumps(drawn(item, FILE, x=b"a" * (INLINE_BYTES + 1)))) < 300


def test_gallery_reads_its_own_row_keys_and_falls_back_on_the_id():
    item = {"widget": "gallery", "bind": "data.x", "captionKey": "score", "fileKey": "plot"}
    schema = rows(id=TEXT, score={"type": "number"}, plot=FILE)
    first, second = drawn(item, schema, x=[{"score": 0, "plot": png(9)}, {"id": "b"}])["tiles"]
    assert (first["caption"], first["file"]["mime"]) == ("0", "image/png")
    assert second == {"id": "b", "caption": "b"}


def test_file_list_reads_its_own_row_keys():
    item = {"widget": "file-list", "bind": "data.x", "noteKey": "why", "fileKey": "plot"}
    [row] = drawn(item, rows(why=TEXT, plot=FILE), x=[{"why": "New", "plot": png(9)}])["rows"]
    assert (row["path"], row["note"], row["file"]["size"]) == ("plot.png", "New", "1 KB")


def test_compare_has_default_labels_and_may_lack_a_side():
    item = {"widget": "compare", "before": "data.x.a", "after": "data.x.b"}
    view = drawn(item, {"type": "object", "properties": {"a": FILE, "b": FILE}}, x={"a": png(9)})
    assert (view["beforeLabel"], view["afterLabel"], view.get("after")) == ("Before", "After", None)
