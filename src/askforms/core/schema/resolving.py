"""Filling an answer schema's `enumFrom` and `defaultFrom` from the data."""

from typing import Any

from askforms.core.schema.paths import Schema, resolve_path
from askforms.core.values.safe_copy import TooBig, safe_copy
from askforms.core.values.text import is_scalar


def resolve_answer_schema(schema: object, data: object) -> Schema:
    """A copy of `schema` with `enumFrom` turned into `enum` and `defaultFrom` into `default`.

    >>> resolve_answer_schema({"type": "string", "enumFrom": "data.tags"}, {"tags": ["a", "b"]})
    {'type': 'string', 'enum': ['a', 'b']}
    """
    node = _copy(schema)
    return resolve(node, _copy(data)) if isinstance(node, dict) else {}


def _copy(value: object) -> Any:
    try:
        return safe_copy(value)[0]
    except TooBig:
        return None


def resolve(node: Any, data: object) -> Any:
    """As `resolve_answer_schema`, for a schema that has been through `safe_copy`."""
    if not isinstance(node, dict):
        return node
    copy = {name: value for name, value in node.items() if name not in ("enumFrom", "defaultFrom")}
    if "enumFrom" in node:
        found = resolve_path(node["enumFrom"], data)
        members = found if isinstance(found, list) else [found]
        copy["enum"] = [member for member in members if type(member) is str or is_scalar(member)]
    if "defaultFrom" in node:
        found = resolve_path(node["defaultFrom"], data)
        if node.get("type") == "array":
            usable = isinstance(found, list) and len(found) > 0
        else:
            usable = found is not None and not isinstance(found, list)
        if usable:
            copy["default"] = found
    if "items" in node:
        copy["items"] = resolve(node["items"], data)
    if isinstance(node.get("properties"), dict):
        copy["properties"] = {}
        for name, inner in node["properties"].items():
            copy["properties"][name] = resolve(inner, data)
    return copy
