"""The `ui` functions that arrange other items."""

from collections.abc import Iterable, Mapping

from askforms.authoring.compile import checked_items
from askforms.authoring.items import Call, Item, When, recorded

__all__ = ["columns", "group", "steps", "tabs"]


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
    return call.item(sections=_labelled(call, tabs), tabs=[str(label) for label in tabs])


@recorded
def steps(steps: Mapping[str, Item | Iterable[Item]], *, when: When | None = None) -> Item:
    """A wizard, as `{label: items}`. Each step is checked before the next is shown.

    A last page lists the answers, and has the button that submits. Items before the steps stay in
    view throughout, and those after them are on that last page. A form can have one `steps`.

    >>> from askforms import ask, testing, ui
    >>> wizard = steps({"Run": ui.text("name"), "Training": [ui.number("epochs", default=10)]})
    >>> with testing.answering({"name": "baseline"}):
    ...     ask([wizard], submit="Start")
    {'name': 'baseline', 'epochs': 10}
    """
    call = Call("steps", when=when)
    return call.item(sections=_labelled(call, steps), steps=[str(label) for label in steps])


def _labelled(call: Call, parts: object) -> tuple[tuple[Item, ...], ...]:
    if not isinstance(parts, Mapping) or not parts:
        raise call.error('give a dict of label to items, such as {"Basics": [ui.text("name")]}')
    return tuple(checked_items(call, items) for items in parts.values())
