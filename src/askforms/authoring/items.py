"""What a `ui` function returns: one entry of a layout, with its field and its values."""

import dataclasses
import enum
import functools
import re
from collections.abc import Callable, Iterable, Mapping, Set
from json.encoder import encode_basestring
from typing import Any, ParamSpec

from askforms.authoring.invocations import Invocation, invoke, is_view
from askforms.authoring.shapes import Shape
from askforms.authoring.using import Using
from askforms.authoring.values.cells import object_text
from askforms.authoring.values.data import to_data
from askforms.authoring.values.foreign import is_array, type_name
from askforms.authoring.values.plain import in_order, is_missing, scalar_of
from askforms.authoring.values.plotly_figures import is_plotly, plotly_title
from askforms.core import FormError, Problem, v1

When = Mapping[str, object]
Arguments = ParamSpec("Arguments")
Scalar = str | int | float | bool
Choice = Scalar | None


@dataclasses.dataclass(frozen=True)
class Bound:
    """A value that goes into the data, and that a key of the item will name by its path."""

    value: Any
    schema: dict[str, Any]
    #: Steps from the value to what is shown.
    suffix: str = ""
    #: What a form's example has, where the start of the value would not do.
    example: Any = None


@dataclasses.dataclass(frozen=True, repr=False)
class Item:
    """One entry of a form, made by a function of `askforms.ui`."""

    #: How messages name it: `ui.select("verdict")`.
    call: str
    keys: dict[str, Any]
    schema: dict[str, Any] | None = None
    required: bool = False
    bound: dict[str, Bound] = dataclasses.field(default_factory=dict)
    sections: tuple[tuple["Item", ...], ...] = ()
    #: The choice behind each text, where the widget can only answer in text.
    stands_for: dict[str, Choice] = dataclasses.field(default_factory=dict)
    #: The caller's id behind each short one, where theirs would not fit in an answer.
    long_ids: dict[str, str] | None = None
    #: Turns its field into what the caller gets, and leaves the other fields as they are.
    shape: Shape | None = None
    #: What each dict in its `when` is called, in case that is a choice and holds no operators.
    when_labels: dict[str, str] | None = None
    #: For `ui.live`, the function that gives its items. Its own section is always empty.
    live: Callable[[dict[str, Any]], Any] | None = None
    #: Gives `bound` anew in the locale that is being spoken, if that holds words of ours.
    worded: Callable[[], dict[str, Bound]] | None = dataclasses.field(default=None, compare=False)
    #: The caller's own call, which is what `remember=` knows the item by.
    invocation: Invocation | None = dataclasses.field(default=None, compare=False)

    def __repr__(self) -> str:
        return self.call

    @property
    def __get_pydantic_json_schema__(self) -> Any:
        # So that an item in `Annotated`, where its function belongs, is reported and not ignored.
        return Using(self).__get_pydantic_json_schema__


