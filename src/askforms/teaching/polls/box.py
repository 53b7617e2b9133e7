"""The votes that count."""

import random
import threading
from collections.abc import Callable, Mapping

from askforms.pending import Pending

#: By voter. Each has been answered.
Votes = Mapping[str, Pending]


class Box:
    """A vote is either in before the close, or refused. Any thread may use it."""

    def __init__(self, earlier: Votes, save: Callable[[Votes], None]) -> None:
        self._votes = dict(earlier)
        self._save = save
        self._lock = threading.RLock()
        self._result: list[Pending] | None = None

    def __len__(self) -> int:
        return len(self._votes)

    def vote_of(self, voter: str) -> Pending | None:
        return self._votes.get(voter)

    def put(self, votes: Votes) -> bool:
        """Count these in place of their voters' earlier ones. False if it is too late."""
        with self._lock:
            if self._result is None and votes:
                self._save(votes)
                self._votes.update(votes)
            return self._result is None

    def close(self, *, shuffled: bool = True) -> list[Pending]:
        """The votes, without their voters. Every call gives the same."""
        with self._lock:
            if self._result is None:
                votes = list(self._votes.values())
                if shuffled:  # not by `random` itself, which the caller may have seeded
                    random.SystemRandom().shuffle(votes)
                self._result = votes
            return self._result
