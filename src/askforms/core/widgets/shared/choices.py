"""The options of a `select` or a `multiselect`, for the page."""

from typing import Any

from askforms.core.values.text import is_scalar, scalar_text
from askforms.core.widgets.definition import View
from askforms.core.widgets.keys import TONES
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import Option, enum_of, told_apart
from askforms.core.widgets.typed_numbers import held, in_notation


def has_choices(entry: Input) -> bool:
    """Whether the person must pick, and cannot type a value of their own."""
    declared = "options" in entry.item or enum_of(entry.schema) is not None
    return declared and "suggest" not in entry.item


def choices_view(entry: Input, defaults: list[Any]) -> list[View]:
    """Each choice once. A default that is none of them is shown too, or it would be sent unseen."""
    options: dict[Any, Option] = {}
    for option in entry.options():
        options.setdefault(option.value, option)
    for value in filter(is_scalar, defaults):
        if value != "":
            options.setdefault(value, Option(value, scalar_text(value)))
    shown = told_apart(in_notation(options.values(), entry.locale))
    return [_choice(option, entry.item.get("tones")) for option in shown]


def _choice(option: Option, tones: dict[str, str] | None) -> View:
    value = held(option.value)
    choice = {"value": value if isinstance(value, str) else scalar_text(value)}
    if option.label != choice["value"]:
        choice["label"] = option.label
    if option.description:
        choice["description"] = option.description
    if tones and (tone := tones.get(scalar_text(option.value), "")) in TONES:
        choice["tone"] = tone
    return choice
