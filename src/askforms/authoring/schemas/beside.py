"""Displays beside one model: `ask([ui.image(figure), Config])`."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from askforms.authoring.compile import checked_items, inputs_among
from askforms.authoring.definition import BaseForm
from askforms.authoring.items import Call, Item
from askforms.authoring.schemas.forms import Origin


def with_displays(entries: Sequence[Any], is_model: Callable[[object], bool]) -> Origin:
    """The one model among `entries`, with the items before it above, and the others below."""
    call = Call("form", name="the list")
    at, *more = [position for position, entry in enumerate(entries) if is_model(entry)]
    if more:
        fix = "Make them the fields of one class"
        raise call.error(f"items {at + 1} and {more[0] + 1} are both models. {fix}")
    model = entries[at]
    # With a stand-in for the model, so that a message counts the items as the caller does.
    items = checked_items(call, [Item("", {}) if n == at else e for n, e in enumerate(entries)])
    for item in inputs_among(items):
        fix = "Only displays can stand beside a model, so make it a field of the model"
        raise call.error(f"{item} asks for a value. {fix}")
    own = model._definition.origin if isinstance(model, BaseForm) else None
    origin = own if isinstance(own, Origin) else Origin.of_model(model, None, "form")
    return dataclasses.replace(origin, above=items[:at], below=items[at + 1 :])
