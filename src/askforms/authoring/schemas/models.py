"""All that knows pydantic: a model's schema, and its verdict on some values."""

import contextlib
import dataclasses
import enum
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import PydanticSerializationError

from askforms.authoring.schemas.dumping import as_input, input_key, json_for, member_label
from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Definitions
from askforms.authoring.schemas.instances.guards import CRASHED
from askforms.authoring.schemas.instances.spelling import (
    Speller,
    default_start,
    is_skipped,
    needs_object,
    reshapes_input,
)
from askforms.authoring.schemas.instances.validation import Validation
from askforms.authoring.schemas.model_faults import findings_of
from askforms.authoring.schemas.nodes import subschemas
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.values.foreign import is_model_class, is_typed_dict
from askforms.core import DataError, v1
from askforms.core.messages.message import say

_ANY_CLASS = ConfigDict(arbitrary_types_allowed=True)
# pydantic would read a bare number as seconds since 1970.
_MOMENT = r"^\d{4}-\d\d-\d\d"


class PydanticModel:
    """A model, or any other type that pydantic validates."""

    def __init__(self, hint: Any) -> None:
        self._adapter: TypeAdapter[Any] | None = None
        if not is_model_class(hint):
            self._adapter = TypeAdapter(hint, config=None if _has_config(hint) else _ANY_CLASS)
        self._hint = hint

    @property
    def _core(self) -> Any:
        if self._adapter is None:
            return dict(self._hint.__pydantic_core_schema__)
        return dict(self._adapter.core_schema)

    def schema(self) -> dict[str, Any]:
        write = self._hint.model_json_schema if self._adapter is None else self._adapter.json_schema
        return _drawn(write(schema_generator=_Generator))

    def result_schema(self) -> dict[str, Any]:
        write = self._hint.model_json_schema if self._adapter is None else self._adapter.json_schema
        return write(mode="serialization", schema_generator=_Lenient)

    def start(self, value: object, *, validated: bool = False) -> Start:
        """What a form starts from: an instance, or a dict of some of its values."""
        definitions = Definitions()
        core = definitions.add(self._core)
        return Speller(definitions).start(value, core, {}, validated=validated)

    def instance(self, value: Any, start: Start | None, moves: Moves) -> tuple[Any, list[Finding]]:
        """An instance, or why there is none."""
        try:
            return Validation(value, moves).instance(self._core, start), []
        except ValidationError as error:
            entries = error.errors()
        knock_on = (CRASHED, "default_factory_not_called")
        if causes := [entry for entry in entries if entry["type"] not in knock_on]:
            return None, findings_of(causes, value)
        raise next(entry["ctx"]["error"] for entry in entries if entry["type"] == CRASHED)


def _has_config(hint: Any) -> bool:
    """Whether pydantic would refuse settings for it, as it may have its own."""
    cls = getattr(hint, "__origin__", hint)
    return is_model_class(cls) or is_typed_dict(cls) or dataclasses.is_dataclass(cls)


def _drawn(schema: dict[str, Any]) -> dict[str, Any]:
    for node in subschemas(schema):
        # Left to the model, whose patterns and formats are not quite the dialect's.
        node.pop("pattern", None)
        if node.get("format") in ("date-time", "email", "uri"):
            own = {"x-hint": node["x-hint"]} if "x-hint" in node and not v1.active() else {}
            node.update(_moment() | own if node["format"] == "date-time" else {}, format="by-model")
    return schema


def _moment() -> dict[str, str]:
    refusal, hint = say("moment.how").text(), say("hint.any-date-time").text()
    return {"pattern": _MOMENT, "patternHint": refusal, "x-hint": hint}


class _Lenient(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}


class _Generator(_Lenient):
    draws_forms = True  # which a widget in `Annotated` looks for

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # only a title that the author wrote

    def decimal_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": "string", "format": "decimal"}  # as text, no digit is lost

    def datetime_schema(self, schema: Any) -> dict[str, Any]:
        zone = schema.get("tz_constraint")
        hint = say("hint.local-date-time" if zone == "naive" else "hint.date-time").text()
        return super().datetime_schema(schema) | ({} if zone is None else {"x-hint": hint})

    def enum_schema(self, schema: Any) -> dict[str, Any]:
        members = schema["members"]
        try:
            written = super().enum_schema(schema)
        except PydanticSerializationError:
            written = {"enum": list(map(json_for, members))}
        written = written | {"enumNames": list(map(member_label, members))}
        bits = [m for m in members if isinstance(m, enum.Flag) and m.value.bit_count() == 1]
        return written | {"x-flags": True} if bits and not v1.active() else written

    def model_schema(self, schema: Any) -> dict[str, Any]:
        written = super().model_schema(schema)
        properties = self.resolve_ref_schema(written).get("properties", {})
        for name, field in schema["cls"].model_fields.items():
            if isinstance(node := properties.get(input_key(name, field)), dict):
                node["x-name"] = name
                node.pop("default", None)
                node.update(self._default(name, field, schema))
        return self._with_objects(written, schema)

    def dataclass_schema(self, schema: Any) -> dict[str, Any]:
        return self._with_objects(super().dataclass_schema(schema), schema)

    def generate(self, schema: Any, *args: Any, **options: Any) -> dict[str, Any]:
        self._cores = Definitions()
        self._cores.add(schema)
        return super().generate(schema, *args, **options)

    def _with_objects(self, written: dict[str, Any], schema: Any) -> dict[str, Any]:
        """Mark the fields that no control can fill, and list those of them that need a value."""
        if v1.active() or not cores.has_fields(schema):
            return written
        target = self.resolve_ref_schema(written)
        target["x-type"] = schema["cls"].__name__
        for name, field in cores.fields_of(schema).items():
            key, opaque = cores.key_of(name, field), needs_object(self._cores, field, schema)
            node = target.get("properties", {}).get(key, {})
            if opaque or field.get("init") is False:
                node["x-opaque"] = True
            if field.get("init_only"):
                node["x-init-only"] = True
            if is_skipped(field):
                target.setdefault("x-skipped", []).append(key)
            hidden = is_skipped(field) and not reshapes_input(self._cores, schema)
            if (
                (opaque or hidden)
                and field["schema"]["type"] != "default"
                and field.get("init", True)
            ):
                target.setdefault("x-needs", []).append(key)
        return written

    def _default(self, name: str, field: Any, model: Any) -> dict[str, Any]:
        """The default as it would be typed. That of a factory only if it is the same each time."""
        if field.is_required() or getattr(field, "default_factory_takes_validated_data", False):
            return {}
        # A default that cannot be made or shown is left for the model to fill in.
        with contextlib.suppress(DataError, ValidationError):
            values = [field.get_default(call_default_factory=True) for _ in range(2)]
            if v1.active():
                first, second = map(as_input, values)
                return {"default": first} if first == second else {}
            schema, config = cores.fields_of(model)[name]["schema"], model.get("config", {})
            start, again = (default_start(self._cores, one, schema, config) for one in values)
            if start.json == again.json and start.json is not ABSENT:
                return {"default": start.json, "x-start": start}
        return {}
