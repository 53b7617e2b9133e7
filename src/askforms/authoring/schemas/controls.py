"""The control for one node of a JSON Schema: a widget, its field's schema and its codec."""

import dataclasses
import json
import math
from collections.abc import Mapping
from typing import Any

from askforms.authoring.items import readable
from askforms.authoring.schemas.codecs import (
    Codec,
    Flags,
    Json,
    Lines,
    Listed,
    Loose,
    Picks,
    is_kind,
)
from askforms.authoring.schemas.nodes import Node, holds_secret, read_node
from askforms.authoring.values.foreign import distinct
from askforms.core import check_dialect, scalar_text, v1
from askforms.core.messages.hints import as_sentence
from askforms.core.messages.message import say

_SCALARS = ("string", "integer", "number", "boolean")
_LENGTHS = ("minLength", "maxLength")
_COUNTS = ("minItems", "maxItems")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_HINTED = ("date-time", "time", "duration")
_LONG_TEXT = 80


@dataclasses.dataclass(frozen=True)
class Control:
    widget: str
    schema: dict[str, Any]
    codec: Codec
    #: Whether gate 3 and the codec refuse all that the node refuses.
    exact: bool
    keys: dict[str, Any] = dataclasses.field(default_factory=dict)
    hint: str | None = None
    #: What an empty control can stand for, if anything: `""` or `[]`.
    empty: Any = None
    #: Whether it can hide what is typed, and whether a person can take its value away.
    maskable: bool = False
    clearable: bool = True
    #: Two controls in a row that have the same one stand side by side.
    pairs_as: str | None = None


@dataclasses.dataclass(frozen=True)
class Choice:
    value: Any
    label: str | None = None
    description: str | None = None


def control_for(root: Mapping[str, Any], node: Node, start: object) -> Control | None:
    """The control that suits `node`, or `None` if only a JSON box will do."""
    if choices := choices_of(root, node):
        if node.keys.get("x-flags") and all(type(choice.value) is int for choice in choices):
            return _flags(choices)
        return select(choices, _exact_choice(root, node))
    if node.branches:
        return _loose(root, node)
    if node.kind == "boolean":
        if node.nullable:  # a switch has no third position
            return select([Choice(True), Choice(False)], node.says_only())
        return Control(
            "toggle", {"type": "boolean"}, Codec("boolean"), node.says_only(), clearable=False
        )
    if node.kind == "number" and start in ("inf", "-inf", "nan"):  # no number box can hold it
        return Control(
            "text", {"type": "string"}, Loose("string", kinds=("number",)), False, maskable=True
        )
    if node.kind in ("integer", "number"):
        return _number(node, node.kind)
    if node.kind == "string":
        return _text(node, start)
    if node.kind == "array" and "prefixItems" not in node.keys:
        return _list(root, node, read_node(root, node.keys.get("items", {})), start)
    return None


def choices_of(root: Mapping[str, Any], node: Node, depth: int = 0) -> list[Choice]:
    """The values that `node` allows, if it lists them all and all are scalars."""
    if "const" in node.keys:
        choices = [Choice(node.keys["const"], node.text("title"), node.text("description"))]
    elif isinstance(members := node.keys.get("enum"), list):
        names = node.keys.get("enumNames")
        names = names if isinstance(names, list) and len(names) == len(members) else []
        choices = [Choice(v, str(names[n]) if names else None) for n, v in enumerate(members)]
    else:
        branches = node.branches if depth < 2 else []
        each = [choices_of(root, read_node(root, branch), depth + 1) for branch in branches]
        choices = [choice for found in each for choice in found] if all(each) else []
    if any(isinstance(choice.value, list | dict) for choice in choices):
        return []
    unique = {(type(c.value) is bool, c.value): c for c in choices if c.value is not None}
    return list(unique.values())


def _exact_choice(root: Mapping[str, Any], node: Node) -> bool:
    nodes = [node, *(read_node(root, branch) for branch in node.branches)]
    values = [choice.value for choice in choices_of(root, node)]
    return all(
        sum(key in one.keys for key in ("enum", "const", "oneOf", "anyOf")) == 1
        and one.says_only("enum", "const", *(("oneOf", "anyOf") if one is node else ()))
        and (
            one.kind is None or (one.kind in _SCALARS and all(is_kind(v, one.kind) for v in values))
        )
        for one in nodes
    )


