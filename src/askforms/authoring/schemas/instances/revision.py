"""Make an edited instance from the one that the form started with.

Validators cannot simply run again: one that hashes a PIN would hash the hash. Nor can they be
skipped, as a rule may span an edited field and an untouched one. So they are first rehearsed with
nothing edited. Whatever they change or refuse even then is not the edit's doing, and is ignored.
"""

import contextlib
import functools
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import PydanticKnownError, ValidationError, core_schema

from askforms.authoring.schemas.copies import copied
from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Core, Reviser, Validate
from askforms.authoring.schemas.pairing import identical
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.shapes import same

# What an instance can be given by assignment, which pydantic does not validate.
_OUT_OF_RANGE = (
    *("greater_than", "greater_than_equal", "less_than", "less_than_equal", "multiple_of"),
    *("too_short", "too_long", "pattern_mismatch", "literal_error", "int_parsing", "float_parsing"),
)


def revised_field(reviser: Reviser, field: Core, start: Start | None) -> Core:
    """The schema of a field that was edited, or that had no value."""

    def revised(schema: Core) -> Core:
        if schema["type"] == "default":
            return schema | {"schema": revised(schema["schema"])}
        return cores.from_json(schema if start is None else reviser.revised(schema, start))

    return revised(field["schema"])


class Revision:
    """Of one model, dataclass or typed dict. `schema` is the declared type's."""

    def __init__(self, reviser: Reviser, schema: Core, start: Start) -> None:
        self._reviser, self._start, self._old = reviser, start, start.value
        self._schema = reviser.definitions.of_class(type(self._old)) or schema
        self._node = cores.layers(self._schema)[-1]
        self._is_root = self._node.get("root_model", False)
        self._fields = {"root": self._node} if self._is_root else cores.fields_of(self._node)
        #: Whether the rehearsal left a value as it was, by the step that might have changed it.
        self._steady: dict[tuple[str, str], bool] = {}
        self._refusals: dict[str, object] = {}
        self._reads_input = True
        self._rehearsing, self._rehearsed = True, False
        with contextlib.suppress(Exception):
            self._run(copied(start.json), set())
            self._rehearsed = True
        # A validator that never got as far as the fields is for input of some other shape.
        self._reads_input = any(step == "input" for step, _ in self._steady) or not start.parts
        self._rehearsing = False

    def validate(self, value: Any) -> Any:
        edited = self._edited(value)
        if edited and self._node.get("custom_init"):
            self._check_by_init(value)
        result = self._run(value, edited) if edited or self._rehearsed else None
        return result if edited else copied(self._old)

    def _edited(self, value: Any) -> set[str]:
        parts = self._start.parts
        if self._is_root:
            return set() if identical(value, self._start.json) else {"root"}
        names = {cores.key_of(name, field): name for name, field in self._fields.items()}
        names |= {part.key: name for name, part in parts.items()}
        given = {names.get(key, key): one for key, one in value.items()}
        removed = {name for name, part in parts.items() if name not in given and not part.fixed}
        return removed | {
            name
            for name, one in given.items()
            if name not in parts or not _is_unchanged(one, parts[name])
        }

    def _check_by_init(self, value: Any) -> None:
        """An `__init__` validates every field anew, so it can judge but not make the result."""
        build = self._reviser.validator(self._schema, self._start.config)
        try:
            build(self._input(copied(self._start.json), set()))
        except Exception:
            return
        build(self._input(copied(value), self._edited(value)))

    def _input(self, value: Any, edited: set[str]) -> Any:
        if self._is_root:
            return value
        kept = {name: part for name, part in self._start.parts.items() if name not in edited}
        return {part.key: copied(part.input) for part in kept.values()} | value

    def _run(self, value: Any, edited: set[str]) -> Any:
        def rebuilt(node: Core) -> Core:
            if node["type"] in ("function-before", "function-wrap") and not self._reads_input:
                return rebuilt(node["schema"])
            if node is cores.body_of(self._node):
                return self._body(node, edited)
            if node is not self._node:
                return node | {"schema": rebuilt(node["schema"])}
            body = self._body(node, edited) if self._is_root else rebuilt(node["schema"])
            made = (
                node | {"schema": body} | ({"custom_init": False} if "custom_init" in node else {})
            )
            restore = functools.partial(self._restore, "made", edited)
            return core_schema.no_info_after_validator_function(restore, made)

        validate = self._reviser.validator(rebuilt(self._schema), self._start.config)
        result = validate(self._input(value, edited))
        return self._restore("validated", edited, result) if cores.is_instance(result) else result

    def _body(self, body: Core, edited: set[str]) -> Core:
        def schema(name: str, field: Core) -> Core:
            part = self._start.parts.get(name)
            if part is None or field.get("init") is False:
                return revised_field(self._reviser, field, None)
            if name not in edited:
                return self._kept(name, field, part)
            if part.frozen:
                return core_schema.no_info_plain_validator_function(_refuse_frozen)
            return revised_field(self._reviser, field, part)

        if self._is_root:
            return schema("root", body)
        changed = cores.with_fields(body, schema)
        if "extras_schema" in body and edited <= self._fields.keys():
            changed["extras_schema"] = core_schema.any_schema()
        return changed

    def _kept(self, name: str, field: Core, part: Start) -> Core:
        definitions, schema = self._reviser.definitions, field["schema"]
        across = definitions.sees_other_fields(schema)
        is_default = "default" in schema and _equal(part.value, schema["default"])
        plain = part.shown and not is_default and not definitions.validators(schema)

        def keep(given: object, validate: Validate) -> Any:
            arrived = identical(given, part.input)
            if self._rehearsing:
                self._steady["input", name] = arrived
            elif not arrived and self._steady.get(("input", name)):
                return validate(given)  # the model has worked it out from an edited field
            if across:
                return self._across(name, part, validate)
            if plain and not self._rehearsing and self._steady.get(("validated", name)):
                _check_range(part.json, validate)
            return copied(part.value)

        bare = {"schema": schema["schema"] if schema["type"] == "default" else schema}
        judged = across or (plain and not self._rehearsing)
        inner = revised_field(self._reviser, bare, part if judged else None)
        kept = core_schema.no_info_wrap_validator_function(keep, inner)
        if field.get("required"):  # a typed dict's, which may then have no default
            return kept
        return core_schema.with_default_schema(
            kept,
            default_factory=lambda: copied(part.value),
            validate_default=False,
            metadata=cores.KEPT,
        )

    def _across(self, name: str, part: Start, validate: Validate) -> Any:
        """The value of an untouched field whose validator can see the others."""
        try:
            return self._outcome(("field", name), validate(copied(part.input)), part.value)
        except Exception as error:
            refusal = _summary(error)
            if self._rehearsing:
                self._refusals[name] = refusal
            elif refusal != self._refusals.get(name):
                raise
        return copied(part.value)

    def _outcome(self, step: tuple[str, str], made: object, old: object) -> Any:
        """What a step made, if that follows from the edit, and otherwise the old value."""
        if self._rehearsing:
            self._steady[step] = _equal(made, old)
        elif self._steady.get(step) and not _equal(made, old):
            return made
        return copied(old)

    def _restore(self, step: str, edited: set[str], made: Any) -> Any:
        old = self._old
        if type(made) is not type(old):
            return made
        for name, part in self._start.parts.items():
            if name in edited:
                continue
            if name in self._fields:
                outcome = self._outcome((step, name), getattr(made, name, ABSENT), part.value)
                object.__setattr__(made, name, outcome)
            elif made.__pydantic_extra__ is not None:
                made.__pydantic_extra__[name] = copied(part.value)
        private = _private(made)
        for name, value in _private(old).items():
            if name not in self._fields:
                private[name] = self._outcome((step, name), private.get(name, ABSENT), value)
        if isinstance(old, BaseModel) and step == "made":
            made.__pydantic_fields_set__.intersection_update(old.model_fields_set | edited)
        return made


def _is_unchanged(value: Any, part: Start) -> bool:
    # The order of a dict is part of it, but that of an instance's fields is not.
    is_dict = isinstance(part.value, Mapping) and isinstance(value, dict) and part.shown
    return identical(value, part.json) and not (is_dict and list(value) != list(part.json))


def _private(instance: object) -> dict[str, Any]:
    held = "__pydantic_private__" if isinstance(instance, BaseModel) else "__dict__"
    found = getattr(instance, held, None)
    return {} if found is None else found


def _check_range(value: object, validate: Validate) -> None:
    try:
        validate(copied(value))
    except ValidationError as error:
        if any(entry["type"].endswith(_OUT_OF_RANGE) for entry in error.errors()):
            raise


def _refuse_frozen(value: object) -> None:
    raise PydanticKnownError("frozen_field")


def _summary(error: Exception) -> object:
    if isinstance(error, ValidationError):
        return [(entry["loc"], entry["msg"]) for entry in error.errors()]
    return type(error)


def _equal(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and same(one, other))
