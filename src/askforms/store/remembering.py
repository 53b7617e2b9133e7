"""Tie an open ask to the store: recall its answer, or keep its draft and then its answer."""

import contextlib
import functools
import os
import threading
import warnings
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from askforms.answer import Answer
from askforms.pending import Pending, Recalled
from askforms.store.answers_file import AnswersFile
from askforms.store.drafts import Draft, drop_drafts
from askforms.store.fingerprint import fingerprint
from askforms.store.records import StoredAnswer

_DEFAULT_NAME = "askforms-answers.jsonl"

_file_at = functools.lru_cache(maxsize=8)(AnswersFile)


def forget(key: str) -> None:
    """Drop the answers and drafts remembered under `key`, so that it is asked again.

    >>> forget("threshold")
    """
    _check_key(key)
    store = _store()
    store.drop(key)
    drop_drafts(store.path, key)


def remember_answer(pending: Pending, key: str) -> None:
    """Settle `pending` with its stored answer, or else store the one that it gets."""
    _check_key(key)
    memory = _Memory(pending, key, _store())
    memory.recall()
    if pending.status == "open":
        pending.on_draft(memory.keep_draft)
        pending.on_settled(memory.keep_outcome)


class _Memory:
    """One ask's place in the store. No fault of the disk may cost the caller an answer."""

    def __init__(self, pending: Pending, key: str, store: AnswersFile) -> None:
        self._pending, self._key, self._store = pending, key, store
        self._fingerprint = fingerprint(pending.ask)
        self._draft = Draft(store.path, key, self._fingerprint)
        self._warned: set[str] = set()
        # Or a draft that is on its way could land after the answer has dropped it.
        self._lock = threading.RLock()

    def recall(self) -> None:
        pending, record = self._pending, None
        with self._warning_if_not("read, so the question is asked again"):
            record = self._store.find(self._key, self._fingerprint)
        for message in self._store.take_warnings():
            warnings.warn(message, RuntimeWarning, stacklevel=1)
        if record is not None and not record.withheld:
            pending.recalled = Recalled(self._key, record.given_at)
            if not pending.submit(record.values, source="remembered"):
                return
            pending.recalled = None
        if draft := self._draft.read() or (record.values if record else {}):
            pending.keep_draft(draft)

    def keep_draft(self, pending: Pending) -> None:
        with self._lock, self._warning_if_not("written, so the draft will not outlast a restart"):
            if pending.status == "open":
                self._draft.write(pending.draft)

    def keep_outcome(self, pending: Pending) -> None:
        answer = pending.answer
        given = answer is not None and answer.source != "auto"
        with self._lock, self._warning_if_not("written, so the answer is not remembered"):
            if answer is not None and given:
                self._store.append(self._record_of(answer))
            if given or pending.status == "declined":
                self._draft.drop()

    def _record_of(self, answer: Answer) -> StoredAnswer:
        ask = self._pending.ask
        values = {name: value for name, value in answer.items() if name not in ask.secret_fields}
        withheld = tuple(name for name in answer if name not in values)
        return StoredAnswer(
            self._key, ask.title, self._fingerprint, datetime.now(UTC), values, withheld
        )

    @contextlib.contextmanager
    def _warning_if_not(self, done: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if done not in self._warned:
                self._warned.add(done)
                warnings.warn(
                    f"remember={self._key!r}: {self._store.path} could not be {done}. "
                    f"{error.strerror or error}. ASKFORMS_ANSWERS can name another file.",
                    RuntimeWarning,
                    stacklevel=1,
                )


def _store() -> AnswersFile:
    named = os.environ.get("ASKFORMS_ANSWERS", "").strip() or _DEFAULT_NAME
    # Through links, so that every process takes the same lock. pathlib's own calls can raise.
    return _file_at(Path(os.path.realpath(os.path.expanduser(named))))  # noqa: PTH111


def _check_key(key: object) -> None:
    if not isinstance(key, str):
        raise TypeError(f'The key to remember by must be text, such as "review-1", not {key!r}.')
    if not key.strip():
        raise ValueError("The key to remember by must not be blank.")
