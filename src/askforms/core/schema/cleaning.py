"""A value as its schema would have it: numbers as declared, and no blank or undeclared key."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from askforms.core.schema.paths import Schema
from askforms.core.values.numbers import as_written


def cleaner(node: Schema, row_values: list[Any]) -> Callable[[Any], Any] | None:
    """What cleans a value of `node`, or `None` if such a value needs nothing."""
    match node.get("type"):
        case "integer":
            return as_written
        case "number":
            # A browser sends 2 for 2.0, so give back the number as the form has it.
            known = [*node.get("enum", ()), *row_values]
            known += [node["default"]] if type(node.get("default")) is float else []
            declared = {n: n for n in reversed(known) if type(n) in (int, float)}
            return lambda v: declared.get(v, v) if type(v) in (int, float) else v
        case "array":
            if (each := cleaner(node.get("items", {}), row_values)) is None:
                return lambda v: list(v) if type(v) is list else v
            return partial(_clean_list, node["items"], each)
        case "object" if "properties" in node:
            return _object_cleaner(node["properties"])
    return None


def _clean_list(items: Schema, each: Callable[[Any], Any], value: Any) -> Any:
    if type(value) is not list:
        return value
    return list(map(dict.copy if _are_clean_rows(items, value) else each, value))


def _are_clean_rows(items: Schema, rows: list[Any]) -> bool:
    """Whether all are objects of declared, filled-in text, as those of a long review are."""
    if set(map(type, rows)) != {dict}:
        return False
    cells = list(chain.from_iterable(map(dict.values, rows)))
    declared = set(chain.from_iterable(rows)) <= items.get("properties", {}).keys()
    return declared and set(map(type, cells)) == {str} and all(cells)


def _object_cleaner(properties: dict[str, Schema]) -> Callable[[Any], Any]:
    inner = [(name, clean) for name, node in properties.items() if (clean := cleaner(node, []))]

    def clean_object(value: Any) -> Any:
        if type(value) is not dict:
            return value
        kept = {}
        for name, entry in value.items():
            if name in properties and entry is not None and entry != "":
                kept[name] = entry
        for name, clean in inner:
            if name in kept:
                kept[name] = clean(kept[name])
        return kept

    return clean_object
