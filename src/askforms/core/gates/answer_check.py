"""Gate 3: cleaning an answer and judging it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.errors import Problem
from askforms.core.gates.answer_messages import Messages
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_ENTRIES, MAX_ENTRY_DEPTH, MAX_VALUE_PROBLEMS
from askforms.core.messages.message import field_name, say
from askforms.core.messages.wording import kind_of
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import ANYTHING, Fault, find_faults
from askforms.core.values.safe_copy import Location, TooBig, safe_copy
from askforms.core.widgets.inputs import settle
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.scopes.entries import Entries

_ENTRY = re.compile(r"\[([0-9]{1,9})\]\.?")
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
        return Collected(
            {}, [Problem.of((), "too-big", say("answer.past-limit", reason=str(error)))]
        )
    if not isinstance(given, dict):
        message = f"The answer must be an object with a value for each field, not {kind_of(given)}"
        return Collected({}, [Problem("", "type", message)])
    scopes: list[_Scope] = []
    try:
        form = _take(inputs, given, (), scopes)
    except _PastLimit as error:
        return Collected({}, [error.problem])
    # All scopes at once, since each search for a costly pattern starts a process.
    schema = {"type": "object", "properties": {str(n): s.schema for n, s in enumerate(scopes)}}
    for fault in find_faults(schema, {str(n): scope.values for n, scope in enumerate(scopes)}):
        number, name = fault.location[:2]
        own = fault._replace(location=fault.location[1:])
        scopes[int(number)].faults.setdefault(name, []).append(own)
    return Collected(form.values, list(_problems(form)))


@dataclass(repr=False)
class _Scope:
    """The form, or one entry of a list, with the values that count."""

    inputs: Mapping[str, Input]
    at: Location
    values: dict[str, Any]
    schema: Schema
    #: By field, the scopes of its entries.
    entries: dict[str, list["_Scope"]] = field(default_factory=dict)
    faults: dict[object, list[Fault]] = field(default_factory=dict)


class _PastLimit(Exception):
    def __init__(self, entry: Input, key: str, limit: int) -> None:
        top = (*entry.outer, entry)[0]
        wording = say(key, name=field_name(top.label), limit=limit)
        self.problem = Problem.of((top.field,), "too-big", wording)


def _take(
    inputs: Mapping[str, Input], given: dict[str, Any], at: Location, scopes: list[_Scope]
) -> _Scope:
    """Clean the values of a scope and of those within it, and add them all to `scopes`."""
    kept = {
        name: inputs[name].cleaned(value)
        for name, value in given.items()
        if name in inputs and not inputs[name].is_missing(value)
    }
    hidden = settle(inputs, kept)
    required = [n for n, e in inputs.items() if e.required and not (n in hidden or n in kept)]
    nodes = {name: entry.schema for name, entry in inputs.items()}
    scope = _Scope(inputs, at, kept, {"type": "object", "properties": nodes, "required": required})
    scopes.append(scope)
    for name, value in kept.items():
        if isinstance(entry := inputs[name], Entries) and isinstance(value, list):
            nodes[name] = {**entry.schema, "items": {"type": "object"}}
            kept[name] = [_take_entry(entry, n, one, scope, scopes) for n, one in enumerate(value)]
        elif entry.needs_kernel:
            nodes[name] = ANYTHING
        elif (judged := entry.judged(value)) is not None:
            kept[name], scope.faults[name] = judged
            nodes[name] = {"type": entry.schema["type"], "items": {"type": "object"}}
    return scope


def _take_entry(entry: Entries, index: int, given: Any, outer: _Scope, scopes: list[_Scope]) -> Any:
    if not isinstance(given, dict):
        return given
    if len(scopes) > MAX_ENTRIES:
        raise _PastLimit(entry, "entries.too-many", MAX_ENTRIES)
    if entry.depth > MAX_ENTRY_DEPTH:
        raise _PastLimit(entry, "entries.too-deep", MAX_ENTRY_DEPTH)
    origin = entry.origin_in(given)
    scope = _take(entry.inputs_of(origin), given, (*outer.at, entry.field, index), scopes)
    outer.entries.setdefault(entry.field, []).append(scope)
    return entry.with_origin(scope.values, origin)


def _problems(scope: _Scope) -> Iterator[Problem]:
    for name, entry in scope.inputs.items():
        own = scope.faults.get(name, [])
        if name in scope.values:
            own = own + list(islice(entry.faults(scope.values[name], own), MAX_VALUE_PROBLEMS))
        if own:
            messages = Messages(entry, scope.at)
            yield from (messages.problem(fault, scope.values.get(name)) for fault in own)
        for inner in scope.entries.get(name, ()):
            yield from _problems(inner)


def field_of(ask: Ask, problem: Problem | str) -> str | None:
    """The field that a problem, or a path that a `check` wrote, belongs to."""
    location = location_of(ask, problem)
    return str(location[0]) if location else None


def location_of(ask: Ask, problem: Problem | str) -> Location:
    """Where in the answer that is, from its field on. `()` if it names no field."""
    location = (problem,) if isinstance(problem, str) else problem.location
    fields = ask.answer_schema.get("properties", {})
    if len(location) == 1:
        return _read_path(str(location[0]), fields, ask.inputs)
    return tuple(s for s in location if s is not ...) if location and location[0] in fields else ()


def _read_path(path: str, fields: Mapping[str, Any], inputs: Mapping[str, Input]) -> Location:
    name = path
    while name not in fields:  # A field's name may hold dots and brackets.
        end = max(name.rfind("."), name.rfind("["))
        if end < 0:
            return ()
        name = name[:end]
    if isinstance(entry := inputs.get(name), Entries) and (into := _ENTRY.match(path, len(name))):
        inner = entry.inputs if entry.depth <= MAX_ENTRY_DEPTH else {}
        return (name, int(into[1]), *_read_path(path[into.end() :], inner, inner))
    steps = _STEP.findall(path, len(name))
    return (name, *(int(index) if index else key for index, key in steps))
