"""A file of the ask, for the page and as text."""

from askforms.core.files.copying import content_of, format_size
from askforms.core.files.snapshot import file_name
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Content, Context
from askforms.core.widgets.definition import Text, View, given

_TYPES = {
    "image": ("image/",),
    "pdf": ("application/pdf",),
    "media": ("audio/", "video/"),
    "text": ("text/", "application/json", "image/svg+xml"),
}


def file_view(ask: Content, rel: object, wanted: str | None = None) -> View | None:
    """What the page knows of a file. With no snapshot, that is only its name."""
    entry = ask.file_for(rel)
    if entry is None:
        return {"name": file_name(rel)} if isinstance(rel, str) and rel else None
    fits = wanted is None or entry.mime.startswith(_TYPES[wanted])
    problem = say(f"file.not.{wanted}", content=content_of(entry.mime, entry.bytes))
    return given(
        name=entry.name,
        index=entry.index,
        mime=entry.mime,
        bytes=entry.bytes,
        size=size_text(entry.bytes),
        problem=None if fits else problem.text(),
    )


def size_text(size: int) -> str:
    return spoken().notation.written(format_size(size))


def bound_file(context: Context, key: str, wanted: str) -> View | None:
    """The view of the file at the path that the item's `key` gives."""
    ask, path = context.ask, context.item[key]
    rel = resolve_path(path, ask.data)
    if scalar_text(rel) and not ask.is_file(path):
        return {"name": scalar_text(rel), "problem": say("file.undeclared", path=path).text()}
    return file_view(ask, rel, wanted)


def one_file(context: Context, wanted: str) -> View | None:
    """The view of an item that shows the file of its `bind`."""
    file = bound_file(context, "bind", wanted)
    return file and {"file": file}


def file_text(ask: Content, value: object) -> str:
    """A file's name, type and size."""
    rel = scalar_text(value)
    if rel and (entry := ask.file_for(rel)):
        return f"{rel} ({entry.mime}, {size_text(entry.bytes)})"
    return rel or "—"


def file_block(context: Context) -> Text | None:
    """The text of an item whose `bind` is a file."""
    if not scalar_text(context.value):
        return None
    return Text([file_text(context.ask, context.value)], context.item["widget"])
