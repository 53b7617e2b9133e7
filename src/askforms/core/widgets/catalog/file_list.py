"""The `file-list` widget."""

from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget, given
from askforms.core.widgets.keys import FILE_KEY, text_key
from askforms.core.widgets.shared.files import file_text, file_view
from askforms.core.widgets.shared.row_lists import suffix


def _view(context: Context) -> View:
    file, note = context.setting("fileKey"), context.setting("noteKey")
    rows = [
        given(
            path=scalar_text(row.get(file)) or None,
            note=scalar_text(row.get(note)) or None,
            file=file_view(context.ask, row.get(file)),
        )
        for row in context.rows
    ]
    return {"rows": rows}


def _text(context: Context) -> Text:
    file, note = context.setting("fileKey"), context.setting("noteKey")
    lines = [file_text(context.ask, row.get(file)) + suffix(row.get(note)) for row in context.rows]
    return Text(lines, "file")


WIDGET = Widget(
    name="file-list",
    description="A list of files.",
    manual="Files with their sizes, each with a download button.",
    keys={"fileKey": FILE_KEY, "noteKey": text_key("The row key that holds a note.", "note")},
    binds="rows",
    view=_view,
    text=_text,
)
