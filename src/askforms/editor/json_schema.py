"""The JSON Schema of form files, made from the catalog and the keyword table.

It is for completion in editors, and gate 1 checks far more. The build runs this module, and ships
what it prints as form.schema.json.
"""

import sys
from collections.abc import Mapping
from typing import Any

from askforms.core import CATALOG, COLUMN_KEYS, COMMON_KEYS, KEYWORDS, OPTION_KEYS
from askforms.core.gates.form_check import FORM_ID_PATTERN, SURFACES
from askforms.core.gates.versions import MARKER, NEWEST_VERSION
from askforms.core.limits import MAX_FORMS
from askforms.core.schema.keywords import TYPES, Keyword
from askforms.core.schema.paths import PATH_PATTERN
from askforms.core.widgets.definition import Widget
from askforms.core.widgets.keys import CONDITION_KEYS, Key
from askforms.core.widgets.registry import CATALOG_VERSION
from askforms.editor.writing import write

Schema = dict[str, Any]

FORM_KEYS = {
    MARKER: Key(
        "marker", "2 lets the form use what askforms adds to catalog 1, such as new widgets."
    ),
    "title": Key("title", "The question, shown at the top.", required=True),
    "version": Key("count", "Your revision number. It comes back with the answer.", required=True),
    "surface": Key("string", "With web, text surfaces do not take the answer.", choices=SURFACES),
    "layout": Key("layout", "The items to draw, in order.", required=True),
    "answer": Key("answer", "The schema of what the person gives.", required=True),
    "data": Key("data", "The schema of what the code gives.", required=True),
    "example": Key("object", "Sample data, for previews and checks.", required=True),
}
TAB_KEYS = {
    "label": Key("string", "The name of the tab or the step.", required=True),
    "children": Key("items", "Its items.", required=True),
}


