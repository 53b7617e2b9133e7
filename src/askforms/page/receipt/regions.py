"""The marks of an answer where they were made: in their text, or on their image."""

import base64
import colorsys
from html import escape
from typing import Any

from askforms.core.files.pictures import as_jpeg, scaled
from askforms.core.render.escape import escape_controls, one_line
from askforms.core.values.text import cut
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.regions.boxes import Boxes
from askforms.core.widgets.regions.spans import Spans

#: Those of js/src/kit/regions/labels.tsx, as the angles of HSL.
_HUES = (212, 24, 140, 305, 48, 183, 356, 258)
_SHOWN_CHARS = 400
_MOST_TAGS = 40
_PICTURE = (360, 270)
_LINE = "1px solid rgba(128,128,128,0.3)"


def figure_of(entry: Input, value: Any) -> str:
    """HTML to put above the lines of an answer, or `""` if it has no marks to show."""
    if isinstance(entry, Spans):
        return _marked_text(entry, value)
    return _marked_image(entry, value) if isinstance(entry, Boxes) else ""


def _colour(label: int) -> tuple[int, ...]:
    hue = _HUES[label % len(_HUES)] + 17 * (label // len(_HUES))
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue / 360 % 1, 0.6, 0.85))


def _marked_text(entry: Spans, marks: list[Record]) -> str:
    """The start of the text, up to the end of a word."""
    text, html, tags = entry.text, "", 0
    until = len(text) if len(text) <= _SHOWN_CHARS else text.rfind(" ", 200, _SHOWN_CHARS)
    until = _SHOWN_CHARS if until < 0 else until
    for piece in entry.pieces(marks, until):
        words = escape(escape_controls(piece.text))
        if piece.covering:
            tint = ",".join(map(str, _colour(entry.label_number(piece.covering[-1]))))
            words = f"<span style='background-color:rgba({tint},0.3);padding:2px 0'>{words}</span>"
        html += words
        for mark in piece.ending[: max(0, _MOST_TAGS - tags)] if entry.labels else ():
            name = escape(one_line(cut(entry.label_text(mark), 30)))
            html += f"<b style='font-size:10px;padding:0 2px 0 3px'><bdi>{name}</bdi></b>"
            tags += 1
    more = " …" * (until < len(text))
    return f"<div dir='auto' style='line-height:1.8;margin-bottom:6px'>{html}{more}</div>"


def _marked_image(entry: Boxes, marks: list[Record]) -> str:
    if entry.size is None or entry.contents is None:
        return ""
    try:
        picture = _drawn(entry, entry.contents.read(entry.file_name) or b"", marks)
    except Exception:  # Pillow raises many kinds of error, and none may cost the receipt.
        return ""
    return (
        f"<div style='margin-bottom:6px'><img alt='{escape(one_line(entry.label))}' "
        f"src='data:image/jpeg;base64,{base64.b64encode(picture).decode()}' "
        f"style='max-width:100%;border:{_LINE};border-radius:4px'></div>"
    )


def _drawn(entry: Boxes, content: bytes, marks: list[Record]) -> bytes:
    from PIL import ImageDraw

    image = scaled(content, _PICTURE)
    scale, pen = image.width / (entry.size or image.size)[0], ImageDraw.Draw(image)
    are_few = len(marks) <= _MOST_TAGS
    for mark in marks:
        x, y, width, height = (mark[key] * scale for key in entry.keys)
        colour = _colour(entry.label_number(mark))
        pen.rectangle((x, y, x + width, y + height), outline=colour, width=1 + are_few)
        if are_few and entry.labels:
            # Pillow's own font has few letters, so other names go by their number.
            name = one_line(entry.label_text(mark)[:20])
            name = name if name.isascii() else str(entry.label_number(mark) + 1)
            left, top = max(x, 0), max(y - 11, 0)
            pen.rectangle((left, top, left + pen.textlength(name) + 4, top + 11), fill=colour)
            pen.text((left + 2, top - 1), name, fill="black")
    return as_jpeg(image, quality=70)
