"""Forms from JSON Schemas, pydantic models, dataclasses, typed dicts and functions."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from typing import Any, get_origin

from askforms.authoring.builders.displays import callout
from askforms.authoring.compile import MAX_TITLE, compile_items
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Item, readable
from askforms.authoring.schemas import checks as schema_checks
from askforms.authoring.schemas.building import Mode, Slot, Suggest
from askforms.authoring.schemas.conditions import with_conditional
from askforms.authoring.schemas.dumping import as_input
from askforms.authoring.schemas.nested import Nested
from askforms.authoring.schemas.nodes import read_node, subschemas
from askforms.authoring.schemas.parts import ObjectPart
from askforms.authoring.schemas.references import with_pointers
from askforms.authoring.schemas.sources import Model, model_of
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.schemas.to_fields import FieldBuilder
from askforms.authoring.values.data import to_data
from askforms.authoring.values.foreign import is_model_source, type_name
from askforms.core import DataError, FormError, Problem, v1
from askforms.core.messages.message import say
from askforms.core.values.text import cut


@dataclasses.dataclass(frozen=True, repr=False)
class Origin:
    """A class, a function or a schema, from which a form is made for any starting values."""

    source: Any
    title: str | None
    id: str
    #: The displays around its fields.
    above: tuple[Item, ...] = ()
    below: tuple[Item, ...] = ()

    @classmethod
    def of_model(cls, model: object, title: str | None, id: str) -> "Origin":
        if not is_model_source(model):
            given = model.__name__ if isinstance(model, type) else f"a {type_name(model)}"
            raise TypeError(
                "The model must be a subclass of pydantic.BaseModel, a dataclass, a TypedDict or "
                f"a function, not {given}."
            )
        return cls(model, title, id)

    @classmethod
    def of_schema(cls, schema: object, title: str | None, id: str) -> "Origin":
        return cls(_own_copy(schema), title, id)

    @property
    def is_function(self) -> bool:
        return not isinstance(get_origin(self.source) or self.source, type | dict)

    def compile(self, start: object) -> Compiled:
        if isinstance(self.source, dict):
            compiled = _compile(with_pointers(_own_copy(self.source)), start, "schema", None, self)
        else:
            model = model_of(self.source)
            compiled = _compile(model.schema(), start, "model", model, self)
        definition = dataclasses.replace(compiled.definition, origin=self)
        return dataclasses.replace(compiled, definition=definition)


def compile_schema(
    schema: Mapping[str, Any],
    start: object = None,
    *,
    title: str | None = None,
    above: Iterable[Item] = (),
    id: str = "form",
    as_given: bool = False,
    suggest: Suggest | None = None,
) -> Compiled:
    """The form for `schema`, under the items `above`, starting from the values `start`.

    With `as_given`, `start` may be wrong in any way, and what the person leaves untouched comes
    back exactly as it was: no default is filled in.
    """
    mode: Mode = "given" if as_given else "schema"
    own = with_pointers(_own_copy(schema))
    return _compile(own, start, mode, None, Origin(own, title, id, tuple(above)), suggest)


def relocated(schema: Mapping[str, Any], pointer: str) -> dict[str, Any]:
    """A copy of `schema` whose references hold once it stands at `pointer` in a larger one."""
    moved = with_pointers(_own_copy(schema))
    moved.pop("$id", None)
    for node in subschemas(moved):
        if isinstance(ref := node.get("$ref"), str) and (ref == "#" or ref.startswith("#/")):
            node["$ref"] = pointer + ref[1:]
    return moved


def _own_copy(schema: object) -> dict[str, Any]:
    if not isinstance(schema, Mapping):
        raise TypeError(f"A JSON Schema must be a dict, and not a {type_name(schema)}.")
    try:
        # Through JSON text, so that no node is shared and each can be rewritten once.
        copied: dict[str, Any] = json.loads(json.dumps(to_data(schema, path="schema")))
    except DataError as error:
        raise FormError(error.problems) from None
    return copied


def _compile(
    schema: dict[str, Any],
    start: object,
    mode: Mode,
    model: Model | None,
    origin: Origin,
    suggest: Suggest | None = None,
) -> Compiled:
    root = read_node(schema, schema)
    builder = FieldBuilder(schema, mode, suggest)
    values, held = _starting_values(start, model)
    name = root.text("title") or root.text("x-class")
    slot = Slot((), say("label.the-answer").text(), True, values, True, frozenset({"#"}), held)
    if not builder.tagged(root, slot):
        root = with_conditional(schema, root)
    bare = root.kind == "object" and "properties" in root.keys and not root.branches
    wrapped = not (bare or builder.is_record(root) or builder.tagged(root, slot))
    if wrapped:
        whole = Slot(("value",), say("label.answer").text(), True, values, True, held=held)
        part, items = builder.to_fields(schema, whole)
        part = ObjectPart("", slot.label, {"value": part}, {}, {}, {})
    elif values is not ABSENT and not isinstance(values, dict):
        message = f"data must be a dict of the values to start from, not a {type_name(start)}."
        raise DataError([Problem("data", "type", message)])
    elif bare:
        part, items = builder.record(
            root, dataclasses.replace(slot, refs=slot.refs | root.refs), {}
        )
    else:
        part, items = builder.to_fields(schema, slot)
    if builder.problems:
        raise DataError(builder.problems)
    # A tool's schema says `date-time` for any datetime, and the tool has its own say on the zone.
    unjudged = model is not None or builder.exact
    judged = None if unjudged else schema_checks.usable(schema, local_times=mode == "given")
    shape = Nested(part, wrapped, model, judged, held, origin.is_function)
    description = None if wrapped or root.branches else root.text("description")
    items = [*origin.above, *([callout(description)] if description else []), *items, *origin.below]
    title = origin.title
    if title is None and name:
        title = cut(readable(name), MAX_TITLE)
    items = items or [callout(say("nothing-to-fill").text())]
    compiled = compile_items(items, title=title, id=origin.id, shape=shape)
    definition = dataclasses.replace(compiled.definition, lacking=tuple(builder.lacking))
    return dataclasses.replace(compiled, definition=definition, wrapped=wrapped)


def _starting_values(start: object, model: Model | None) -> tuple[Any, Start | None]:
    if start is None:
        return ABSENT, None
    if model is None or v1.active():
        return as_input(start), None
    held = model.start(start)
    return as_input(start) if held.json is ABSENT else held.json, held
