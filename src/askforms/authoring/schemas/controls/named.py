"""The control of a field that names its own widget."""

import dataclasses
import inspect
from collections.abc import Mapping
from typing import Any

from askforms.answer import Answer
from askforms.authoring.compile import compile_items
from askforms.authoring.items import Item
from askforms.authoring.schemas.controls.choices import Choice, choices_of
from askforms.authoring.schemas.controls.codecs import Codec, Flags, Misfit, Unreadable, is_kind
from askforms.authoring.schemas.controls.control import SCALARS, Control
from askforms.authoring.schemas.dumping import as_input
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.authoring.schemas.starts import Sample
from askforms.authoring.shapes import Refused, Shape, same
from askforms.authoring.using import WIDGET_KEY, Using
from askforms.core import CATALOG, AnswerError, FormError, Problem, v1
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import say
from askforms.core.widgets.numbers_in_text import NUMBERS

_FIELD = "value"
#: The keys of an item that belong to the field.
_THE_FIELDS = ("widget", "field", "label", "help", "secret", "values")


def named_widget(node: Node) -> Using | None:
    using = node.keys.get(WIDGET_KEY)
    return using if isinstance(using, Using) and not v1.active() else None


def holds_items(using: Using) -> bool:
    """Whether the widget is a list of entries, whose fields the entry's type then gives."""
    return callable(using.widget) and {"field", "items"} <= _parameters(using).keys()


def fills_alone(node: Node) -> bool:
    """Whether the node names one widget for all that is in it."""
    using = named_widget(node)
    return using is not None and not holds_items(using)


@dataclasses.dataclass(frozen=True)
class Through(Codec):
    """As `ask` gives the answer of the item on its own, and then by the codec `inner`."""

    shape: Shape = dataclasses.field(default_factory=Shape)
    inner: Codec | None = None
    options: list[Any] | None = None

    def write(self, value: Any) -> Any:
        value = value if self.inner is None else self.inner.write(value)
        try:
            written = self.shape.flatten({_FIELD: value})[_FIELD]
        except AnswerError:
            raise Misfit from None
        if self.kind in SCALARS and not is_kind(written, self.kind):
            raise Misfit
        if self.options is not None and not any(same(written, one) for one in self.options):
            raise Misfit
        return written

    def read(self, given: Any) -> Any:
        answer = Answer({_FIELD: given}, form="", version=1, source="person")
        try:
            value = as_input(self.shape.read(answer)[_FIELD])
        except Refused as refusal:
            said = next(iter(refusal.messages.values()))
            text = said if isinstance(said, str) else said.text()
            raise Unreadable(say("own", text=text)) from None
        return value if self.inner is None else self.inner.read(value)


def control_named(
    root: Mapping[str, Any],
    node: Node,
    using: Using,
    usual: Control | None,
    starts: list[Sample],
    place: str,
    *,
    secret: bool,
) -> Control:
    """`usual` is the control that the field would have had. Raises `FormError`."""
    if not callable(using.widget):
        raise _error(place, using, "is an item. Leave out the call, or write ui.using(ui.…, …)")
    parameters = _parameters(using)
    if "field" not in parameters or holds_items(using):
        why = "needs a list or a dict" if holds_items(using) else "only shows something"
        raise _error(place, using, f"{why}, so it cannot fill this field.{_instead(usual)}")
    if secret and "secret" not in parameters:
        raise _error(place, using, "cannot hide a secret. Use ui.text")
    offered = _offered(root, node, usual, [one.json for one in starts], parameters)
    arguments = {k: v for k, v in offered.items() if k in parameters} | using.options
    if "suggest" in arguments:
        arguments.pop("choices", None)
    for name, parameter in parameters.items():
        if name not in arguments and (parameter.default is parameter.empty or name in _LISTS):
            if name == "choices" and "suggest" in arguments:
                continue
            fix = f"Write ui.using(ui.{using.widget.__name__}, {name}=…)"
            raise _error(place, using, f"needs {name}, which the field's type does not give. {fix}")
    try:
        item: Item = using.widget(**arguments)
        shape = compile_items([item]).definition.shape or Shape()
    except FormError as error:
        said = error.problems[0].message.replace(f'("{_FIELD}")', "")
        raise FormError([Problem(place, "dialect", f"{place}: {said}")]) from None
    schema = {k: v for k, v in (item.schema or {}).items() if k != "default"}
    flags = usual is not None and isinstance(usual.codec, Flags) and schema["type"] == "array"
    # A table's field holds only the changes to the rows that it was given.
    has_rows = "schema" in arguments and "schema" in offered
    if not (flags or has_rows) and not _fits(root, node, schema, list(item.stands_for.values())):
        ending = f"answers with {_noun(schema)}, which this field cannot hold.{_instead(usual)}"
        raise _error(place, using, ending)
    return _control(item, schema, shape, usual, maskable="secret" in parameters)


#: Parameters that have a default only since another can take their place.
_LISTS = ("choices",)


