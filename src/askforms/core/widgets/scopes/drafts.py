"""Entries on their way to a page and back, where each has an id that outlasts any reordering.

A starting entry's id is its position, such as `3`. A copy of it is `3-x7`, and a new entry `n-x7`.
The draft is what has changed since the start, as `{"changes": [[path, value], ...]}`. At the path
`[id]` is the entry's place, by which entries are sorted, or `None` once it is removed. Below that
are its fields. js/src/form/entries.ts is the other side.
"""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from askforms.core.limits import MAX_ENTRY_DEPTH
from askforms.core.widgets.kinds.base import Input, Parts
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.layout import when_holds
from askforms.core.widgets.rows import listed
from askforms.core.widgets.scopes.entries import Entries, Inputs

_ID = re.compile(r"(0|[1-9][0-9]{0,4})(?:-[a-z0-9]{1,16})?|n-[a-z0-9]{1,16}")


class Entry(NamedTuple):
    """An entry of a draft. Its values are unchecked, and lack what was typed as a secret."""

    origin: int | None
    values: Record


class DraftedEntries(Entries):
    """The draft's side of `Entries`."""

    def inputs_at(self, id: object) -> Inputs | None:
        """The inputs of the entry with that id. `None` if no entry can have it."""
        if not isinstance(id, str) or not _ID.fullmatch(id) or self.depth > MAX_ENTRY_DEPTH:
            return None
        origin = _origin(id)
        return self.inputs_of(origin) if origin is None or origin < self.starting_count else None

    def start(self) -> Any:
        return None  # No changes. The starting entries are a part of the view.

    def from_page(self, sent: Any) -> Any:
        """The page sends `{"entries": [[id, values], ...]}`."""
        if not isinstance(sent, dict) or not isinstance(sent.get("entries"), list):
            return sent
        entries = []
        for pair in sent["entries"]:
            match pair:
                case [id, dict(given)] if (inputs := self.inputs_at(id)) is not None:
                    values = {k: inputs[k].from_page(v) for k, v in given.items() if k in inputs}
                    entries.append(self.with_origin(values, _origin(id)))
                case _:
                    return sent
        return entries

    def has_part(self, path: tuple[str, ...]) -> bool:
        if not path or (inputs := self.inputs_at(path[0])) is None:
            return False
        return len(path) == 1 or (path[1] in inputs and inputs[path[1]].has_part(path[2:]))

    def kept_part(self, path: tuple[str, ...], value: Any) -> Any:
        if len(path) > 1:
            return self.inputs[path[1]].kept_part(path[2:], value)
        is_place = type(value) in (int, float) and abs(value) < math.inf
        return value if is_place else None

    def drafted_part(self, path: tuple[str, ...], value: Any) -> Any:
        return self.inputs[path[1]].drafted_part(path[2:], value) if len(path) > 1 else value

    def held_part(self, path: tuple[str, ...], value: Any) -> Any:
        return self.inputs[path[1]].held_part(path[2:], value) if len(path) > 1 else value

    def to_page(self, value: Any) -> Any:
        """A list, such as an earlier answer, is the changes that replace every entry."""
        draft = value if isinstance(value, dict) else self.draft_of(self.entries_in(value))
        return {"changes": [[list(path), part] for path, part in self.to_parts(draft).items()]}

    def to_parts(self, held: Any) -> Parts:
        parts: Parts = {}
        for change in listed(held.get("changes")) if isinstance(held, dict) else ():
            match change:
                case [list(steps), value] if all(type(step) is str for step in steps):
                    if self.has_part(path := tuple(steps)):
                        parts[path] = self.kept_part(path, self.held_part(path, value))
        return parts

    def from_parts(self, parts: Parts) -> Any:
        return {"changes": [[list(at), self.drafted_part(at, part)] for at, part in parts.items()]}

    def draft_of(self, entries: Iterable[Entry]) -> Any:
        """The draft in which there are just these entries, without their secrets."""
        parts: Parts = {(str(origin),): None for origin in range(self.starting_count)}
        for place, (origin, values) in enumerate(entries):
            is_first = origin is not None and parts[str(origin),] is None
            id = str(origin) if is_first else f"{'n' if origin is None else origin}-{place}"
            parts[id,] = place
            for name, entry in self.inputs_of(origin).items():
                if not entry.secret and (name in values or when_holds(entry.when, values)):
                    cleared = dict.fromkeys(entry.to_parts(entry.start()))
                    own = cleared | entry.to_parts(entry.to_page(values.get(name)))
                    parts |= {(id, name, *path): value for path, value in own.items()}
        return self.from_parts(parts)

    def entries_in(self, draft: Any) -> list[Entry]:
        """The entries of a draft or of an answer, either of which may be malformed."""
        if isinstance(draft, dict):
            return self._changed(self.to_parts(draft))
        given = [values for values in listed(draft) if isinstance(values, dict)]
        starts = listed(self.untouched()) if given else []
        entries = []
        for place, values in enumerate(given if self.depth <= MAX_ENTRY_DEPTH else ()):
            origin = self.origin_in(values)
            start = starts[place : place + 1]
            if origin is None and [values] in (start, self.concealed(start)):
                origin = place
            inputs = self.inputs_of(origin)
            kept = {name: e.default() for name, e in inputs.items() if e.secret and e.default()}
            entries.append(Entry(origin, kept | {k: v for k, v in values.items() if k in inputs}))
        return entries

    def _changed(self, parts: Parts) -> list[Entry]:
        places: dict[str, Any] = {str(origin): origin for origin in range(self.starting_count)}
        changes: dict[tuple[str, str], Parts] = {}
        for (id, *below), value in parts.items():
            if below:
                changes.setdefault((id, below[0]), {})[tuple(below[1:])] = value
            else:
                places[id] = value
        entries = []
        for _, id in sorted((place, id) for id, place in places.items() if place is not None):
            inputs = self.inputs_of(_origin(id)).items()
            found = {name: _value(entry, changes.get((id, name))) for name, entry in inputs}
            entries.append(Entry(_origin(id), found))
        return entries

    def list_of(self, entries: Iterable[Entry]) -> list[Record]:
        """The entries as an answer, for gate 3 to judge."""
        return [self.with_origin(self._plain(*entry), entry.origin) for entry in entries]

    def _plain(self, origin: int | None, values: Record) -> Record:
        """The values with each list inside as a list, which it is not while it is being edited."""
        lists = {
            name: entry.list_of(entry.entries_in(values[name]))
            for name, entry in self.inputs_of(origin).items()
            if isinstance(entry, DraftedEntries) and isinstance(values.get(name), dict)
        }
        return values | lists


def _origin(id: str) -> int | None:
    return None if id.startswith("n") else int(id.partition("-")[0])


def _value(entry: Input, changes: Parts | None) -> Any:
    if changes is None:
        return entry.untouched()
    if entry.secret:
        return None
    return entry.from_parts(entry.to_parts(entry.start()) | changes)
