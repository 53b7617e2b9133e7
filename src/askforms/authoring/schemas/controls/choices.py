"""Controls for values that a schema lists."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from askforms.authoring.items import readable
from askforms.authoring.schemas.controls.codecs import (
    Flags,
    Listed,
    Picks,
    is_kind,
)
from askforms.authoring.schemas.controls.control import SCALARS, Control
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.authoring.values.foreign import distinct
from askforms.core import scalar_text
from askforms.core.messages.message import say


@dataclasses.dataclass(frozen=True)
class Choice:
    value: Any
    label: str | None = None
    description: str | None = None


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


def exact_choice(root: Mapping[str, Any], node: Node) -> bool:
    nodes = [node, *(read_node(root, branch) for branch in node.branches)]
    values = [choice.value for choice in choices_of(root, node)]
    return all(
        sum(key in one.keys for key in ("enum", "const", "oneOf", "anyOf")) == 1
        and one.says_only("enum", "const", *(("oneOf", "anyOf") if one is node else ()))
        and (
            one.kind is None or (one.kind in SCALARS and all(is_kind(v, one.kind) for v in values))
        )
        for one in nodes
    )


def select(choices: list[Choice], exact: bool, *, many: bool = False) -> Control:
    values = [choice.value for choice in choices]
    numeric = not many and all(is_kind(value, "number") for value in values)
    held = values if numeric else _held(choices)
    keyed = dict(zip(map(scalar_text, held), choices, strict=True))
    labels = {
        text: c.label
        or (
            text if type(c.value) is not bool else say(f"label.{'yes' if c.value else 'no'}").text()
        )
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


def flags(choices: list[Choice]) -> Control:
    bits = [choice for choice in choices if choice.value > 0 and choice.value.bit_count() == 1]
    control = select(bits, False, many=True)
    codec = Flags("array", choices=dict(zip(_held(bits), (bit.value for bit in bits), strict=True)))
    return dataclasses.replace(control, codec=codec, empty=0)


def sequence(choices: list[Choice], exact: bool, empty: Any) -> Control | None:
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
