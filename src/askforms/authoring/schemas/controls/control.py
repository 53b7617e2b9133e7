"""What a control is made of."""

import dataclasses
from typing import Any

from askforms.authoring.items import Bound
from askforms.authoring.schemas.controls.codecs import (
    Codec,
)

SCALARS = ("string", "integer", "number", "boolean")


@dataclasses.dataclass(frozen=True)
class Control:
    widget: str
    schema: dict[str, Any]
    codec: Codec
    #: Whether gate 3 and the codec refuse all that the node refuses.
    exact: bool
    keys: dict[str, Any] = dataclasses.field(default_factory=dict)
    hint: str | None = None
    #: What an empty control can stand for, if anything: `""` or `[]`.
    empty: Any = None
    #: Whether it can hide what is typed, and whether a person can take its value away.
    maskable: bool = False
    clearable: bool = True
    #: Two controls in a row that have the same one stand side by side.
    pairs_as: str | None = None
    #: What it shows beside its value, such as the rows to rank.
    bound: dict[str, Bound] = dataclasses.field(default_factory=dict)


def height(text: str) -> dict[str, Any]:
    return {"rows": min(14, max(3, text.count("\n") + 1 + len(text) // 400))}
