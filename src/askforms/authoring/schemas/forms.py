"""Forms from JSON Schemas and pydantic models."""

import copy
import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from askforms.answer import MASK, Answer
from askforms.authoring.builders.displays import callout
from askforms.authoring.compile import MAX_TITLE, compile_items
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Item, readable
from askforms.authoring.schemas import checks as schema_checks
from askforms.authoring.schemas import stored
from askforms.authoring.schemas.building import Mode, Slot
from askforms.authoring.schemas.conditions import with_conditional
from askforms.authoring.schemas.dumping import as_input
from askforms.authoring.schemas.findings import Finding, together
from askforms.authoring.schemas.nodes import read_node, subschemas
from askforms.authoring.schemas.parts import (
    ABSENT,
    FieldPart,
    FieldPlace,
    ObjectPart,
    Part,
    Path,
    UnionPart,
)
from askforms.authoring.schemas.references import with_pointers
from askforms.authoring.schemas.starts import Start
from askforms.authoring.schemas.to_fields import FieldBuilder
from askforms.authoring.shapes import Refused, Shape, like
from askforms.authoring.values.data import to_data
from askforms.authoring.values.foreign import is_model_class, type_name
from askforms.core import DataError, FormError, Problem, v1
from askforms.core.messages.message import Message
from askforms.core.values.text import cut


@dataclasses.dataclass(frozen=True, repr=False)
class Origin:
    """A model class or a schema, from which a form is made for any starting values."""

    source: type | dict[str, Any]
    title: str | None
    id: str

    @classmethod
    def of_model(cls, model: object, title: str | None, id: str) -> "Origin":
        if not isinstance(model, type) or not is_model_class(model):
            given = model.__name__ if isinstance(model, type) else f"a {type_name(model)}"
            raise TypeError(f"The model must be a subclass of pydantic.BaseModel, not {given}.")
        return cls(model, title, id)

    @classmethod
    def of_schema(cls, schema: object, title: str | None, id: str) -> "Origin":
        return cls(_own_copy(schema), title, id)

    def compile(self, start: object) -> Compiled:
        if isinstance(self.source, dict):
            compiled = compile_schema(self.source, start, title=self.title, id=self.id)
        else:
            from askforms.authoring.schemas.models import schema_of

            schema = schema_of(self.source)
            compiled = _compile(schema, start, "model", self.source, self.title, (), self.id)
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
) -> Compiled:
    """The form for `schema`, under the items `above`, starting from the values `start`.

    With `as_given`, `start` may be wrong in any way, and what the person leaves untouched comes
    back exactly as it was: no default is filled in.
    """
    mode: Mode = "given" if as_given else "schema"
    return _compile(with_pointers(_own_copy(schema)), start, mode, None, title, above, id)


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
    model: type | None,
    title: str | None,
    above: Iterable[Item],
    id: str,
) -> Compiled:
    root = read_node(schema, schema)
    builder = FieldBuilder(schema, mode)
    values, held = _starting_values(start, model)
    name = root.text("title") or root.text("x-class")
    slot = Slot((), "The answer", True, values, True, frozenset({"#"}), held)
    if not builder.tagged(root, slot):
        root = with_conditional(schema, root)
    bare = root.kind == "object" and "properties" in root.keys and not root.branches
    wrapped = not (bare or builder.is_record(root) or builder.tagged(root, slot))
    if wrapped:
        whole = Slot(("value",), "Your answer", True, values, True, held=held)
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
    unjudged = model or builder.exact
    judged = None if unjudged else schema_checks.usable(schema, local_times=mode == "given")
    shape = Nested(part, wrapped, model, judged, held)
    description = None if wrapped or root.branches else root.text("description")
    items = [*above, *([callout(description)] if description else []), *items]
    if title is None and name:
        title = cut(readable(name), MAX_TITLE)
    items = items or [callout("There is nothing to fill in.")]
    compiled = compile_items(items, title=title, id=id, shape=shape)
    definition = dataclasses.replace(compiled.definition, lacking=tuple(builder.lacking))
    return dataclasses.replace(compiled, definition=definition, wrapped=wrapped)


