"""Validate an answer by its model, leaving alone all that it started with and still has."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Core, Definitions, Validate
from askforms.authoring.schemas.instances.entries import revised_collection
from askforms.authoring.schemas.instances.guards import Guards
from askforms.authoring.schemas.instances.revision import Revision, revised_field
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import Start

# Field names are accepted beside aliases. pydantic has renamed the setting.
_BY_NAME = {"populate_by_name": True, "validate_by_name": True}


class Validation:
    """Of one answer, which is JSON in the shape of the model."""

    def __init__(self, answer: object, moves: Moves) -> None:
        self.definitions, self.moves = Definitions(), moves
        self._answer = answer
        self._guards = Guards(self.definitions, answer, self.revised)
        self._guarded: dict[str, Core] = {}
        self._revisions: dict[Start, Revision] = {}

    def instance(self, core: Core, start: Start | None) -> Any:
        """Raises pydantic's `ValidationError`."""
        schema = self.definitions.add(core)
        schema = schema if start is None else self.revised(schema, start)
        return self.validator(cores.from_json(schema), {})(self._answer)

    def validator(self, schema: Core, config: Mapping[str, Any]) -> Validate:
        given: list[Any] = []
        # Python's values in JSON mode, which is the mode that a model's validators are told of.
        fed = core_schema.no_info_before_validator_function(lambda _: given.pop(), schema)
        guarded = _by_name(self._guards.guarded(fed, config))
        while missing := self.definitions.by_ref.keys() - self._guarded.keys():
            for ref in missing:
                node = self._guards.guarded(self.definitions.by_ref[ref], config)
                self._guarded[ref] = _by_name(node) | {"ref": ref}
        whole = core_schema.definitions_schema(guarded, list(self._guarded.values()))
        validator = SchemaValidator(whole, {**config, **_BY_NAME})  # type: ignore[arg-type]

        def validate(value: object) -> Any:
            given.append(value)
            return validator.validate_json("null")

        return validate

    def revised(self, schema: Core, start: Start) -> Core:
        """`schema` for a value that was `start` until the person edited it."""
        nodes = cores.nodes_for(start.value, self.definitions.alternatives([schema]))
        # Of `list[int] | list[str]`, an entry that was valid in one is not so in the other.
        if not start.has_kept or not nodes or _differ(nodes):
            return schema
        return self._replaced(schema, nodes, start)

    def _replaced(self, schema: Core, targets: list[Core], start: Start) -> Core:
        node = self.definitions.resolve(schema)
        if not any(n is t for n in self.definitions.alternatives([node]) for t in targets):
            return schema
        layers = cores.layers(node)
        if layers[-1]["type"] in cores.CLASSES:
            own = self.definitions.of_class(layers[-1]["cls"]) or layers[-1]
            if len(layers) <= len(cores.layers(own)):  # any more are the field's validators
                return self._object(node, start)
        elif not cores.is_wrapper(node):
            if cores.has_fields(node):
                return self._object(node, start)
            return revised_collection(self, node, start)
        revised = cores.with_children(node, lambda child: self._replaced(child, targets, start))
        if node["type"] != "union":
            return revised
        # A value of the same shape stays the member that it was, though another would take it.
        pairs = zip(cores.children(revised), cores.children(node), strict=True)
        members = [new for new, old in sorted(pairs, key=lambda pair: pair[0] is pair[1])]
        same_first = core_schema.union_schema(members, mode="left_to_right")
        return cores.branch(lambda value: _same_shape(value, start.json), same_first, node)

    def _object(self, schema: Core, start: Start) -> Core:
        if not start.validated:
            return self._given(schema, start)

        def revise(value: object, validate: Validate) -> Any:
            if not isinstance(value, dict) and cores.has_fields(cores.layers(schema)[-1]):
                return validate(value)
            if start not in self._revisions:
                self._revisions[start] = Revision(self, schema, start)
            return self._revisions[start].validate(value)

        return core_schema.no_info_wrap_validator_function(revise, cores.from_json(schema))

    def _given(self, schema: Core, start: Start) -> Core:
        """For a dict of starting values. They are input, but may hold instances and objects."""

        def with_starts(node: Core) -> Core:
            if "fields" not in node or node["type"] in cores.CLASSES:
                return cores.with_children(node, with_starts)
            return cores.with_fields(node, lambda n, f: revised_field(self, f, start.parts.get(n)))

        carried = {part.key: part.input for part in start.parts.values() if not part.shown}
        return core_schema.no_info_before_validator_function(
            lambda value: carried | value if isinstance(value, dict) else value, with_starts(schema)
        )


def _differ(nodes: list[Core]) -> bool:
    """Whether these are several types, and not one type's schemas for JSON and for Python."""
    return any(node != nodes[0] for node in nodes)


def _same_shape(value: object, start: object) -> bool:
    if isinstance(value, dict) and isinstance(start, dict):
        return value.keys() <= start.keys()
    return type(value) is type(start)


def _by_name(schema: Core) -> Core:
    schema = cores.with_children(schema, _by_name)
    return schema | {"config": schema["config"] | _BY_NAME} if "config" in schema else schema
