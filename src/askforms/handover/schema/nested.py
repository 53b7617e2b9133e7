"""The answers of a form that was drawn from a model or a JSON Schema, which has the last word."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

from askforms.authoring.schemas.checks import usable
from askforms.authoring.schemas.controls.codecs import Codec
from askforms.authoring.schemas.forms import relocated
from askforms.authoring.schemas.nested import Nested
from askforms.authoring.schemas.nodes import subschemas
from askforms.authoring.schemas.parts import FieldPart, ObjectPart, Part
from askforms.authoring.schemas.patterns import as_javascript
from askforms.core.schema.paths import Schema
from askforms.core.values.text import json_text
from askforms.handover.schema.dialect import Note, also, closed, steps
from askforms.handover.schema.patterns import FORMATS, portable

_STANDARD = frozenset(
    """$ref $defs $anchor $dynamicRef $dynamicAnchor $comment definitions allOf anyOf oneOf not if
    then else dependentSchemas prefixItems items contains properties patternProperties
    additionalProperties propertyNames unevaluatedItems unevaluatedProperties type enum const
    multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern
    maxItems minItems uniqueItems maxContains minContains maxProperties minProperties required
    dependentRequired title description default deprecated readOnly writeOnly examples format
    contentEncoding contentMediaType contentSchema""".split()  # noqa: SIM905
)
#: Under these, a schema that accepts more may make the whole accept less.
_TURNING = ("not", "if", "oneOf", "maxContains")


def nested_schema(shape: Nested, origin: Any, note: Callable[[str], Note]) -> Schema:
    if shape.model is None:
        source = usable(relocated(origin.source, "#"), local_times=False)
    else:
        source = copy.deepcopy(shape.model.result_schema())
        note("")("it passes the model's own validators, and has the defaults that the model adds")
    note("")("each value is one that its controls can give, which may rule out empty text")
    kept = _STANDARD - ({"default", "examples"} if shape.root.has_secret else set())
    for node in _nodes(source):
        if shape.model is not None and node.get("default", ...) is None and "anyOf" not in node:
            _allow_null(node)  # A model does not check its defaults, as in `limit: int = None`.
        for key in node.keys() - kept:
            del node[key]
    nodes, paths = list(_nodes(source)), _paths(source)
    loose = {id(n) for n in nodes if _make_standard(n, shape, note(paths.get(id(n), "")))}
    for node in reversed(nodes) if loose else ():
        _unturn(node, loose, note(paths.get(id(node), "")))
    if shape.wrapped and (shape.model is None or shape.gives_arguments):
        source = closed({"value": relocated(source, "#/properties/value")}, [])
    return source if shape.model is not None else _narrowed(source, shape.root)


def _nodes(source: Schema) -> Iterator[Schema]:
    """`subschemas` also gives the lists of keys that other keys call for."""
    others: set[int] = set()
    for node in subschemas(source):
        if id(node) not in others:
            others |= {id(node["dependentRequired"])} if "dependentRequired" in node else set()
            yield node


def _paths(source: Schema) -> dict[int, str]:
    """What to call each node: by the keys that lead to it, from the answer or a definition."""
    defined = [*source.get("$defs", {}).items(), *source.get("definitions", {}).items()]
    paths, waiting = {}, [("", source), *defined]
    while waiting:
        path, node = waiting.pop()
        if isinstance(node, dict):
            paths[id(node)] = path
            named = node.get("properties", {}).items()
            waiting += [(f"{path}.{key}" if path else key, one) for key, one in named]
            waiting += [(path, one) for key in ("anyOf", "oneOf") for one in node.get(key, ())]
            waiting.append((f"{path}[]", node.get("items")))
    return paths


def _make_standard(node: Schema, shape: Nested, note: Note) -> bool:
    """Rewrite one node. Returns whether it now accepts more."""
    rules: list[Schema] = []
    unstated: list[str] = []
    if "multipleOf" in node:
        rules.append(steps(node, unstated.append))
        del node["multipleOf"]
    if (pattern := node.pop("pattern", None)) is not None:
        if written := _portable(pattern, shape):
            rules.append({"pattern": written})
        else:
            unstated.append(f"it matches the pattern {json_text(pattern)}")
    if keyed := node.pop("patternProperties", None):
        rewritten = {_portable(pattern, shape): rule for pattern, rule in keyed.items()}
        if None in rewritten or len(rewritten) < len(keyed):
            node.pop("additionalProperties", None)
            unstated.append(f"its keys follow the rules for the patterns {json_text(list(keyed))}")
        else:
            node["patternProperties"] = rewritten
    if (format := node.get("format")) is not None:
        if format != "date":
            del node["format"]
        if format in FORMATS and shape.model is None:
            rules.append({"pattern": FORMATS[format]})
        elif format == "password" and shape.model is not None:  # As JSON, it may be masked.
            rules = []
            for key in node.keys() & {"minLength", "maxLength"}:
                del node[key]
        elif format not in ("password", "by-model"):
            unstated.append(f"it has the format {json_text(format)}")
    if shape.model is not None:
        if "properties" in node:
            node.setdefault("additionalProperties", False)
        if "oneOf" in node and "anyOf" not in node:
            node["anyOf"] = node.pop("oneOf")
    for rule in rules:
        node.update(also(node, rule))
    for clause in unstated:
        note(clause)
    return bool(unstated)


def _allow_null(node: Schema) -> None:
    about = ("title", "description", "default")
    own = {key: node.pop(key) for key in list(node) if key not in about}
    node["anyOf"] = [own, {"type": "null"}]


def _portable(pattern: str, shape: Nested) -> str | None:
    mended, flags = as_javascript(pattern)
    # To a model, these take letters and digits of every script.
    differs = shape.model is not None and any(f"\\{c}" in pattern for c in "dDwWsSbB")
    return None if flags or differs else portable(mended)


def _unturn(node: Schema, loose: set[int], note: Note) -> None:
    """Leave out what would refuse a valid answer, now that a part of it may accept more."""
    for key in _TURNING:
        inner = node.get("contains" if key == "maxContains" else key) if key in node else None
        below = subschemas({"allOf": inner if isinstance(inner, list) else [inner]})
        if not any(id(one) in loose or "$ref" in one for one in below):
            continue
        note(f"it follows the {json_text(key)} of the form's own schema")
        if key == "oneOf":
            node.update(also(node, {"anyOf": node[key]}))
        for gone in (key, "then", "else") if key == "if" else (key,):
            node.pop(gone, None)


def _narrowed(node: Any, part: Part) -> Any:
    """`node`, and what the form adds: no key that it has no control for, and no empty text."""
    if node is False:
        return node
    node = {} if node is True else node
    if isinstance(part, FieldPart):
        is_text = part.codec == Codec("string") and "" not in (part.untouched, part.emptied)
        return node | {"minLength": max(1, node.get("minLength", 0))} if is_text else node
    if not isinstance(part, ObjectPart):
        return node
    own = node.get("properties", {})
    inner = {key: _narrowed(own.get(key, {}), one) for key, one in part.parts.items()}
    properties = own | {key: one for key, one in inner.items() if one != {}}
    keys = list(dict.fromkeys([*part.parts, *part.fixed]))
    is_plain = properties.keys() == set(keys) and "patternProperties" not in node
    only = {"additionalProperties": False} if is_plain else {"propertyNames": {"enum": keys}}
    narrowed = node | {"properties": properties}
    if "additionalProperties" in node and properties.keys() != own.keys():
        return also(node, {"allOf": [{"properties": properties, **only}]})
    return narrowed | only if is_plain else also(narrowed, only)
