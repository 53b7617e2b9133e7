"""Between an ask and the page: the finished view going out, and the answer coming back.

js/src/form/protocol.ts describes the same shapes from the other side.
"""

import contextlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.core import Ask, effective_item, is_input, walk
from askforms.core.limits import MAX_ANSWER_BYTES, limit_text
from askforms.core.messages.locales import speaking
from askforms.core.widgets.conditions import tests_of, wanted_values
from askforms.core.widgets.definition import View
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.layout import sections_of
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.rows import LayoutItem, When
from askforms.core.widgets.scopes.drafts import DraftedEntries
from askforms.core.widgets.typed_numbers import held
from askforms.page.maths import maths_view
from askforms.page.words import locale_view

_FEW_OPTIONS = 100


def build_view(ask: Ask, *, dismissable: bool = False, preview: bool = False) -> dict[str, Any]:
    """All that the page needs to draw `ask`. Its data goes no further than what is shown."""
    return {
        "title": ask.title,
        "agent": ask.agent,
        "submit": ask.submit,
        "preview": preview,
        "dismissable": dismissable,
        "limit": {"bytes": MAX_ANSWER_BYTES, "text": limit_text(MAX_ANSWER_BYTES)},
        "items": item_views(ask),
        **maths_view(ask.title),
        **locale_view(ask.locale),
    }


def item_views(ask: Ask) -> list[View]:
    with speaking(ask.locale):
        return _items(ask, ask.layout, itertools.count(1))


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
    unsent = (e for name, e in ask.inputs.items() if e.needs_kernel and name not in values)
    return values | {entry.field: entry.from_page(None) for entry in unsent}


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
    """Each item of the ask's own scope, under the `id` that it has in the view."""
    return {f"i{number}": placed.item for number, placed in enumerate(walk(ask.layout), 1)}


def find_item(ask: Ask, id: str) -> tuple[Ask, LayoutItem] | None:
    """The item with an id from the page, and its scope. In an entry, an id is `LIST_ENTRY_ITEM`."""
    own, *below = id.split("_", 2)
    if (item := items_by_id(ask).get(own)) is None:
        return None
    if not below:
        return ask, item
    entry = ask.inputs.get(item.get("field", ""))
    if len(below) < 2 or not isinstance(entry, DraftedEntries):
        return None
    inputs = entry.inputs_at(below[0])
    return None if inputs is None else find_item(ask.within(entry.layout, inputs), below[1])


def _items(ask: Ask, entries: list[Any], numbers: Iterator[int]) -> list[View]:
    items = (effective_item(entry) for entry in entries)
    return [_item(ask, item, numbers) for item in items if item is not None]


def _item(ask: Ask, item: LayoutItem, numbers: Iterator[int]) -> View:
    drawn: View = {"widget": item["widget"], "id": f"i{next(numbers)}"}
    if item.get("label"):
        drawn["label"] = item["label"]
    if when := item.get("when"):
        drawn["when"] = conditions_view(when, ask.inputs)
    if is_input(item):
        drawn |= _input(ask, item)
    if isinstance(entry := ask.inputs.get(drawn.get("field", "")), DraftedEntries):
        drawn |= _scope(ask, entry)
    elif parts := sections_of(item):
        drawn["parts"] = [_items(ask, part, numbers) for part in parts]
    own = widget_of(item).view(context_of(ask, item))
    drawn |= {"absent": True} if own is None else own
    return drawn | maths_view(*map(drawn.get, ("label", "help", *widget_of(item).prose)))


def conditions_view(when: When, inputs: Mapping[str, Input] | None = None) -> list[list[Any]]:
    """Each test as a field, what it is compared with, and the operator unless that is equality."""

    def as_held(field: str, values: list[Any]) -> list[Any]:
        # The page has the value of an embedded widget as JSON, and any other number as text.
        is_json = inputs is not None and field in inputs and inputs[field].needs_kernel
        return values if is_json else list(map(held, values))

    return [
        [field, as_held(field, wanted_values(operand)), *filter(None, [operator])]
        for field, condition in when.items()
        for operator, operand in tests_of(condition)
    ]


def _scope(ask: Ask, entries: DraftedEntries) -> View:
    """The items of a new entry, unless a list around it has them, and the starting entries."""
    drawn: View = {"entries": _starting(ask, entries, {})}
    if entries.source is entries:
        blank = ask.within(entries.layout, entries.inputs)
        drawn["layout"] = _items(blank, entries.layout, itertools.count(1))
    return drawn


def _starting(ask: Ask, entries: DraftedEntries, usual: dict[int, View | None]) -> list[View]:
    """For each starting entry, by item: its `start`, or all of it if more than that differs.

    `usual` keeps the view of each item in a new entry, or `None` if it is too costly to repeat.
    """
    if not entries.given:
        return [{}] * entries.starting_count
    blank, starts = ask.within(entries.layout, entries.inputs), []
    inputs = [(id, item) for id, item in items_by_id(blank).items() if is_input(item)]
    for origin in range(entries.starting_count):
        scope = ask.within(entries.layout, entries.inputs_of(origin))
        own: dict[str, View] = {}
        for name, item in inputs:
            entry = scope.inputs[item["field"]]
            if isinstance(entry, DraftedEntries):
                own[name] = {"entries": _starting(ask, entry, usual)}
                own[name]["answersEmpty"] = entry.answers_empty
            elif entry is not entries.inputs[entry.field]:
                own[name] = _difference(blank, scope, item, name, usual)
        starts.append(own)
    return starts


def _difference(
    blank: Ask, scope: Ask, item: LayoutItem, name: str, usual: dict[int, View | None]
) -> View:
    def drawn(ask: Ask) -> View:
        return _item(ask, item, iter([int(name[1:])]))

    if id(item) not in usual:
        is_small = len(blank.inputs[item["field"]].options()) <= _FEW_OPTIONS
        usual[id(item)] = drawn(blank) | {"start": None} if is_small else None
    if usual[id(item)] is None:
        return {"start": scope.inputs[item["field"]].start()}
    own = drawn(scope)
    return {"start": own.get("start")} if own | {"start": None} == usual[id(item)] else own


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
    is_number = drawn["type"] in ("number", "integer")
    if is_number and isinstance(entry, Scalar) and entry.written_in != ask.locale:
        drawn["canonical"] = True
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
