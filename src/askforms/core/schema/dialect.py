"""Checking that a schema keeps to the dialect."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from askforms.core.errors import Problem
from askforms.core.limits import MAX_FORM_BYTES, MAX_FORM_PROBLEMS, MAX_SCHEMA_DEPTH
from askforms.core.messages.wording import Steps, either, hint, kind_of, show
from askforms.core.schema.explaining import explain
from askforms.core.schema.keywords import (
    KEYWORDS,
    KINDS,
    SCALAR_TYPES,
    TYPE_NAMES,
    TYPES,
    holds_its_kind,
    is_of_type,
)
from askforms.core.schema.paths import Schema, why_invalid
from askforms.core.schema.patterns import Searcher, why_not_compiled
from askforms.core.schema.validation import find_faults
from askforms.core.values.safe_copy import TooBig, safe_copy

#: What is wrong, after the key of the node that it is about.
_Finding = tuple[Steps, str]

# In version 1.
_MAX_DEPTH = 4
_MAX_OBJECT_DEPTH = 2
_IF_MARKED = 'with "askforms": 2 at the top of the form'

# What people bring from Python and from JSON Schema, and the dialect's word for it.
_OTHER_TYPES = {
    "str": "string",
    "text": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}
_OTHER_KEYWORDS = {
    "min": "minimum",
    "max": "maximum",
    "exclusiveMinimum": "minimum",
    "exclusiveMaximum": "maximum",
    "step": "multipleOf",
    "const": "enum",
    "choices": "enum",
    "options": "enum",
    "label": "title",
    "help": "description",
    "regex": "pattern",
}


def check_dialect(schema: object, *, side: str = "data") -> list[Problem]:
    """Every way in which `schema` leaves the dialect. `side` is `"data"` or `"answer"`.

    >>> print(check_dialect({"type": "strng"}, side="answer")[0])
    "strng" is not a type. Did you mean "string"?
    """
    try:
        node, _ = safe_copy(schema, max_bytes=MAX_FORM_BYTES)
    except TooBig as error:
        return [Problem("", "dialect", f"The schema {error}.")]
    return list(islice(dialect_problems(node, side, (), Searcher()), MAX_FORM_PROBLEMS))


def dialect_problems(
    node: Any, side: str, at: Steps, searcher: Searcher, version: int = 1, depth: int = 0
) -> Iterator[Problem]:
    """The problems of a schema from `safe_copy` whose place is `at`."""

    def problem(message: str, key: Steps = ()) -> Problem:
        return Problem.at(at, "dialect", f": {message}" if at else message, key=key)

    if not isinstance(node, dict):
        yield problem(f'A schema is an object like {{"type": "string"}}, not {kind_of(node)}.')
        return
    if depth > (most := _MAX_DEPTH if version == 1 else MAX_SCHEMA_DEPTH):
        advice = f", or {MAX_SCHEMA_DEPTH} {_IF_MARKED}" * (version == 1)
        yield problem(f"A schema may be nested {most} levels deep at most{advice}.")
        return
    clean = True
    for key, message in _node_findings(node, side, version, depth):
        clean = False
        yield problem(message, key)
    for inner_at, inner in children(node, at):
        for found in dialect_problems(inner, side, inner_at, searcher, version, depth + 1):
            clean = False
            yield found
    faults = find_faults(node, node["default"], searcher) if clean and "default" in node else []
    if version > 1:  # A starting entry may leave a field to the person, or have it hidden.
        faults = [f for f in faults if f.code != "required" or type(f.location[0]) is not int]
    if faults:
        [first] = explain(faults[:1], ("default",))
        yield problem(first.message, first.location)


def children(node: Schema, at: Steps) -> Iterator[tuple[Steps, Any]]:
    """The nodes directly inside `node`, each with its place."""
    if node.get("type") == "array" and "items" in node:
        yield (*at, ...), node["items"]
    if node.get("type") == "object" and isinstance(node.get("properties"), dict):
        for name, inner in node["properties"].items():
            if name != "__proto__":
                yield (*at, name), inner


def _node_findings(node: Schema, side: str, version: int, depth: int) -> Iterator[_Finding]:
    for name in node:
        if name not in KEYWORDS:
            advice = _suggest(name, _OTHER_KEYWORDS, KEYWORDS)
            yield (name,), f"{show(name)} is not a schema keyword.{advice}"
    kind = node.get("type")
    if kind not in TYPES:
        if isinstance(kind, str):
            yield ("type",), f"{show(kind)} is not a type.{_suggest(kind, _OTHER_TYPES, TYPES)}"
        else:
            yield ("type",), f'"type" must be {either(TYPES)}.'
        return
    if kind == "file" and side == "answer":
        yield ("type",), "An answer cannot hold a file."
    for name, value in node.items():
        if name in KEYWORDS and (message := _keyword_message(name, value, kind, side)):
            yield (name,), message
        elif name == "enum":
            yield from islice(_member_findings(value, kind), 1)
    if "enum" in node and "enumFrom" in node:
        yield ("enum",), 'Give "enum" or "enumFrom", not both.'
    if kind == "array" and "items" not in node:
        yield (), 'An array needs "items", the schema of its entries.'
    if kind == "object":
        yield from _object_findings(node, side, version, depth)


def _suggest(word: str, synonyms: dict[str, str], names: Collection[str]) -> str:
    return f' Did you mean "{synonyms[word]}"?' if word in synonyms else hint(word, names, "Use")


def _keyword_message(name: str, value: Any, kind: str, side: str) -> str | None:
    keyword = KEYWORDS[name]
    if kind not in keyword.types:
        advice = f"It is for {either(keyword.types)}."
        if name == "required":
            advice = 'List the name in the "required" of the object around it.'
        elif kind == "array" and keyword.types == SCALAR_TYPES:
            advice = 'Put it inside "items".'
        return f'"{name}" does not apply to the type "{kind}". {advice}'
    if keyword.answer_only and side != "answer":
        return f'"{name}" belongs in the answer schema only.'
    if name == "items":
        return None  # It is a node of its own.
    if not holds_its_kind(name, value):
        if keyword.kind == "path":
            return f"{name} {why_invalid(value)}"
        if keyword.kind == "pattern" and isinstance(value, str):
            return (
                f"{show(value)} is not a JavaScript regular expression: {why_not_compiled(value)}."
            )
        if keyword.choices:
            return f"{show(value)} is not a {name}.{hint(value, keyword.choices, 'Use')}"
        return f'"{name}" must be {KINDS[keyword.kind][1]}.'
    return None


def _member_findings(members: list[Any], kind: str) -> Iterator[_Finding]:
    for index, member in enumerate(members):
        if not is_of_type(member, kind):
            message = f'{show(member)} in "enum" must be {TYPE_NAMES[kind]}, as the type says.'
            yield ("enum", index), message


def _object_findings(node: Schema, side: str, version: int, depth: int) -> Iterator[_Finding]:
    if version == 1 and depth > _MAX_OBJECT_DEPTH:
        most = f"{_MAX_OBJECT_DEPTH} levels deep at most"
        yield (), f"An object may be nested {most}, or {MAX_SCHEMA_DEPTH} {_IF_MARKED}."
    if "properties" not in node and (depth == 0 or (side == "answer" and version == 1)):
        yield (), 'This object needs "properties", even if it is only {}.'
    names = node["properties"] if isinstance(node.get("properties"), dict) else {}
    if "__proto__" in names:
        yield ("properties", "__proto__"), 'A property cannot be named "__proto__".'
    if holds_its_kind("required", node.get("required")):
        for index, name in enumerate(node["required"]):
            if name not in names:
                message = f'{show(name)} is required, but is not in "properties".'
                yield ("required", index), message + hint(name, names)
