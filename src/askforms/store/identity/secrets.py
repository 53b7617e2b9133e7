"""Take the secrets out of a schema and its starting values: a digest lets one check guesses."""

import copy
import dataclasses
import typing
from collections.abc import Iterator, Mapping, Set
from typing import Any

from askforms.authoring.schemas.dumping import input_key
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


def masked_by_type(hints: list[Any], value: Any) -> Any:
    """Plain data with a mask for each text that will become a `SecretStr`.

    A schema does not say that of a field which it leaves out, as under `SkipJsonSchema`.
    """
    classes = [cls for hint in hints for cls in _classes_in(hint)]
    if isinstance(value, str | bytes):
        secret = any(c.__module__ == "pydantic.types" and "Secret" in c.__name__ for c in classes)
        return _MASK if secret else value
    if type(value) in (list, tuple):
        return [masked_by_type(classes, entry) for entry in value]
    if type(value) is not dict:
        return value
    fields = [field for cls in classes for field in _fields_by_key(cls)]
    return {
        key: masked_by_type([hint for name, hint in fields if name == key] or classes, entry)
        for key, entry in value.items()
    }


def hints_of(cls: type) -> dict[str, Any]:
    """The annotations of a dataclass, a `TypedDict` or a `NamedTuple`."""
    try:
        return typing.get_type_hints(cls, include_extras=True)
    except (NameError, TypeError):
        return dict(getattr(cls, "__annotations__", {}))


def _classes_in(hint: Any, seen: tuple[Any, ...] = ()) -> Iterator[type]:
    if isinstance(cls := typing.get_origin(hint) or hint, type) and cls not in seen:
        yield cls
        if foreign.is_model_class(cls) and getattr(cls, "__pydantic_root_model__", False):
            yield from _classes_in(dict(_fields_by_key(cls))["root"], (*seen, cls))
    for argument in typing.get_args(hint):
        yield from _classes_in(argument, seen)


def _fields_by_key(cls: Any) -> list[tuple[str, Any]]:
    if not foreign.is_model_class(cls):
        is_record = dataclasses.is_dataclass(cls) or hasattr(cls, "__total__")
        return list(hints_of(typing.cast(type, cls)).items()) if is_record else []
    fields = cls.model_fields.items()
    return [(key, f.annotation) for name, f in fields for key in (name, input_key(name, f))]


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
