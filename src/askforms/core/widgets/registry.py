"""Every widget, found by its module in `catalog`."""

import functools
import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from askforms.core.widgets.context import Content, Context
from askforms.core.widgets.definition import Widget
from askforms.core.widgets.rows import LayoutItem

CATALOG_VERSION = 1


# By its path, since a definition may itself need this module.
_FOLDER = str(Path(__file__).with_name("catalog"))
NAMES = frozenset(module.name.replace("_", "-") for module in pkgutil.iter_modules([_FOLDER]))


@functools.cache
def _definition(name: str) -> Widget:
    if name not in NAMES:
        raise KeyError(name)
    module = importlib.import_module(f".catalog.{name.replace('-', '_')}", __package__)
    widget: Widget = module.WIDGET
    return widget


def _rank(name: str) -> tuple[int, bool, str]:
    """Inputs first, and of those the plain ones, since suggestions are made in this order."""
    widget = _definition(name)
    role = ("input", "display", "layout").index(widget.role)
    return role, widget.role == "input" and widget.binds != "nothing", name


class _Catalog(Mapping[str, Widget]):
    """The widgets that a form can name. Each is imported on first use, which keeps start-up quick.

    One that only a program can use is not listed, though it can be looked up.
    """

    def __getitem__(self, name: str) -> Widget:
        return _definition(name)

    def __contains__(self, name: object) -> bool:
        return name in NAMES and not _definition(name).program_only

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(filter(self.__contains__, NAMES), key=_rank))

    def __len__(self) -> int:
        return sum(map(self.__contains__, NAMES))


CATALOG: Mapping[str, Widget] = _Catalog()


def widget_of(item: LayoutItem) -> Widget:
    """The definition of an effective item's widget."""
    return _definition(item["widget"])


def context_of(ask: Content, item: LayoutItem) -> Context:
    """What to hand the functions of that definition."""
    return Context(ask, item, widget_of(item).keys)
