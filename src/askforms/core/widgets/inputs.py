"""The inputs of an ask: each field with its item, read from the layout once."""

from collections.abc import Mapping
from typing import Any

from askforms.core.files.contents import Contents
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.schema.paths import Schema
from askforms.core.values.text import is_missing
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.layout import is_input, walk, when_holds
from askforms.core.widgets.registry import widget_of


def find_inputs(
    layout: object,
    schema: Schema,
    data: object,
    contents: Contents | None = None,
    outer: tuple[Input, ...] = (),
    locale: Locale = ENGLISH,
) -> dict[str, Input]:
    """The first input for each field of a resolved answer schema, in layout order."""
    fields, required = schema.get("properties", {}), set(schema.get("required", ()))
    inputs: dict[str, Input] = {}
    for _, item, when in walk(layout):
        name = item.get("field")
        if is_input(item) and isinstance(name, str) and name in fields and name not in inputs:
            widget, node = widget_of(item), fields[name]
            kind = widget.kind_for(node.get("type"))
            inputs[name] = kind(
                name,
                item,
                node,
                name in required,
                when,
                data,
                widget.binds == "rows",
                contents,
                outer,
                locale,
            )
    return inputs


def conceal(
    inputs: Mapping[str, Input], values: Mapping[str, Any], mask: str | None = None
) -> dict[str, Any]:
    """An answer or a draft with `mask` for each secret, or without them."""
    return {
        name: inputs[name].concealed(value, mask) if name in inputs else value
        for name, value in values.items()
        if mask is not None or name not in inputs or not inputs[name].secret
    }


def settle(inputs: Mapping[str, Input], values: dict[str, Any]) -> set[str]:
    """Remove the values of hidden fields from `values`, and return the hidden fields."""
    dependents: dict[str, list[str]] = {}
    pending = []
    for name, entry in inputs.items():
        for source in entry.when:
            dependents.setdefault(source, []).append(name)
        if entry.when and not when_holds(entry.when, values):
            pending.append(name)
    hidden: set[str] = set()
    while pending:
        name = pending.pop()
        if name not in hidden:
            hidden.add(name)
            values.pop(name, None)
            pending += dependents.get(name, ())  # No condition holds on a field with no value.
    return hidden


def is_given(entry: Input, value: Any) -> bool:
    """Whether a value that nobody chose, such as a default, is one. To some kinds, `""` is."""
    return not (is_missing(value) and entry.is_missing(value))
