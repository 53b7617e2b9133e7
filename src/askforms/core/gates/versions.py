"""The versions of form files. Version 1 is catalog 1, and `"askforms": 2` opens our additions."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.core.errors import Problem
from askforms.core.messages.wording import show
from askforms.core.values.numbers import is_integer
from askforms.core.widgets.layout import all_items, effective_item, sections_of
from askforms.core.widgets.registry import CATALOG_VERSION, widget_of
from askforms.core.widgets.rows import LayoutItem, listed

MARKER = "askforms"
NEWEST_VERSION = 2
#: The version that brought conditions beyond equality.
OPERATORS_SINCE = 2


def marked_version(document: Any) -> int:
    """The version that a form says it is written in. Version 1 ignores keys it does not know."""
    marker: Any = dict.get(document, MARKER) if issubclass(type(document), dict) else None
    return max(1, int(marker)) if type(marker) in (int, float) and is_integer(marker) else 1


def too_new(document: object) -> Problem | None:
    """The problem of a form from a later askforms, in which nothing else can be judged."""
    if (version := marked_version(document)) <= NEWEST_VERSION:
        return None
    ending = (
        f" is {show(version)}, but this askforms reads form files up to version "
        f"{NEWEST_VERSION}. Upgrade it: pip install --upgrade askforms"
    )
    return Problem.at((MARKER,), "dialect", ending, name=f'"{MARKER}"')


def unmarked(name: str, since: int) -> str:
    """What to tell the author of a form that uses an addition, and is not marked for it."""
    return f'"{name}" is an addition of askforms. Put "{MARKER}": {since} at the top of the form.'


def additions(item: LayoutItem) -> Iterator[tuple[str, int]]:
    """The keys of an effective item that version 1 lacks, each with the version that has it."""
    widget = widget_of(item)
    if widget.since > 1:
        yield "widget", widget.since
    for name, key in widget.keys.items():
        if key.since > 1 and name in item:
            yield name, key.since


def needed_version(layout: object) -> int:
    """The lowest version in which a layout can be written."""
    return max(map(_version_of, all_items(layout)), default=1)


def _version_of(item: LayoutItem) -> int:
    when = item.get("when")
    has_operators = isinstance(when, dict) and any(isinstance(c, dict) for c in when.values())
    return max([OPERATORS_SINCE if has_operators else 1, *(since for _, since in additions(item))])


def layout_in(version: int, layout: Any) -> Any:
    """The layout as that version reads it, to which a widget of a later one is unknown.

    In a copy, each such item `requires` a later catalog. So whatever reads the layout from then on
    takes the item's fallback, with no need to know the version.
    """
    if version >= NEWEST_VERSION or next(_later_items(version, layout), None) is None:
        return layout
    layout = copy.deepcopy(layout)
    for item in _later_items(version, layout):
        item["requires"] = {"askCatalog": CATALOG_VERSION + 1}
    return layout


def layout_of(form: Mapping[str, Any]) -> Any:
    """`layout_in` the version that a form is marked with."""
    return layout_in(marked_version(form), form.get("layout"))


def _later_items(version: int, layout: object) -> Iterator[LayoutItem]:
    """The effective items whose widget is too new. The caller must make each give way."""
    waiting = list(listed(layout))
    while waiting:
        written = waiting.pop()
        while (item := effective_item(written)) and widget_of(item).since > version:
            yield item
        for section in sections_of(item or written):
            waiting += section
