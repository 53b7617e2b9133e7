"""What a row of the widget table holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from askforms.core import Ask
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.layout import LayoutItem

Drawn = dict[str, Any]


@dataclass(frozen=True)
class Drawing:
    """How one widget gets to the page and back.

    `draw` gives the widget's own keys, as strict JSON. They go over the keys that every item has,
    so an input may replace `start`. `read` turns what the page submits for the field into its
    value, and returns whatever it does not recognise unchanged, for gate 3 to judge.
    """

    draw: Callable[[Ask, LayoutItem], Drawn]
    read: Callable[[Input, Any], Any] | None = None


def picked(source: Mapping[str, Any], *keys: str) -> Drawn:
    """Those of `keys` that `source` has."""
    return {key: source[key] for key in keys if key in source}
