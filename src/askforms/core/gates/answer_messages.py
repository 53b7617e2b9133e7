"""What a person is told about their answer, in the words of the form's labels."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice

from askforms.core.errors import Problem
from askforms.core.messages.wording import count, few, path_text
from askforms.core.schema.explaining import demand
from askforms.core.schema.validation import Fault
from askforms.core.values.text import cut, is_scalar, scalar_text, trim
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.rows import enum_of, enum_options, options_of

_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?:[ -][A-Za-z]+){0,2}")
_NOT_A_NOUN = frozenset(
    [
        "about",
        "and",
        "are",
        "at",
        "by",
        "can",
        "describe",
        "do",
        "does",
        "enter",
        "explain",
        "for",
        "from",
        "give",
        "how",
        "if",
        "in",
        "is",
        "many",
        "of",
        "on",
        "or",
        "per",
        "say",
        "should",
        "tell",
        "to",
        "what",
        "when",
        "where",
        "which",
        "who",
        "why",
        "with",
    ]
)
_DETERMINERS = frozenset(["a", "an", "any", "my", "our", "the", "their", "this", "your"])
_SINGULAR_ENDINGS = ("ss", "sis", "axis", "alias", "bias", "corpus", "radius", "status")
_UNCOUNTED = frozenset(
    ["advice", "code", "content", "context", "data", "evidence", "feedback", "input", "text"]
)


def subject(label: str) -> str:
    """A label as the start of a sentence."""
    label = cut(trim(label).removesuffix(":"), 80)
    if label.endswith(("?", ".", "!", "…")) or label.lower() in _NOT_A_NOUN:
        return f"The answer to “{label}”"
    first = label.split(" ")[0]
    return label[:1].upper() + label[1:] if first.isalpha() and first.islower() else label


def _noun(label: str) -> str | None:
    """`a budget` for `Budget`. `None` for a label that does not read as a short noun."""
    words = label.lower().split(" ")
    if not _PLAIN_WORDS.fullmatch(label) or len(label) < 3 or _NOT_A_NOUN.intersection(words):
        return None
    first = re.split("[ -]", label)[0]
    phrase = label[0].lower() + label[1:] if first.istitle() else label
    plural = words[-1].endswith("s") and not words[-1].endswith(_SINGULAR_ENDINGS)
    if words[0] in _DETERMINERS:
        return phrase
    if plural or words[-1] in _UNCOUNTED:
        return f"the {phrase}"
    if first.isupper():  # Spelt out: an API key, a URL.
        vowel = first[0] in "AEFHILMNORSX"
    else:
        vowel = bool(re.match(r"[aio]|e(?!u)|u(?!ni|s[ea]|rl)|hour", phrase))
    return f"{'an' if vowel else 'a'} {phrase}"


class Messages:
    """Words the faults of one input."""

    def __init__(self, entry: Input) -> None:
        self._input = entry
        self._label = f"“{cut(trim(entry.label).removesuffix(':'), 80)}”"
        self._subject = subject(entry.label)

    @cached_property
    def _labels(self) -> dict[object, str]:
        entry = self._input
        return {o.value: o.label for o in options_of(entry.item, entry.schema, entry.data)}

    @cached_property
    def _label_counts(self) -> Counter[str]:
        return Counter(self._labels.values())

    @property
    def _is_choice(self) -> bool:
        return self._input.row_values is not None or enum_of(self._input.schema) is not None

    def problem(self, fault: Fault, value: object) -> Problem:
        """The problem for one fault in the field's `value`."""
        return Problem(path_text(fault.location), fault.code, self._message(fault, value))

    def _message(self, fault: Fault, value: object) -> str:
        code, node, inner = fault.code, fault.node, fault.location[1:]
        if code == "pattern" and node.get("patternHint") and not fault.timed_out:
            return str(node["patternHint"])
        if inner:
            return self._entry_message(fault, value)
        if code == "required":
            return self._request()
        if code == "incomplete":
            return self._incomplete(fault.value)
        if code == "enum":
            labels = list(islice(self._labels.values(), 7))
            return f"{self._subject} {self._choose_from(labels, fault)}"
        if code in ("minItems", "maxItems") and self._is_choice and not self._input.covers_rows:
            bound = "at least" if code == "minItems" else "at most"
            return f"Select {bound} {count(node[code], 'option')} for {self._label}"
        return f"{self._subject} {demand(fault)}"

    def _request(self) -> str:
        entry = self._input
        if entry.is_review:
            return f"Select a verdict for each row of {self._label}"
        if entry.covers_rows:
            return f"Put the rows of {self._label} in order"
        if entry.schema.get("type") == "boolean":
            return f"Select yes or no for {self._label}"
        if self._is_choice:
            return (
                f"Select {'from the options' if entry.is_list else 'an option'} for {self._label}"
            )
        if noun := _noun(trim(entry.label).removesuffix(":")):
            return f"Enter {noun}"
        question = entry.label.endswith("?")
        return f"Enter {'an answer to' if question else 'a value for'} {self._label}"

    def _incomplete(self, left_out: list[str]) -> str:
        rows = few(map(self._row_name, left_out), len(left_out), "and", limit=4)
        if self._input.is_review:
            return f"Select a verdict for {rows}"
        return f"{self._subject} must also include {rows}"

    def _row_name(self, name: object) -> str:
        label = self._labels[name]
        which = f" ({cut(scalar_text(name), 40)})" if self._label_counts[label] > 1 else ""
        return f"“{cut(label, 40)}”{which}"

    def _choose_from(self, labels: list[str], fault: Fault) -> str:
        if fault.node.get("type") == "boolean" and len(fault.node["enum"]) == 1:
            return f"must be {'yes' if fault.node['enum'][0] else 'no'}"
        if not labels:
            return "has no options to select from"
        if len(labels) > 6 or self._input.secret or fault.value in self._labels:
            return "must be one of the allowed options"
        return f"must be {few((f'“{cut(label, 40)}”' for label in labels), len(labels))}"

    def _entry_message(self, fault: Fault, value: object) -> str:
        """For a fault inside a list: names the row if it can, else the position."""
        _, index, *keys = fault.location
        if not (isinstance(index, int) and isinstance(value, list)):
            return f"{path_text(fault.location)} {demand(fault)}"
        name = value[index].get("id") if isinstance(value[index], dict) else None
        known = is_scalar(name) and name in self._labels
        row = self._row_name(name) if known else f"entry {index + 1} of {self._label}"
        key = str(keys[-1]) if keys else "id"
        if key == "id" and fault.code == "enum":
            return f"{row[0].upper()}{row[1:]} must be one of the options"
        if not keys:
            return f"{row[0].upper()}{row[1:]} {demand(fault)}"
        if fault.code == "required":
            verb = "Select" if key == "verdict" else "Enter"
            return f"{verb} {_noun(key) or f'the {key}'} for {row}"
        if fault.code == "enum":
            labels = [
                option.label for option in enum_options(self._input.item, fault.node["enum"][:7])
            ]
            return f"The {key} for {row} {self._choose_from(labels, fault)}"
        return f"The {key} for {row} {demand(fault)}"
