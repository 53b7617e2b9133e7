"""Entries in the words that the person saw, and how they differ from those at the start."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from askforms.core.messages.message import say
from askforms.core.values.display import value_text
from askforms.core.values.text import MASK, cut, is_missing, json_text
from askforms.core.widgets.kinds.base import Input, Namer
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.layout import when_holds
from askforms.core.widgets.names import namer
from askforms.core.widgets.rows import listed
from askforms.core.widgets.scopes.entries import Entries

#: Of a longer list, the entries that differ come first.
_IN_ORDER = 8
_LONGEST = 200


class Describer:
    """Puts the entries of one list into words."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._namers: dict[str, Namer] = {}

    def line(
        self,
        values: Record,
        before: Record | None = None,
        origin: int | None = None,
        *,
        accepted: bool = True,
    ) -> str:
        """An entry's fields on one line, with `old → new` for those that differ from `before`."""
        inputs, pieces = self._entries.inputs_of(origin), []
        for name, entry in inputs.items():
            now = values.get(name) if when_holds(entry.when, values) else None
            was = now if before is None else before.get(name)
            if (is_missing(now) or now == []) and (is_missing(was) or was == []):
                continue
            text = self._text(entry, now, accepted)
            if _key(was) != _key(now) and not isinstance(entry, Entries):
                old = self._text(entry, was, accepted=False)
                changed = (
                    "change.value"
                    if old != text and not isinstance(was, list | dict)
                    else "change.other"
                )
                text = say(changed, old=old, new=text).text()
            pieces.append(text if len(inputs) == 1 else f"{entry.label}: {text}")
        return " · ".join(pieces) or say("entry.empty").text()

    def _text(self, entry: Input, value: Any, accepted: bool) -> str:
        """A kind of answer can describe only what gate 3 has accepted, which a start is not."""
        if is_missing(value) or value == []:
            return "—"
        if entry.secret:
            return MASK
        if isinstance(value, list) and (isinstance(entry, Entries) or not accepted):
            return say("entries.count", count=len(value)).text()
        if not accepted and not isinstance(entry, Scalar):
            return cut(" ".join(value_text(value).split()), _LONGEST)
        if entry.field not in self._namers:
            self._namers[entry.field] = namer(entry)
        lines = entry.describe(value, self._namers[entry.field])
        return cut(" ".join("; ".join(lines).split()), _LONGEST)

    def receipt(self, answer: list[Record]) -> list[str]:
        """A line for each entry, with its own entries under it, and for each that was removed."""
        entries = self._entries
        starts = listed(entries.untouched()) if entries.given else []
        origins = _origins(entries, starts, answer)
        blocks, tally = [], Counter[str]()
        for number, (values, origin) in enumerate(zip(answer, origins, strict=True), 1):
            before = None if origin is None else starts[origin]
            state = "added" if before is None else "changed" * (_key(before) != _key(values))
            line = self.line(values, before, origin)
            if starts and state == "added":
                line = say("entry.added", entry=line).text()
            tally[state] += 1
            blocks.append((not state, [f"{number}. {line}", *self._inner(values, origin)]))
        for origin in sorted(set(range(len(starts))) - set(origins)):
            tally["removed"] += 1
            line = self.line(starts[origin], origin=origin, accepted=False)
            blocks.append((False, [say("entry.removed", entry=line).text()]))
        if len(blocks) > _IN_ORDER:
            blocks.sort(key=lambda block: block[0])
        lines = [line for _, block in blocks for line in block]
        return [_tally(tally, origins), *lines] if starts and not entries.outer else lines

    def _inner(self, values: Record, origin: int | None) -> Iterator[str]:
        lists = [e for e in self._entries.inputs_of(origin).values() if isinstance(e, Entries)]
        for entry in (entry for entry in lists if entry.field in values):
            heading = f"{entry.label} " if len(lists) > 1 else ""
            for line in Describer(entry).receipt(values[entry.field]):
                yield f"    {line if line.startswith(' ') else heading + line}"


def _tally(tally: Counter[str], origins: list[int | None]) -> str:
    kept = [origin for origin in origins if origin is not None]
    states = [state for state in ("changed", "added", "removed") if tally[state]]
    parts = [say(f"entries.{state}", count=tally[state]) for state in states]
    parts += [say("entries.reordered")] * (kept != sorted(kept))
    count = say("entries.count", count=len(origins))
    return say("entries.tally", count=count, parts=tuple(parts or [say("entries.same")])).text()


def _key(value: Any) -> str:
    """Equal for equal values, whatever the order of their keys."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key!r}:{_key(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(_key, value))}]"
    return "" if is_missing(value) else json_text(value)


def _origins(entries: Entries, starts: list[Record], answer: list[Record]) -> list[int | None]:
    """The starting entry that each entry continues. No two continue the same one.

    An answer that does not say is compared like a text: what is equal first, then what is alike.
    """
    origins: list[int | None] = [None] * len(answer)
    left = set(range(len(starts)))

    def take(index: int, origin: int | None) -> None:
        if origin in left:
            origins[index] = origin
            left.discard(origin)

    equal: dict[str, list[int]] = {}
    for origin in reversed(range(len(starts))):
        equal.setdefault(_key(starts[origin]), []).append(origin)
    for index, values in enumerate(answer):
        if same := equal.get(_key(values)):
            take(index, same.pop())
    waiting = [index for index, origin in enumerate(origins) if origin is None]
    if entries.origin_field is not None:
        for index in waiting:
            take(index, entries.origin_in(answer[index]))
        return origins
    holders: dict[tuple[str, str], list[int]] = {}
    for origin in sorted(left):
        for name, value in starts[origin].items():
            holders.setdefault((name, _key(value)), []).append(origin)
    shared = []
    for index in waiting:
        found = (holders.get((name, _key(value)), []) for name, value in answer[index].items())
        # A value that many entries have says little, and would take long to follow up.
        votes = Counter(origin for some in found if len(some) <= _IN_ORDER for origin in some)
        shared += [(-count, abs(index - origin), index, origin) for origin, count in votes.items()]
    for count, _, index, origin in sorted(shared):
        if origins[index] is None and -3 * count >= len(starts[origin]):
            take(index, origin)
    return origins
