"""What `remember=` keeps of a poll.

While it is open, each vote is a line of the store under its voter's pseudonym, so that a voter
who comes back after a crash is counted once. Closing replaces those lines with shuffled ones.
"""

import contextlib
import secrets
import warnings
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any

from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.messages.message import Message, say
from askforms.pending import Pending, Recalled
from askforms.store.drafts import Draft
from askforms.store.identity import identify
from askforms.store.location import usual_store
from askforms.store.records import StoredAnswer
from askforms.store.series import records_in
from askforms.teaching.polls.ballot import Ballot
from askforms.teaching.polls.box import Votes

#: The `id` of the line that says so. It is no answer, so `load_answers` leaves it out.
_CLOSED = "closed"


class Memory:
    """With no key it keeps nothing. No fault of the disk may cost the caller a vote."""

    def __init__(self, key: str | None, ballot: Ballot) -> None:
        self.votes: dict[str, Pending] = {}
        #: Set if the poll has closed before.
        self.recalled: Recalled | None = None
        #: Hears why the latest votes are not stored, or that they are.
        self.on_fault: Callable[[Message | None], None] = lambda fault: None
        self._key, self._ballot, self._store = key or "", ballot, usual_store()
        #: Every vote has this time. Its own would tell who gave it.
        self._at = datetime.now(UTC)
        self._unsaved: dict[str, Pending] = {}
        self._voters: set[object] = set()
        if self._key:
            self._fingerprint = f"poll-{self._identity()}"
            self._link = Draft(self._store.path, self._key, self._fingerprint)
            with self._warning_if_not("read"), contextlib.suppress(FileNotFoundError):
                self._recall()

    def link(self) -> dict[str, Any]:
        """What was kept of the link, if the poll was cut short."""
        return self._link.read() if self._key else {}

    def keep_link(self, **parts: object) -> None:
        if self._key:
            with self._warning_if_not("written"):
                self._link.write(parts)

    def save(self, votes: Votes) -> None:
        """Return once they are on the disk, or else try again with the next."""
        if not self._key:
            return
        self._unsaved.update(votes)
        self._voters.update(votes)
        try:
            self._store.append(*(self._record(*one) for one in sorted(self._unsaved.items())))
        except OSError as error:
            reason = str(error.strerror or error)
            self.on_fault(say("labelling.unsaved", path=str(self._store.path), reason=reason))
        else:
            self._unsaved.clear()
            self.on_fault(None)

    def close(self, votes: list[Pending]) -> None:
        """A poll in which nobody voted has no answer to remember."""
        if not self._key:
            return
        with self._warning_if_not("written"):
            if votes:
                lines = [self._record(secrets.token_hex(6), vote) for vote in votes]
                self._store.exchange(self._is_replaced, *lines, self._record(_CLOSED, None))
            self._link.drop()

    def _identity(self) -> str:
        with speaking(ENGLISH):  # A question is the same in every language.
            identity = identify(self._ballot.source, self._ballot.ask)
        if not identity.unproven:
            return identity.fingerprint
        self._warn(
            f"the form holds {identity.unproven[0]}, which cannot be told from another. The votes "
            "are stored for load_answers, but a rerun starts a new poll."
        )
        return secrets.token_hex(16)

    def _recall(self) -> None:
        own = {record.id: record for record in records_in(self._store.path) if self._is_own(record)}
        if (closed := own.pop(_CLOSED, None)) is not None:
            self.recalled = Recalled(self._key, closed.given_at, closed.legacy_encoding)
        for voter, record in own.items():
            vote = self._ballot.blank()
            with contextlib.suppress(TypeError, ValueError, LookupError):  # It has been edited.
                vote.submit(self._ballot.shape.from_stored(record.values), source="remembered")
            if vote.answer is not None:
                self.votes[str(voter)], self._at = vote, record.given_at
        self._voters.update(self.votes)
        if refused := len(own) - len(self.votes):
            self._warn(f"{refused} of the votes in {self._store.path} do not fit the form.")

    def _is_own(self, record: StoredAnswer) -> bool:
        return record.key == self._key and record.fingerprint == self._fingerprint

    def _is_replaced(self, record: StoredAnswer) -> bool:
        return self._is_own(record) and record.id in self._voters

    def _record(self, id: str, vote: Pending | None) -> StoredAnswer:
        answer = None if vote is None else vote.answer
        values = {} if answer is None else self._ballot.shape.to_stored(answer)
        title, done = self._ballot.ask.title, answer is not None
        return StoredAnswer(self._key, title, self._fingerprint, self._at, values, id=id, done=done)

    @contextlib.contextmanager
    def _warning_if_not(self, done: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._warn(
                f"{self._store.path} could not be {done}. {error.strerror or error}. "
                "ASKFORMS_ANSWERS can name another file."
            )

    def _warn(self, text: str) -> None:
        warnings.warn(f"remember={self._key!r}: {text}", RuntimeWarning, stacklevel=1)
