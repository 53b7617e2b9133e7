"""Take the secrets out of a schema and its starting values: a digest lets one check guesses."""

import copy
import dataclasses
from collections.abc import Iterator, Mapping, Set
from typing import Any

from askforms.authoring.schemas.nodes import Node, holds_secret, read_node, subschemas
from askforms.authoring.values import foreign

Schema = dict[str, Any]

_MASK = b"secret"


def without_defaults(schema: Schema) -> Schema:
    """A copy of `schema` with no secret in its defaults and examples."""
    if not holds_secret(schema, schema):
        return schema
    root = copy.deepcopy(schema)
    for node in subschemas(root):
        if "default" in node:
            node["default"] = masked(root, node, node["default"])
        if isinstance(node.get("examples"), list):
            node["examples"] = [masked(root, node, one) for one in node["examples"]]
    return root


def masked(root: Schema, written: object, value: Any) -> Any:
    """`value` with a mask wherever the node `written` may have a password."""
    if value is None or not holds_secret(root, written):
        return value
    nodes = list(_alternatives(root, written, frozenset()))
    if any(n.keys.get("format") == "password" or n.keys.get("writeOnly") is True for n in nodes):
        return _MASK
    if foreign.is_a(value, "pydantic.root_model", "RootModel"):
        return masked(root, written, value.root)
    if (fields := _fields(value)) is not None:
        return {k: masked(root, _property(root, nodes, k), v) for k, v in fields.items()}
    if isinstance(value, list | tuple | Set):
        parts = [n.keys.get(key) for n in nodes for key in ("items", "contains")]
        parts += [one for n in nodes for one in n.keys.get("prefixItems", ())]
        entries = [masked(root, _any_of(parts), entry) for entry in value]
        return sorted(entries, key=repr) if isinstance(value, Set) else entries
    return value if isinstance(value, int | float) else _MASK


def _fields(value: Any) -> Mapping[Any, Any] | None:
    if foreign.is_model_class(type(value)):
        return dict(iter(value)) | (value.__pydantic_private__ or {})
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return None  # Its schema is that of a list.
    return value if isinstance(value, Mapping) else None


def _alternatives(root: Schema, written: object, seen: frozenset[str]) -> Iterator[Node]:
    node = read_node(root, written)
    if node.refs and node.refs <= seen:
        return
    yield node
    conditional = [node.keys.get("then"), node.keys.get("else")]
    for branch in [*node.branches, *conditional, *node.keys.get("dependentSchemas", {}).values()]:
        if isinstance(branch, dict):
            yield from _alternatives(root, branch, seen | node.refs)


def _property(root: Schema, nodes: list[Node], key: object) -> Schema:
    declared = [(name, child) for node in nodes for name, child in node.properties.items()]
    own = [c for name, c in declared if key in (name, read_node(root, c).keys.get("x-name"))]
    patterns = [child for n in nodes for child in n.keys.get("patternProperties", {}).values()]
    return _any_of(own or [*patterns, *(n.keys.get("additionalProperties") for n in nodes)])


def _any_of(parts: list[Any]) -> Schema:
    flat = [one for part in parts for one in (part if isinstance(part, list) else [part])]
    return {"anyOf": [one for one in flat if isinstance(one, dict)]}