def _control(
    item: Item, schema: dict[str, Any], shape: Shape, usual: Control | None, *, maskable: bool
) -> Control:
    kind, hint = schema["type"], None
    inner: Codec | None = None
    empty: Any = None
    if usual is not None and isinstance(usual.codec, Flags) and kind == "array":
        inner, empty = Flags("array", choices={bit: bit for bit in usual.codec.choices.values()}), 0
    elif usual is not None and type(usual.codec) is Codec and not item.stands_for:
        inner, hint = usual.codec, usual.hint
        if usual.schema["type"] == kind and "enum" not in schema:
            schema, empty = usual.schema | schema, usual.empty
    elif kind == "array" and not schema.get("minItems"):
        empty = []
    keys = {key: value for key, value in item.keys.items() if key not in _THE_FIELDS}
    if usual is not None and NUMBERS in usual.keys and kind == "string" and "enum" not in schema:
        keys[NUMBERS] = True
    return Control(
        item.keys["widget"],
        schema,
        Through(kind, shape=shape, inner=inner, options=schema.get("enum")),
        False,
        keys,
        hint,
        empty,
        maskable,
        clearable=kind != "boolean",
        bound={key: value for key, value in item.bound.items() if key != "defaultFrom"},
    )


def _parameters(using: Using) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(using.widget).parameters


def _offered(
    root: Mapping[str, Any],
    node: Node,
    usual: Control | None,
    starts: list[Any],
    parameters: Mapping[str, inspect.Parameter],
) -> dict[str, Any]:
    """What the field can tell a `ui` function, under the names that those have for it."""
    is_list = node.kind == "array"
    entry = read_node(root, node.keys.get("items", {})) if is_list else node
    offered = {"field": _FIELD, "required": False, "integer": node.kind == "integer"}
    offered |= {"many": is_list, "min_items": node.keys.get("minItems")}
    offered |= {"max_items": node.keys.get("maxItems")}
    yes, no = say("label.yes").text(), say("label.no").text()
    yes_or_no = [Choice(True, yes), Choice(False, no)] if entry.kind == "boolean" else []
    if choices := choices_of(root, entry) or yes_or_no:
        offered["choices"] = {choice.value: choice.label or "" for choice in choices}
    if "rows" in parameters and parameters["rows"].default is inspect.Parameter.empty:
        rows = [one for start in starts[:1] if isinstance(start, list) for one in start]
        if rows or choices or entry.kind == "object":
            offered["rows"] = rows or [choice.value for choice in choices]
    if is_list and entry.properties:
        columns = {name: _column(read_node(root, one)) for name, one in entry.properties.items()}
        offered["schema"] = {"type": "object", "properties": columns}
    if usual is not None and node.kind in ("integer", "number"):
        offered |= _range(usual, [one for one in starts if is_kind(one, "number")], parameters)
    return offered


def _column(node: Node) -> dict[str, Any]:
    """What helps to edit a table's column. The model itself judges the rows."""
    column = {word: rule for word, rule in node.keys.items() if word in ("type", "enum", "title")}
    column |= {"format": "date"} if node.text("format") == "date" else {}
    return {"anyOf": [column, {"type": "null"}]} if node.nullable and column else column


def _range(
    usual: Control, starts: list[float], parameters: Mapping[str, inspect.Parameter]
) -> dict[str, Any]:
    """A track needs both ends. One that the field lacks lies beyond all that it starts from."""
    low = usual.schema.get("minimum", usual.codec.above)
    high = usual.schema.get("maximum", usual.codec.below)
    ends: list[Any] = [
        getattr(parameters.get(name), "default", None) for name in ("minimum", "maximum")
    ]
    if all(is_kind(end, "number") for end in ends):
        span = ends[1] - ends[0]
        if low is None:
            low = min([ends[0] if high is None or high > ends[0] else high - span, *starts])
        if high is None:
            high = max([ends[1] if low < ends[1] else low + span, *starts])
    return {"minimum": low, "maximum": high, "multiple_of": usual.schema.get("multipleOf")}


def _fits(
    root: Mapping[str, Any], node: Node, schema: Mapping[str, Any], values: list[Any]
) -> bool:
    """Whether the field can hold what the widget answers with. `values` are its typed choices."""
    if node.is_free:
        return True
    if node.branches:
        return any(_fits(root, read_node(root, one), schema, values) for one in node.branches)
    if schema["type"] == "array":
        entry = read_node(root, node.keys.get("items", {}))
        return node.kind == "array" and _fits(root, entry, schema.get("items", {}), values)
    if schema["type"] == "object":
        return node.kind == "object"
    allowed = [choice.value for choice in choices_of(root, node)]
    if offered := [one for one in values or schema.get("enum", ()) if one is not None]:
        if allowed:
            return all(any(same(one, other) for other in allowed) for one in offered)
        return node.kind in SCALARS and all(is_kind(one, node.kind) for one in offered)
    if allowed:
        return all(is_kind(one, schema["type"]) for one in allowed)
    return node.kind == schema["type"] or (node.kind, schema["type"]) == ("number", "integer")


def _noun(schema: Mapping[str, Any]) -> str:
    if "enum" in schema or "enum" in schema.get("items", ()):
        return "its choices"
    noun = say(f"kind.{schema['type']}").text(ENGLISH)
    kinds = {"string": " of text", "object": " of dicts"}
    return noun + kinds.get(schema.get("items", {}).get("type"), "")


def _instead(usual: Control | None) -> str:
    if usual is None:
        return " Leave it out, and the field's type chooses the controls"
    fitting = [w.name for w in CATALOG.values() if w.binds == "nothing" and w.fills(usual.schema)]
    names = dict.fromkeys([usual.widget, *fitting])
    return " Use " + " or ".join(f"ui.{name.replace('-', '_')}" for name in list(names)[:3])


def _error(place: str, using: Using, ending: str) -> FormError:
    name = f"ui.{using.widget.__name__}" if callable(using.widget) else repr(using.widget)
    return FormError([Problem(place, "dialect", f"{place}: {name} {ending}.")])
