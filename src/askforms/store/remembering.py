"""Tie an open ask to the store: recall its answer, or keep its draft and then its answer."""

import contextlib
import dataclasses
import functools
import threading
import warnings
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from askforms.answer import Answer
from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.messages.message import Message, say
from askforms.errors import AskTimeout, NobodyThere
from askforms.live.pending import LivePending
from askforms.pending import Pending, Recalled
from askforms.store import live
from askforms.store.answers_file import AnswersFile
from askforms.store.drafts import Draft, drop_drafts, has_v1_draft
from askforms.store.identity import identify
from askforms.store.kept_files import KeptFiles, answers_folder, drop_folder
from askforms.store.location import check_key, usual_store
from askforms.store.records import StoredAnswer
from askforms.store.version1 import OldForm, old_form


def forget(key: str) -> None:
    """Drop the answers, drafts and files remembered under `key`, so that it is asked again.

    >>> forget("threshold")
    """
    check_key(key)
    store = usual_store()
    store.drop(key)
    drop_drafts(store.path, key)
    drop_folder(answers_folder(store.path, key))


def remember_answer(pending: Pending, key: str) -> None:
    """Settle `pending` with its stored answer, or else store the one that it gets."""
    check_key(key)
    with speaking(ENGLISH):  # A question is the same in every language.
        memory = _Memory(pending, key, usual_store())
        memory.recall()
    if pending.status == "open":
        pending.keep_files = memory.keep_files
        pending.on_draft(memory.keep_draft)
        pending.on_settled(memory.keep_outcome)


@dataclasses.dataclass(frozen=True)
class _Found:
    record: StoredAnswer
    #: Its values, as the fields of today's form.
    fields: dict[str, Any]
    #: Why it cannot be taken unasked, if it cannot.
    doubt: Message | None


