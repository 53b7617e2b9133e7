"""The `ui` function for a list of entries."""

from collections.abc import Iterable, Iterator
from typing import Any

from askforms.authoring.compile import checked_items, choices_of, inputs_among
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.core.widgets.rows import listed

__all__ = ["repeat"]

_ENTRIES = {"type": "array", "items": {"type": "object"}}


@recorded
def repeat(
    field: str,
    items: Item | Iterable[Item] = (),
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    min_items: int | None = None,
    max_items: int | None = None,
    entry_label: str | None = None,
    unique_field: str | None = None,
    origin_field: str | None = None,
    anchor: str | None = None,
    like: str | None = None,
) -> Item:
    """A list of entries to add, remove, reorder and duplicate. The answer is a list of dicts.

    Each entry has the `items`, whose `field` and `when` name the fields of that entry alone.
    `default` is the entries to start from, as dicts or a frame, and may hold values to be mended.
    `entry_label` is what one entry is called. No two entries may have the same `unique_field`.
    With `origin_field`, an entry has under that key its position in `default`, unless it is new.
    For a tree, give the list an `anchor`, and put in it a list that is `like` that, with no items.

    >>> from askforms import ui
    >>> repeat("stops", [ui.text("city"), ui.number("nights")], min_items=1, entry_label="Stop")
    ui.repeat("stops")
    """
    call = Call("repeat", field, label, help, when, required)
    children = checked_items(call, items)
    if like is None and not any(inputs_among(children)):
        raise call.error("an entry has no input. Give it items, such as [ui.text('name')]")
    if like is not None and children:
        raise call.error("a list that is like another has the items of that one. Leave these out")
    bound = {}
    if default is not None and (entries := _starting(call, default, children, anchor)):
        bound["defaultFrom"] = Bound(entries, _ENTRIES)
    return call.item(
        {"type": "array", **call.bounds(min_items=min_items, max_items=max_items)},
        bound=bound,
        sections=(children,) if children else (),
        entry_label=entry_label,
        unique_field=unique_field,
        origin_field=origin_field,
        anchor=anchor,
        like=like,
    )


def _starting(call: Call, default: object, items: tuple[Item, ...], anchor: str | None) -> Any:
    entries = call.data("default", default, _hints(items))
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise call.error('default must be a list of dicts or a frame, such as [{"name": "Ada"}]')
    if secret := next(_secrets(entries, items, {anchor: items}), None):
        raise call.error(
            f'default has a value for the secret "{secret}", which would be written into the form'
        )
    return list(map(choices_of(items, anchor).flatten, entries))


def _hints(items: tuple[Item, ...]) -> dict[str, Any]:
    """What says how a date is to be written, and that a frame's index is no column."""
    nodes = {
        item.keys["field"]: _hints(item.sections[0])
        if item.sections
        else {"format": (item.schema or {}).get("format")}
        for item in inputs_among(items)
    }
    return {"type": "array", "items": {"type": "object", "properties": nodes}}


def _secrets(entries: Any, items: tuple[Item, ...], anchors: dict[Any, Any]) -> Iterator[str]:
    """The secret fields for which these entries have a value."""
    for item in inputs_among(items):
        field = item.keys["field"]
        values = [e[field] for e in entries if isinstance(e, dict) and e.get(field) is not None]
        if values and item.keys.get("secret"):
            yield field
        inner = item.sections[0] if item.sections else anchors.get(item.keys.get("like", ...))
        if values and inner:
            below = [entry for value in values for entry in listed(value)]
            yield from _secrets(below, inner, {**anchors, item.keys.get("anchor"): inner})
