"""The answer that an unattended run gives, and defaults for a typed one."""

from collections.abc import Mapping
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.errors import Problem
from askforms.core.gates.answer_check import collect
from askforms.core.gates.starting_entries import starting_problems
from askforms.core.widgets.inputs import is_given, settle
from askforms.core.widgets.kinds.base import Input


def auto_answer(ask: Ask) -> dict[str, Any]:
    """The values that an unattended run answers. They still have to pass `collect_answer`.

    >>> field = {"type": "integer", "default": 3}
    >>> schema = {"type": "object", "properties": {"n": field}}
    >>> auto_answer(
    ...     Ask.from_dict({"answerSchema": schema, "layout": [{"widget": "number", "field": "n"}]})
    ... )
    {'n': 3}
    """
    return _automatic(ask.inputs)


def with_defaults(ask: Ask, values: Mapping[str, Any]) -> dict[str, Any]:
    """`values`, with the default of each field that is left out and not hidden."""
    filled = dict(values)
    for name, entry in ask.inputs.items():
        if name not in filled and is_given(entry, default := entry.default()):
            filled[name] = default
    hidden = settle(ask.inputs, dict(filled))
    return {name: value for name, value in filled.items() if name in values or name not in hidden}


def auto_problems(inputs: Mapping[str, Input]) -> list[Problem]:
    """Why the automatic answer would be refused."""
    if problems := starting_problems(inputs):
        return problems
    for problem in collect(inputs, _automatic(inputs)).problems:
        advice = ' Give the field a "default".' if problem.code == "required" else ""
        ending = f": the automatic answer would be refused ({problem.message}).{advice}"
        problems.append(Problem.at(("answer", *problem.location), "bad-auto", ending))
    return problems


def _automatic(inputs: Mapping[str, Input]) -> dict[str, Any]:
    found = {name: entry.automatic() for name, entry in inputs.items()}
    values = {name: value for name, value in found.items() if is_given(inputs[name], value)}
    settle(inputs, values)
    return values
