"""Gate 1 for the keys of one item: that each is known, and holds the right kind of value."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from askforms.core.messages.wording import Steps, closest, either, few, hint, kind_of, show
from askforms.core.schema.keywords import KEYWORDS, KINDS, is_text, list_of
from askforms.core.values.text import is_scalar
from askforms.core.widgets.keys import COMMON_KEYS, OPTION_KEYS, Key
from askforms.core.widgets.registry import CATALOG
from askforms.core.widgets.rows import LayoutItem


def _is_column(value: Any) -> bool:
    return (
        type(value) is dict
        and is_text(value.get("key"))
        and all(is_text(value.get(name, "")) for name in ("label", "unit"))
    )


def _is_tab(value: Any) -> bool:
    return type(value) is dict and is_text(value.get("label")) and _is_list(value.get("children"))


def _is_list(value: Any) -> bool:
    return type(value) is list


_KINDS: Mapping[str, tuple[Callable[[Any], bool], str]] = {
    **KINDS,
    "string-map": (
        lambda v: type(v) is dict and all(map(is_text, v.values())),
        "an object whose keys and values are all text",
    ),
    "value-map": (
        lambda v: type(v) is dict and all(one is None or is_scalar(one) for one in v.values()),
        'an object like {"8": 8, "none": null}, which holds no list or object',
    ),
    "options": (lambda v: type(v) is dict, 'an object like {"from": "data.rows"}'),
    "columns": (list_of(_is_column), 'a list of objects like {"key": "name", "label": "Name"}'),
    "when": (lambda v: type(v) is dict and bool(v), 'an object like {"field": "value"}'),
    "requires": (
        lambda v: type(v) is dict and KINDS["count"][0](v.get("askCatalog", 1)),
        'an object like {"askCatalog": 1}',
    ),
    "item": (lambda v: type(v) is dict, "an item"),
    "items": (_is_list, "a list of items"),
    "item-lists": (list_of(_is_list), "a list that holds a list of items for each column"),
    "tabs": (list_of(_is_tab), 'a list of objects like {"label": "Details", "children": []}'),
}


def key_findings(item: LayoutItem) -> Iterator[tuple[Steps, str]]:
    """Each wrong key of an effective item, and why. Paths and `field` are checked elsewhere."""
    widget = CATALOG[item["widget"]]
    for name, value in item.items():
        key = widget.keys.get(name) or COMMON_KEYS.get(name)
        if key is None:
            advice = _advice(name, widget.keys)
            yield (name,), f'{show(name)} is not a key of "{widget.name}".{advice}'
        elif key.kind != "path" and name != "field":
            yield from _value_findings(name, key, value)
    for name, key in widget.keys.items():
        if key.required and key.kind != "path" and name not in item:
            yield (), f'"{widget.name}" needs "{name}": {_KINDS[key.kind][1]}.'


def _advice(name: str, own: Mapping[str, Key]) -> str:
    if name in KEYWORDS and name not in ("title", "description"):
        return ' It belongs in the field\'s schema, under "answer".'
    near = {"title": "label", "description": "help"}.get(name)
    if near := near or closest(name, [*own, *COMMON_KEYS]):
        return f' Did you mean "{near}"?'
    if owners := [widget.name for widget in CATALOG.values() if name in widget.keys]:
        return f" It is for {either(owners)}."
    return f" Its own keys are {few(map(show, own), len(own), 'and')}." if own else ""


def _value_findings(name: str, key: Key, value: Any) -> Iterator[tuple[Steps, str]]:
    test, wanted = _KINDS[key.kind]
    if not test(value):
        found = "" if isinstance(value, list | dict | int | float) else f", not {kind_of(value)}"
        yield (name,), f'"{name}" must be {wanted}{found}.'
    elif key.choices and value not in key.choices:
        advice = hint(value, key.choices, "Use")
        yield (name,), f"{show(value)} is not a {name} of this widget.{advice}"
    elif key.kind == "options":
        for inner, setting in value.items():
            if inner not in OPTION_KEYS:
                advice = hint(inner, OPTION_KEYS, "Use")
                yield (name, inner), f'{show(inner)} is not a key of "options".{advice}'
            elif not is_text(setting):
                yield (name, inner), f'"{inner}" in "options" must be text, not {kind_of(setting)}.'
