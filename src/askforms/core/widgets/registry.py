"""Every widget, found by its module in `catalog`."""

import importlib
import pkgutil
from collections.abc import Mapping
from types import MappingProxyType

from askforms.core.widgets import catalog
from askforms.core.widgets.context import Content, Context
from askforms.core.widgets.definition import Widget
from askforms.core.widgets.rows import LayoutItem

CATALOG_VERSION = 1


def _found() -> list[Widget]:
    """Inputs first, and of those the plain ones, since suggestions are made in this order."""
    widgets: list[Widget] = [
        importlib.import_module(module.name).WIDGET
        for module in pkgutil.iter_modules(catalog.__path__, f"{catalog.__name__}.")
    ]
    roles = ("input", "display", "layout")
    return sorted(
        widgets,
        key=lambda w: (roles.index(w.role), bool(w.answers) and w.binds != "nothing", w.name),
    )


CATALOG: Mapping[str, Widget] = MappingProxyType({widget.name: widget for widget in _found()})


def widget_of(item: LayoutItem) -> Widget:
    """The definition of an effective item's widget."""
    return CATALOG[item["widget"]]


def context_of(ask: Content, item: LayoutItem) -> Context:
    """What to hand the functions of that definition."""
    return Context(ask, item, widget_of(item).keys)
