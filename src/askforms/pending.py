"""One open ask: every surface hands in its values here."""

import collections
import contextlib
import os
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, Literal

from askforms.answer import Answer, Source
from askforms.checking import Check, attach_answer, run_check
from askforms.core import (
    AnswerError,
    Ask,
    AskError,
    Collected,
    Problem,
    auto_answer,
    collect_answer,
    parse_answer_line,
)
from askforms.core.messages.locales import speaking
from askforms.core.messages.message import say
from askforms.core.widgets.kinds.base import Input, Parts
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.tutoring import Tutor

Status = Literal["open", "answered", "declined", "closed"]
Listener = Callable[["Pending"], None]

TOO_LATE = Problem.of((), "closed", say("answer.closed"))

_NOT_OVERRULED = (
    "The automatic answer was not taken, because a person has entered something else in this form. "
    "With remember=, that is kept for the next run, until askforms.forget(key) drops it."
)


@dataclass(frozen=True)
class Recalled:
    """Where a remembered answer came from, for its receipt."""

    key: str
    given_at: datetime
    #: What its line was read as, if that was not Unicode.
    legacy_encoding: str | None = None
    by: str | None = None

    @property
    def how_to_forget(self) -> str:
        """Code that runs whatever the notebook has imported."""
        key = repr(self.key) if '"' in self.key else f'"{repr(self.key)[1:-1]}"'
        return f"import askforms; askforms.forget({key})"