def _starting_values(start: object, model: type | None) -> tuple[Any, Start | None]:
    if start is None:
        return ABSENT, None
    if model is None or v1.active():
        return as_input(start), None
    from askforms.authoring.schemas.models import start_of

    held = start_of(model, start)
    return as_input(start) if held.json is ABSENT else held.json, held


@dataclasses.dataclass(frozen=True, repr=False)
class Nested(Shape):
    """The fields as one nested value, judged by the model or by the schema as it was written."""

    root: Part
    wrapped: bool
    model: type | None
    #: `None` if the fields' own checks leave nothing for it to refuse.
    schema: dict[str, Any] | None
    start: Start | None = None

    def unflatten(self, answer: Answer) -> Answer:
        problems: dict[str, Message] = {}
        nested = copy.deepcopy(self.root.read(answer, problems))
        if problems:
            raise Refused(problems)
        return like(answer, nested, self._secret_keys(nested))

    def read(self, answer: Answer) -> Any:
        result: Any = self.unflatten(answer)
        value = result.get("value") if self.wrapped else dict(result)
        if self.model is not None:
            from askforms.authoring.schemas.models import instance_of

            result, faults = instance_of(self.model, value, self.start)
        else:
            faults = schema_checks.faults(self.schema, value) if self.schema is not None else []
        if faults:
            raise Refused(self._messages(faults, answer))
        return result

    def flatten(self, values: Any) -> Any:
        return (
            self.root.write(as_input(values, "answer")) if isinstance(values, Mapping) else values
        )

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        values = stored.nested(self.root, answer)
        if isinstance(self.root, FieldPart):  # The whole object is one box.
            return {} if values is ABSENT else {"value": values}
        return {} if values is ABSENT else dict(values)

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        if isinstance(self.root, FieldPart):
            return stored.flat(self.root, values["value"]) if values else {}
        return stored.flat(self.root, values)

    def field_for(self, name: str, answer: Answer) -> str:
        if not name or any(leaf.field == name for leaf in self.root.leaves()):
            return name
        return self.root.locate(name.split("."), answer).field

    def _messages(self, findings: list[Finding], answer: Answer) -> dict[str, Message]:
        by_field: dict[str, dict[str, Message]] = {}
        for finding in findings:
            path: Path = ("value", *finding.path) if self.wrapped else finding.path
            place = self.root.locate(path, answer)
            if finding.own_text and not place.rest:
                place = self._named_in(finding.own_text, path, answer) or place
            message = finding.about(place.label, tuple(place.rest))
            by_field.setdefault(place.field, {})[message.text()] = message  # each sentence once
        return {field: together(list(said.values())) for field, said in by_field.items()}

    def _named_in(self, message: str, path: Path, answer: Answer) -> FieldPlace | None:
        """The field of the object at `path` that a message about that object names first."""
        whole = self.root.locate(path, answer)
        for word in re.findall(r"\w{2,}", message):
            for spelling in (word, word.lower()):
                place = self.root.locate((*path, spelling), answer)
                if place.field != whole.field and not place.rest:
                    return place
        return None

    def _secret_keys(self, nested: dict[str, Any]) -> list[str]:
        records = [self.root] if isinstance(self.root, ObjectPart) else []
        if isinstance(self.root, UnionPart):
            records = list(self.root.variants.values())
        return [
            key
            for record in records
            for key, part in record.parts.items()
            if any(leaf.secret for leaf in part.leaves())
        ] or [key for key in nested if isinstance(self.root, FieldPart) and self.root.secret]

    def masked(self, message: str, answer: Answer) -> str:
        # These include the secrets that were kept, and those within a JSON box.
        waiting = [leaf.read(answer, {}) for leaf in self.root.leaves() if leaf.secret]
        texts = []
        while waiting:
            value = waiting.pop()
            if isinstance(value, list | dict):
                waiting += value.values() if isinstance(value, dict) else value
            elif isinstance(value, str) and value:
                texts += [value, repr(value)[1:-1]]
        for text in sorted(texts, key=len, reverse=True):
            message = message.replace(text, MASK)
        return message
