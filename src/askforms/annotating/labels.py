"""What an accepted answer says, in the terms that are counted and compared."""

import sys
from collections.abc import Mapping
from typing import Any

from askforms.annotating.forms import ItemForm
from askforms.core.widgets.names import namer
from askforms.core.widgets.regions.base import Regions


def labels_in(form: ItemForm, fields: Mapping[str, Any]) -> tuple[str, ...]:
    """The choices that were picked, or the labels of the spans or boxes."""
    if (entry := form.counted) is None or (value := fields.get(entry.field)) is None:
        return ()
    name = entry.label_text if isinstance(entry, Regions) else namer(entry)
    return tuple(sys.intern(text) for one in _listed(value) if (text := name(one)))


def positions_in(form: ItemForm, fields: Mapping[str, Any]) -> dict[str, int]:
    """For each field that holds one choice, its position among those offered."""
    return {
        entry.field: position
        for entry in form.choice_inputs
        for position, option in enumerate(entry.options())
        if option.value == fields.get(entry.field)
    }


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