class Pending:
    """An ask that settles exactly once, whichever thread or surface gets there first.

    The truth lives here and not in a widget, since a browser can overwrite any trait.
    `finish` turns the accepted fields into what the caller expects, such as a model instance.
    Where the caller's values are not the form's flat fields, `flatten` and `unflatten` convert.
    """

    def __init__(
        self,
        ask: Ask,
        *,
        check: Check | None = None,
        finish: Callable[[Answer], Any] | None = None,
        flatten: Callable[[Any], Any] | None = None,
        unflatten: Callable[[Answer], Answer] | None = None,
        read_line: Callable[[str, Ask], Collected] | None = None,
    ) -> None:
        self.ask = ask
        self.status: Status = "open"
        self.answer: Answer | None = None
        #: Values that passed gate 3, on which `check` or the making of the result then raised.
        self.unfinished: Answer | None = None
        self.error: BaseException | None = None
        self.recalled: Recalled | None = None
        #: What the caller passed, which `remember=` knows the question by.
        self.source: object = None
        #: What the person has entered so far: plain values by field, `None` for one that was
        #: emptied. They are unchecked and may be half typed, and none is a secret.
        self.draft: dict[str, Any] = {}
        #: Whether the person has entered something that `draft` does not show, such as a secret.
        self.has_hidden_entries = False
        #: Whether `give_up` takes the automatic answer.
        self.auto = False
        #: Whether surfaces offer Cancel, which closes the ask with `Dismissed`.
        self.dismissable = False
        #: Moves the uploaded files of accepted values to where `remember=` keeps them.
        self.keep_files: Callable[[dict[str, Any]], dict[str, Any]] = lambda values: values
        #: Marks each try, where the ask is a question of a quiz.
        self.tutor: Tutor | None = None
        #: For an ask that stands for a series of them: makes its `PageSession`, and its receipt.
        self.own_session: Callable[[], Any] | None = None
        self.own_receipt: Callable[[], dict[str, str]] | None = None
        #: Whether it was settled from the inbox, and the name of whoever is signed in there.
        self.in_inbox = False
        self.by: str | None = None
        #: Where several surfaces show the ask: hears of each that reaches nobody.
        self.on_nobody: Callable[[NobodyThere], None] | None = None
        #: Work that other threads leave for the one that waits, and what makes it `attend` soon.
        self.errands: collections.deque[Callable[[], None]] = collections.deque()
        self.wake: Callable[[], None] = lambda: None
        #: By thread, the person in the inbox whose message it is acting on.
        self._acting: dict[int, str | None] = {}
        self._check = check
        self._finish = finish
        self._flatten = flatten
        self._unflatten = unflatten
        self._read_line = read_line or partial(parse_answer_line, exact=True)
        self._values: Answer | None = None
        self._timeout: float | None = None
        self._started = time.monotonic()
        self._lock = threading.RLock()  # reentrant, because a signal handler may close the ask
        self._told = threading.Event()
        self._settle_listeners: list[Listener] = []
        self._draft_listeners: list[Listener] = []

    @property
    def values(self) -> Answer | None:
        """The accepted answer in the caller's own shape, or `None`."""
        if self._values is None and self.answer is not None:
            self._values = self._unflatten(self.answer) if self._unflatten else self.answer
        return self._values

    def fields_of(self, values: object) -> Any:
        """An answer written in Python, in the caller's own shape, as the form's flat fields."""
        fields, inputs = self._flatten(values) if self._flatten else values, self.ask.inputs
        if not isinstance(fields, Mapping):
            return fields
        return {k: inputs[k].from_script(v) if k in inputs else v for k, v in fields.items()}

    def fields_in(self, line: str) -> Collected:
        """A line that a script typed, as the form's flat fields."""
        return self._read_line(line, self.ask)

    def follow(self, read: Callable[["Pending"], Mapping[str, Any]]) -> None:
        """If it has live parts, make each from the fields that `read` gives for the ask so far."""

    def put_above(self, item: dict[str, Any]) -> None:
        """Add a display at the top of the form, before any surface shows it."""
        self.ask = replace(self.ask, layout=[item, *self.ask.layout])

    def submit(self, values: object, *, source: Source = "person") -> list[Problem]:
        """Pass `values` through gate 3 and `check`. With no problems, they settle the ask.

        An exception in `check` closes the ask, and is raised by `result`.
        """
        if self.status != "open":
            return [TOO_LATE]
        collected = collect_answer(self.ask, values)
        if collected.problems:
            return list(collected.problems)
        answer = Answer(
            self.keep_files(collected.values),
            form=self.ask.form,
            version=self.ask.version,
            source=source,
            secrets=self.ask.secret_fields,
            by=self.recalled.by if self.recalled else self._acting.get(threading.get_ident()),
        )
        with speaking(self.ask.locale):
            problems = run_check(self._check, answer, self.ask) if self._check else []
        if isinstance(problems, Exception) or not problems:
            self.ask.spare_uploads(answer)
        if isinstance(problems, Exception):
            self.unfinished = answer
            self.close(problems)
            return [TOO_LATE]
        if not problems and self.tutor is not None:
            with speaking(self.ask.locale):
                problems = self.tutor.mark(self._unflatten(answer) if self._unflatten else answer)
        if problems:
            return problems
        return [] if self._settle("answered", answer, None) else [TOO_LATE]

    def decline(self, reason: str | None = None) -> None:
        """Settle the ask as declined. A blank reason is no reason."""
        self._settle("declined", None, Declined(reason if reason and reason.strip() else None))

    def close(self, error: BaseException | None = None) -> None:
        """End the ask with no answer, if it is still open. `result` will raise `error`."""
        if error is None:
            error = AskError("The form was closed before it was answered.")
        self._settle("closed", None, error)

    @contextlib.contextmanager
    def acting_in_inbox(self, by: str | None) -> Iterator[None]:
        """What this thread submits or declines meanwhile comes from that person in the inbox."""
        self._acting[thread := threading.get_ident()] = by
        try:
            yield
        finally:
            del self._acting[thread]

    def reaches_nobody(self, error: NobodyThere) -> None:
        """One surface can reach no person. If it is the only one, the ask is given up."""
        (self.on_nobody or self.give_up)(error)

    def give_up(self, error: AskError) -> None:
        """Nobody will answer: take the automatic answer if that is allowed, else close."""
        if not self.auto:
            self.close(error)
        elif self.has_entries():
            error.add_note(_NOT_OVERRULED)
            self.close(error)
        elif problems := self.submit(auto_answer(self.ask), source="auto"):
            self.close(_no_automatic_answer(problems, error))

    def has_entries(self) -> bool:
        """Whether the person has entered anything that the automatic answer would overrule."""
        if self.has_hidden_entries or not self.draft:
            return self.has_hidden_entries
        automatic = auto_answer(self.ask)
        return any(
            _parts(field, self.draft[name]) != _parts(field, automatic.get(name))
            for name, field in self.ask.inputs.items()
            if name in self.draft
        )

    def limit(self, timeout: float | None) -> None:
        """Allow `timeout` seconds from now. The surface that waits calls `expire_if_due`."""
        self._timeout, self._started = timeout, time.monotonic()

    def time_left(self) -> float | None:
        """Seconds until the timeout, never below 0, or `None` if there is no timeout."""
        if self._timeout is None:
            return None
        return max(0.0, self._started + self._timeout - time.monotonic())

    def attend(self) -> None:
        """Do all that is due, in the thread that waits: the errands, and then the timeout."""
        while self.errands:
            self.errands.popleft()()
        self.expire_if_due()

    def expire_if_due(self) -> None:
        """Give up if time has run out."""
        if self.status == "open" and self.time_left() == 0:
            self.give_up(AskTimeout(f"No answer to {self.ask.title!r} in {self._timeout:g} s."))

    def keep_draft(self, draft: Mapping[str, Any]) -> None:
        """Hold a draft, keyed by field, for a surface that draws this ask again."""
        if self.status == "open":
            self.has_hidden_entries |= bool(self.ask.secrets_in(draft)) or any(
                draft.get(name) for name in self.ask.secret_fields if self.ask.inputs[name].secret
            )
            self.draft = self.ask.concealed(draft)
            self._tell(self._draft_listeners)

    def on_draft(self, listener: Listener) -> None:
        """Call `listener` after each new draft."""
        self._draft_listeners.append(listener)

    def on_settled(self, listener: Listener) -> None:
        """Call `listener` once, in the thread that settles the ask, or now if it has settled."""
        with self._lock:
            if self.status == "open":
                self._settle_listeners.append(listener)
                return
        self._tell([listener])

    def join(self, timeout: float | None = None) -> bool:
        """Block until the ask has settled and its listeners have run. False if time ran out."""
        return self._told.wait(timeout)

    def result(self) -> Any:
        """What the caller gets from a settled ask: the answer, or the exception raised."""
        if self.answer is None:
            raise self.error if self.error is not None else RuntimeError("The ask is still open.")
        try:
            return self._finish(self.answer) if self._finish else self.answer
        except Exception as error:
            attach_answer(error, self.answer)
            raise

    def _settle(self, status: Status, answer: Answer | None, error: BaseException | None) -> bool:
        won = False
        try:
            with self._lock:
                if self.status == "open":
                    self.in_inbox = (thread := threading.get_ident()) in self._acting
                    self.by = self._acting.get(thread)
                    self.answer, self.error, self.status, won = answer, error, status, True
            if won:
                self._tell(self._settle_listeners)
        finally:
            if won:
                self._settle_listeners, self._draft_listeners = [], []
                self.on_nobody = None
                self._told.set()
        return won

    def _tell(self, listeners: list[Listener]) -> None:
        # One listener's fault must not cost the caller the answer, nor the others their turn.
        faults = []
        for listener in listeners:
            try:
                listener(self)
            except Exception:
                faults.append(traceback.format_exc())
        for fault in faults:
            warnings.warn(f"askforms carried on after an error:\n{fault}", RuntimeWarning, 1)


def _parts(field: Input, value: Any) -> Parts:
    return field.to_parts(None if value == "" else field.to_page(value))


def allows_auto(unattended: str | None) -> bool:
    """Whether the `unattended` argument, or else the environment, allows the automatic answer."""
    name = "unattended"
    if unattended is None:
        name = "ASKFORMS_UNATTENDED"
        unattended = os.environ.get(name, "").strip().lower() or "raise"
    if unattended not in ("raise", "auto"):
        raise ValueError(f'{name} must be "raise" or "auto", not {unattended!r}.')
    return unattended == "auto"


def _no_automatic_answer(problems: list[Problem], cause: AskError) -> AnswerError:
    error = AnswerError(
        [p.changed(location=("answer", *p.location), code="bad-auto") for p in problems]
    )
    error.add_note("Nobody answered, and the automatic answer is refused. Give these a default.")
    error.__cause__ = cause
    return error
