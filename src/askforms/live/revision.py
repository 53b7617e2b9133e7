"""One revision of a form: its parts, put together as an ordinary ask."""

import copy
import dataclasses
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from askforms.authoring.shapes import Shape, Together
from askforms.core import Ask
from askforms.live.meanings import Meaning
from askforms.live.parts import Part, Route, Slot
from askforms.live.shelf import Shelf


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Revision:
    """`parts` are by the key of their slot, in order. A slot with none is empty."""

    base: Part
    parts: Mapping[str, Part]
    #: It goes up only when something looks different.
    number: int

    @cached_property
    def ask(self) -> Ask:
        """Nothing is checked or copied again. It shares the data, inputs and files of its parts."""
        base, parts = self.base.ask, [self.base, *self.parts.values()]
        asks = [part.ask for part in parts]
        schemas = [ask.answer_schema for ask in asks]
        places = {index: place for part in parts for index, place in part.shelf.places.items()}
        ask = dataclasses.replace(
            base,
            data={name: value for ask in asks for name, value in ask.data.items()},
            layout=self._layout_of(self.base),
            answer_schema={
                **base.answer_schema,
                "properties": {k: v for one in schemas for k, v in one["properties"].items()},
                "required": [name for one in schemas for name in one.get("required", ())],
            },
            file_refs=tuple(ref for ask in asks for ref in ask.file_refs),
            files=tuple(file for ask in asks for file in ask.files),
            _snapshot=Shelf(places),
        )
        inputs = {name: part.ask.inputs[name] for name, part in self.owners.items()}
        vars(ask).update(inputs=inputs, uploads=base.uploads)
        return ask

    @cached_property
    def shape(self) -> Shape:
        shapes = (part.compiled.definition.shape for part in [self.base, *self.parts.values()])
        own = tuple(shape for shape in shapes if shape is not None)
        return own[0] if len(own) == 1 else Together(own)

    @cached_property
    def owners(self) -> dict[str, Part]:
        """The part of each field, in layout order."""
        return {one: part for one, part in self.contents() if isinstance(one, str)}

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        """Of each live field."""
        return {name: one for part in self.parts.values() for name, one in part.meanings.items()}

    def contents(self, part: Part | None = None) -> Iterator[tuple[str | Slot, Part]]:
        """Each field and each slot with the part that has it, in layout order."""
        part = part or self.base
        for one in part.contents:
            yield one, part
            if isinstance(one, Slot) and one.key in self.parts:
                yield from self.contents(self.parts[one.key])

    def _layout_of(self, part: Part) -> list[Any]:
        layout = part.ask.layout
        for slot in part.slots.values():
            if (inner := self.parts.get(slot.key)) is not None:
                layout = _with(layout, (*slot.route, "children"), self._layout_of(inner))
        return layout


def _with(holder: Any, route: Route, value: object) -> Any:
    """A copy of `holder` with `value` at the end of `route`. It shares all else."""
    if not route:
        return value
    copied = copy.copy(holder)
    copied[route[0]] = _with(holder[route[0]], route[1:], value)
    return copied
