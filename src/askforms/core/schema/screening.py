"""A quick yes for long lists: checks a whole column at once, with Python's built-in loops.

It only ever says that everything fits. At the least doubt, validation looks value by value.
"""

from itertools import chain
from typing import Any

from askforms.core.schema.formats import FORMATS
from askforms.core.schema.paths import Schema
from askforms.core.values.text import length

_PYTHON_TYPES: dict[str, set[type]] = {
    "string": {str},
    "number": {int, float},
    "integer": {int},
    "boolean": {bool},
    "object": {dict},
    "array": {list},
}


def allowed_values(node: Schema) -> set[Any]:
    """The members of a node's `enum`, as a set in which `True` cannot pass for `1`."""
    if node["type"] == "string":
        return set(node["enum"])
    booleans = node["type"] == "boolean"
    return {member for member in node["enum"] if (type(member) is bool) == booleans}


def surely_valid(node: Schema, values: list[Any]) -> bool:
    """Whether all of `values` are certain to pass the sound schema `node`."""
    if not values:
        return True
    kind = node.get("type", "")
    if not set(map(type, values)) <= _PYTHON_TYPES.get(kind, set()):
        return False
    if kind == "object":
        return "properties" not in node or _rows_fit(node, values)
    if kind == "array":
        return _lists_fit(node, values)
    if "enum" in node and not allowed_values(node).issuperset(values):
        return False
    if kind == "string":
        return _texts_fit(node, values)
    return (
        "multipleOf" not in node
        and ("minimum" not in node or min(values) >= node["minimum"])
        and ("maximum" not in node or max(values) <= node["maximum"])
    )


def _lists_fit(node: Schema, lists: list[list[Any]]) -> bool:
    return (
        not node.get("uniqueItems")
        and ("minItems" not in node or min(map(len, lists)) >= node["minItems"])
        and ("maxItems" not in node or max(map(len, lists)) <= node["maxItems"])
        and surely_valid(node.get("items", {}), list(chain.from_iterable(lists)))
    )


def _texts_fit(node: Schema, texts: list[str]) -> bool:
    return (
        "pattern" not in node
        and ("minLength" not in node or min(map(len, texts)) >= node["minLength"])
        and ("maxLength" not in node or max(map(length, texts)) <= node["maxLength"])
        and ("format" not in node or all(map(FORMATS[node["format"]], texts)))
    )


def _rows_fit(node: Schema, rows: list[dict[str, Any]]) -> bool:
    used, required = set(chain.from_iterable(rows)), set(node.get("required", ()))
    if not required <= used <= node["properties"].keys():
        return False
    if len(used) * len(rows) > 8 * sum(map(len, rows)):  # Sparse: columns would be mostly gaps.
        return False
    for name in used:
        column = [cell for row in rows if (cell := row.get(name)) is not None and cell != ""]
        if name in required and len(column) < len(rows):
            return False
        if not surely_valid(node["properties"][name], column):
            return False
    return True
