"""What one reading of a form's fields finds on its way, and what one writing of them needs."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

from askforms.authoring.schemas.controls.codecs import Codec, Unreadable
from askforms.authoring.schemas.pairing import Moves
from askforms.core import AnswerError, Problem
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import Message, field_name

#: Fields cannot tell `""` from `None`, or hold an undeclared key. So a list, a dict, a tuple or a
#: union that a script or the store gave is kept here by its name, beside the fields written for it.
Scripted = dict[str, "Given"]


class Given(NamedTuple):
    value: Any
    fields: dict[str, Any]
    knows_origins: bool


@dataclasses.dataclass(frozen=True)
class _Pass:
    scripted: Scripted
    _: dataclasses.KW_ONLY
    #: By the path of a list in the value, the starting entry that each of its entries came from.
    origins: dict[str, list[int | None]] = dataclasses.field(default_factory=dict)
    #: The way to the current entry: by the form's fields, and in the value.
    at: str = ""
    trail: tuple[str, ...] = ()

    def path_of(self, steps: tuple[str, ...]) -> str:
        return "/".join((*self.trail, *steps))

    def within(self, field: str, steps: tuple[str, ...], position: int) -> Self:
        trail = (*self.trail, *steps, str(position))
        return dataclasses.replace(self, at=f"{self.at}{field}[{position}].", trail=trail)


@dataclasses.dataclass(frozen=True)
class Reading(_Pass):
    #: If so, each secret is read as `None`.
    for_store: bool = False
    #: A script does not say which entry is which, and the model then goes by likeness.
    knows_origins: bool = True
    problems: dict[str, Message] = dataclasses.field(default_factory=dict)
    moves: Moves = dataclasses.field(default_factory=dict)
    secrets: list[Any] = dataclasses.field(default_factory=list)

    def refuse(self, field: str, message: Message) -> None:
        self.problems[self.at + field] = message


@dataclasses.dataclass(frozen=True)
class Writing(_Pass):
    #: How to write the values that have a flat name, but no one field.
    by_name: Mapping[str, Callable[[Any, "Writing"], dict[str, Any]]]
    #: Whether it is within a value that replaces what was there, and is not a change to it.
    whole: bool = False
    #: Whether a model will read the value, whose validators may take a shape that no field has.
    for_model: bool = False

    def flat(self, name: str, value: Any) -> dict[str, Any]:
        """For a key that is no property. It may be a flat name, such as `window_start`."""
        return self.by_name[name](value, self) if name in self.by_name else {name: value}

    def typed(self, codec: Codec, text: str, name: str, label: str) -> Any:
        try:
            return codec.read(text)
        except Unreadable as error:
            raise self.misfit(name, label, error.wording) from None

    def misfit(self, name: str, label: str, wording: Message) -> AnswerError:
        place = f"{self.at}{name}".removesuffix(".")
        return AnswerError([Problem(place, "type", wording.about(field_name(label)).text(ENGLISH))])