class _Memory:
    """One ask's place in the store. No fault of the disk may cost the caller an answer."""

    def __init__(self, pending: Pending, key: str, store: AnswersFile) -> None:
        self._pending, self._key, self._store = pending, key, store
        if not isinstance(pending.source, Source):
            raise TypeError("Only an ask that `open_ask` has opened can be remembered.")
        self._source = pending.source
        self._shape = self._source.compiled.definition.shape or Shape()
        self._identity = identify(self._source, pending.ask)
        self._live = pending if isinstance(pending, LivePending) else None
        if self._live is not None:
            self._shape = self._live.shape
            self._identity = live.with_first_parts(self._identity, self._live)
        self._draft = Draft(store.path, key, self._identity.fingerprint)
        self._old_draft: Draft | None = None
        self._files = KeptFiles(answers_folder(store.path, key), store.path.parent)
        self._why_again: Message | None = None
        self._overruled_auto = False
        self._warned: set[str] = set()
        # Or a draft that is on its way could land after the answer has dropped it.
        self._lock = threading.RLock()

    def recall(self) -> None:
        pending, found = self._pending, None
        with self._warning_if_not("read, so the question is asked again"):
            found = self._find()
        for message in self._store.take_warnings():
            warnings.warn(message, RuntimeWarning, stacklevel=1)
        self._why_again = found.doubt if found else None
        if found is not None and found.doubt and found.fields:
            # The question may be the same, and then a person has answered it.
            self._overruled_auto, pending.auto = pending.auto, False
        if found is not None and not found.doubt and not found.record.withheld:
            pending.recalled = Recalled(
                self._key, found.record.given_at, found.record.legacy_encoding, found.record.by
            )
            problems = pending.submit(found.fields, source="remembered")
            if pending.unfinished is not None and pending.error is not None:
                advice = f"To be asked again, run: {pending.recalled.how_to_forget}"
                pending.error.add_note(f"That answer was remembered. {advice}")
            if not problems:
                return
            pending.recalled = None
            self._why_again = say("again.refused", reason=problems[0].shortened(300))
        if self._why_again and pending.status == "open":
            _say_above(pending, self._why_again)
        draft = self._read_draft()
        if self._live is not None:
            live.restore(self._live, draft or (found.fields if found else {}))
        elif draft := draft or (found.fields if found else {}):
            pending.keep_draft(draft)

    @functools.cached_property
    def _old_form(self) -> OldForm | None:
        return old_form(self._source)

    def _find(self) -> _Found | None:
        identity, old = self._identity, None
        record = self._store.find(self._key, identity.fingerprint)
        if record is None and self._store.has_v1_line(self._key) and (old := self._old_form):
            record = self._store.find(self._key, old.fingerprint, version=1)
        if record is None:
            return None
        try:
            values = old.shape.to_stored(self._answer_of(record.values)) if old else record.values
            if self._live is not None:
                self._live.revise(lambda so_far: self._files.read(so_far.shape.from_stored(values)))
                if (shown := live.shown_in(self._live)).fingerprint != record.parts:
                    return None
                identity = dataclasses.replace(
                    identity, unproven=identity.unproven + shown.unproven
                )
            fields = self._files.read(self._shape.from_stored(values))
        except Exception:  # Someone has edited the line into something that is no answer.
            return _Found(record, {}, say("again.refused", reason=say("again.misfit")))
        if old and (unseen := (*old.unseen, *identity.beyond_v1, *identity.unproven)):
            return _Found(record, fields, say("again.old-doubt", what=unseen[0]))
        doubt = say("again.doubt", what=identity.unproven[0]) if identity.unproven else None
        return _Found(record, fields, doubt)

    def _read_draft(self) -> dict[str, Any]:
        with contextlib.suppress(OSError):
            if has_v1_draft(self._store.path, self._key) and (old := self._old_form):
                self._old_draft = Draft(self._store.path, self._key, old.fingerprint, version=1)
        return self._draft.read() or (self._old_draft.read() if self._old_draft else {})

    def keep_draft(self, pending: Pending) -> None:
        with self._lock, self._warning_if_not("written, so the draft will not outlast a restart"):
            if pending.status == "open":
                self._draft.write(live.with_meanings(self._live) if self._live else pending.draft)

    def keep_files(self, values: dict[str, Any]) -> Any:
        with self._lock, self._warning_if_not("given its files, so they will be asked for again"):
            return self._files.keep(values)
        return values

    def keep_outcome(self, pending: Pending) -> None:
        if self._why_again and isinstance(pending.error, NobodyThere | AskTimeout):
            why = self._why_again.text(ENGLISH)
            pending.error.add_note(f"remember={self._key!r} asked again. {why}")
            if self._overruled_auto:
                pending.error.add_note("The automatic answer never replaces a stored one.")
        # Values on which `check` raised are kept too. It runs again before they are ever returned.
        answer = pending.unfinished if pending.answer is None else pending.answer
        given = answer is not None and answer.source != "auto"
        with self._lock, self._warning_if_not("written, so the answer is not remembered"):
            self._files.keep_only(answer)
            if answer is not None and given:
                self._store.append(self._record_of(answer))
            if given or pending.status == "declined":
                self._draft.drop()
                if self._old_draft is not None:
                    self._old_draft.drop()

    def _record_of(self, answer: Answer) -> StoredAnswer:
        ask = self._pending.ask
        fields = ask.concealed(answer)
        withheld = tuple(name for name in answer if ask.secrets_in({name: answer[name]}))
        values = self._shape.to_stored(self._answer_of(self._files.written(fields)))
        fingerprint, now = self._identity.fingerprint, datetime.now(UTC)
        parts = live.shown_in(self._live).fingerprint if self._live else None
        return StoredAnswer(
            self._key, ask.title, fingerprint, now, values, withheld, by=answer.by, parts=parts
        )

    def _answer_of(self, fields: dict[str, Any]) -> Answer:
        ask = self._pending.ask
        return Answer(fields, form=ask.form, version=ask.version, source="remembered")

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


def _say_above(pending: Pending, why: Message) -> None:
    title, text = (one.text(pending.ask.locale) for one in (say("labelling.again"), why))
    # As a part of the form, so that every surface shows it.
    note = {"widget": "callout", "tone": "warn", "title": title, "text": text}
    pending.put_above(note)
