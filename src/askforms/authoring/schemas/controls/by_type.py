"""Choose the control for a node by its type."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from askforms.authoring.schemas.controls.choices import (
    Choice,
    choices_of,
    exact_choice,
    flags,
    select,
    sequence,
)
from askforms.authoring.schemas.controls.codecs import (
    Codec,
    Lines,
    Loose,
    is_kind,
)
from askforms.authoring.schemas.controls.control import SCALARS, Control, height
from askforms.authoring.schemas.nodes import Node, holds_secret, read_node
from askforms.authoring.schemas.patterns import needs_unicode
from askforms.core import check_dialect, scalar_text, v1
from askforms.core.messages.hints import as_sentence
from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import say
from askforms.core.schema.formats import FORMATS
from askforms.core.widgets.numbers_in_text import NUMBERS

_LENGTHS = ("minLength", "maxLength")
_COUNTS = ("minItems", "maxItems")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_HINTED = ("date-time", "local-date-time", "time", "duration")
_NUMERIC = ("decimal", "fraction", "complex")
_LONG_TEXT = 80


def control_for(root: Mapping[str, Any], node: Node, start: object) -> Control | None:
    """The control that suits `node`, or `None` if only a JSON box will do."""
    if choices := choices_of(root, node):
        if node.keys.get("x-flags") and all(type(choice.value) is int for choice in choices):
            return flags(choices)
        return select(choices, exact_choice(root, node))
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
            "text",
            {"type": "string"},
            Loose("string", kinds=("number",)),
            False,
            _numbers(),
            maskable=True,
        )
    if node.kind in ("integer", "number"):
        return _number(node, node.kind)
    if node.kind == "string":
        return _text(node, start)
    if node.kind == "array" and "prefixItems" not in node.keys:
        return _list(root, node, read_node(root, node.keys.get("items", {})), start)
    return None


def _numbers(wanted: bool = True) -> dict[str, Any]:
    """The key of a text box that may hold numbers. English reads them as they are."""
    return {NUMBERS: True} if wanted and spoken() != ENGLISH else {}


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
    parts = tuple(say(key, limit=n) for key, n in sides if n is not None)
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
            if not v1.active() and _is_beyond_field(key, node.keys[key], start):
                exact = False
            elif not check_dialect({"type": "string", key: node.keys[key]}, side="answer"):
                schema[key] = node.keys[key]
            elif node.keys[key] not in ("password", "path", "file-path", "directory-path"):
                exact = False
    format = node.text("format")
    hint = node.text("x-hint") or (say(f"hint.{format}").text() if format in _HINTED else None)
    if schema.get("format") == "date-time" and not (
        v1.active() or holds_secret(node.keys, node.keys)
    ):
        hint = None  # a page has a picker for it, which adds the zone itself
    empty = "" if format is None and not (node.keys.keys() & {"minLength", "pattern"}) else None
    if format == "date":
        return Control("date", schema, Codec("string"), exact, pairs_as="date")
    if isinstance(start, str) and ("\n" in start or "\r" in start or len(start) > _LONG_TEXT):
        return Control("textarea", schema, Codec("string"), exact, height(start), hint, empty)
    keys = _numbers(format in _NUMERIC)
    return Control("text", schema, Codec("string"), exact, keys, hint, empty, maskable=True)


def _is_beyond_field(keyword: str, rule: object, start: object) -> bool:
    """Whether a rule that the dialect has must still be left to the check of the whole answer."""
    if keyword == "format" and rule == "date-time":  # a picker cannot show a time with no zone
        return isinstance(start, str) and start != "" and not FORMATS["date-time"](start)
    return keyword == "pattern" and needs_unicode(rule)


def _list(root: Mapping[str, Any], node: Node, item: Node, start: object) -> Control | None:
    if item.nullable or item.keys.get("x-flags"):  # an entry may be several flags at once
        return None
    empty: Any = None if node.keys.get("minItems") else []
    if choices := choices_of(root, item):
        once = node.keys.get("uniqueItems") is True or node.keys.get("maxItems") in (0, 1)
        if not once and not v1.active():
            return sequence(choices, node.says_only("items") and exact_choice(root, item), empty)
        exact = node.says_only("items", "uniqueItems", *_COUNTS) and exact_choice(root, item)
        control = select(choices, exact, many=True)
        counts = {key: node.keys[key] for key in _COUNTS if key in node.keys}
        return dataclasses.replace(control, schema=control.schema | counts, empty=empty)
    if item.kind not in ("string", "integer", "number") or item.branches:
        return None
    lines = {"rows": min(12, max(3, len(start) + 1 if isinstance(start, list) else 0))}
    lines |= _numbers(item.kind != "string")
    exact = node.says_only("items") and item.says_only()
    hint = say("hint.lines" if item.kind == "string" else "hint.lines.numbers").text()
    return Control("textarea", {"type": "string"}, Lines(item.kind), exact, lines, hint, empty)


def _loose(root: Mapping[str, Any], node: Node) -> Control | None:
    branches = [read_node(root, branch) for branch in node.branches]
    listed = [choices_of(root, branch) for branch in branches]
    free = [branch.kind for branch, found in zip(branches, listed, strict=True) if not found]
    if not all(kind in SCALARS for kind in free):
        return None
    values = [choice.value for found in listed for choice in found]
    if not values and set(free) == {"integer", "number"}:
        return Control("number", {"type": "number"}, Codec("number"), False, pairs_as="number")
    words = [scalar_text(value) for value in values if value != ""]
    kinds = [k for k in SCALARS[1:] if k in free or any(is_kind(v, k) for v in values)]
    codec = Loose("string", kinds=tuple(kinds))
    # In `int | str`, 1.234 is no number in any locale, and must stay the text that it is.
    keys = _numbers("number" in kinds or ("integer" in kinds and "string" not in free))
    if words and "string" in free:
        return Control("select", {"type": "string"}, codec, False, {"suggest": words, **keys})
    nouns = [say(f"kind.{kind}") for kind in dict.fromkeys(free)]
    hint = as_sentence(say("hint.any", parts=(*nouns, *words[:8])))
    return Control("text", {"type": "string"}, codec, False, keys, hint, maskable=True)
