"""The `ui` functions that arrange other items."""

from collections.abc import Iterable, Mapping

from askforms.authoring.compile import checked_items
from askforms.authoring.items import Call, Item, When, recorded

__all__ = ["columns", "group", "tabs"]


@recorded
def group(items: Iterable[Item], *, title: str | None = None, when: When | None = None) -> Item:
    """A section, with a heading if it has a `title`. Its `when` applies to all it holds.

    >>> from askforms import ui
    >>> group([ui.text("host"), ui.number("port")], title="Proxy", when={"use_proxy": True})
    ui.group(…)
    """
    call = Call("group", when=when)
    return call.item(sections=(checked_items(call, items),), title=title)


@recorded
def columns(*columns: Item | Iterable[Item], when: When | None = None) -> Item:
    """Columns side by side. Each argument is one column: an item, or a list of items.

    >>> from askforms import ui
    >>> columns(ui.date("start"), [ui.date("end"), ui.toggle("open_ended")])
    ui.columns(…)
    """
    call = Call("columns", when=when)
    if len(columns) == 1 and not isinstance(columns[0], Item):  # one column is never meant
        columns = tuple(call.listed("columns", columns[0]))
    if not columns:
        raise call.error("there are no columns. Give an item or a list of items for each")
    return call.item(sections=tuple(checked_items(call, column) for column in columns))


@recorded
def tabs(tabs: Mapping[str, Item | Iterable[Item]], *, when: When | None = None) -> Item:
    """Tabs, as `{label: items}`. The fields of every tab are answered, in front or not.

    >>> from askforms import ui
    >>> tabs({"Basics": [ui.text("name")], "Advanced": [ui.number("seed", default=0)]})
    ui.tabs(…)
    """
    call = Call("tabs", when=when)
    if not isinstance(tabs, Mapping) or not tabs:
        raise call.error('give a dict of label to items, such as {"Basics": [ui.text("name")]}')
    sections = tuple(checked_items(call, items) for items in tabs.values())
    return call.item(sections=sections, tabs=[str(label) for label in tabs])
