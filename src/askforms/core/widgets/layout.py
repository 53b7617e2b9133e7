"""Reading a layout: fallbacks, the order of its items, and `when`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from askforms.core.values.numbers import is_integer
from askforms.core.widgets.conditions import both, satisfies
from askforms.core.widgets.registry import CATALOG, CATALOG_VERSION, NAMES, widget_of
from askforms.core.widgets.rows import LayoutItem, When, listed


class Placed(NamedTuple):
    """An effective item, with its `when` and those of its ancestors in one (`{}` if none)."""

    address: str
    item: LayoutItem
    when: When


class LayoutEntry(NamedTuple):
    """An entry as it is written. `item` is its effective item, if it has one."""

    address: str
    written: Any
    item: LayoutItem | None
    when: When
    shown: bool
    #: The address of the nearest entry around it that opens a scope. `""` in the form's own.
    scope: str


def effective_item(entry: object) -> LayoutItem | None:
    """The entry or the first of its fallbacks that this catalog can draw.

    >>> effective_item({"widget": "lasso", "fallback": {"widget": "text"}})
    {'widget': 'text'}
    """
    for _ in range(4):
        if not isinstance(entry, dict):
            break
        name, requires = entry.get("widget"), entry.get("requires")
        needed: Any = requires.get("askCatalog") if isinstance(requires, dict) else None
        too_new = is_integer(needed) and needed > CATALOG_VERSION
        if isinstance(name, str) and name in NAMES and not too_new:
            return entry
        entry = entry.get("fallback")
    return None


def is_input(item: LayoutItem) -> bool:
    """Whether an effective item collects a value."""
    widget = widget_of(item)
    if widget.field_optional:
        return isinstance(item.get("field"), str)
    return widget.role == "input"


def walk(layout: object) -> Iterator[Placed]:
    """Every item of this scope that can be shown, each parent before its children.

    >>> group = {"widget": "group", "when": {"on": True}, "children": [{"widget": "text"}]}
    >>> list(walk([group]))[1]
    Placed(address='layout#2', item={'widget': 'text'}, when={'on': True})
    """
    for address, _, item, when, shown, scope in entries(layout):
        if item is not None and shown and not scope:
            yield Placed(address, item, when)


def all_items(layout: object) -> Iterator[LayoutItem]:
    """Every item that can be shown, in this scope and in those within it."""
    return (entry.item for entry in entries(layout) if entry.item and entry.shown)


def entries(layout: object) -> Iterator[LayoutEntry]:
    """Every entry, sound or not, in the order that gives it its address."""
    stack: list[tuple[Any, When, bool, str]] = [(e, {}, True, "") for e in listed(layout)[::-1]]
    position = 0
    while stack:
        written, when, shown, scope = stack.pop()
        position += 1
        item = effective_item(written)
        if item is not None and isinstance(item.get("when"), dict):
            when = _both(when, item["when"])
        shown = shown and item is not None
        address, holder = f"layout#{position}", written if item is None else item
        yield LayoutEntry(address, written, item, when, shown, scope)
        if (sections := sections_of(holder)) and widget_of(holder).opens_scope:
            when, scope = {}, address
        for section in reversed(sections):
            stack += [(child, when, shown, scope) for child in reversed(section)]


def sections_of(entry: object) -> list[list[Any]]:
    """The lists of entries that an entry holds: none, unless it names a layout widget."""
    if not isinstance(entry, dict) or not isinstance(name := entry.get("widget"), str):
        return []
    sections = CATALOG[name].sections if name in NAMES else None
    return list(map(listed, sections.read(entry))) if sections else []


def _both(outer: When, inner: When) -> When:
    shared = {name: both(outer[name], inner[name]) for name in outer.keys() & inner.keys()}
    return {**outer, **inner, **shared}


def when_holds(when: object, values: Mapping[str, Any]) -> bool:
    """Whether every field that `when` names meets its condition.

    >>> when_holds({"batch": [1, 2]}, {"batch": 2.0}), when_holds({"batch": 1}, {"batch": True})
    (True, False)
    """
    if not isinstance(when, dict):
        return True
    return all(satisfies(values.get(name), condition) for name, condition in when.items())
