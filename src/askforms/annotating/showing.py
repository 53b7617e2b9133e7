"""An item as `ui` displays, by its type, and as one line of text."""

import contextlib
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from askforms.authoring.builders import displays
from askforms.authoring.builders.chats import chat, is_chat
from askforms.authoring.items import Bound, Call, Item, label_of
from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture
from askforms.authoring.values.plain import UNKNOWN, is_missing, record_of, scalar_of, simpler
from askforms.core import DataError
from askforms.core.files.media_types import HEAD_BYTES, SUFFIXES, binary_type
from askforms.core.files.roots import NotFound, Roots
from askforms.core.values.display import column_texts, value_text

_MOST_CELLS = 40
_MEDIA = {
    **{
        suffix: mime for mime, suffix in SUFFIXES.items() if mime[:5] in ("image", "audio", "video")
    },
    ".jpeg": "image/jpeg",
    ".tiff": "image/tiff",
    ".pdf": "application/pdf",
}
_BY_SUFFIX = {".md": displays.markdown, ".json": displays.json, ".csv": displays.table}


def displays_of(item: object, roots: Roots) -> list[Item]:
    """A record is shown cell by cell, each under its name."""
    if is_chat(item) or not (record := record_of(item)):
        return [_display(item, None, roots)]
    cells = list(record.items())
    shown = [_display(cell, str(name), roots) for name, cell in cells[:_MOST_CELLS]]
    return shown + ([_tree(dict(cells[_MOST_CELLS:]), "…")] if cells[_MOST_CELLS:] else [])


def files_of(item: object, roots: Roots) -> list[Path]:
    """The files that an item or its cells name, and that are so a part of its content."""
    cells = record.values() if (record := record_of(item)) else [item]
    return [path for cell in cells if (path := _path(cell, roots)) is not None]


def text_of(item: object) -> str:
    """What a list shows of an item, and searches."""
    return item if type(item) is str else " · ".join(filter(None, _texts(item, depth=4)))


def _display(value: Any, label: str | None, roots: Roots) -> Item:
    if is_picture(value):
        return displays.image(value, label=label)
    if isinstance(value, bytes | bytearray):
        mime = binary_type(bytes(value[:HEAD_BYTES]))
        return _file(bytes(value), mime or "", label)
    if (path := _path(value, roots)) is not None:
        if (show := _BY_SUFFIX.get(path.suffix.lower())) is not None:
            return show(path, label=label)
        return _file(path, _MEDIA.get(path.suffix.lower(), ""), label)
    if is_missing(value) or scalar_of(value) is not None:
        return _text(column_texts([scalar_of(value)])[0], label)
    if is_chat(value):
        return chat(value, label=label)
    if type(value) is dict and isinstance(value.get("bytes"), bytes):  # as Parquet holds an image
        return _display(value["bytes"], label, roots)
    return displays.table(value, label=label) if foreign.is_frame(value) else _tree(value, label)


def _text(text: str, label: str | None) -> Item:
    """A callout of no known tone, which unlike Markdown shows any text as it is."""
    bound = {"bind": Bound(text, {"type": "string"})}
    return Call("callout").item(bound=bound, title=label, tone="plain")


def _tree(value: object, label: str | None) -> Item:
    try:
        return displays.json(value, label=label)
    except DataError:
        return _text(label_of(value), label)


def _file(file: Path | bytes, mime: str, label: str | None) -> Item:
    if mime.startswith("image/"):
        return displays.image(file, label=label)
    if mime.startswith(("audio/", "video/")):
        return displays.media(file, label=label)
    return displays.pdf(file, label=label) if mime else displays.code(file, label=label)


def _path(value: object, roots: Roots) -> Path | None:
    """Text is a file only if it names a picture, a recording or a PDF inside the root."""
    if isinstance(value, os.PathLike):
        return Path(value)
    if isinstance(value, str) and value[value.rfind(".") :][:6].lower() in _MEDIA:
        with contextlib.suppress(NotFound):
            return roots.find(value)
    return None


def _texts(value: Any, depth: int) -> Iterator[str]:
    plain = value if type(value) in (str, int, dict, list) else simpler(value, {})
    if plain is UNKNOWN or plain is None:
        return
    if not isinstance(plain, dict | list):
        yield plain if type(plain) is str else value_text(scalar_of(plain))
    elif depth:
        for part in islice(plain.values() if isinstance(plain, dict) else plain, 200):
            yield from _texts(part, depth - 1)