def form_schema() -> Schema:
    """A draft 7 schema that accepts a form or a set of forms."""
    members = {
        "description": "The forms of a set, by id.",
        "type": "object",
        "propertyNames": {"pattern": f"^{FORM_ID_PATTERN}$"},
        "additionalProperties": _ref("form"),
        "minProperties": 1,
        "maxProperties": MAX_FORMS,
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An askforms form, or a set of forms",
        "type": "object",
        "if": {"required": ["forms"], "not": {"required": ["layout"]}},
        "then": {"properties": {"forms": members}},
        "else": _ref("form"),
        "definitions": {
            "form": _object(FORM_KEYS),
            "data-node": _node("data"),
            "answer-node": _node("answer"),
            "item": _item(),
            **{f"widget-{name}": _widget(widget) for name, widget in CATALOG.items()},
        },
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list(entry: Schema, fewest: int = 0) -> Schema:
    return {"type": "array", "items": entry, **({"minItems": fewest} if fewest else {})}


def _of_kind(kind: str, side: str) -> Schema:
    text, scalar = {"type": "string"}, {"type": ["string", "number", "boolean"]}
    match kind:
        case "options":
            return _object(OPTION_KEYS) | {"additionalProperties": False}
        case "columns":
            return _list(_object(COLUMN_KEYS), 1)
        case "when":
            operators = _object(CONDITION_KEYS) | {
                "minProperties": 1,
                "additionalProperties": False,
            }
            condition = {"anyOf": [scalar, _list(scalar, 1), operators]}
            return {"type": "object", "minProperties": 1, "additionalProperties": condition}
        case "tabs":
            return _list(_object(TAB_KEYS), 1)
        case "data" | "answer":
            root = {"type": {"const": "object"}}
            return {"allOf": [_ref(f"{kind}-node")], "properties": root, "required": ["properties"]}
    kinds: dict[str, Schema] = {
        **{name: {"type": name} for name in ("string", "boolean", "number", "object")},
        "any": {},
        "title": {**text, "pattern": r"\S", "maxLength": 120},
        "pattern": text,
        "path": {**text, "pattern": f"^{PATH_PATTERN}$"},
        "positive": {"type": "number", "exclusiveMinimum": 0},
        "size": {"type": "integer", "minimum": 0},
        "count": {"type": "integer", "minimum": 1},
        "strings": _list(text),
        "scalars": _list(scalar, 1),
        "string-map": {"type": "object", "additionalProperties": text},
        "value-map": {
            "type": "object",
            "additionalProperties": {"type": [*scalar["type"], "null"]},
        },
        "marker": {"enum": list(range(1, NEWEST_VERSION + 1))},
        "bound": {"type": ["number", "string"]},
        "picks": {"anyOf": [text, _list(text, 1)]},
        "requires": {
            "type": "object",
            "properties": {"askCatalog": {"type": "integer", "minimum": 1}},
        },
        # Wrapped, because draft 7 ignores a description beside `$ref`.
        "item": {"allOf": [_ref("item")]},
        "items": _list(_ref("item")),
        "layout": _list(_ref("item"), 1),
        "item-lists": _list(_list(_ref("item")), 1),
        "schema": {"allOf": [_ref(f"{side}-node")]},
        "schemas": {"type": "object", "additionalProperties": _ref(f"{side}-node")},
    }
    return kinds[kind]


def _property(key: Key | Keyword, side: str = "") -> Schema:
    schema = {"description": key.description, **_of_kind(key.kind, side)}
    if key.choices:
        schema["enum"] = list(key.choices)
    if isinstance(key, Key) and key.default is not None:
        schema["default"] = key.default
    return schema


def _object(keys: Mapping[str, Key]) -> Schema:
    return {
        "type": "object",
        "properties": {name: _property(key) for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.required],
    }


def _if_equal(key: str, value: str, then: Schema) -> Schema:
    return {"if": {"properties": {key: {"const": value}}, "required": [key]}, "then": then}


def _node(side: str) -> Schema:
    types = [name for name in TYPES if (name, side) != ("file", "answer")]
    usable = {name: k for name, k in KEYWORDS.items() if side == "answer" or not k.answer_only}
    common = {name: _property(k, side) for name, k in usable.items() if k.types == TYPES}

    def of_type(kind: str) -> Schema:
        own = {
            n: _property(k, side) for n, k in usable.items() if kind in k.types and n not in common
        }
        closed = {"properties": dict.fromkeys(common, True) | own, "additionalProperties": False}
        return closed | ({"required": ["items"]} if kind == "array" else {})

    return {
        "type": "object",
        "required": ["type"],
        "properties": common | {"type": common["type"] | {"enum": types}},
        "allOf": [_if_equal("type", kind, of_type(kind)) for kind in types],
    }


def _item() -> Schema:
    names = {"enum": list(CATALOG), "enumDescriptions": [w.description for w in CATALOG.values()]}
    newer = {"properties": {"askCatalog": {"minimum": CATALOG_VERSION + 1}}}
    return {
        **_object(COMMON_KEYS),
        "allOf": [
            # A widget from a later catalog is fine where there is a fallback for it.
            {"if": {"required": ["fallback"]}, "else": {"properties": {"widget": names}}},
            {
                "if": {
                    "required": ["requires", "fallback"],
                    "properties": {"requires": newer | {"required": ["askCatalog"]}},
                },
                "else": {"allOf": list(map(_rule, CATALOG.values()))},
            },
        ],
    }


def _rule(widget: Widget) -> Schema:
    own = _ref(f"widget-{widget.name}")
    # In a form that is not marked, the name of an addition is free for any item with a fallback.
    rule = own if widget.since == 1 else {"if": {"required": ["fallback"]}, "else": own}
    return _if_equal("widget", widget.name, rule)


def _widget(widget: Widget) -> Schema:
    own = _object(widget.keys)
    needs_field = widget.role == "input" and not widget.field_optional
    needs_bind = widget.binds not in ("nothing", "optional", "two-files")
    return {
        "description": widget.description,
        "properties": dict.fromkeys(COMMON_KEYS, True) | own["properties"],
        "required": ["field"] * needs_field + ["bind"] * needs_bind + own["required"],
        "additionalProperties": False,
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(write(form_schema(), "json").encode())  # UTF-8 on Windows too
