"""The end of gate 2: a form is shown only if a person could submit it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from askforms.core.errors import Problem
from askforms.core.gates.starting_entries import starting_problems
from askforms.core.limits import MAX_ANSWER_BYTES, MIB, limit_text
from askforms.core.messages.wording import Steps, few, show
from askforms.core.values.safe_copy import json_size
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.choosing import usable_options
from askforms.core.widgets.layout import when_holds
from askforms.core.widgets.scopes.entries import Entries


def answer_obstacles(inputs: Mapping[str, Input]) -> list[Problem]:
    """Why no answer could pass gate 3, if none could."""
    scopes = list(_scopes(inputs, ("answer",)))
    if shared := [p for inner, _ in scopes for entry in inner.values() for p in _shared_ids(entry)]:
        return list(dict.fromkeys(shared))
    return (
        starting_problems(inputs)
        or [problem for inner, at in scopes for problem in _unanswerable(inner, at)]
        or [*_too_big(inputs)]
    )


def _scopes(inputs: Mapping[str, Input], at: Steps) -> Iterator[tuple[Mapping[str, Input], Steps]]:
    """These inputs, and those of a new entry of each list, each with the place of its schema."""
    yield inputs, at
    for name, entry in inputs.items():
        if isinstance(entry, Entries) and entry.source is entry:
            yield from _scopes(entry.inputs, (*at, name, ...))


def _shared_ids(entry: Input) -> Iterator[Problem]:
    rows = entry.row_values
    if rows and entry.binds_rows and len(set(rows)) < len(rows):
        shared = [name for name, times in Counter(rows).items() if times > 1]
        bind, ids = entry.item["bind"], few(map(show, shared), len(shared), "and", limit=4)
        ending = f": rows share the id {ids}. Give each its own."
        yield Problem.at(tuple(bind.split(".")), "unique", ending)


def _unanswerable(inputs: Mapping[str, Input], at: Steps) -> Iterator[Problem]:
    """The required fields that have no value, and that no answer to another field avoids."""
    reasons = {e: why for e in inputs.values() if e.required and (why := e.why_unanswerable())}
    for entry, reason in reasons.items():
        if not entry.when or _is_unavoidable(entry, list(reasons), inputs):
            ending = f": nobody could answer {show(entry.label)}, which {reason}."
            yield Problem.at((*at, entry.field), "unanswerable", ending)


def _is_unavoidable(entry: Input, stuck: list[Input], inputs: Mapping[str, Input]) -> bool:
    """Whether each answer to the one field that `entry` waits for shows one of those `stuck`."""
    name, *others = entry.when
    if others or (source := inputs.get(name)) is None or source.when or not source.required:
        return False
    values = usable_options(source, source.schema)
    if values is None and source.schema.get("type") == "boolean":
        values = [True, False]
    return bool(values) and all(
        any(one.when and when_holds(one.when, {name: value}) for one in stuck)
        for value in values or ()
    )


def _too_big(inputs: Mapping[str, Input]) -> Iterator[Problem]:
    """A field counts even if it can be left out, or the work of filling it in would be lost."""
    sizes = {e: json_size(e.field) + 2 + e.least_size() for e in inputs.values()}
    always = 1 + sum(size for e, size in sizes.items() if e.required and not e.when)
    totals = {e: always + size * (not e.required or bool(e.when)) for e, size in sizes.items()}
    if max(totals.values(), default=0) > MAX_ANSWER_BYTES:
        entry = max((e for e in sizes if totals[e] > MAX_ANSWER_BYTES), key=sizes.__getitem__)
        fix = "Give the rows shorter ids, or ask about fewer at a time" * entry.binds_rows
        ending = (
            f": the smallest answer with {show(entry.label)} takes "
            f"{min(totals[entry], 10**15) / MIB:,.1f} MiB, which is over the limit of "
            f"{limit_text(MAX_ANSWER_BYTES)}. {fix or 'Ask for less'}."
        )
        yield Problem.at(("answer", entry.field), "too-big", ending)
