"""Gate 3: cleaning an answer and judging it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.errors import Problem
from askforms.core.gates.answer_messages import Messages
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_VALUE_PROBLEMS
from askforms.core.messages.wording import kind_of
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.safe_copy import Location, TooBig, safe_copy
from askforms.core.widgets.inputs import settle
from askforms.core.widgets.kinds.base import Input

_STEP = re.compile(r"\[([0-9]{1,9})\]|\.([^.\[]+)")


@dataclass(frozen=True)
class Collected:
    """Values and their problems. The values are an answer only if there are no problems."""

    values: dict[str, Any] = field(repr=False)  # They may hold a secret.
    problems: list[Problem]


def collect_answer(ask: Ask, values: object) -> Collected:
    """Gate 3: drop what is hidden, undeclared or missing from `values`, and check the rest.

    >>> schema = {"type": "object", "properties": {"budget": {"type": "number", "maximum": 500}}}
    >>> ask = Ask.from_dict(
    ...     {"answerSchema": schema, "layout": [{"widget": "number", "field": "budget"}]}
    ... )
    >>> collect_answer(ask, {"budget": 900}).problems[0].message
    'Budget must be 500 or less'
    """
    return collect(ask.inputs, values)


def collect(inputs: Mapping[str, Input], values: object) -> Collected:
    """As `collect_answer`, before there is an `Ask`."""
    try:
        given, _ = safe_copy(values, max_bytes=MAX_ANSWER_BYTES)
    except TooBig as error:
        return Collected({}, [Problem("", "too-big", f"The answer {error}")])
    if not isinstance(given, dict):
        message = f"The answer must be an object with a value for each field, not {kind_of(given)}"
        return Collected({}, [Problem("", "type", message)])
    kept = {
        name: inputs[name].cleaned(value)
        for name, value in given.items()
        if name in inputs and not inputs[name].is_missing(value)
    }
    hidden = settle(inputs, kept)
    schema = {
        "type": "object",
        "properties": {name: entry.schema for name, entry in inputs.items()},
        "required": [name for name, e in inputs.items() if e.required and name not in hidden],
    }
    faults: dict[object, list[Fault]] = {}
    for fault in find_faults(schema, kept):
        faults.setdefault(fault.location[0], []).append(fault)
    problems: list[Problem] = []
    for name, entry in inputs.items():
        own = faults.get(name, [])
        if name in kept:
            own = own + list(islice(entry.faults(kept[name], own), MAX_VALUE_PROBLEMS))
        if own:
            messages = Messages(entry)
            problems += [messages.problem(fault, kept.get(name)) for fault in own]
    return Collected(kept, problems)


def field_of(ask: Ask, problem: Problem | str) -> str | None:
    """The field that a problem, or a path that a `check` wrote, belongs to."""
    location = location_of(ask, problem)
    return str(location[0]) if location else None


def location_of(ask: Ask, problem: Problem | str) -> Location:
    """Where in the answer that is, from its field on. `()` if it names no field."""
    location = (problem,) if isinstance(problem, str) else problem.location
    fields = ask.answer_schema.get("properties", {})
    if len(location) == 1:
        return _read_path(str(location[0]), fields)
    return tuple(s for s in location if s is not ...) if location and location[0] in fields else ()


def _read_path(path: str, fields: Mapping[str, Any]) -> Location:
    name = path
    while name not in fields:  # A field's name may hold dots and brackets.
        end = max(name.rfind("."), name.rfind("["))
        if end < 0:
            return ()
        name = name[:end]
    steps = _STEP.findall(path, len(name))
    return (name, *(int(index) if index else key for index, key in steps))
