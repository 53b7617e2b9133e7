"""The types and keywords of the schema dialect, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import say
from askforms.core.schema.formats import FORMATS
from askforms.core.schema.paths import Schema, is_valid_path
from askforms.core.schema.patterns import why_not_compiled
from askforms.core.values.numbers import is_integer, is_number
from askforms.core.values.text import is_scalar

SCALAR_TYPES = ("string", "number", "integer", "boolean")
TYPES = (*SCALAR_TYPES, "array", "object", "file")
TYPE_NAMES = {name: say(f"kind.{name}").text(ENGLISH) for name in TYPES}
_TEXT, _NUMBERS, _LIST, _OBJECT = ("string",), ("number", "integer"), ("array",), ("object",)


@dataclass(frozen=True)
class Keyword:
    """A keyword: the kind of value it holds (a key of `KINDS`) and the types it applies to."""

    kind: str
    types: tuple[str, ...]
    description: str
    answer_only: bool = False
    choices: tuple[str, ...] = ()


KEYWORDS: Mapping[str, Keyword] = MappingProxyType(
    {
        "type": Keyword("string", TYPES, "The type of the value.", choices=TYPES),
        "title": Keyword("string", TYPES, "The label, unless the item has its own."),
        "description": Keyword("string", TYPES, "The help, unless the item has its own."),
        "default": Keyword("any", TYPES, "The value that the field starts with."),
        "defaultFrom": Keyword("path", TYPES, "Where the data holds the default.", True),
        "enum": Keyword("scalars", SCALAR_TYPES, "The allowed values."),
        "enumFrom": Keyword("path", SCALAR_TYPES, "Where the data holds the allowed values.", True),
        "minLength": Keyword("size", _TEXT, "The fewest characters."),
        "maxLength": Keyword("size", _TEXT, "The most characters."),
        "pattern": Keyword("pattern", _TEXT, "A JavaScript regular expression to search for."),
        "patternHint": Keyword("string", _TEXT, "The message when the pattern is not found."),
        "format": Keyword("string", _TEXT, "What the text must be.", choices=tuple(FORMATS)),
        "minimum": Keyword("number", _NUMBERS, "The lowest value, itself allowed."),
        "maximum": Keyword("number", _NUMBERS, "The highest value, itself allowed."),
        "multipleOf": Keyword("positive", _NUMBERS, "The step between allowed values."),
        "items": Keyword("schema", _LIST, "The schema of each entry."),
        "minItems": Keyword("size", _LIST, "The fewest entries."),
        "maxItems": Keyword("size", _LIST, "The most entries."),
        "uniqueItems": Keyword("boolean", _LIST, "Whether entries must differ."),
        "properties": Keyword("schemas", _OBJECT, "The schema of each key."),
        "required": Keyword("strings", _OBJECT, "The keys that must have a value."),
        "accept": Keyword("strings", ("file",), "The media types allowed, such as image/*."),
    }
)


def list_of(test: Callable[[Any], bool], *, empty: bool = False) -> Callable[[Any], bool]:
    """A test for a list whose entries all pass `test`."""
    return lambda value: type(value) is list and (empty or bool(value)) and all(map(test, value))


def is_text(value: object) -> bool:
    """Whether `value` is a string."""
    return type(value) is str


# Each kind of value: its test, and its name in a message.
KINDS: Mapping[str, tuple[Callable[[Any], bool], str]] = {
    "any": (lambda _: True, "a value"),
    "string": (is_text, "text"),
    "boolean": (lambda v: type(v) is bool, "true or false"),
    "number": (is_number, "a number"),
    "positive": (lambda v: is_number(v) and v > 0, "a number above 0"),
    "size": (lambda v: is_integer(v) and v >= 0, "a whole number, 0 or more"),
    "count": (lambda v: is_integer(v) and v >= 1, "a whole number, 1 or more"),
    "strings": (list_of(is_text, empty=True), "a list of strings"),
    "scalars": (list_of(is_scalar), "a list of one or more strings, numbers or booleans"),
    "path": (is_valid_path, "a path"),
    "pattern": (lambda v: is_text(v) and not why_not_compiled(v), "a regular expression"),
    "schema": (lambda v: type(v) is dict, "a schema"),
    "schemas": (lambda v: type(v) is dict, "an object with a schema for each key"),
}


def holds_its_kind(name: str, value: object) -> bool:
    """Whether `value` is of the kind that the keyword `name` takes."""
    keyword = KEYWORDS[name]
    return KINDS[keyword.kind][0](value) and (not keyword.choices or value in keyword.choices)


def is_of_type(value: object, name: str) -> bool:
    """Whether `value` belongs to the scalar type `name`."""
    if name in _NUMBERS:
        return is_integer(value) if name == "integer" else is_number(value)
    return type(value) is (bool if name == "boolean" else str)


def sound(node: object) -> Schema:
    """A plain schema less its malformed keywords, for code that is handed one unchecked."""
    if not isinstance(node, dict):
        return {}
    kept: Schema = {}
    for name, value in node.items():
        # An `enum` that was read from the data may be empty.
        if name in KEYWORDS and (holds_its_kind(name, value) or (name, value) == ("enum", [])):
            kept[name] = value
    if "items" in kept:
        kept["items"] = sound(kept["items"])
    if "properties" in kept:
        inner = kept["properties"]
        kept["properties"] = dict(zip(inner, map(sound, inner.values()), strict=True))
    return kept
