"""What the widgets that show a text, or a text file, have in common."""

from askforms.core.messages.message import say
from askforms.core.values.text import prose, trim
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, given
from askforms.core.widgets.shared.files import file_block, file_view
from askforms.core.widgets.shared.tags import tag

#: A larger text file is not part of the view: the page fetches it when it is about to be seen.
INLINE_BYTES = 200_000


def text_view(context: Context) -> View | None:
    """The bound text, or the bound file with its text if that is short."""
    name = context.item.get("name") or None
    if not context.is_file:
        return given(text=text, name=name) if (text := prose(context.value)) else None
    file = file_view(context.ask, context.value, "text") or {}
    if "index" not in file or "problem" in file:
        return given(file=file, name=name)
    try:
        decoded = context.ask.read_decoded(file["index"])
    except OSError:  # the page will ask for it, and be told why it cannot be had
        return given(file=file, name=name)
    inline = decoded.shown if file["bytes"] <= INLINE_BYTES else None
    return given(file=file | given(notice=decoded.notice), name=name, text=inline)


def source_block(context: Context) -> Text | None:
    """The text of an item that shows source: a heading, and the source as it is."""
    if context.is_file:
        return file_block(context)
    heading = trim(f"{tag(context.item['widget'])} {context.setting('name')}")
    return Text([heading, text, ""]) if (text := prose(context.value)) else None


def source_excerpt(context: Context, label: str) -> Excerpt | None:
    """The start of the bound text or text file, under the file's name, the item's, or `label`."""
    label = context.setting("name") or label
    if not context.is_file:
        return Excerpt(prose(context.value), label, mono=True)
    file = context.ask.file_for(context.value)
    if file is None or not file.mime.startswith(("text/", "application/json")):
        return None
    try:
        decoded = context.ask.read_decoded(file.index)
    except OSError:
        return None
    read_as = say("file.read-as", file=file.name, encoding=decoded.legacy_encoding)
    name = read_as.text() if decoded.legacy_encoding else file.name
    return Excerpt(decoded.shown, name, mono=True)
