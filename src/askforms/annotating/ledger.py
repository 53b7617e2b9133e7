"""What one person has said about each item. Nothing counts until it is on the disk."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from askforms.core.messages.message import Message
from askforms.store.answers_file import AnswersFile
from askforms.store.records import StoredAnswer

State = Literal["new", "done", "skipped", "outdated"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A person's last line about an item, and what it amounts to under today's form."""

    record: StoredAnswer
    #: The accepted values, in the caller's terms. `None` unless the item is done.
    values: dict[str, Any] | None = None
    #: The labels in them, in the words that the person saw.
    labels: tuple[str, ...] = ()
    #: Why a stored label no longer counts.
    outdated: Message | None = None

    @property
    def state(self) -> State:
        if self.values is not None:
            return "done"
        if self.outdated is not None:
            return "outdated"
        # A line that only flags an item, or takes its label back, has no time.
        return "new" if self.record.seconds is None else "skipped"


class Ledger:
    """By the item's position."""

    def __init__(self, store: AnswersFile) -> None:
        self.saved: dict[int, Mark] = {}
        #: How many of those are in each state and "flagged", and how many have each label.
        self.states: Counter[str] = Counter()
        self.labels: Counter[str] = Counter()
        self.unsaved: dict[int, Mark] = {}
        self._store = store
        self._lines: list[StoredAnswer] = []

    def latest(self, position: int) -> Mark | None:
        return self.unsaved.get(position) or self.saved.get(position)

    def is_done(self, position: int) -> bool:
        return (mark := self.latest(position)) is not None and mark.values is not None

    def add(self, position: int, mark: Mark) -> None:
        """Have the next `save` store it."""
        self._lines.append(mark.record)
        self.unsaved[position] = mark

    def save(self) -> dict[int, Mark]:
        """Store all that was added, and return it. After an `OSError` it can be tried again."""
        if self._lines:
            self._store.append(*self._lines)
        stored = self.unsaved
        for position, mark in stored.items():
            self.count(position, mark)
        self._lines, self.unsaved = [], {}
        return stored

    def count(self, position: int, mark: Mark) -> None:
        """Take a mark that is in the store."""
        for one, change in ((self.saved.get(position), -1), (mark, 1)):
            if one is not None:
                self.states[one.state] += change
                self.states["flagged"] += change * (one.record.flag is not None)
                for label in one.labels:
                    self.labels[label] += change
        self.saved[position] = mark
