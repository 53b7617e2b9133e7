"""group, columns and tabs."""

from typing import Any

from askforms.core.widgets.layout import LayoutItem
from askforms.page.view.drawing import Drawing, picked


def parts_of(item: LayoutItem) -> list[list[Any]]:
    """The lists of entries that an item holds: none, unless it is a layout widget."""
    match item["widget"]:
        case "group":
            return [item["children"]]
        case "columns":
            return list(item["columns"])
        case "tabs":
            return [tab["children"] for tab in item["tabs"]]
    return []


LAYOUTS = {
    "group": Drawing(lambda _, item: picked(item, "title")),
    "columns": Drawing(lambda _, item: {}),
    "tabs": Drawing(lambda _, item: {"labels": [tab["label"] for tab in item["tabs"]]}),
}
