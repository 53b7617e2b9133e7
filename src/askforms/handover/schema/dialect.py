"""A schema of the forms' dialect in standard keywords, which never refuse what it accepts."""

from collections.abc import Callable
from typing import Any

from askforms.core.schema.paths import Schema
from askforms.core.values.numbers import as_written, is_integer
from askforms.core.values.text import json_text, scalar_text
from askforms.core.widgets.definition import picked
from askforms.handover.schema.patterns import DOUBLE, FORMATS, portable

#: Takes a rule that the schema cannot state, as a clause.
Note = Callable[[str], None]


def standard(node: Schema, note: Note, *, filled: bool = False) -> Schema:
    """With `filled`, empty text is no value, as for a field or a key."""
    kind = node["type"]
    written = picked(node, "title", "description", "type")
    if "enum" in node:
        written["enum"] = [member for member in node["enum"] if member != "" or not filled]
    if kind == "string":
        return _text(written, node, note, filled and "enum" not in node)
    if kind == "array":
        return written | counted(node, note) | {"items": standard(node["items"], note)}
    if kind == "object" and "properties" in node:
        inner = node["properties"].items()
        properties = {key: standard(one, about(key, note), filled=True) for key, one in inner}
        return written | closed(properties, list(dict.fromkeys(node.get("required", ()))))
    bounds = {key: as_written(limit) for key, limit in picked(node, "minimum", "maximum").items()}
    return written | bounds | (steps(node, note) if "multipleOf" in node else {})


def about(key: str, note: Note) -> Note:
    return lambda rule: note(f"in {json_text(key)}, {rule}")


def closed(properties: dict[str, Any], required: list[str] | None = None) -> Schema:
    """An object with no other keys. All are required, unless some are named."""
    needed = list(properties) if required is None else required
    return {
        "type": "object",
        "properties": properties,
        **({"required": needed} if needed else {}),
        "additionalProperties": False,
    }


def counted(node: Schema, note: Note) -> Schema:
    """What a list's schema says of it as a whole."""
    written = {key: int(limit) for key, limit in picked(node, "minItems", "maxItems").items()}
    if node.get("uniqueItems") and node["items"]["type"] in ("object", "array"):
        note("no entry is repeated with its keys in the same order")
    elif node.get("uniqueItems"):
        written["uniqueItems"] = True
    return {"type": "array", **written}


def steps(node: Schema, note: Note) -> Schema:
    """Validators divide floats, and so refuse 0.3 as a multiple of 0.1."""
    step = node["multipleOf"]
    whole = {"multipleOf": as_written(step)} if is_integer(step) else {}
    if whole and node.get("type") == "integer":
        return whole
    note(f"it is a multiple of {scalar_text(step)}, give or take the rounding of floats")
    return {"allOf": [{"if": {"type": "integer"}, "then": whole}]} if whole else {}


def also(written: Schema, rule: Schema) -> Schema:
    """Both must hold."""
    if written.keys().isdisjoint(rule):
        return written | rule
    return written | {"allOf": [*written.get("allOf", ()), rule]}


def matching(pattern: str, note: Note) -> Schema:
    if (written := portable(pattern)) is None:
        note(f"it matches the JavaScript pattern {json_text(pattern)}")
    return {} if written is None else {"pattern": written}


def _text(written: Schema, node: Schema, note: Note, filled: bool) -> Schema:
    least = max(int(node.get("minLength", 0)), int(filled))
    if least:
        written["minLength"] = (least + 1) // 2
    if least > 1:
        written["anyOf"] = [{"minLength": least}, {"pattern": DOUBLE}]
    if "maxLength" in node:
        written["maxLength"] = int(node["maxLength"])
    if least > 2 or "maxLength" in node:
        note("its length is counted in UTF-16 units, in which an emoji is two")
    if node.get("format") == "date":
        written["format"] = "date"
    if "pattern" in node:
        written |= matching(node["pattern"], note)
    return also(written, {"pattern": FORMATS[node["format"]]}) if "format" in node else written
