"""A form's data schema as the JSON Schema that each model API accepts.

An API refuses a whole request for one rule that it does not know. So such a rule becomes a sentence
in the description. Nothing is lost by that, since every call is checked against the form itself.
"""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

Schema = dict[str, Any]

#: The rules of a data schema, each with the sentence that can stand for it.
RULES = {
    "enum": "One of these: {}.",
    "pattern": "Must match this JavaScript regular expression: {}",
    "format": "Format: {}.",
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "multipleOf": "A multiple of {}.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
    "uniqueItems": "No item may repeat.",
}
# Lookaround, named groups and flags; back references, boundaries and Unicode properties; and
# character classes that engines read differently.
_UNCOMMON = re.compile(r"\(\?[^:]|\\[^\W_dDwWsSnrtfvxu]|\[\^?\]|\[\[|--|&&|~~|\|\|")
# OpenAI refuses these in a name or an enum value, though it does not document that.
_UNQUOTABLE = re.compile('["\n\0]')


@dataclass(frozen=True)
class Limits:
    """Depth is not among them: no data schema nests as deep as an API allows."""

    properties: float = math.inf
    enum_values: float = math.inf
    #: In all property names and enum values.
    characters: float = math.inf
    #: In one enum of more than 250 values.
    long_enum_characters: float = math.inf


@dataclass(frozen=True)
class Dialect:
    rules: frozenset[str] = frozenset(RULES)
    formats: tuple[str, ...] = ("date", "date-time", "email", "uri")
    #: Whether it takes any pattern, any name, any enum value, and objects with no properties.
    standard: bool = False
    enums_of_text_only: bool = False
    #: Whether every property is required, so that an optional one has to allow null.
    all_required: bool = False
    closes_objects: bool = True
    limits: Limits = Limits()


STANDARD = Dialect(standard=True)
# https://developers.openai.com/api/docs/guides/structured-outputs#supported-schemas
OPENAI_STRICT = Dialect(
    rules=frozenset(RULES) - {"minLength", "maxLength", "uniqueItems"},
    formats=("date", "date-time", "email"),
    all_required=True,
    limits=Limits(5_000, 1_000, 120_000, 15_000),
)
#: For a framework, which may call any API and may itself turn on strict mode.
PORTABLE = replace(OPENAI_STRICT, all_required=False)
GEMINI = Dialect(
    rules=frozenset(RULES) - {"multipleOf", "uniqueItems"},
    formats=("date-time",),
    enums_of_text_only=True,
    closes_objects=False,
)


def tool_schema(data: Mapping[str, Any], dialect: Dialect) -> Schema:
    """The parameters of a tool that takes this data."""
    writer = _Writer(dialect)
    writer.take_names(data.get("properties", {}))
    return writer.write(data, root=True)


def fits(data: Mapping[str, Any], dialect: Dialect) -> bool:
    """Whether the dialect has room for the top-level names, which cannot move into JSON text."""
    return _Writer(dialect).take_names(data.get("properties", {}))


def as_arguments(value: Any, schema: Schema) -> Any:
    """Data as a model would write it for a schema from `tool_schema`."""
    if isinstance(value, dict) and "string" in schema["type"]:
        return _json(value)
    if isinstance(value, list):
        return [as_arguments(item, schema["items"]) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        return {
            name: as_arguments(value.get(name), child)
            for name, child in schema["properties"].items()
            if value.get(name) is not None or name in schema.get("required", ())
        }
    return value


class _Writer:
    """Writes one schema, and counts down what the limits leave."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._left = dialect.limits

    def write(
        self, node: Mapping[str, Any], *, optional: bool = False, root: bool = False
    ) -> Schema:
        nullable = optional and self._dialect.all_required
        kind = "string" if node["type"] == "file" else node["type"]
        sentences = [node.get("description"), node.get("patternHint"), *_about_file(node)]
        schema: Schema = {"title": node["title"]} if "title" in node else {}
        if kind == "object" and not root and not self._can_open(node):
            sentences.append("A JSON object, written as a string.")
            if "properties" in node:
                sentences.append(f"Its schema: {_json(tool_schema(node, STANDARD))}")
            kind = "string"
        else:
            for key in (key for key in RULES if node.get(key, False) is not False):
                value = [*node[key], *[None] * nullable] if key == "enum" else node[key]
                if self._take_rule(key, value):
                    schema[key] = value
                else:
                    said = node[key] if isinstance(node[key], str) else _json(node[key])
                    sentences.append(RULES[key].format(said))
        if description := " ".join(filter(None, sentences)):
            schema["description"] = description
        if kind == "array":
            schema["items"] = self.write(node["items"])
        if kind == "object" and (root or "properties" in node):
            schema |= self._members(node)
        return {"type": [kind, "null"] if nullable else kind, **schema}

    def take_names(self, names: Mapping[str, Any]) -> bool:
        if not self._dialect.standard and any(map(_UNQUOTABLE.search, names)):
            return False
        return self._take(properties=len(names), characters=sum(map(len, names)))

    def _can_open(self, node: Mapping[str, Any]) -> bool:
        names = node.get("properties", {})
        return self._dialect.standard or (bool(names) and self.take_names(names))

    def _members(self, node: Mapping[str, Any]) -> Schema:
        properties, required = node.get("properties", {}), node.get("required", [])
        members: Schema = {
            "properties": {
                name: self.write(child, optional=name not in required)
                for name, child in properties.items()
            },
            "required": list(properties if self._dialect.all_required else required),
        }
        closed = self._dialect.closes_objects and (
            "properties" in node or not self._dialect.standard
        )
        return members | {"additionalProperties": False} if closed else members

    def _take_rule(self, key: str, value: Any) -> bool:
        dialect = self._dialect
        if key not in dialect.rules or (key == "format" and value not in dialect.formats):
            return False
        if dialect.standard or key not in ("pattern", "enum"):
            return True
        if key == "pattern":
            return _is_common(value)
        texts = [one if isinstance(one, str) else _json(one) for one in value]
        length = sum(map(len, texts))
        return not (
            any(map(_UNQUOTABLE.search, texts))
            or (dialect.enums_of_text_only and not all(isinstance(v, str) and v for v in value))
            or (len(value) > 250 and length > self._left.long_enum_characters)
        ) and self._take(enum_values=len(value), characters=length)

    def _take(self, **amounts: int) -> bool:
        left = {name: getattr(self._left, name) - amount for name, amount in amounts.items()}
        if min(left.values()) < 0:
            return False
        self._left = replace(self._left, **left)
        return True


def _is_common(pattern: str) -> bool:
    """Whether the engines of all the APIs take it. OpenAI also compiles it with Python's `re`."""
    try:
        return not _UNCOMMON.search(pattern) and bool(re.compile(pattern))
    except (re.error, OverflowError, RecursionError):
        return False


def _about_file(node: Mapping[str, Any]) -> list[str]:
    if node["type"] != "file":
        return []
    types = [f"File types: {', '.join(node['accept'])}."] if node.get("accept") else []
    return ["The path of a file, relative to the working folder and inside it.", *types]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