def select(choices: list[Choice], exact: bool, *, many: bool = False) -> Control:
    values = [choice.value for choice in choices]
    numeric = not many and all(is_kind(value, "number") for value in values)
    held = values if numeric else _held(choices)
    keyed = dict(zip(map(scalar_text, held), choices, strict=True))
    labels = {
        text: c.label or (text if type(c.value) is not bool else text.title())
        for text, c in keyed.items()
    }
    keys: dict[str, Any] = {
        "labels": {text: label for text, label in labels.items() if label != text} or None,
        "descriptions": {t: c.description for t, c in keyed.items() if c.description} or None,
    }
    if not keys["descriptions"] and sum(len(label) + 4 for label in labels.values()) <= 56:
        keys["style"] = "chips" if many else "segmented" if len(values) <= 5 else None
    whole = all(type(value) is int for value in values)
    schema = {"type": "string" if not numeric else "integer" if whole else "number", "enum": held}
    codec = Picks("array" if many else "one", choices=dict(zip(held, values, strict=True)))
    if many:
        return Control(
            "multiselect", {"type": "array", "items": schema}, codec, exact, keys, None, []
        )
    return Control("select", schema, codec, exact, keys)


def _flags(choices: list[Choice]) -> Control:
    bits = [choice for choice in choices if choice.value > 0 and choice.value.bit_count() == 1]
    control = select(bits, False, many=True)
    codec = Flags("array", choices=dict(zip(_held(bits), (bit.value for bit in bits), strict=True)))
    return dataclasses.replace(control, codec=codec, empty=0)


def _sequence(choices: list[Choice], exact: bool, empty: Any) -> Control | None:
    """Ticks can say neither how often nor in which order."""
    words = _held(choices)
    if any(word != word.strip() or "\n" in word for word in words):
        return None
    separator = "\n" if any("," in word for word in words) else ", "
    values = {word: choice.value for word, choice in zip(words, choices, strict=True)}
    codec = Listed("one", choices=values, separator=separator)
    named = [
        f"{word} ({c.label})" if c.label and readable(word).lower() != c.label.lower() else word
        for word, c in zip(words, choices, strict=True)
    ]
    if separator == "\n":
        hint = say("hint.lines.listed", options="; ".join(named)).text()
        return Control("textarea", {"type": "string"}, codec, exact, {"rows": 3}, hint, empty)
    hint = say("hint.listed", options=", ".join(named)).text()
    return Control("text", {"type": "string"}, codec, exact, {}, hint, empty, maskable=True)


def _held(choices: list[Choice]) -> list[str]:
    return distinct(_spelt(choice.value) for choice in choices)


def _spelt(value: object) -> str:
    return ("yes" if value else "no") if type(value) is bool else scalar_text(value) or "(empty)"


def _number(node: Node, kind: str) -> Control:
    bounds = {k: v for k, v in node.keys.items() if k in _BOUNDS and is_kind(v, "number")}
    for side, edge in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if node.keys.get(side) is True and edge in bounds:  # as draft 4 and OpenAPI 3.0 write it
            bounds[side] = bounds.pop(edge)
    above, below = bounds.pop("exclusiveMinimum", None), bounds.pop("exclusiveMaximum", None)
    if kind == "integer":
        if above is not None:
            bounds["minimum"] = max(math.floor(above) + 1, bounds.get("minimum", -math.inf))
        if below is not None:
            bounds["maximum"] = min(math.ceil(below) - 1, bounds.get("maximum", math.inf))
        above = below = None
    sides = (("range.above", above), ("range.below", below))
    parts = tuple(say(key, limit=scalar_text(n)) for key, n in sides if n is not None)
    hint = as_sentence(say("hint.all", parts=parts))
    schema, codec = {"type": kind, **bounds}, Codec(kind, above, below)
    exact = node.says_only(*_BOUNDS)
    return Control("number", schema, codec, exact, {}, hint or None, pairs_as="number")


def _text(node: Node, start: object) -> Control:
    schema, exact = (
        {"type": "string"},
        node.says_only(*_LENGTHS, "pattern", "format", "patternHint"),
    )
    for key in (*_LENGTHS, "pattern", "format", "patternHint"):
        if key in node.keys:
            if not check_dialect({"type": "string", key: node.keys[key]}, side="answer"):
                schema[key] = node.keys[key]
            elif node.keys[key] not in ("password", "path", "file-path", "directory-path"):
                exact = False
    format = node.text("format")
    hint = node.text("x-hint") or (say(f"hint.{format}").text() if format in _HINTED else None)
    if format == "date-time" and not (v1.active() or holds_secret(node.keys, node.keys)):
        hint = None  # a page has a picker for it, which adds the zone itself
    empty = "" if format is None and not (node.keys.keys() & {"minLength", "pattern"}) else None
    if format == "date":
        return Control("date", schema, Codec("string"), exact, pairs_as="date")
    if isinstance(start, str) and ("\n" in start or "\r" in start or len(start) > _LONG_TEXT):
        return Control("textarea", schema, Codec("string"), exact, _height(start), hint, empty)
    return Control("text", schema, Codec("string"), exact, {}, hint, empty, maskable=True)


