"""The `gallery` widget."""

from askforms.core.files.snapshot import FileEntry
from askforms.core.messages.message import say
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget, given
from askforms.core.widgets.keys import FILE_KEY, text_key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.kinds.scalar import OneOf
from askforms.core.widgets.rows import Row, row_id, row_label
from askforms.core.widgets.shared.files import file_text, file_view
from askforms.core.widgets.shared.row_lists import id_prefix, suffix


def _view(context: Context) -> View:
    caption, file = context.setting("captionKey"), context.setting("fileKey")
    tiles = [
        given(
            id=row_id(row),
            caption=scalar_text(row.get(caption)) or row_id(row),
            file=file_view(context.ask, row.get(file), "image"),
        )
        for row in context.rows
    ]
    return {"tiles": tiles}


def _text(context: Context) -> Text:
    caption, file = context.setting("captionKey"), context.setting("fileKey")
    lines = [
        f"{id_prefix(row)}{file_text(context.ask, row.get(file))}{suffix(row.get(caption))}"
        for row in context.rows
    ]
    return Text(lines, "image")


def _picture(context: Context, row: Row) -> FileEntry | None:
    return context.ask.file_for(row.get(context.setting("fileKey")))


def _excerpt(context: Context) -> Excerpt:
    file = context.setting("fileKey")
    names = [row_label(row, context.item) or scalar_text(row.get(file)) for row in context.rows]
    pictures = [
        (name, _picture(context, row)) for name, row in zip(names, context.rows, strict=True)
    ]
    return Excerpt("\n".join(names), say("shown.gallery").text(), pictures=pictures)


WIDGET = Widget(
    name="gallery",
    description="A grid of images. With a field, one or several can be picked.",
    manual="""
A grid of images. With a `string` field the person picks one, and with an `array` field several,
whose ids come in row order. With no field it is a display. Any image can be enlarged.

| Keys | In the grid | Enlarged |
|---|---|---|
| Arrows, Home, End | Move. A single choice follows. | Previous, next, first, last |
| Space | Pick | Press the focused button |
| Tab | Go to the image's Enlarge button | Go to the next button |
| Escape | | Close |
""",
    keys={
        "captionKey": text_key("The row key that holds the caption.", "caption"),
        "fileKey": FILE_KEY,
    },
    binds="rows",
    answers=(*of_type(OneOf, "string"), *of_type(SomeOf, "array")),
    field_optional=True,
    view=_view,
    text=_text,
    row_picture=_picture,
    excerpt=_excerpt,
)
