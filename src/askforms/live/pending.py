"""An open ask with live parts, which holds its current revision."""

import contextlib
import contextvars
import dataclasses
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from askforms.answer import Answer, Source
from askforms.authoring.definition import Compiled
from askforms.authoring.results import ResultReader
from askforms.authoring.shapes import Shape
from askforms.checking import Check
from askforms.core import Ask, AskError, Collected, Problem, auto_answer, collect_answer
from askforms.core.messages.locales import speaking
from askforms.core.messages.message import say
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import LayoutItem
from askforms.live.entered import LiveFields
from askforms.live.expanding import Bar, Expansion, Outdated, Read, discard_all_but
from askforms.live.meanings import AFRESH
from askforms.live.mistakes import misspellings
from askforms.live.parts import Part, PartMaker, slots_in
from askforms.live.revision import Revision
from askforms.pending import Pending

_BESIDE_MODEL = "asks for a value. Only displays can stand beside a model"


class LivePending(Pending):
    """`ask` is the current revision. No function is called until a surface says by what values.

    Whatever is submitted is judged by the revision that those very values lead to.
    """

    def __init__(
        self, ask: Ask, compiled: Compiled, roots: Sequence[Path], check: Check | None
    ) -> None:
        slots = slots_in(ask, compiled.definition.live, "")
        base = Part(
            key="", ask=ask, compiled=compiled, slots=slots, items=compiled.definition.items
        )
        self.revision = Revision(base, {}, 0)
        self.shape = shape = _CurrentShape(self.revision.shape)
        self._reader = reader = ResultReader(shape, check)
        super().__init__(
            self.revision.ask,
            check=reader.check,
            finish=self._finished,
            flatten=shape.flatten,
            unflatten=shape.unflatten,
            read_line=shape.read_line,
        )
        self.fields = LiveFields()
        self.bar: Bar = lambda _: _BESIDE_MODEL if compiled.definition.origin else None
        #: Whether the revision has been made from the draft, or from any later values.
        self.is_started = False
        #: Held to change the revision, and so also by whoever needs it to stay.
        self.steady = threading.RLock()
        self._expanding = threading.RLock()  # taken before `steady`
        self._maker = PartMaker(roots, ask.locale)
        # So that `print` reaches the cell that asked, whichever thread calls a function.
        with speaking(ask.locale):
            self._context = contextvars.copy_context()
        self._revision_listeners: list[Callable[[list[str]], None]] = []

    def on_revised(self, listener: Callable[[list[str]], None]) -> None:
        """Call `listener`, under `steady`, with the fields whose values have another meaning."""
        self._revision_listeners.append(listener)

    def follow(self, read: Callable[[Pending], Mapping[str, Any]]) -> None:
        def of_revision(revision: Revision) -> Mapping[str, Any]:
            shape = revision.shape
            return read(Pending(revision.ask, flatten=shape.flatten, read_line=shape.read_line))

        self.revise(of_revision)

    def revise(self, read: Read, awaited: Callable[[Input], bool] = lambda _: False) -> None:
        """Call the functions whose values have changed, in this thread, and take what they give."""
        with self._expanding:
            if self.status != "open":
                return
            before = self.revision
            expansion = Expansion(before, read, self._maker, self.bar, awaited)
            after = self._context.copy().run(expansion.run)
            with self.steady:
                is_taken = self._take(after)
            discard_all_but(*((before, after) if is_taken else (after, before)))

    def drafted(self, revision: Revision) -> dict[str, Any]:
        """The values that a page would show in `revision`, as far as the draft tells."""
        return {name: self.drafted_value(name, revision) for name in revision.owners}

    def drafted_value(self, name: str, revision: Revision) -> Any:
        value, _ = self.fields.kept(name, self.draft, revision)
        return revision.ask.inputs[name].untouched() if value is AFRESH else value

    def fits(self, values: Mapping[str, Any]) -> bool:
        """Whether the current revision is the one that `values` lead to. It calls no function."""
        with contextlib.suppress(Outdated):
            revision = self.revision
            return Expansion(revision, lambda _: values).run().number == revision.number
        return False

    def restore(self, draft: Mapping[str, Any], meanings: Mapping[str, str]) -> None:
        """Hold a draft from an earlier run, with the `digests` of its `fields` then."""
        self.fields.restore(meanings)
        self.is_started = False
        self.keep_draft(draft)

    def submit(self, values: object, *, source: Source = "person") -> list[Problem]:
        with self.steady:
            if self.status != "open" or not isinstance(values, Mapping) or self.fits(values):
                return self._faults(values, source) or super().submit(values, source=source)
        with self._expanding:
            self.revise(lambda _: values)
            with self.steady:
                return self._faults(values, source) or super().submit(values, source=source)

    def give_up(self, error: AskError) -> None:
        if not self.auto or self.status != "open" or self.has_entries():
            super().give_up(error)
            return
        with self._expanding:
            self.revise(lambda revision: auto_answer(revision.ask))
            super().give_up(error)

    def keep_draft(self, draft: Mapping[str, Any]) -> None:
        super().keep_draft(self.fields.concealed(draft) | self._present(draft))

    def put_above(self, item: LayoutItem) -> None:
        with self._expanding, self.steady:
            base = self.revision.base
            slots = {
                place + 1: dataclasses.replace(
                    slot, route=(int(slot.route[0]) + 1, *slot.route[1:])
                )
                for place, slot in base.slots.items()
            }
            ask = dataclasses.replace(base.ask, layout=[item, *base.ask.layout])
            vars(ask).update(uploads=base.ask.uploads)
            before = self.revision
            self._take(Revision(dataclasses.replace(base, ask=ask, slots=slots), {}, before.number))
            self.is_started = False
            discard_all_but(before, self.revision)

    def _finished(self, answer: Answer) -> Any:
        for doubt in misspellings(self.revision, [*self.revision.owners, *self.fields.known]):
            warnings.warn(doubt, UserWarning, stacklevel=1)
        return self._reader.finish(answer)

    def _present(self, draft: Mapping[str, Any]) -> dict[str, Any]:
        """The secrets of the current revision, which `keep_draft` must hear of before they go."""
        return {name: draft[name] for name in self.ask.secret_fields if name in draft}

    def _take(self, revision: Revision) -> bool:
        ask = revision.ask
        with self._lock:
            if self.status != "open":
                return False
            draft = dict(self.draft)
            changed = self.fields.move_to(revision, draft)
            self.revision, self.ask, self.shape.current = revision, ask, revision.shape
            is_edited, self.draft, self.is_started = draft != self.draft, draft, True
        for listener in self._revision_listeners:
            listener(changed)
        if is_edited:
            self.keep_draft(draft)
        return True

    def _faults(self, values: object, source: Source) -> list[Problem]:
        """A person may go on without a display that failed, since they have seen that it did."""
        failed = [part for part in self.revision.parts.values() if part.fault]
        if self.status != "open" or not failed:
            return []
        if source in ("person", "remembered"):
            lost = any(part.lost_fields for part in failed)
            return [Problem.of((), "live", say("live.incomplete"))] if lost else []
        faults = ((part.origin[0].call, part.fault) for part in failed if part.origin)
        told = (f"{call} failed: {fault.removeprefix(f'{call}: ')}" for call, fault in faults)
        problems = collect_answer(self.ask, values).problems
        return [*problems, *(Problem("", "live", message) for message in told)]


class _CurrentShape(Shape):
    """The shape of whichever revision is current."""

    def __init__(self, current: Shape) -> None:
        self.current = current

    def read(self, answer: Answer) -> Any:
        return self.current.read(answer)

    def unflatten(self, answer: Answer) -> Answer:
        return self.current.unflatten(answer)

    def flatten(self, values: Any) -> Any:
        return self.current.flatten(values)

    def read_line(self, line: str, ask: Ask) -> Collected:
        return self.current.read_line(line, ask)

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        return self.current.to_stored(answer)

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        return self.current.from_stored(values)

    def field_for(self, name: str, answer: Answer) -> str:
        return self.current.field_for(name, answer)

    def masked(self, message: str, answer: Answer) -> str:
        return self.current.masked(message, answer)
