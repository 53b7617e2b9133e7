"""What is known while one schema becomes fields: the place that is reached, and the names taken."""

import dataclasses
import re
from typing import Any, Literal

from askforms.authoring.schemas.nodes import holds_secret, read_node
from askforms.authoring.schemas.parts import ABSENT
from askforms.authoring.schemas.starts import Start
from askforms.core import Problem

#: `schema`: defaults are filled in. `model`: the model fills them in, and lacks no field.
#: `given`: the starting values are someone else's, and come back as they were.
Mode = Literal["schema", "model", "given"]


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

    @property
    def validated(self) -> bool:
        """Whether `start` is from an instance. It then stands, whatever the schema says."""
        return self.given and self.held is not None and self.held.validated

    @property
    def place(self) -> str:
        return ".".join(("data", *self.path))


class Building:
    def __init__(self, root: dict[str, Any], mode: Mode) -> None:
        self.root, self.mode = root, mode
        #: Whether gate 3 and the codecs refuse all that the schema refuses.
        self.exact = True
        #: What is wrong with the starting values.
        self.problems: list[Problem] = []
        #: The required values that neither the start nor a person can give.
        self.lacking: list[Problem] = []
        self.has_secrets = holds_secret(root, root)
        self.taken: set[str] = set()
        self._reserved = set(read_node(root, root).properties)

    def lack(self, place: str, why: str) -> None:
        self.lacking.append(Problem(place, "unanswerable", f"{place} is required, and {why}."))

    def field_name(self, path: tuple[str, ...]) -> str:
        stem = re.sub(r"[.\[\]|=,:\\]", "_", "_".join(path)).strip() or "value"
        stem = "proto" if stem == "__proto__" else stem
        name, count = stem, 1
        while name in self.taken or (name in self._reserved and (name,) != path):
            count += 1
            name = f"{stem}_{count}"
        self.taken.add(name)
        return name
