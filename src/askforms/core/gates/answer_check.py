"""Gate 3: cleaning an answer and judging it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.errors import Problem
from askforms.core.gates.answer_messages import Messages
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_VALUE_PROBLEMS
from askforms.core.messages.wording import kind_of
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.numbers import as_written
from askforms.core.values.safe_copy import TooBig, safe_copy
from askforms.core.widgets.inputs import settle
from askforms.core.widgets.kinds.base import Input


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
        name: _cleaned(inputs[name], value)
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


def _cleaned(entry: Input, value: Any) -> Any:
    clean = _cleaner(entry.schema, entry.row_values or [])
    return clean(value) if clean else value


def _cleaner(node: Schema, row_values: list[Any]) -> Callable[[Any], Any] | None:
    """What cleans a value of `node`, or `None` if such a value needs nothing."""
    match node.get("type"):
        case "integer":
            return as_written
        case "number":
            # A browser sends 2 for 2.0, so give back the number as the form has it.
            known = [*node.get("enum", ()), *row_values]
            known += [node["default"]] if type(node.get("default")) is float else []
            declared = {n: n for n in reversed(known) if type(n) in (int, float)}
            return lambda v: declared.get(v, v) if type(v) in (int, float) else v
        case "array":
            if (each := _cleaner(node.get("items", {}), row_values)) is None:
                return lambda v: list(v) if type(v) is list else v
            return partial(_clean_list, node["items"], each)
        case "object" if "properties" in node:
            return _object_cleaner(node["properties"])
    return None


def _clean_list(items: Schema, each: Callable[[Any], Any], value: Any) -> Any:
    if type(value) is not list:
        return value
    return list(map(dict.copy if _are_clean_rows(items, value) else each, value))


def _are_clean_rows(items: Schema, rows: list[Any]) -> bool:
    """Whether all are objects of declared, filled-in text, as those of a long review are."""
    if set(map(type, rows)) != {dict}:
        return False
    cells = list(chain.from_iterable(map(dict.values, rows)))
    declared = set(chain.from_iterable(rows)) <= items.get("properties", {}).keys()
    return declared and set(map(type, cells)) == {str} and all(cells)


def _object_cleaner(properties: dict[str, Schema]) -> Callable[[Any], Any]:
    inner = [(name, clean) for name, node in properties.items() if (clean := _cleaner(node, []))]

    def clean_object(value: Any) -> Any:
        if type(value) is not dict:
            return value
        kept = {}
        for name, entry in value.items():
            if name in properties and entry is not None and entry != "":
                kept[name] = entry
        for name, clean in inner:
            if name in kept:
                kept[name] = clean(kept[name])
        return kept

    return clean_object


def field_of(ask: Ask, problem: Problem | str) -> str | None:
    """The field that a problem, or a path that a `check` wrote, belongs to."""
    fields = ask.answer_schema.get("properties", {})
    path = problem if isinstance(problem, str) else str(next(iter(problem.location), ""))
    while path not in fields:  # A field's name may hold dots and brackets.
        end = max(path.rfind("."), path.rfind("["))
        if end < 0:
            return None
        path = path[:end]
    return path
