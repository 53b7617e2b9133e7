"""One person's run over the items, whichever surface it is on."""

import collections
import copy
import dataclasses
import warnings
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from askforms.annotating.digests import fingerprint
from askforms.annotating.forms import Forms, ItemForm, with_suggestion
from askforms.annotating.items import Id, Items
from askforms.annotating.labels import labels_in, positions_in
from askforms.annotating.ledger import Ledger, Mark
from askforms.annotating.showing import files_of
from askforms.answer import Answer
from askforms.authoring.shapes import Shape
from askforms.checking import Check
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.opening import pending_for
from askforms.pending import Pending
from askforms.store.kept_files import KeptFiles, answers_folder
from askforms.store.location import usual_store
from askforms.store.records import StoredAnswer
from askforms.store.series import find_stores, latest_records

_CHANGED = say("labelling.changed")


@dataclasses.dataclass(frozen=True)
class Turn:
    """An item as it is put to the person. Whoever opens it discards `form.ask`."""

    position: int
    form: ItemForm
    fingerprint: str
    #: By field, the suggestion that the form starts from.
    suggested: Mapping[str, Any] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass(kw_only=True, repr=False)
class Run:
    """`accept`, `skip` and `flag` note what the person did. `save` stores it. `tell` follows."""

    question: str
    agent: str | None
    key: str
    items: Items
    forms: Forms
    suggest: Callable[[Any], object] | None
    on_answer: Callable[[Any, dict[str, Any]], object] | None
    check: Check | None

    def __post_init__(self) -> None:
        self.store = usual_store()
        self.ledger = Ledger(self.store)
        self.by = ""
        #: The other people who have lines under the key. Nothing else of theirs is kept.
        self.others: set[str] = set()
        self._files = KeptFiles(answers_folder(self.store.path, self.key), self.store.path.parent)
        #: This person's lines about items that an iterator has not given yet.
        self._waiting: dict[Id, StoredAnswer] = {}
        self._untold: collections.deque[tuple[int, dict[str, Any]]] = collections.deque()
        #: The items of an iterator whose labels are from an earlier run.
        self._passed_over: set[int] = set()
        self._reports: dict[str, tuple[str, list[Id]]] = {}
        if len(self.items) or self.items.pull(self._on_repeat):
            self.forms.judge_for(self.items[0])  # A broken form is an error before any is shown.

    def resume(self, by: str) -> None:
        """Become this person's run, from where they left off."""
        self.by = by
        for record in latest_records(self.key, find_stores(None))[0]:
            if record.id is not None and record.by == by:
                self._waiting[record.id] = record
            elif record.by is not None:
                self.others.add(record.by)
        known = self.items.positions
        for position in sorted(known[id] for id in self._waiting if id in known):
            self._recall(position)
        if not self.items.has_more:
            self._waiting.clear()

    @property
    def is_steered(self) -> bool:
        """Whether the next item may depend on the last answer, and so must not be read ahead."""
        return self.items.has_more and self.on_answer is not None

    @property
    def is_complete(self) -> bool:
        return not self.items.has_more and self.ledger.states["done"] == len(self.items)

    def undone(self, after: int = -1, *, pull: bool = True) -> Iterator[int]:
        """The positions that are not done. An iterator is read only as they are asked for."""
        position = after + 1
        while position < len(self.items) or (pull and self._pull()):
            if not self.ledger.is_done(position):
                yield position
            position += 1

    def open(self, position: int) -> Turn:
        item, mark = self.items[position], self.ledger.latest(position)
        try:
            digest, form = self._fingerprint(position), self.forms.open(item)
            if self.suggest is None or self._earlier_values(mark) is not None:
                return Turn(position, form, digest)
            suggestion = self.suggest(item)
            if suggestion is None:
                return Turn(position, form, digest)
            form, taken, faults = with_suggestion(form, suggestion)
        except Exception as error:
            error.add_note(f"That was for the item with the id {self.items.ids[position]!r}.")
            raise
        for fault in faults:
            self.report("a suggestion does not fit the form, and was not shown", position, fault)
        return Turn(position, form, digest, {n: form.ask.inputs[n].untouched() for n in taken})

    def unseen(self, position: int) -> Turn:
        """A turn for a label that is given without the item's form, as from a list."""
        form = self.forms.judge_for(self.items[position])
        return Turn(position, form, self._fingerprint(position))

    def draft_for(self, turn: Turn) -> dict[str, Any]:
        """The earlier answer as a draft, in which what it leaves out is emptied."""
        values = self._earlier_values(self.ledger.latest(turn.position))
        if values is None:
            return {}
        try:
            fields = turn.form.fields_of(values)
        except Exception:  # Someone has edited the line into something that is no answer.
            return {}
        return {name: fields.get(name) for name in turn.form.ask.inputs}

    def pending(self, turn: Turn) -> Pending:
        """A new ask for one answer. Hand it to `accept` once it has settled."""
        pending = pending_for(turn.form.ask, turn.form.shape, self.check)
        pending.keep_files = self._files.keep
        return pending

    def accept(self, turn: Turn, pending: Pending, seconds: float | None) -> None:
        """Note the answer, if there is one. If `check` raised, it is stored but does not count."""
        if (answer := pending.unfinished if pending.answer is None else pending.answer) is None:
            return
        values, before = self._values_of(turn.form, answer), self.ledger.latest(turn.position)
        record = self._record(
            turn.position,
            fingerprint=turn.fingerprint,
            values=self._files.written(values),
            seconds=seconds,
            changed=_changed(turn, answer, values, before),
            positions=positions_in(turn.form, answer),
        )
        if pending.answer is None:
            self.ledger.add(turn.position, Mark(record, outdated=say("labelling.unchecked")))
        else:
            self.ledger.add(turn.position, Mark(record, values, labels_in(turn.form, answer)))

    def skip(self, position: int, seconds: float) -> None:
        """Skipping an item that has a label, even one that no longer counts, leaves that label."""
        before = self.ledger.latest(position)
        if before is None or before.state == "new":
            self.ledger.add(position, Mark(self._record(position, done=False, seconds=seconds)))

    def flag(self, position: int, note: str | None) -> None:
        """`None` takes the flag away."""
        self.restore(position, self.ledger.latest(position), flag=note)

    def restore(self, position: int, mark: Mark | None, *, flag: str | None) -> None:
        """Make an earlier mark the latest again. The store keeps those in between."""
        mark = mark or Mark(self._record(position, done=False))
        record = dataclasses.replace(mark.record, flag=flag, given_at=datetime.now(UTC))
        self.ledger.add(position, dataclasses.replace(mark, record=record))

    def save(self) -> None:
        """Put all that was noted on the disk. After an `OSError` it is kept for the next try."""
        before = {position: self.ledger.saved.get(position) for position in self.ledger.unsaved}
        for position, mark in self.ledger.save().items():
            is_new = (old := before[position]) is None or old.values is not mark.values
            if mark.values is not None and is_new and self.on_answer is not None:
                self._passed_over.discard(position)
                self._untold.append((position, mark.values))

    def tell(self) -> None:
        """Call `on_answer` for each answer that has been stored since the last time."""
        while self._untold and self.on_answer is not None:
            position, values = self._untold.popleft()
            self.on_answer(self.items[position], copy.deepcopy(values))

    def report(self, what: str, position: int, example: str) -> None:
        """Note something that the caller must hear of, once for all the items that it is about."""
        self._reports.setdefault(what, (example, []))[1].append(self.items.ids[position])

    def warn(self) -> None:
        reports, self._reports = self._reports, {}
        for what, (example, listed) in reports.items():
            ids = list(dict.fromkeys(listed))
            which = "the item" if len(ids) == 1 else f"{len(ids):,} items, such as"
            warnings.warn(
                f"remember={self.key!r}: for {which} {', '.join(map(repr, ids[:3]))}, {what}: "
                f"{cut(example, 300)}",
                RuntimeWarning,
                stacklevel=1,
            )

    def _pull(self) -> bool:
        if not self.items.has_more:
            return False
        self.tell()
        if found := self.items.pull(self._on_repeat):
            self._recall(len(self.items) - 1)
        return found

    def _on_repeat(self, position: int) -> None:
        # An iterator that gives a labelled item again is waiting to hear of that label.
        values = self.ledger.saved[position].values if position in self._passed_over else None
        if values is not None:
            self._passed_over.remove(position)
            self._untold.append((position, values))
            self.tell()

    def _recall(self, position: int) -> None:
        if (record := self._waiting.pop(self.items.ids[position], None)) is None:
            return
        if not record.done:
            mark = Mark(record)
        elif record.fingerprint != self._fingerprint(position):
            mark = Mark(record, outdated=_CHANGED)
        else:
            mark = self._judged(position, record)
        self.ledger.count(position, mark)
        if self.is_steered:
            self._passed_over.add(position)

    def _judged(self, position: int, record: StoredAnswer) -> Mark:
        form = self.forms.judge_for(self.items[position])
        pending = pending_for(form.ask, form.shape, self.check)
        try:
            fields = self._files.read(form.fields_of(record.values))
        except Exception:  # Someone has edited the line into something that is no answer.
            fields = None
        problems = pending.submit(fields, source="remembered")
        if pending.error is not None:
            pending.error.add_note(f"That is the stored label of the item {record.id!r}.")
            raise pending.error
        if pending.answer is None:
            reason = cut(problems[0].message, 300)
            self.report(
                "the stored label is not accepted now, and is asked again", position, reason
            )
            return Mark(
                record, outdated=say("labelling.refused", reason=problems[0].shortened(300))
            )
        values = self._values_of(form, pending.answer)
        if gone := [name for name in record.values if name not in values]:
            what = "the form no longer takes a stored field, which only load_answers now gives"
            self.report(what, position, repr(gone[0]))
        return Mark(record, values, labels_in(form, pending.answer))

    def _earlier_values(self, mark: Mark | None) -> dict[str, Any] | None:
        if mark is None or not mark.record.done or mark.outdated is _CHANGED:
            return None
        return self._files.read(mark.record.values) if mark.values is None else mark.values

    def _values_of(self, form: ItemForm, answer: Answer) -> dict[str, Any]:
        return (form.shape or Shape()).to_stored(answer)

    def _fingerprint(self, position: int) -> str:
        item = self.items[position]
        return fingerprint(item, files_of(item, self.forms.roots))

    def _record(self, position: int, **keys: Any) -> StoredAnswer:
        before = self.ledger.latest(position)
        return StoredAnswer(
            self.key,
            self.question,
            keys.pop("fingerprint", None) or self._fingerprint(position),
            datetime.now(UTC),
            keys.pop("values", {}),
            id=self.items.ids[position],
            by=self.by,
            flag=None if before is None else before.record.flag,
            **keys,
        )


def _changed(
    turn: Turn, fields: Mapping[str, Any], values: Mapping[str, Any], before: Mark | None
) -> bool | None:
    if turn.suggested:
        return any(fields.get(name) != value for name, value in turn.suggested.items())
    if before is None or before.outdated is _CHANGED or before.record.changed is None:
        return None
    # A correction. What was suggested is known only if it was taken as it was.
    return before.record.changed or values != before.record.values
