"""A type of pydantic's within a dataclass, a typed dict or a signature. pydantic judges it."""

import typing
from typing import Any

from askforms.authoring.schemas.hints.base import Dumping, Invalid, Type
from askforms.authoring.schemas.models import PydanticModel
from askforms.authoring.schemas.nodes import subschemas
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import Start


class Delegated(Type):
    def __init__(self, hint: Any, ref: str) -> None:
        self._model, self._ref = PydanticModel(hint), ref
        while typing.get_origin(hint) is typing.Annotated:
            hint = hint.__origin__
        self._cls = typing.get_origin(hint) or hint

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        schema, prefix = self._model.schema(), f"#/$defs/{self._ref}"
        for node in subschemas(schema):
            if isinstance(ref := node.get("$ref"), str):
                node["$ref"] = prefix + ref[1:]
        if "x-type" in schema:  # The field's name says more than the class's.
            schema["x-class"] = schema.pop("title", schema["x-type"])
        definitions[self._ref] = schema
        return {"$ref": prefix}

    def holds(self, value: object) -> bool:
        return isinstance(self._cls, type) and self._cls in type(value).__mro__

    def _start(self, value: Any, how: Dumping) -> Start:
        return self._model.start(value, validated=how.validated)

    def load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        if start is not None and start.validated:
            return super().load(given, start, moves)
        return self._load(given, start, moves)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        value, findings = self._model.instance(given, start, moves)
        if findings:
            raise Invalid(findings)
        return value
