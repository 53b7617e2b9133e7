"""A form on the data that it is handed over with."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from askforms.authoring.definition import Compiled, Definition
from askforms.authoring.shapes import Choices, Shape, Together
from askforms.authoring.tables.editing import Editing
from askforms.authoring.tables.shape import EditedRows
from askforms.authoring.values.data import data_for
from askforms.core import Ask, DataError, prepare
from askforms.core.files.roots import real_path


def with_data(definition: Definition, data: object) -> Compiled:
    """`data`, or else the example. The example of `ui` items is a sample, so they give it all."""
    if definition.origin is not None:
        return definition.origin.compile(data)
    if data is None and (call := definition.invocation) is not None:
        data = call.function(*call.args, **call.kwargs).data
    content = definition.content
    return Compiled(definition, data_for(content, content["example"] if data is None else data))


def without_files(compiled: Compiled) -> Ask:
    """The ask, after gate 2. Its files need not exist."""
    definition = compiled.definition
    return prepare(definition.content, compiled.data, id=definition.id, snapshot=False)


@contextlib.contextmanager
def with_any_files(compiled: Compiled) -> Iterator[tuple[Ask, bool]]:
    """The ask, and whether its files can be read."""
    ask, is_read = without_files(compiled), False
    if ask.file_refs:
        with contextlib.suppress(DataError):
            roots = (real_path(os.curdir),)
            ask, is_read = prepare(compiled.definition.content, compiled.data, roots=roots), True
    try:
        yield ask, is_read
    finally:
        ask.discard()


@dataclass(frozen=True)
class Terms:
    """The caller's own choices, ids and tables, for the fields of one scope."""

    choices: Choices
    tables: dict[str, Editing] = field(default_factory=dict)
    anchors: dict[str | None, Choices] = field(default_factory=dict)

    @classmethod
    def of(cls, shape: Shape | None) -> Self:
        parts = shape.parts if isinstance(shape, Together) else (shape,)
        choices = next((part for part in parts if isinstance(part, Choices)), Choices({}))
        return cls(choices, {p.field: p.editing for p in parts if isinstance(p, EditedRows)})

    def choice(self, name: str, held: Any) -> Any:
        """The choice for which the field `name` holds `held`."""
        return self.choices.stands_for.get(name, {}).get(held, held)

    def id(self, name: str, held: Any) -> Any:
        return (self.choices.long_ids or {}).get(name, {}).get(held, held)

    def value(self, name: str, held: Any) -> Any:
        """For a field that holds either."""
        return self.id(name, self.choice(name, held))

    def within(self, name: str) -> "Terms":
        """Those of the entries of a list."""
        anchors = {**self.anchors, self.choices.anchor: self.choices}
        inner = (self.choices.within or {}).get(name)
        inner = anchors.get(inner) if isinstance(inner, str) else inner
        return Terms(inner or Choices({}), {}, anchors)
