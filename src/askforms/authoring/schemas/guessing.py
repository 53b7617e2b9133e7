"""Fields for the keys that an object has and its schema does not declare."""

import dataclasses
from typing import Any

from askforms.authoring.schemas.nodes import Node

_KINDS = {bool: "boolean", int: "integer", float: "number", str: "string"}
_KINDS |= {list: "array", dict: "object"}


def schema_like(*values: object) -> dict[str, Any]:
    """The one type that these have, if they have one."""
    kinds = {_KINDS.get(type(value)) for value in values}
    return {"type": kinds.pop()} if len(kinds) == 1 and None not in kinds else {}


def with_strangers(node: Node, objects: list[dict[str, Any]]) -> Node:
    """`node`, declaring each key that one of `objects` has, so that nothing passes unseen."""
    found: dict[str, list[Any]] = {}
    for key, value in (pair for one in objects for pair in one.items()):
        if key not in node.properties:
            found.setdefault(key, []).append(value)
    if not found:
        return node
    # A key that is not allowed gets a JSON box, which can always be emptied.
    rest = node.keys.get("additionalProperties", True)
    added = {k: schema_like(*v) if rest in (True, {}) else rest or {} for k, v in found.items()}
    keys = node.keys | {"properties": node.properties | added}
    return dataclasses.replace(node, keys=keys, whole=False)
