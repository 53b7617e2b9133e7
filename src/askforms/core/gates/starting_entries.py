"""Gate 2 for the entries that a list starts with. Their values may be wrong, to be mended."""

from collections.abc import Iterator, Mapping
from itertools import islice

from askforms.core.errors import Problem
from askforms.core.limits import MAX_ENTRIES, MAX_ENTRY_DEPTH, MAX_FORM_PROBLEMS
from askforms.core.messages.wording import Steps, hint, kind_of, path_text, show
from askforms.core.schema.keywords import TYPE_NAMES
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.scopes.entries import Entries

#: What a control of each type can show. Text and numbers can stand for each other.
_SHOWN = {"array": (list,), "object": (dict,), "boolean": (bool,)}
_PLAIN = (str, int, float)


def starting_problems(inputs: Mapping[str, Input]) -> list[Problem]:
    """Why the starting entries could not be drawn: their number, their depth or their shape."""
    return list(islice(_problems(inputs, ("answer",)), MAX_FORM_PROBLEMS))


def _problems(inputs: Mapping[str, Input], at: Steps) -> Iterator[Problem]:
    room = iter(range(MAX_ENTRIES))
    for name, entry in inputs.items():
        if isinstance(entry, Entries):
            for code, reason in _findings(entry, (), room):
                yield Problem.at((*at, name), code, f": {reason}")
                if code == "too-big":
                    return
            if entry.source is entry:  # An entry that the person adds has starting entries too.
                yield from _problems(entry.inputs, (*at, name, ...))


def _findings(entries: Entries, at: Steps, room: Iterator[int]) -> Iterator[tuple[str, str]]:
    for origin in range(entries.starting_count):
        if next(room, None) is None:
            yield "too-big", f"it starts with more than the limit of {MAX_ENTRIES:,} entries."
        if entries.depth > MAX_ENTRY_DEPTH:
            yield "too-big", f"its entries nest deeper than the limit of {MAX_ENTRY_DEPTH} levels."
        given = entries.given[origin] if entries.given else {}
        if wrong := list(_misshapen(entries, given, (*at, origin))):
            yield from wrong
            continue
        for name, entry in entries.inputs_of(origin).items():
            if isinstance(entry, Entries):
                yield from _findings(entry, (*at, origin, name), room)


def _misshapen(entries: Entries, given: object, at: Steps) -> Iterator[tuple[str, str]]:
    place = f"the starting entry {path_text(at)}"
    if not isinstance(given, dict):
        yield (
            "type",
            f"{place} must be an object with a value for each field, not {kind_of(given)}.",
        )
        return
    fields = entries.entry_schema.get("properties", {})
    for name, value in given.items():
        if name not in fields:
            if name != entries.origin_field:
                advice = hint(name, fields, "Use")
                yield "unknown-key", f"{show(name)} in {place} is not a field.{advice}"
        elif value is not None and type(value) not in _SHOWN.get(fields[name]["type"], _PLAIN):
            wanted = TYPE_NAMES[fields[name]["type"]]
            yield "type", f"{show(name)} in {place} must be {wanted}, not {kind_of(value)}."
