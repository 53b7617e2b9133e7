"""What a person is told about their answer, in the words of the form's labels."""

from collections import Counter
from functools import cached_property
from itertools import islice

from askforms.core.errors import Problem
from askforms.core.messages.labels import noun_phrase, subject
from askforms.core.messages.wording import count, few, path_text
from askforms.core.schema.explaining import demand
from askforms.core.schema.validation import Fault
from askforms.core.values.text import cut, is_scalar, scalar_text, trim
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import enum_options

_REQUESTS = {
    "verdicts": "Select a verdict for each row of {label}",
    "order": "Put the rows of {label} in order",
    "yes-or-no": "Select yes or no for {label}",
    "option": "Select an option for {label}",
    "options": "Select from the options for {label}",
}


class Messages:
    """Words the faults of one input."""

    def __init__(self, entry: Input) -> None:
        self._input = entry
        self._label = f"“{cut(trim(entry.label).removesuffix(':'), 80)}”"
        self._subject = subject(entry.label)

    @cached_property
    def _labels(self) -> dict[object, str]:
        return {option.value: option.label for option in self._input.options()}

    @cached_property
    def _label_counts(self) -> Counter[str]:
        return Counter(self._labels.values())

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
        if code in ("minItems", "maxItems") and self._input.request == "options":
            bound = "at least" if code == "minItems" else "at most"
            return f"Select {bound} {count(node[code], 'option')} for {self._label}"
        return f"{self._subject} {demand(fault)}"

    def _request(self) -> str:
        entry = self._input
        if entry.request in _REQUESTS:
            return _REQUESTS[entry.request].format(label=self._label)
        if noun := noun_phrase(trim(entry.label).removesuffix(":")):
            return f"Enter {noun}"
        question = entry.label.endswith("?")
        return f"Enter {'an answer to' if question else 'a value for'} {self._label}"

    def _incomplete(self, left_out: list[str]) -> str:
        rows = few(map(self._row_name, left_out), len(left_out), "and", limit=4)
        if self._input.request == "verdicts":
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
            return f"{verb} {noun_phrase(key) or f'the {key}'} for {row}"
        if fault.code == "enum":
            labels = [
                option.label for option in enum_options(self._input.item, fault.node["enum"][:7])
            ]
            return f"The {key} for {row} {self._choose_from(labels, fault)}"
        return f"The {key} for {row} {demand(fault)}"
