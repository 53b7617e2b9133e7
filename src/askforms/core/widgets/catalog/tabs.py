"""The `tabs` widget."""

from typing import Any

from askforms.core.widgets.definition import Sections, Widget
from askforms.core.widgets.keys import Key
from askforms.core.widgets.rows import LayoutItem, listed


def _read(item: LayoutItem) -> list[Any]:
    return [tab.get("children") for tab in listed(item.get("tabs")) if isinstance(tab, dict)]


def _write(item: LayoutItem, lists: list[list[LayoutItem]]) -> LayoutItem:
    """Until it has its lists, the item's `tabs` holds only the labels."""
    tabs = zip(item["tabs"], lists, strict=True)
    return {"tabs": [{"label": label, "children": children} for label, children in tabs]}


def _titles(item: LayoutItem) -> list[str]:
    return [tab["label"] for tab in item["tabs"]]


WIDGET = Widget(
    name="tabs",
    description="Lists of items, one in front at a time.",
    manual="""
Lists of items, one in front at a time. The fields of every tab belong to the answer.
""",
    keys={"tabs": Key("tabs", "A label and children for each tab.", required=True)},
    sections=Sections(_read, _write, _titles),
    view=lambda context: {"labels": _titles(context.item)},
    prose=("labels",),
)