def recorded(builder: Callable[Arguments, Item]) -> Callable[Arguments, Item]:
    """Make a `ui` function keep its call in the item. Every public one needs this."""

    @functools.wraps(builder)
    def recording(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
        item, invocation = invoke(builder, args, kwargs)
        object.__setattr__(item, "invocation", invocation)  # The item is new, and not yet shared.
        return item

    # With this, the bare function names its widget in `Annotated`.
    vars(recording)["__get_pydantic_json_schema__"] = Using(recording).__get_pydantic_json_schema__
    return recording


@dataclasses.dataclass(frozen=True)
class Call:
    """A call of a `ui` function: it makes the item, and it is the place that errors name."""

    widget: str
    field: str | None = None
    label: str | None = None
    help: str | None = None
    when: When | None = None
    required: bool = False
    #: Replaces the name of the call in messages.
    name: str | None = None

    def __post_init__(self) -> None:
        if self.field is not None and not (isinstance(self.field, str) and self.field.strip()):
            raise Call(self.widget).error(
                'the first argument is the name of the field, such as "verdict", '
                f"and not {_brief(self.field)}"
            )

    def __str__(self) -> str:
        field = "…" if self.field is None else encode_basestring(self.field)
        return self.name or f"ui.{self.widget.replace('-', '_')}({field})"

    def error(self, message: str, code: str = "dialect") -> FormError:
        return FormError([Problem(str(self), code, f"{self}: {message}")])

    def data(self, name: str, value: object, schema: Mapping[str, Any] | None = None) -> Any:
        """The argument `name` as data."""
        if _is_plain(value):
            return value
        return to_data(value, schema or {}, path=f"{self}: {name}")

    def listed(self, name: str, values: object) -> list[Any]:
        """The argument `name`, which may be any collection but not one string, as a list."""
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            raise self.error(f"{name} must be a list, and not {_brief(values)}")
        return in_order(values) if isinstance(values, Set) and not is_view(values) else list(values)

    def bounds(self, **bounds: Any) -> dict[str, Any]:
        """A lower and an upper bound, in that order, once it is clear that some value fits."""
        (low, least), (high, most) = bounds.items()
        if isinstance(least, int | float) and isinstance(most, int | float) and least > most:
            raise self.error(f"{low} is {least}, which is more than {high}, {most}")
        return bounds

    def item(
        self,
        schema: dict[str, Any] | None = None,
        *,
        bound: dict[str, Bound] | None = None,
        sections: tuple[tuple[Item, ...], ...] = (),
        stands_for: dict[str, Choice] | None = None,
        long_ids: dict[str, str] | None = None,
        **keys: object,
    ) -> Item:
        """The item. Keys are given in snake case, and those that are `None` are left out."""
        label = readable(self.field) if self.label is None and self.field else self.label
        common = {"widget": self.widget, "field": self.field, "label": label, "help": self.help}
        values = None if v1.active() else stands_for or None
        entry = self.written({**common, **keys, "values": values, "when": self._condition()})
        if schema is not None:
            schema = self.written(schema)
        return Item(
            str(self),
            entry,
            schema,
            self.required,
            bound or {},
            sections,
            stands_for or {},
            long_ids or None,
            when_labels={f: label_of(c) for f, c in (self.when or {}).items() if type(c) is dict}
            or None,
        )

    def written(self, keys: Mapping[str, object]) -> dict[str, Any]:
        """Keyword arguments as the format writes them."""
        return {_camel(k): self.data(k, value) for k, value in keys.items() if value is not None}

    def _condition(self) -> dict[str, Any] | None:
        if self.when is None:
            return None
        if not isinstance(self.when, Mapping):
            raise self.error('when must be a dict, such as {"verdict": "reject"}')
        return {
            field: {_operator(name): self._wanted(one) for name, one in condition.items()}
            if type(condition) is dict
            else self._wanted(condition)
            for field, condition in self.when.items()
        }

    def _wanted(self, wanted: object) -> Choice | list[Choice]:
        if isinstance(wanted, list | tuple | Set | range) or is_array(wanted):
            return [choice_of(one) for one in self.listed("when", wanted)]
        return choice_of(wanted)


def _operator(name: object) -> str:
    return _camel(name) if name in ("min_items", "max_items") else str(name)


def _is_plain(value: object) -> bool:
    """Whether `value` is data as it is, as most arguments are."""
    return value is None or type(value) in (str, int, bool)


def choice_of(value: object) -> Choice:
    """What an answer holds for the choice `value`."""
    if (scalar := scalar_of(value)) is not None:
        return scalar
    return None if is_missing(value) and not v1.active() else label_of(value)


def label_of(value: Any) -> str:
    """What to call any object on screen. The same in every process, so never its address."""
    if isinstance(value, enum.Enum):
        return readable(value.name.lower() if value.name.isupper() else value.name)
    if (scalar := scalar_of(value)) is not None:
        return str(scalar)
    for attribute in ("title", "name", "label", "__name__"):
        text = value.get(attribute) if type(value) is dict else getattr(value, attribute, None)
        if isinstance(text, str) and text:
            return text
    if is_plotly(value) and not v1.active():
        return plotly_title(value) or "Figure"
    return object_text(value)


def readable(name: str) -> str:
    """A name as a label: `learning_rate` and `learningRate` give "Learning rate"."""
    if " " in name.strip():
        return name
    words = re.split(r"[_\-]+|(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])", name)
    text = " ".join(_word(word) for word in words if word) or name
    return text[:1].upper() + text[1:]


def _word(word: str) -> str:
    if word.lower() in ("api", "cpu", "csv", "gpu", "http", "id", "ip", "json", "sql", "url"):
        return word.upper()
    return word if word.isupper() else word.lower()


@functools.cache
def _camel(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def _brief(value: object) -> str:
    if isinstance(value, str):
        return f"the text {value[:40]!r}"
    return "None" if value is None else f"a value of type {type_name(value)}"