def _list(root: Mapping[str, Any], node: Node, item: Node, start: object) -> Control | None:
    if item.nullable:
        return None
    empty: Any = None if node.keys.get("minItems") else []
    if choices := choices_of(root, item):
        once = node.keys.get("uniqueItems") is True or node.keys.get("maxItems") in (0, 1)
        if not once and not v1.active():
            return _sequence(choices, node.says_only("items") and _exact_choice(root, item), empty)
        exact = node.says_only("items", "uniqueItems", *_COUNTS) and _exact_choice(root, item)
        control = select(choices, exact, many=True)
        counts = {key: node.keys[key] for key in _COUNTS if key in node.keys}
        return dataclasses.replace(control, schema=control.schema | counts, empty=empty)
    if item.kind not in ("string", "integer", "number") or item.branches:
        return None
    lines = {"rows": min(12, max(3, len(start) + 1 if isinstance(start, list) else 0))}
    exact = node.says_only("items") and item.says_only()
    hint = say("hint.lines" if item.kind == "string" else "hint.lines.numbers").text()
    return Control("textarea", {"type": "string"}, Lines(item.kind), exact, lines, hint, empty)


def _loose(root: Mapping[str, Any], node: Node) -> Control | None:
    branches = [read_node(root, branch) for branch in node.branches]
    listed = [choices_of(root, branch) for branch in branches]
    free = [branch.kind for branch, found in zip(branches, listed, strict=True) if not found]
    if not all(kind in _SCALARS for kind in free):
        return None
    values = [choice.value for found in listed for choice in found]
    if not values and set(free) == {"integer", "number"}:
        return Control("number", {"type": "number"}, Codec("number"), False, pairs_as="number")
    words = [scalar_text(value) for value in values if value != ""]
    kinds = [k for k in _SCALARS[1:] if k in free or any(is_kind(v, k) for v in values)]
    codec = Loose("string", kinds=tuple(kinds))
    if words and "string" in free:
        return Control("select", {"type": "string"}, codec, False, {"suggest": words})
    nouns = [say(f"kind.{kind}") for kind in dict.fromkeys(free)]
    hint = as_sentence(say("hint.any", parts=(*nouns, *words[:8])))
    return Control("text", {"type": "string"}, codec, False, {}, hint, maskable=True)


def json_box(root: Mapping[str, Any], node: Node, start: object, *, secret: bool) -> Control:
    codec = Json("secret" if secret else "open")
    sketch = json.dumps(_sketch(root, node, 0), ensure_ascii=False).replace('"…"', "…")
    hint = say("hint.json" if sketch == "…" else "hint.json.example", example=sketch[:200]).text()
    if secret:
        return Control("text", {"type": "string"}, codec, False, {}, hint)
    height = _height("" if start is None else codec.write(start))
    return Control("textarea", {"type": "string"}, codec, False, height, hint)


def _sketch(root: Mapping[str, Any], node: Node, depth: int) -> object:
    """A value of the right shape, to show what to type."""

    def inner(written: object) -> object:
        return _sketch(root, read_node(root, written), depth + 1)

    if choices := choices_of(root, node):
        return choices[0].value
    if depth > 2 or (depth == 2 and node.kind not in _SCALARS):
        return "…"
    if node.branches:
        return _sketch(root, read_node(root, node.branches[0]), depth + 1)
    if node.kind == "array":
        fixed = node.keys.get("prefixItems")
        return [
            inner(one)
            for one in (fixed[:8] if isinstance(fixed, list) else [node.keys.get("items")])
        ]
    if node.kind == "object":
        named = list(node.properties.items())[:8] or [
            ("key", node.keys.get("additionalProperties"))
        ]
        return {name: inner(written) for name, written in named}
    samples = {"string": "text", "integer": 1, "number": 1.5, "boolean": True}
    return samples.get(node.kind or "", "…")


def _height(text: str) -> dict[str, Any]:
    return {"rows": min(14, max(3, text.count("\n") + 1 + len(text) // 400))}
