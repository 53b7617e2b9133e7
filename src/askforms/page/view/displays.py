"""The view of the widgets that show text, code and files."""

from collections.abc import Callable

from askforms.core import (
    CATALOG,
    TONES,
    Ask,
    format_size,
    json_text,
    resolve_path,
    row_id,
    rows_of,
    scalar_text,
)
from askforms.core.files.snapshot import file_name
from askforms.core.render.highlight import highlight_lines
from askforms.core.render.markdown import render_markdown
from askforms.core.widgets.layout import LayoutItem
from askforms.core.widgets.rows import setting
from askforms.page.view.drawing import Drawing, Drawn

#: A larger text file is not part of the view: the page fetches it when it is about to be seen.
INLINE_BYTES = 200_000

_ABSENT = object()
_TYPES = {
    "an image": ("image/",),
    "a PDF": ("application/pdf",),
    "audio or video": ("audio/", "video/"),
    "text": ("text/", "application/json", "image/svg+xml"),
}


def _markdown(ask: Ask, item: LayoutItem) -> Drawn | None:
    keys = _text(ask, item)
    if keys and "text" in keys:
        html = render_markdown(keys["text"], top_level=4 if item.get("label") else 3)
        if html is not None:
            return _given(html=html, file=keys.get("file"))
    return keys


def _callout(ask: Ask, item: LayoutItem) -> Drawn | None:
    title = item.get("title")
    text = scalar_text(resolve_path(item.get("bind"), ask.data)) or item.get("text")
    tone = item.get("tone", "info")
    keys = _given(title=title, text=text, tone=tone if tone in TONES else None)
    return keys if title or text else None


def _image(ask: Ask, item: LayoutItem) -> Drawn | None:
    keys = _one_file(ask, item, "an image")
    return keys and keys | _given(caption=item.get("caption") or None)


def _gallery(ask: Ask, item: LayoutItem) -> Drawn:
    caption, file = _setting(item, "captionKey"), _setting(item, "fileKey")
    tiles = [
        _given(
            id=row_id(row),
            caption=scalar_text(row.get(caption)) or row_id(row),
            file=_file(row.get(file), ask, "an image"),
        )
        for row in rows_of(item["bind"], ask.data)
    ]
    return {"tiles": tiles}


def _compare(ask: Ask, item: LayoutItem) -> Drawn | None:
    sides = ("before", "after")
    files = _given(**{side: _bound_file(item[side], ask, "an image") for side in sides})
    labels = {f"{side}Label": _setting(item, f"{side}Label") for side in sides}
    return files | labels if files else None


def _pdf(ask: Ask, item: LayoutItem) -> Drawn | None:
    return _one_file(ask, item, "a PDF")


def _media(ask: Ask, item: LayoutItem) -> Drawn | None:
    return _one_file(ask, item, "audio or video")


def _code(ask: Ask, item: LayoutItem) -> Drawn | None:
    keys = _text(ask, item)
    if keys and "text" in keys:
        name = item.get("name") or keys.get("file", {}).get("name", "")
        keys |= _given(lines=highlight_lines(keys["text"], item.get("lang", ""), filename=name))
    return keys and keys | _given(lang=item.get("lang") or None)


def _diff(ask: Ask, item: LayoutItem) -> Drawn | None:
    # That nothing changed is worth showing.
    unchanged = resolve_path(item["bind"], ask.data) == ""
    return _given(text="", name=item.get("name") or None) if unchanged else _text(ask, item)


def _json(ask: Ask, item: LayoutItem) -> Drawn | None:
    if ask.is_file(item["bind"]):
        return _text(ask, item)
    value = resolve_path(item["bind"], ask.data, _ABSENT)
    # As text, since the page would round large numbers and reorder keys in parsing it.
    return None if value is _ABSENT else {"text": json_text(value)}


def _file_list(ask: Ask, item: LayoutItem) -> Drawn:
    file, note = _setting(item, "fileKey"), _setting(item, "noteKey")
    rows = [
        _given(
            path=scalar_text(row.get(file)) or None,
            note=scalar_text(row.get(note)) or None,
            file=_file(row.get(file), ask),
        )
        for row in rows_of(item["bind"], ask.data)
    ]
    return {"rows": rows}


def _text(ask: Ask, item: LayoutItem) -> Drawn | None:
    """The bound text, or the bound file with its text if that is short."""
    value, name = resolve_path(item["bind"], ask.data), item.get("name") or None
    if not ask.is_file(item["bind"]):
        text = json_text(value) if isinstance(value, list | dict) else scalar_text(value)
        return _given(text=text, name=name) if text else None
    file = _file(value, ask, "text") or {}
    inline = "index" in file and "problem" not in file and file["bytes"] <= INLINE_BYTES
    try:
        return _given(file=file, name=name, text=ask.read_text(file["index"]) if inline else None)
    except OSError:  # the page will ask for it, and be told why it cannot be had
        return _given(file=file, name=name)


def _one_file(ask: Ask, item: LayoutItem, wanted: str) -> Drawn | None:
    file = _bound_file(item["bind"], ask, wanted)
    return file and {"file": file}


def _bound_file(path: str, ask: Ask, wanted: str) -> Drawn | None:
    rel = resolve_path(path, ask.data)
    if scalar_text(rel) and not ask.is_file(path):
        return {"name": scalar_text(rel), "problem": f"The form does not declare {path} as a file."}
    return _file(rel, ask, wanted)


def _file(rel: object, ask: Ask, wanted: str | None = None) -> Drawn | None:
    """What the page knows of a file. With no snapshot, that is only its name."""
    entry = ask.file_for(rel)
    if entry is None:
        return {"name": file_name(rel)} if isinstance(rel, str) and rel else None
    fits = wanted is None or entry.mime.startswith(_TYPES[wanted])
    return _given(
        name=entry.name,
        index=entry.index,
        mime=entry.mime,
        bytes=entry.bytes,
        size=format_size(entry.bytes),
        problem=None if fits else f"This file is not {wanted}: it holds {entry.mime}.",
    )


def _setting(item: LayoutItem, key: str) -> str:
    return setting(item, key, CATALOG[item["widget"]].keys[key].default)


def _given(**keys: object) -> Drawn:
    return {name: value for name, value in keys.items() if value is not None}


def _drawing(draw: Callable[[Ask, LayoutItem], Drawn | None]) -> Drawing:
    """A display that has nothing to show returns `None`, and the page leaves it out."""
    return Drawing(lambda ask, item: draw(ask, item) or {"absent": True})


DISPLAYS = {
    "markdown": _drawing(_markdown),
    "callout": _drawing(_callout),
    "image": _drawing(_image),
    "gallery": _drawing(_gallery),
    "compare": _drawing(_compare),
    "pdf": _drawing(_pdf),
    "media": _drawing(_media),
    "code": _drawing(_code),
    "diff": _drawing(_diff),
    "json": _drawing(_json),
    "file-list": _drawing(_file_list),
}
