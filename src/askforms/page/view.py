"""Between an ask and the page: the finished view going out, and the answer coming back.

js/src/form/protocol.ts describes the same shapes from the other side.
"""

import contextlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.core import Ask, effective_item, is_input
from askforms.core.limits import MAX_ANSWER_BYTES, limit_text
from askforms.core.widgets.definition import View
from askforms.core.widgets.kinds.scalar import held
from askforms.core.widgets.layout import sections_of, wanted_values
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.rows import LayoutItem


def build_view(ask: Ask, *, dismissable: bool = False, preview: bool = False) -> dict[str, Any]:
    """All that the page needs to draw `ask`. Its data goes no further than what is shown."""
    return {
        "title": ask.title,
        "agent": ask.agent,
        "preview": preview,
        "dismissable": dismissable,
        "limit": {"bytes": MAX_ANSWER_BYTES, "text": limit_text(MAX_ANSWER_BYTES)},
        "items": _items(ask, ask.layout, itertools.count(1)),
    }


def pack_view(view: dict[str, Any]) -> dict[str, Any]:
    """The view as it travels. The layers on the way would each walk a long list, but not text."""
    items = json.dumps(view["items"], allow_nan=False, separators=(",", ":"))
    packed: dict[str, Any] = sendable({**view, "items": None})
    return {**packed, "items": items}


def read_answer(ask: Ask, sent: object) -> object:
    """The values that the page means by `sent`. Plain JSON values mean themselves."""
    if not isinstance(sent, dict):
        return sent
    values = {}
    for name, value in sent.items():
        if (entry := ask.inputs.get(name)) is not None:
            values[name] = entry.from_page(value)
    return values


def held_draft(ask: Ask, draft: Mapping[str, Any]) -> dict[str, Any]:
    """A draft for the page, which checks each value's shape. It may be an answer, or damaged."""
    kept = {}
    for name, value in draft.items():
        if (entry := ask.inputs.get(name)) is None or entry.secret:
            continue
        if not isinstance(value, float) or math.isfinite(value):
            with contextlib.suppress(TypeError, ValueError, RecursionError):
                kept[name] = sendable(entry.to_page(value))
    return kept


def items_by_id(ask: Ask) -> dict[str, LayoutItem]:
    """Each item that the view has, under the `id` that it has there."""

    def walk(entries: list[Any]) -> Iterator[LayoutItem]:
        for item in filter(None, map(effective_item, entries)):
            yield item
            for section in sections_of(item):
                yield from walk(section)

    return {f"i{number}": item for number, item in enumerate(walk(ask.layout), 1)}


def _items(ask: Ask, entries: list[Any], numbers: Iterator[int]) -> list[View]:
    items = (effective_item(entry) for entry in entries)
    return [_item(ask, item, numbers) for item in items if item is not None]


def _item(ask: Ask, item: LayoutItem, numbers: Iterator[int]) -> View:
    drawn: View = {"widget": item["widget"], "id": f"i{next(numbers)}"}
    if item.get("label"):
        drawn["label"] = item["label"]
    if when := item.get("when"):
        drawn["when"] = [[name, list(map(held, wanted_values(v)))] for name, v in when.items()]
    if is_input(item):
        drawn |= _input(ask, item)
    if parts := sections_of(item):
        drawn["parts"] = [_items(ask, part, numbers) for part in parts]
    own = widget_of(item).view(context_of(ask, item))
    return drawn | ({"absent": True} if own is None else own)


def _input(ask: Ask, item: LayoutItem) -> View:
    entry = ask.inputs[item["field"]]
    drawn: View = {
        "field": entry.field,
        "label": entry.label,
        "required": entry.required,
        "type": entry.schema["type"],
    }
    if hint := item.get("help") or entry.schema.get("description"):
        drawn["help"] = hint
    if entry.covers_rows:
        drawn["ids"] = entry.row_values
    if (start := entry.start()) is not None:
        drawn["start"] = start
    return drawn


def sendable(value: Any) -> Any:
    """`value` as strict JSON that UTF-8 can carry: half a surrogate pair becomes U+FFFD."""
    text = json.dumps(value, allow_nan=False, ensure_ascii=False)
    try:
        text.encode()
    except UnicodeEncodeError:
        return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return value
