"""An item whose `when` reads a field that may come and go is a live part itself.

So the gates and the page only ever meet conditions between items that were compiled together.
"""

import copy
import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from askforms.authoring.items import Item
from askforms.core import walk
from askforms.core.widgets.registry import widget_of


@dataclasses.dataclass(frozen=True)
class Deferred:
    """In place of a live function: gives `item`, and is called only while its conditions hold."""

    item: Item
    #: The same, with just the conditions that had to be deferred.
    waiting: Item

    def __call__(self, values: dict[str, Any]) -> Item:
        return self.item


def with_deferred(items: tuple[Item, ...], *, within_live: bool) -> tuple[Item, ...]:
    """The items, with each deferred that follows a live one and reads a field that they lack."""
    if not within_live and not any(item.live for item in _in_scope(items)):
        return items
    while True:
        deferring = _Deferring(items, within_live)
        items = deferring.of(items)
        if not deferring.took_fields:
            return items


def with_notes(layout: list[Any], live: Mapping[str, Item]) -> list[Any]:
    """For a preview: a copy of a layout, with a note in the place of each of its `live` items."""
    layout = copy.deepcopy(layout)
    for address, group, _ in list(walk(layout)):
        if address in live:
            text = f"{live[address].call} needs Python. It is drawn here when the form is asked."
            group["children"] = [{"widget": "callout", "text": text}]
    return layout


class _Deferring:
    def __init__(self, items: tuple[Item, ...], after_live: bool) -> None:
        self._fields = _fields_of(items)
        self._after_live = after_live
        #: Whether a field has become live, so that conditions on it must be deferred in turn.
        self.took_fields = False

    def of(self, items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(map(self._one, items))

    def _one(self, item: Item) -> Item:
        when = item.keys.get("when", {})
        if self._after_live and (absent := when.keys() - self._fields):
            self.took_fields |= bool(_fields_of([item]))
            own = {name: wanted for name, wanted in when.items() if name not in absent}
            keys = {key: value for key, value in item.keys.items() if key != "when"}
            waiting = keys | {"when": {name: when[name] for name in absent}}
            deferred = Deferred(*(dataclasses.replace(item, keys=k) for k in (keys, waiting)))
            group = {"widget": "group", **({"when": own} if own else {})}
            labels = item.when_labels
            return Item(item.call, group, sections=((),), when_labels=labels, live=deferred)
        self._after_live |= item.live is not None
        if not _holds_items(item):
            return item
        return dataclasses.replace(item, sections=tuple(map(self.of, item.sections)))


def _holds_items(item: Item) -> bool:
    return bool(item.sections) and not widget_of(item.keys).opens_scope


def _in_scope(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        for section in item.sections if _holds_items(item) else ():
            yield from _in_scope(section)


def _fields_of(items: Iterable[Item]) -> set[str]:
    return {item.keys["field"] for item in _in_scope(items) if item.schema is not None}
