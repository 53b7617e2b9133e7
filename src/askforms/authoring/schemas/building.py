"""What is known while one schema becomes fields: the place that is reached, and the names taken."""

import abc
import dataclasses
import re
from collections.abc import Callable
from typing import Any, Literal

from askforms.authoring.items import Item
from askforms.authoring.schemas.nodes import Node, holds_secret, read_node
from askforms.authoring.schemas.parts import Part
from askforms.authoring.schemas.starts import ABSENT, Sample, Start
from askforms.authoring.using import Using
from askforms.core import Problem

#: `schema`: defaults are filled in. `model`: the model fills them in, and lacks no field.
#: `given`: the starting values are someone else's, and come back as they were.
Mode = Literal["schema", "model", "given"]


Built = tuple[Part, list[Item]]


@dataclasses.dataclass(frozen=True)
class Slot:
    """A place in the nested value."""

    path: tuple[str, ...]
    label: str
    required: bool
    start: Any = ABSENT
    #: Whether `start` is the caller's, and not a default.
    given: bool = False
    refs: frozenset[str] = frozenset()
    #: For a model, the Python value behind `start`.
    held: Start | None = None
    #: Within a list's entry, what each of the starting entries has here. `start` is a new one's.
    samples: tuple[Sample, ...] = ()
    #: Whether it is within a value that a script gives whole: a list, a dict, a tuple or a union.
    inside: bool = False
    #: The path of the list whose entry it is in.
    outer: tuple[str, ...] = ()

    @property
    def starts(self) -> list[Sample]:
        """Every value that its fields must be able to hold."""
        own = Sample(self.start, self.held if self.given else None)
        return [one for one in (own, *self.samples) if one.json is not ABSENT]

    def holds_only(self, kind: type, *, or_null: bool) -> bool:
        """Whether all that it starts from is of this kind. Its own `None` starts it empty."""
        own = self.start is ABSENT or self.start is None or type(self.start) is kind
        return own and all(
            one.json is ABSENT or type(one.json) is kind or (or_null and one.json is None)
            for one in self.samples
        )

    @property
    def validated(self) -> bool:
        """Whether `start` is from an instance. It then stands, whatever the schema says."""
        return self.given and self.held is not None and self.held.validated

    @property
    def place(self) -> str:
        return ".".join(("data", *self.outer, *self.path))


#: Gives a widget for a place whose schema came as JSON, and so cannot name one.
Suggest = Callable[[Node, Slot], Using | None]


class Building(abc.ABC):
    def __init__(self, root: dict[str, Any], mode: Mode, suggest: Suggest | None) -> None:
        self.root, self.mode, self.suggest = root, mode, suggest
        #: Whether gate 3 and the codecs refuse all that the schema refuses.
        self.exact = True
        #: What is wrong with the starting values.
        self.problems: list[Problem] = []
        #: The required values that neither the start nor a person can give.
        self.lacking: list[Problem] = []
        self.has_secrets = holds_secret(root, root)
        self.taken: set[str] = set()
        self.reserved = set(read_node(root, root).properties)
        #: How many there are, in the form and in its lists' entries.
        self.fields = 0
        #: The layouts of the entries that are being built, from the outermost.
        self.templates: list[Any] = []

    @abc.abstractmethod
    def to_fields(self, written: object, slot: Slot) -> Built: ...

    @abc.abstractmethod
    def with_fields(self, node: Node, slot: Slot) -> Built | None: ...

    @abc.abstractmethod
    def section(self, node: Node, slot: Slot) -> Built: ...

    def lack(self, place: str, why: str) -> None:
        self.lacking.append(Problem(place, "unanswerable", f"{place} is required, and {why}."))

    def field_name(self, path: tuple[str, ...]) -> str:
        stem = re.sub(r"[.\[\]|=,:\\]", "_", "_".join(path)).strip() or "value"
        stem = "proto" if stem == "__proto__" else stem
        name, count = stem, 1
        while name in self.taken or (name in self.reserved and (name,) != path):
            count += 1
            name = f"{stem}_{count}"
        self.taken.add(name)
        self.fields += 1
        return name
