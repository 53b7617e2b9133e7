"""What a live function sees of the values that have been entered."""

import copy
from collections.abc import Collection, Mapping
from typing import Any

from askforms.answer import Answer
from askforms.authoring.conditions import spelt_conditions
from askforms.authoring.deferring import Deferred
from askforms.authoring.shapes import Refused, Shape, Together
from askforms.core import field_of, when_holds
from askforms.core.gates.answer_check import collect
from askforms.live.mistakes import described, missing_key, why_unmeetable
from askforms.live.parts import Slot
from askforms.live.revision import Revision


def read_by_slots(revision: Revision) -> list[str]:
    """The fields on which any slot can depend."""
    order = [one for one, _ in revision.contents()]
    last = max(place for place, one in enumerate(order) if isinstance(one, Slot))
    return _needed(revision, {one for one in order[:last] if isinstance(one, str)})


def _needed(revision: Revision, above: Collection[str]) -> list[str]:
    """The fields `above`, and those that decide what is shown. None holds a secret."""
    inputs = revision.ask.inputs
    deciding = {name for entry in inputs.values() for name in entry.when}
    for slot, _ in revision.contents():
        if isinstance(slot, Slot):
            deferred = _deferred(slot)
            deciding.update(slot.when, deferred.waiting.keys["when"] if deferred else ())
    return [
        name
        for name, entry in inputs.items()
        if (name in above or name in deciding) and not entry.holds_secret
    ]


def _deferred(slot: Slot) -> Deferred | None:
    return slot.function if isinstance(slot.function, Deferred) else None


class Seen:
    """The values from one slot, with the fields `above` it."""

    def __init__(self, revision: Revision, given: Mapping[str, Any], above: list[str]) -> None:
        self._revision, self._above = revision, tuple(above)
        ask = revision.ask
        inputs = {name: ask.inputs[name] for name in _needed(revision, set(above))}
        collected = collect(inputs, {name: given[name] for name in inputs if name in given})
        self._entered = collected.values
        self._invalid = {field_of(ask, problem) for problem in collected.problems}
        self._valid = {
            name: self._entered[name]
            for name in above
            if name in self._entered and name not in self._invalid
        }

    def shows(self, slot: Slot) -> bool:
        if not when_holds(slot.when, self._entered):
            return False
        if (deferred := _deferred(slot)) is None:
            return True
        if self.mistake_in(slot):
            return True
        inputs = {name: part.inputs[name] for name, part in self._revision.owners.items()}
        return when_holds(spelt_conditions(deferred.waiting, inputs), self._entered)

    def basis(self, slot: Slot) -> object:
        """While this stays the same, the function is not called again."""
        return self._above, self.mistake_in(slot) if _deferred(slot) else self._valid

    def mistake_in(self, slot: Slot) -> str | None:
        """Why the conditions of a deferred item can never hold."""
        deferred = _deferred(slot)
        return why_unmeetable(deferred, self._revision) if deferred else None

    def is_wait(self, error: BaseException) -> bool:
        """Whether a function only looked up a field above it that has no valid value yet."""
        if (key := missing_key(error)) is None:
            return False
        filled = self._valid.keys() - self._invalid
        unfilled = set(self._above) - filled - set(self._revision.ask.secret_fields)
        if self._revision.base.compiled.definition.origin:  # whose names are paths, joined
            return any(f"_{key}_" in f"_{name}_" for name in unfilled)
        return key in unfilled

    def described(self, error: BaseException) -> str:
        return described(error, self._revision, self._above)

    def values(self, slot: Slot) -> dict[str, Any]:
        """The function's argument: its own copy, in the caller's terms."""
        if not self._above or _deferred(slot):
            return {}
        ask, shape = self._revision.ask, self._revision.shape
        fields = copy.deepcopy(self._valid)
        while True:
            answer = Answer(fields, form=ask.form, version=ask.version, source="person")
            try:
                values = _in_own_terms(shape, answer)
            except Refused as refusal:
                if not (refused := {field_of(ask, path) for path in refusal.messages} & {*fields}):
                    return {}
                self._invalid |= refused
                fields = {name: value for name, value in fields.items() if name not in refused}
            else:
                # A model fills in what it started from, which may be a secret.
                unseen = {*values._secrets, *ask.secret_fields, *self._invalid}
                return {name: value for name, value in values.items() if name not in unseen}


def _in_own_terms(shape: Shape, answer: Answer) -> Answer:
    # A table is judged as it is read. A model could only be judged whole.
    values: Answer = shape.read(answer) if isinstance(shape, Together) else shape.unflatten(answer)
    return values
