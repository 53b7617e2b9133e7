"""One column of an editable table, and what its cells may be."""

import dataclasses
from typing import Any, Self

from askforms.core.schema.keywords import sound
from askforms.core.schema.paths import Schema

#: A cell as a person sees and types it. `None` is an empty cell, which empty text is not.
CellText = str | None

#: `any` is JSON or else text. A `choice` is one of `options`. An `opaque` cell cannot be typed.
TYPES = (
    *("text", "choice", "boolean", "integer", "number", "decimal"),
    *("date", "datetime", "time", "duration", "json", "any", "opaque"),
)


@dataclasses.dataclass(frozen=True)
class Column:
    key: str
    type: str = "text"
    label: str = ""
    #: Whether a cell that is changed or added must not be empty.
    required: bool = False
    #: Whether an emptied cell holds empty text, since it cannot be missing.
    blank: bool = False
    #: What the cell of an added row starts from.
    default: str = ""
    #: Whether it can be typed only in added rows.
    readonly: bool = False
    #: Whether it is a level of a frame's index.
    index: bool = False
    #: Whether a cell of the table as it was before can be put back as it is.
    restores: bool = False
    options: list[str] = dataclasses.field(default_factory=list)
    #: Whether the options are only suggestions.
    free: bool = False
    #: A schema for each value.
    rules: Schema = dataclasses.field(default_factory=dict)
    #: The width of a `number`. With 0 it stays whole if it is typed whole, and must be finite.
    bits: int = 0
    #: The most digits of a `decimal`, and how many of them follow the point. 0 digits is any.
    digits: int = 0
    places: int = 0
    #: The nanoseconds that times are counted in, and the bits that hold a count. 0 bits is any.
    tick: int = 1000
    width: int = 0
    #: Of a `datetime`: an IANA name, an offset, `"any"`, or `""` if it has none.
    zone: str = ""
    #: Whether a `datetime` at midnight is written as its day alone.
    days: bool = False

    @property
    def name(self) -> str:
        return self.label or self.key

    @property
    def is_numeric(self) -> bool:
        return self.type in ("integer", "number", "decimal")

    def to_data(self) -> dict[str, Any]:
        """Its keys, less those at their default."""
        usual = vars(Column(""))
        return {k: v for k, v in vars(self).items() if k == "key" or v != usual[k]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """The inverse of `to_data`. It leaves out whatever is malformed."""
        usual = vars(Column(""))
        given = {k: v for k, v in data.items() if k in usual and type(v) is type(usual[k])}
        given["options"] = [one for one in given.get("options", ()) if type(one) is str]
        given["rules"] = sound(given.get("rules"))
        given["tick"] = max(1, given.get("tick", usual["tick"]))
        if given.get("type", "text") not in TYPES:
            given["type"] = "opaque"
        return cls(**{"key": "", **given})
