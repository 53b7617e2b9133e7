"""A starting value in Python, beside the JSON that a form shows for it."""

import dataclasses
import enum
from collections.abc import Mapping
from typing import Any


class Absent(enum.Enum):
    """No value at all, which is not `null`."""

    ABSENT = enum.auto()


ABSENT = Absent.ABSENT


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Start:
    value: Any
    #: What one would type to get the value, or `ABSENT` if nothing would do.
    json: Any
    #: Whether the value is or belongs to an instance, so that its validators have had their turn.
    validated: bool
    #: An object's fields by name, a mapping's values by key, or a collection's entries by position.
    parts: dict[Any, "Start"] = dataclasses.field(default_factory=dict)
    #: For a field, the key that it is given under.
    key: str = ""
    #: Whether the field is missing from the schema that the form is drawn from.
    hidden: bool = False
    frozen: bool = False
    secret: bool = False
    is_root: bool = False
    #: The settings of the model that the value is in.
    config: Mapping[str, Any] = dataclasses.field(default_factory=dict)

    @property
    def fields(self) -> dict[str, "Start"]:
        """An object's parts by the keys of `json`. A root model has those of its root."""
        if self.is_root:
            return self.parts["root"].fields
        return {part.key: part for part in self.parts.values()}

    @property
    def shown(self) -> bool:
        """Whether the value is in the JSON of the object around it."""
        return self.json is not ABSENT and not self.hidden

    @property
    def fixed(self) -> bool:
        return self.frozen or not self.shown

    @property
    def input(self) -> Any:
        """What a validator is given for the value."""
        return self.value if self.json is ABSENT else self.json

    @property
    def has_kept(self) -> bool:
        """Whether anything here must be taken from `value`, and not made anew from `json`."""
        return self.validated or any(p.has_kept or not p.shown for p in self.parts.values())


@dataclasses.dataclass(frozen=True, repr=False)
class Sample:
    """What one starting entry of a list has at some place. One layout must hold them all."""

    json: Any
    held: Start | None = None
    #: How many entries it is within.
    depth: int = 0

    @property
    def validated(self) -> bool:
        return self.held is not None and self.held.validated

    def at(self, key: str | int) -> "Sample":
        """A field of an object, a value of a dict, or an entry of a list."""
        held = self.held.parts["root"] if self.held and self.held.is_root else self.held
        inner = None
        if held is not None:
            inner = held.parts.get(key)
            if inner is None or inner.key not in ("", key):
                inner = held.fields.get(str(key))
        value = self.json[int(key)] if isinstance(self.json, list) else self.json.get(key, ABSENT)
        return Sample(value, inner, self.depth)

    @classmethod
    def of_fields(cls, fields: dict[str, "Sample"], depth: int) -> "Sample":
        """An object that is made up to hold these, as a tuple's positions or a key and a value."""
        values = {key: one.json for key, one in fields.items()}
        parts = {k: dataclasses.replace(one.held, key=k) for k, one in fields.items() if one.held}
        validated = any(one.validated for one in fields.values())
        return cls(values, Start(values, values, validated, parts) if parts else None, depth)
