"""One draft that any number of pages change, by messages that may come late or twice."""

import contextlib
import threading
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from askforms.core.widgets.kinds.base import Input, Parts
from askforms.page.messages import Change, DraftChanges, Origin, Path
from askforms.page.view import held_draft, sendable
from askforms.pending import Pending

#: The author of what no page changed, such as a terminal's entries.
PYTHON = 0

# One for all, since two of these over one ask each hear the other's changes while it is held.
_lock = threading.RLock()


class _Entry(NamedTuple):
    value: Any
    at: int
    page: int
    version: int


class SharedDraft:
    """Keeps `Pending.draft` at the latest value of each path, whatever the order of arrival.

    Each change that wins gets a version, so a page can fetch just what it has not seen.
    """

    def __init__(self, pending: Pending) -> None:
        self.version = 0
        self._pending = pending
        self._known = dict(pending.draft)
        self._clock = 0
        #: In the order of their versions.
        self._entries: dict[Path, _Entry] = {}
        #: By page: the time of its latest act, and the version of its latest change that won.
        self._acted: dict[int, int] = {}
        self._changed: dict[int, int] = {}

    def snapshot(self) -> dict[str, Any]:
        """What a page needs, besides the values, to carry on from here."""
        with _lock:
            withheld = [
                name
                for name in sorted(self._pending.ask.secret_fields)
                if (entry := self._entries.get((name,))) and entry.value
            ]
            return {"version": self.version, "clock": self._clock, "withheld": withheld}

    def since(self, seen: int, asked: int | None = None) -> DraftChanges:
        """The current value of each path that has changed after version `seen`."""
        with _lock:
            changes = []
            for path, entry in reversed(self._entries.items()):
                if entry.version <= seen:
                    break
                value, at, page, _ = entry
                changes.append({"path": list(path), "value": value, "at": at, "page": page})
            return {
                "kind": "draft",
                "id": asked,
                "since": seen,
                "version": self.version,
                "changes": sendable(changes[::-1]),
            }

    def merge(self, page: int, changes: Iterable[Change]) -> None:
        """Take those of a page's changes that are newer than what is here."""
        inputs = self._pending.ask.inputs
        with _lock:
            won: dict[str, Parts] = {}
            for change in changes:
                self._acted[page] = max(change.at, self._acted.get(page, 0))
                field, held = inputs.get(change.path[0]), self._entries.get(change.path)
                if field is None or not field.has_part(change.path[1:]):
                    continue
                if held is None or change.at > held.at:
                    with contextlib.suppress(TypeError, ValueError, RecursionError):
                        value = sendable(field.kept_part(change.path[1:], change.value))
                        won.setdefault(field.field, {})[change.path[1:]] = value
                        self._note(change.path, value, change.at, page)
            values = {}
            for name, parts in won.items():
                if () not in parts and (whole := self._entries.pop((name,), None)):
                    # Whether the field is emptied depends on both, so pages get them together.
                    self._entries[name,] = whole._replace(version=self.version)
                    parts[()] = whole.value
                field = inputs[name]
                values[name] = field.from_parts(self._parts(field) | parts)
            if values:
                self._known |= values
                self._pending.keep_draft(self._pending.draft | values)

    def put(self, field: str, value: Any) -> None:
        """Take a value that no page has entered."""
        with _lock:
            self._pending.keep_draft(self._pending.draft | {field: value})

    def replace(self, draft: Mapping[str, Any]) -> None:
        """Take a whole draft, in place of the one that is here."""
        inputs = self._pending.ask.inputs
        held = held_draft(self._pending.ask, draft)
        self._pending.keep_draft(
            {name: inputs[name].from_parts(inputs[name].to_parts(v)) for name, v in held.items()}
        )

    def notice_others(self) -> None:
        """Count as changes whatever has been put into `Pending.draft` in any other way."""
        with _lock:
            draft, at = self._pending.draft, self._clock + 1
            for name, field in self._pending.ask.inputs.items():
                if name not in draft or (name in self._known and draft[name] == self._known[name]):
                    continue
                before = self._parts(field)
                self._known[name] = draft[name]
                after = self._parts(field)
                for path in {**before, **after}:
                    if not path or before.get(path, ...) != after.get(path, ...):
                        self._note((name, *path), after.get(path), at, PYTHON)

    def forget(self, names: Collection[str]) -> int:
        """Start these fields again from `Pending.draft`. Returns the latest `at` so far."""
        with _lock:
            if names:
                draft = self._pending.draft
                self._entries = {p: e for p, e in self._entries.items() if p[0] not in names}
                self._known = {k: v for k, v in self._known.items() if k not in names}
                self._known |= {name: draft[name] for name in names if name in draft}
            return self._clock

    def admits(self, origin: Origin) -> bool:
        """Whether the page acted on all that is in the draft, and has done nothing newer since."""
        with _lock:
            if origin.at < self._acted.get(origin.page, 0):
                return False
            self._acted[origin.page] = origin.at
            others = (version for page, version in self._changed.items() if page != origin.page)
            return max(others, default=0) <= origin.seen

    def _parts(self, field: Input) -> Parts:
        name = field.field
        known = {name: self._known[name]} if name in self._known else {}
        held = held_draft(self._pending.ask, known)
        return field.to_parts(held[name] if name in held else field.start())

    def _note(self, path: Path, value: Any, at: int, page: int) -> None:
        self.version = self._changed[page] = self.version + 1
        self._clock = max(self._clock, at)
        self._entries.pop(path, None)
        self._entries[path] = _Entry(value, at, page, self.version)
