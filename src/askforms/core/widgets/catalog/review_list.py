"""The `review-list` widget."""

import re

from askforms.core.messages.message import say
from askforms.core.schema.paths import Schema
from askforms.core.values.text import WHITESPACE, cut, scalar_text, trim
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget
from askforms.core.widgets.keys import (
    LABELS,
    META_KEY,
    TITLE_KEY,
    TONE_MAP,
    VALUES,
    text_key,
    tones_of,
)
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.core.widgets.rows import row_labels, told_apart
from askforms.core.widgets.shared.row_lists import named_rows, row_line, texts_view

_DIGITS = list("1234567890")
_SPACES = re.compile(f"[{WHITESPACE}]+")


def _fits(node: Schema) -> bool:
    parts = node.get("items", {}).get("properties", {})
    return parts.get("id", {}).get("type") == "string" and "enum" in parts.get("verdict", {})


def _view(context: Context) -> View:
    item, entry, rows = context.item, context.input, named_rows(context)
    assert isinstance(entry, PerRow)
    view: View = {"titles": row_labels(rows, item), "verdicts": _verdicts(entry)}
    view |= texts_view("bodies", rows, context.setting("bodyKey"))
    view |= texts_view("metas", rows, context.setting("metaKey"))
    if entry.part("note") is not None:
        view["note"] = context.setting("notePlaceholder") or say("review.note").text()
    return view


def _verdicts(entry: PerRow) -> list[View]:
    options, tones = entry.verdicts, tones_of(entry.item)
    labels = [option.label for option in told_apart(options)]
    # On a scale such as 0 to 3, the key 1 must not mean 0.
    own_keys = set(labels) <= set(_DIGITS) and len(set(labels)) == len(labels)
    keys = iter(labels if own_keys else _DIGITS)
    return [
        {"label": label, "key": next(keys, None), "tone": tones.get(scalar_text(option.value))}
        for label, option in zip(labels, options, strict=True)
    ]


def _text(context: Context) -> Text:
    key, lines = context.setting("bodyKey"), []
    for row in context.rows:
        body = scalar_text(row.get(key))
        summary = f" — {cut(trim(_SPACES.sub(' ', body)), 160)}" if body else ""
        lines.append(row_line(row, context.item) + summary)
    return Text(lines)


_FIELD = '"array" of objects with a string "id" and a "verdict" that has an "enum"'


WIDGET = Widget(
    name="review-list",
    description="A verdict, and perhaps a note, for every row.",
    manual="""
A verdict for every row, by one key or click each. Rows start undecided unless the verdict has a
`default`. A note is offered if the schema has `note`.
""",
    keys={
        "titleKey": TITLE_KEY,
        "bodyKey": text_key("The row key that holds the body.", "body"),
        "metaKey": META_KEY,
        "labels": LABELS,
        "values": VALUES,
        "tones": TONE_MAP,
        "notePlaceholder": text_key("Example text shown while a note is empty."),
    },
    binds="rows",
    answers=(Pairing(PerRow, _FIELD, _fits),),
    view=_view,
    text=_text,
)
