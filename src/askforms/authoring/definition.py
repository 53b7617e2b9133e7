"""A checked form as a frozen value, which is what everything below the public `Form` takes."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self

from askforms.authoring.invocations import Invocation
from askforms.authoring.items import Item
from askforms.authoring.shapes import Shape, typed_choices
from askforms.core import FormError, Problem
from askforms.core.gates.form_check import form_problems
from askforms.core.gates.versions import layout_of

# What asking returns. Its default keeps a bare `Form` a whole type, and is for type checkers only.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Result_co = TypeVar("Result_co", covariant=True, default=Any)
else:
    from typing import TypeVar

    Result_co = TypeVar("Result_co", covariant=True)


class Recompilable(Protocol):
    """The model or schema behind a form, which makes it again for other starting values."""

    def compile(self, start: object) -> "Compiled": ...


@dataclass(frozen=True)
class Definition:
    """A form that has passed gate 1. Treat `content`, its JSON, as read-only."""

    id: str
    content: dict[str, Any]
    #: What callers get in place of the flat fields.
    shape: Shape | None = None
    origin: Recompilable | None = None
    #: The call that gave it: a shortcut, or `ui` items.
    invocation: Invocation | None = field(default=None, compare=False)
    #: The values that a model requires and no person can give. Starting values must have them.
    lacking: tuple[Problem, ...] = ()
    #: The `ui.live` items, by the address of the empty group that `content` has for each.
    live: Mapping[str, Item] = field(default_factory=dict)
    #: If it has any of those, all its items.
    items: tuple[Item, ...] = field(default=(), compare=False)

    @classmethod
    def checked(cls, content: Mapping[str, Any], id: str = "form", *, own: bool = False) -> Self:
        """The definition, with a copy of `content` unless `ui` items made that as its `own`.

        Raises `FormError`, listing every problem.
        """
        plain = dict(content) if isinstance(content, Mapping) else content
        # A form with no automatic answer is still a fine question for a person.
        if problems := form_problems(plain, id, unattended=False, built=own):
            error = FormError(problems)
            if isinstance(plain, dict) and "layout" not in plain and "properties" in plain:
                error.add_note("This looks like a JSON Schema. Use Form.from_schema(schema).")
            raise error
        kept = plain if own else copy.deepcopy(plain)
        return cls(id, kept, typed_choices(layout_of(kept)))


class BaseForm(Generic[Result_co]):
    """What the modules below `Form` know of one."""

    _definition: Definition


@dataclass(frozen=True)
class Compiled:
    """A form with data that is ready for gate 2. `ask` takes one as its `form`."""

    definition: Definition
    data: dict[str, Any]
    #: The call behind each path that was made up for it.
    places: Mapping[str, str] = field(default_factory=dict)
    #: Whether it was made from a schema that is not of an object, and answers `{"value": ...}`.
    wrapped: bool = False
    #: Whether the definition was made for this ask alone, which may then keep it.
    fresh: bool = False
