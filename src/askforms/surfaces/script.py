"""A script as a surface: it answers from typed lines and dicts, in place of a person."""

import threading
from collections.abc import Mapping
from typing import Any

from askforms.core import AnswerError, Ask, Problem, with_defaults
from askforms.core.limits import MAX_ENTRIES, MAX_ENTRY_DEPTH
from askforms.core.messages.wording import Steps, hint, show
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.scopes.entries import Entries
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.pending import Pending

Scripted = Mapping[str, Any] | str | BaseException


class ScriptSurface:
    """Plays the answers, in order."""

    is_scripted = True

    def __init__(self, answers: tuple[Scripted, ...]) -> None:
        self.asked: list[Ask] = []
        self._answers = answers
        self._remembered = 0
        self._lock = threading.Lock()

    @property
    def has_more(self) -> bool:
        return len(self.asked) < len(self._answers)

    def wait(self, pending: Pending) -> None:
        with self._lock:
            if pending.status != "open":
                self._remembered += pending.recalled is not None
                return
            position = len(self.asked)
            self.asked.append(pending.ask)
        if position >= len(self._answers):
            pending.close(self._unanswered(position))
            return
        match self._answers[position]:
            case str(line):
                submit_line(pending, line)
            case Declined(reason=reason):
                pending.decline(reason)
            case AskTimeout() | NobodyThere() as error:
                pending.give_up(error)
            case BaseException() as error:
                pending.close(error)
            case values:
                submit_dict(pending, values)
        self.asked[position] = pending.ask  # with its live parts

    async def wait_async(self, pending: Pending) -> None:
        self.wait(pending)

    def verify(self) -> None:
        """Raise unless there were as many asks as answers."""
        given, used = len(self._answers), len(self.asked)
        if used > given:
            raise self._unanswered(given)
        if used < given:
            titles = ", ".join(repr(ask.title) for ask in self.asked[-5:])
            message = f"Only {used} of {given} scripted answers were used."
            message += f" Last asked: {titles}." if titles else " Nothing was asked."
            if self._remembered:
                message += (
                    f" {self._remembered} came from the store of remembered answers instead: "
                    "set ASKFORMS_ANSWERS to a temporary file."
                )
            raise AssertionError(message)

    def _unanswered(self, position: int) -> AssertionError:
        ask = self.asked[position]
        return AssertionError(
            f"Ask {position + 1}, {ask.title!r}, has no scripted answer: answering() was given "
            f"{len(self._answers)}. Its fields are {list(ask.inputs)}."
        )


def submit_line(pending: Pending, line: str) -> None:
    """Settle `pending` by a typed line, with defaults for the fields that it leaves out."""
    pending.follow(lambda so_far: _typed(so_far, line)[0])
    _submit(pending, *_typed(pending, line))


def _typed(pending: Pending, line: str) -> tuple[dict[str, Any], list[Problem]]:
    parsed = pending.fields_in(line)
    problems = list(parsed.problems)
    values = _with_whole_entries(pending.ask.inputs, parsed.values, (), problems)
    return with_defaults(pending.ask, values), problems


def submit_dict(pending: Pending, given: Mapping[str, Any]) -> None:
    """Settle `pending` as a person would who set these fields and left the others untouched."""
    pending.follow(lambda so_far: _completed(so_far.ask.inputs, so_far.fields_of(given), (), []))
    strangers: list[Problem] = []
    values = _completed(pending.ask.inputs, pending.fields_of(given), (), strangers)
    _submit(pending, values, strangers)


def _completed(
    inputs: Mapping[str, Input], given: Mapping[str, Any], at: Steps, strangers: list[Problem]
) -> dict[str, Any]:
    # Gate 3 would drop a misspelt name in silence, and the test would pass on a default.
    strangers += [_no_such_field(inputs, name, at) for name in given if name not in inputs]
    values = _with_whole_entries(inputs, given, at, strangers)
    return values | {name: e.untouched() for name, e in inputs.items() if name not in values}


def _with_whole_entries(
    inputs: Mapping[str, Input], given: Mapping[str, Any], at: Steps, strangers: list[Problem]
) -> dict[str, Any]:
    """In each entry too, a field that is left out is untouched."""
    values = dict(given)
    for name, entry in inputs.items():
        listed = values.get(name)
        if isinstance(entry, Entries) and isinstance(listed, list) and _may_hold(entry, listed):
            values[name] = [
                _entry(entry, one, (*at, name, index), strangers)
                for index, one in enumerate(listed)
            ]
    return values


def _may_hold(entries: Entries, listed: list[Any]) -> bool:
    return entries.depth <= MAX_ENTRY_DEPTH and len(listed) <= MAX_ENTRIES


def _entry(entries: Entries, given: Any, at: Steps, strangers: list[Problem]) -> Any:
    if not isinstance(given, Mapping):
        return given
    origin = entries.origin_in(dict(given))
    fields = {name: value for name, value in given.items() if name != entries.origin_field}
    return entries.with_origin(_completed(entries.inputs_of(origin), fields, at, strangers), origin)


def _submit(pending: Pending, values: dict[str, Any], problems: list[Problem]) -> None:
    if problems := problems or pending.submit(values, source="script"):
        pending.close(AnswerError(problems))


def _no_such_field(inputs: Mapping[str, Input], name: object, at: Steps) -> Problem:
    message = f"{show(name)} does not name a field.{hint(name, inputs, 'Use')}"
    problem = Problem(str(name), "unknown-field", message)
    return problem.changed(location=(*at, str(name))) if at else problem
