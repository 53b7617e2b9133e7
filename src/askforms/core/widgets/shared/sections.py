"""For the widgets whose lists of items each have a label."""

from typing import Any

from askforms.core.widgets.definition import Sections
from askforms.core.widgets.rows import LayoutItem, listed


def labelled_sections(key: str) -> Sections:
    """The sections of an item that has a list of `{label, children}` under `key`."""

    def read(item: LayoutItem) -> list[Any]:
        return [one.get("children") for one in listed(item.get(key)) if isinstance(one, dict)]

    def write(item: LayoutItem, lists: list[list[LayoutItem]]) -> LayoutItem:
        """Until the item has its lists, the key holds only the labels."""
        pairs = zip(item[key], lists, strict=True)
        return {key: [{"label": label, "children": children} for label, children in pairs]}

    return Sections(read, write, lambda item: [one["label"] for one in item[key]])
