"""Edits that were never saved. Running a cell again must not lose them, however often it is run."""

import itertools
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple


class _Draft(NamedTuple):
    text: str
    #: The drafts that it was restored from. They come back if it is undone.
    continues: frozenset[int]


class Offer(NamedTuple):
    """Another run's text, and in how many lines it differs from the text that was opened."""

    number: int
    text: str
    lines: int


#: By what was opened, then by number.
_drafts: dict[Hashable, dict[int, _Draft]] = {}
_numbers = itertools.count()


class Unsaved:
    """One editor's draft, among those of the others that opened the same thing."""

    def __init__(self, origin: Hashable, start: str) -> None:
        self._drafts = _drafts.setdefault(origin, {})
        self._number = next(_numbers)
        self._clean = self._text = start

    def offers(self) -> list[Offer]:
        """What can be restored, the latest first."""
        hidden = {self._number}.union(*(draft.continues for draft in self._all().values()))
        return [
            Offer(number, draft.text, _lines_changed(self._clean, draft.text))
            for number, draft in reversed(self._all().items())
            if number not in hidden and draft.text not in (self._text, self._clean)
        ]

    def edited(self, text: str) -> None:
        """Note what the editor holds now."""
        restored = {n: d for n, d in self._all().items() if d.text == text and n != self._number}
        if restored and text not in (self._text, self._clean):
            self._number = next(_numbers)  # What Restore replaces stays as a draft of its own.
        own = self._drafts.pop(self._number, _Draft(text, frozenset()))
        if text != self._clean:
            continues = own.continues.union(restored, *(d.continues for d in restored.values()))
            self._drafts[self._number] = _Draft(text, continues)
        self._text = text

    def saved(self, text: str) -> None:
        """Note that `text` is in a file."""
        self.discard(self._number)
        self._clean = text
        self.edited(self._text)

    def discard(self, number: int) -> None:
        """Forget a draft, with those that it was restored from."""
        if draft := self._drafts.pop(number, None):
            for earlier in draft.continues:
                self._drafts.pop(earlier, None)

    def _all(self) -> dict[int, _Draft]:
        return dict(self._drafts)  # A copy, since another editor's thread may be writing.


def _lines_changed(before: str, after: str) -> int:
    old, new = Counter(before.split("\n")), Counter(after.split("\n"))
    return max(1, (old - new).total(), (new - old).total())
