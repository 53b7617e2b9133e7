"""A part of a form: items that pass the gates together, and the slots that they leave."""

import dataclasses
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from askforms.authoring.compile import compile_items, inputs_among, reworded
from askforms.authoring.definition import Compiled, Definition
from askforms.authoring.items import Item
from askforms.core import Ask, DataError, prepare, walk
from askforms.core.files.snapshot import FileEntry
from askforms.core.gates.data_check import SoundForm
from askforms.core.limits import MAX_FILES
from askforms.core.messages.locales import Locale, speaking
from askforms.core.widgets.layout import is_input
from askforms.core.widgets.rows import LayoutItem, When
from askforms.live.meanings import Meaning, meaning_of
from askforms.live.shelf import Shelf

#: The keys and positions that lead from a layout to one of its items.
Route = tuple[str | int, ...]

_NO_FIELDS = {"type": "object", "properties": {}}
_NOTHING = Compiled(
    Definition("form", {"data": _NO_FIELDS, "answer": _NO_FIELDS, "layout": []}), {}
)


@dataclasses.dataclass(frozen=True, eq=False)
class Slot:
    """An empty group, which stands where the items of a live function go."""

    #: `r2`, or `r2r1` for the first slot among the items of that one.
    key: str
    call: str
    function: Callable[[dict[str, Any]], Any]
    group: LayoutItem
    route: Route
    #: Its own condition and those of its ancestors.
    when: When


@dataclasses.dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Part:
    """The form's own items, whose `key` is empty, or what one call of a live function gave."""

    key: str
    ask: Ask
    compiled: Compiled
    #: By the place of their groups in a walk of the layout.
    slots: Mapping[int, Slot]
    #: The revision since which it has looked as it does.
    number: int = 0
    items: tuple[Item, ...] = ()
    #: The slot that it fills, and all that decided what the function was given.
    origin: tuple[Slot, object] | None = None
    #: What went wrong, if it stands in for what the function should have given.
    fault: str = ""
    #: Whether the fault has taken the place of fields.
    lost_fields: bool = False

    @cached_property
    def contents(self) -> list[str | Slot]:
        """Its fields and its slots, in order."""
        return [
            self.slots.get(place) or placed.item["field"]
            for place, placed in enumerate(walk(self.ask.layout))
            if place in self.slots or is_input(placed.item)
        ]

    @cached_property
    def inputs(self) -> dict[str, Item]:
        """Its own, and so not those that wait for a condition in a slot."""
        written = {item.keys["field"]: item for item in inputs_among(self.items)}
        return {name: written[name] for name in self.ask.inputs}

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        return {name: meaning_of(item, self.ask) for name, item in self.inputs.items()}

    @property
    def looks(self) -> str:
        return _looks(self.ask, self.compiled, self.items)

    @property
    def shelf(self) -> Shelf:
        snapshot = self.ask._snapshot
        if isinstance(snapshot, Shelf):
            return snapshot
        return Shelf({file.index: (snapshot, file) for file in self.ask.files} if snapshot else {})


def slots_in(ask: Ask, live: Mapping[str, Item], key: str) -> dict[int, Slot]:
    """The slots of an ask whose definition has these `live` items, by address."""
    slots: dict[int, Slot] = {}
    routes = dict(_routes(ask.layout, ())) if live else {}
    for place, (address, group, when) in enumerate(walk(ask.layout)):
        if (item := live.get(address)) is not None and item.live is not None:
            own = f"{key}r{len(slots) + 1}"
            slots[place] = Slot(own, item.call, item.live, group, routes[id(group)], when)
    return slots


def _routes(value: Any, at: Route) -> Iterator[tuple[int, Route]]:
    if isinstance(value, dict) and "widget" in value:
        yield id(value), at
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from _routes(inner, (*at, step))


class PartMaker:
    """Takes the items of live functions through gates 1 and 2."""

    def __init__(self, roots: Sequence[Path], locale: Locale) -> None:
        self._roots, self._locale = roots, locale
        # Never given twice, so that a page which has a file under an index has the right one.
        self._indexes = itertools.count(MAX_FILES)

    def make(
        self,
        items: tuple[Item, ...],
        key: str,
        number: int,
        before: Part | None,
        taken_names: Collection[str],
    ) -> Part:
        """The part, which shares the ask of the one `before` if it looks the same.

        Raises `FormError` or `DataError`.
        """
        with speaking(self._locale):
            compiled = compile_items(items, part=key) if items else _NOTHING
        definition = compiled.definition
        try:
            ask = prepare(
                SoundForm(definition.content),
                compiled.data,
                roots=self._roots,
                locale=self._locale,
                taken_names=taken_names,
            )
        except DataError as error:
            raise DataError(reworded(error.problems, compiled.places)) from None
        if before is not None and _looks(ask, compiled, items) == before.looks:
            ask.discard()
            ask, number = before.ask, before.number
        elif ask._snapshot is not None:
            known = {_content(file): file.index for file in before.ask.files} if before else {}
            indexes = [known.pop(_content(f), 0) or next(self._indexes) for f in ask.files]
            pairs = list(zip(indexes, ask.files, strict=True))
            ask = dataclasses.replace(
                ask,
                files=tuple(dataclasses.replace(file, index=index) for index, file in pairs),
                _snapshot=Shelf({index: (ask._snapshot, file) for index, file in pairs}),
            )
        slots = slots_in(ask, definition.live, key)
        return Part(key=key, ask=ask, compiled=compiled, slots=slots, number=number, items=items)


def _content(file: FileEntry) -> tuple[str, str]:
    return file.rel, file.sha256


def _looks(ask: Ask, compiled: Compiled, items: tuple[Item, ...]) -> str:
    """All that a page shows or a value stands for. As text, since 1 equals 1.0 and True."""
    ids = [item.long_ids for item in inputs_among(items)]
    files, slots = [*map(_content, ask.files)], [*compiled.definition.live]
    return repr([ask.layout, ask.answer_schema, ask.data, files, slots, ids])
