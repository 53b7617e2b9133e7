"""select and multiselect."""

from typing import Any

from askforms.core import TONES, Ask, Option, scalar_text
from askforms.core.values.text import is_scalar
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.layout import LayoutItem
from askforms.core.widgets.rows import enum_of, options_of
from askforms.page.view.drawing import Drawing, Drawn
from askforms.page.view.values import held

MOST_CARDS = 6


def _select(ask: Ask, item: LayoutItem) -> Drawn:
    entry = ask.inputs[item["field"]]
    if item.get("suggest") or not _has_choices(entry):
        return {"style": "suggest", "choices": _choices(entry, [])}
    default = entry.default()
    choices = _choices(entry, [default])
    drawn = {
        "style": item.get("style") or ("cards" if len(choices) <= MOST_CARDS else "dropdown"),
        "choices": choices,
    }
    if isinstance(default, int | float):  # A default of 8.0 starts on the choice 8.
        options = options_of(item, entry.schema, entry.data)
        drawn["start"] = held(next((o.value for o in options if o.value == default), default))
    return drawn


def _multiselect(ask: Ask, item: LayoutItem) -> Drawn:
    entry = ask.inputs[item["field"]]
    if not _has_choices(entry):
        return {"style": "free", "choices": []}
    return {"style": item.get("style", "rows"), "choices": _choices(entry, entry.default() or [])}


def _has_choices(entry: Input) -> bool:
    declared = "options" in entry.item or enum_of(entry.schema) is not None
    return declared and "suggest" not in entry.item


def _choices(entry: Input, defaults: list[Any]) -> list[Drawn]:
    """Each choice once. A default that is none of them is shown too, or it would be sent unseen."""
    options: dict[Any, Option] = {}
    for option in options_of(entry.item, entry.schema, entry.data):
        options.setdefault(option.value, option)
    for value in filter(is_scalar, defaults):
        if value != "":
            options.setdefault(value, Option(value, scalar_text(value)))
    return [_choice(option, entry.item.get("tones")) for option in options.values()]


def _choice(option: Option, tones: dict[str, str] | None) -> Drawn:
    value = held(option.value)
    choice = {"value": value if isinstance(value, str) else scalar_text(value)}
    if option.label != choice["value"] or not option.label:
        choice["label"] = option.label or choice["value"] or "(empty)"
    if option.description:
        choice["description"] = option.description
    if tones and (tone := tones.get(scalar_text(option.value), "")) in TONES:
        choice["tone"] = tone
    return choice


CHOICES = {"select": Drawing(_select), "multiselect": Drawing(_multiselect)}
