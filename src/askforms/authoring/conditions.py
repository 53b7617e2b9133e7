"""A `ui` item's conditions in the terms of the format, once the items that they name are known."""

from collections.abc import Mapping
from typing import Any

from askforms.authoring.items import Item
from askforms.authoring.shapes import speller
from askforms.authoring.values.plain import id_text
from askforms.core import v1
from askforms.core.values.numbers import is_number
from askforms.core.values.text import scalar_text
from askforms.core.widgets.conditions import BOUNDS, CONTAINS, satisfies
from askforms.core.widgets.registry import widget_of


def spelt_conditions(item: Item, inputs: Mapping[str, Item]) -> dict[str, Any]:
    """The `when` of an item, in a scope that has these inputs."""
    labels = item.when_labels or {}
    return {
        field: _spelt(condition, labels.get(field), inputs[field]) if field in inputs else condition
        for field, condition in item.keys["when"].items()
    }


def _spelt(condition: Any, label: str | None, source: Item) -> Any:
    if not isinstance(condition, dict):
        return _options(condition, source)
    if label is not None and (option := _options(label, source)) in _offered(source):
        return option  # The dict is one of the choices, and holds no operators.
    if CONTAINS in condition:
        return condition | {CONTAINS: _options(condition[CONTAINS], source)}
    is_one = (source.schema or {}).get("type") == "string"
    if is_one and condition and condition.keys() <= BOUNDS.keys():
        # Numbers among other choices, such as `None`, are held as text.
        choices = source.stands_for.items()
        if met := [text for text, one in choices if is_number(one) and satisfies(one, condition)]:
            return met
    return condition


def _offered(source: Item) -> list[Any]:
    schema = source.schema or {}
    return list(schema.get("items", schema).get("enum", ()))


def _options(wanted: Any, source: Item) -> Any:
    """What the field holds for the choice that the author wrote, or for each in a list."""
    if v1.active():
        return speller(source.stands_for)(wanted)
    if widget_of(source.keys).binds == "rows":  # A row's id is always text.
        wanted = list(map(id_text, wanted)) if isinstance(wanted, list) else id_text(wanted)
    spelt = speller(source.stands_for, source.long_ids)(wanted)
    if not (labels := source.keys.get("labels")):
        return spelt
    # A choice that is a row goes by its id, and the condition has its label.
    offered = _offered(source)
    by_label = {labels.get(scalar_text(value)): value for value in reversed(offered)}

    def held(one: Any) -> Any:
        return by_label.get(one, one) if isinstance(one, str) and one not in offered else one

    return list(map(held, spelt)) if isinstance(spelt, list) else held(spelt)
