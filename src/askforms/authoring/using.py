"""How a field of a model names its widget: `Annotated[int, ui.slider]`, or `ui.using`."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from askforms.core import v1
from askforms.core.messages.wording import hint

#: Where a schema that we made has the `Using`. In a schema that came as JSON it means nothing.
WIDGET_KEY = "x-widget"


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Using:
    """A `ui` function and its options. By mistake, it may be an item that such a function made."""

    widget: Any
    options: dict[str, Any] = dataclasses.field(default_factory=dict)

    def __repr__(self) -> str:
        name = f"ui.{self.widget.__name__}" if callable(self.widget) else repr(self.widget)
        options = "".join(f", {key}=…" for key in self.options)
        return f"ui.using({name}{options})" if options else name

    def __deepcopy__(self, memo: object) -> "Using":
        return self

    def marks(self) -> dict[str, Any]:
        """What it adds to its field's schema."""
        return {WIDGET_KEY: self} | ({"writeOnly": True} if self.options.get("secret") else {})

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> Any:
        """Mark the schema that a form is drawn from, and leave the model's own as it is."""
        schema = handler(core)
        ours = getattr(getattr(handler, "generate_json_schema", None), "draws_forms", False)
        return schema | self.marks() if ours and not v1.active() else schema


def using(widget: Callable[..., object], /, **options: Any) -> Using:
    """A widget with options, for a field of a model, a dataclass, a typed dict or a function.

    The field gives the widget its name, its starting value, and any choices or limits that it has.

    >>> from typing import Annotated
    >>> from askforms import ui
    >>> Query = Annotated[str, using(ui.textarea, rows=8)]
    """
    if not callable(widget) or widget_in(widget) is None:
        raise TypeError(
            "ui.using takes a ui function that has not been called, and then its options: "
            f"ui.using(ui.textarea, rows=8). It was given {widget!r}."
        )
    known = [name for name in inspect.signature(widget).parameters if name not in _THE_FIELDS]
    for name in options:
        if name not in known:
            fix = f" {_THE_FIELDS[name]}" if name in _THE_FIELDS else hint(name, known, "Use")
            raise TypeError(f"ui.using(ui.{widget.__name__}) has no option {name!r}.{fix}")
    return Using(widget, options)


_THE_FIELDS = {
    "field": "The field has its name already.",
    "items": "The field's type says what an entry holds.",
    "default": "Give the field itself a default.",
    "required": "A field is optional if it has a default or may be None.",
    "when": "For fields that depend on a choice, use a union of models.",
}


def widget_in(note: object) -> Using | None:
    """The widget that one piece of `Annotated` metadata names, if it names one."""
    owner = getattr(getattr(note, "__get_pydantic_json_schema__", None), "__self__", None)
    return owner if isinstance(owner, Using) else None
