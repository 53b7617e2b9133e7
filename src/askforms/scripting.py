"""Answer an ask from a typed line or a dict, in place of a person."""

from collections.abc import Mapping
from typing import Any

from askforms.core import AnswerError, Ask, Problem, parse_answer_line, with_defaults
from askforms.core.inputs import Input
from askforms.core.wording import hint, show
from askforms.pending import Pending


def submit_line(pending: Pending, line: str) -> None:
    """Settle `pending` by a typed line, with defaults for the fields that it leaves out."""
    parsed = parse_answer_line(line, pending.ask)
    _submit(pending, with_defaults(pending.ask, parsed.values), parsed.problems)


def submit_dict(pending: Pending, given: Mapping[str, Any]) -> None:
    """Settle `pending` as a person would who set these fields and left the others untouched."""
    ask, values = pending.ask, dict(pending.fields_of(given))
    # Gate 3 would drop a misspelt name in silence, and the test would pass on a default.
    strangers = [_no_such_field(ask, name) for name in values if name not in ask.inputs]
    for name, entry in ask.inputs.items():
        if name not in values:
            values[name] = _untouched(entry)
    _submit(pending, values, strangers)


def _submit(pending: Pending, values: dict[str, Any], problems: list[Problem]) -> None:
    if problems := problems or pending.submit(values, source="script"):
        pending.close(AnswerError(problems))


def _no_such_field(ask: Ask, name: object) -> Problem:
    message = f"{show(name)} does not name a field.{hint(name, ask.inputs, 'Use')}"
    return Problem(str(name), "unknown-field", message)


def _untouched(entry: Input) -> Any:
    """The value that submitting an untouched form gives a field, or `None`."""
    if entry.is_review and "default" not in (entry.part("verdict") or {}):
        # Only the rows that the default names are decided. Gate 3 misses the others.
        rows = set(entry.row_values or ())
        named = {call.get("id") for call in entry.schema.get("default", ()) if type(call) is dict}
        if not rows <= named:
            return [call for call in entry.default() or () if call["id"] in named] or None
    if "default" in entry.schema:
        return entry.default()
    if entry.covers_rows and (entry.required or (entry.is_review and entry.row_values)):
        return entry.completed([])
    return False if entry.required and entry.schema.get("type") == "boolean" else None
