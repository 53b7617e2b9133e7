"""What a person is told about their answer, in the words of the form's labels."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from itertools import islice

from askforms.core.errors import Problem
from askforms.core.messages.message import Message, field_name, say, some
from askforms.core.messages.wording import path_text
from askforms.core.schema.demands import demand, number_demand
from askforms.core.schema.validation import Fault
from askforms.core.values.safe_copy import Location
from askforms.core.values.text import is_scalar
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.names import shown_options
from askforms.core.widgets.numbers_in_text import doubt_in
from askforms.core.widgets.rows import enum_options

#: What the page sends for a date that is half typed, since a picker gives no text for one.
_UNFINISHED = "unfinished"
_DATES = ("date", "date-time")


class Messages:
    """Chooses the messages for the faults of one input."""

    def __init__(self, entry: Input, scope: Location = ()) -> None:
        self._input, self._scope = entry, scope
        self._label = entry.label

    @cached_property
    def _labels(self) -> dict[object, str]:
        return {option.value: option.label for option in shown_options(self._input)}

    @cached_property
    def _row_numbers(self) -> dict[object, int]:
        """The number on screen of each row whose label does not tell it from the others."""
        counts = Counter(self._labels.values())
        rows = enumerate(self._labels.items(), 1)
        return {name: number for number, (name, label) in rows if counts[label] > 1}

    def problem(self, fault: Fault, value: object) -> Problem:
        """The problem for one fault in the field's `value`."""
        return Problem.of((*self._scope, *fault.location), fault.code, self._wording(fault, value))

    def _wording(self, fault: Fault, value: object) -> Message | Callable[[], Message]:
        at, code = fault.location, fault.code
        if fault.wording is not None:
            return fault.wording
        if code == "pattern" and fault.node.get("patternHint") and not fault.timed_out:
            return say("own", text=fault.node["patternHint"])
        if len(at) == 1:
            return self._of_field(fault).about(field_name(self._label))
        if not (isinstance(index := at[1], int) and isinstance(value, list)):
            return demand(fault).about(self._within(at[1:]))
        name = value[index].get("id") if isinstance(value[index], dict) else None
        return partial(self._of_entry, fault, index, name)

    def _of_field(self, fault: Fault) -> Message:
        code, node, request = fault.code, fault.node, self._input.request
        if code == "required":
            format = self._input.schema.get("format")
            wanted = format if request == "value" and format in _DATES else request
            return say(f"request.{wanted}", label=self._label)
        if code == "incomplete":
            rows = some(map(self._row_name, fault.value), len(fault.value), limit=4)
            return say("rows.verdicts" if request == "verdicts" else "rows.left-out", rows=rows)
        if code == "enum":
            return self._choose_from(list(islice(self._labels.values(), 7)), fault)
        if code in ("minItems", "maxItems") and request == "options":
            key = "options.fewest" if code == "minItems" else "options.most"
            return say(key, limit=node[code], label=self._label)
        if code == "format" and node["format"] in _DATES and fault.value == _UNFINISHED:
            return say(f"{node['format']}.unfinished")
        if code == "type" and (doubt := doubt_in(fault.value)):
            return doubt
        if code == "type" and node["type"] in ("number", "integer") and type(fault.value) is str:
            return number_demand(node, fault.value, self._input.locale)
        return demand(fault)

    def _within(self, steps: Location) -> Message:
        """A part of a value that is an object."""
        return say("name.within", outer=field_name(self._label), step=path_text(steps))

    def _row_name(self, name: object) -> Message:
        if name in self._row_numbers:
            return say("row.numbered", label=self._labels[name], number=self._row_numbers[name])
        return say("row", label=self._labels[name])

    def _choose_from(self, labels: list[str], fault: Fault) -> Message:
        if fault.node.get("type") == "boolean" and len(fault.node["enum"]) == 1:
            return say("yes" if fault.node["enum"][0] else "no")
        if not labels:
            return say("option.none")
        if len(labels) > 6 or self._input.secret or fault.value in self._labels:
            return say("option.unlisted")
        return say("option", options=tuple(labels))

    def _of_entry(self, fault: Fault, index: int, name: object) -> Message:
        """For a fault inside a list: names the row if its id is known, else the position."""
        keys = fault.location[2:]
        if is_scalar(name) and name in self._labels:
            row = self._row_name(name)
        else:
            row = say("entry.of", number=index + 1, label=self._label)
        key = str(keys[-1]) if keys else "id"
        if key == "id" and fault.code == "enum":
            return say("option.entry", name=say("name.row", row=row))
        if not keys:
            return demand(fault).about(say("name.row", row=row))
        if fault.code == "required":
            if key == "verdict":
                return say("rows.verdicts", rows=(row,))
            return say("request.row-key", key=key, row=row)
        if fault.code == "enum":
            options = enum_options(self._input.worded_item, fault.node["enum"][:7])
            wanted = self._choose_from([option.label for option in options], fault)
        else:
            wanted = demand(fault)
        return wanted.about(say("name.row-key", key=key, row=row))
