"""A class as its author wrote it. Its JSON Schema will not do: that differs between pydantics."""

import dataclasses
import enum
import types
import typing
from typing import Any

from askforms.authoring.schemas.dumping import input_key
from askforms.authoring.schemas.hints.declarations import Declared, declared_in, title_of
from askforms.authoring.schemas.nodes import holds_secret, read_node
from askforms.authoring.schemas.sources import model_of
from askforms.authoring.using import Using
from askforms.authoring.values import foreign
from askforms.store.identity import secrets
from askforms.store.identity.values import Hasher, Token

_FIELD_KEYS = ("alias", "validation_alias", "title", "description", "discriminator", "frozen")
_FIELD_KEYS_TOO = ("json_schema_extra", "metadata", "exclude")
_CONFIG_KEYS = ("title", "extra", "frozen", "json_schema_extra")
# Validators are left out as `check` is: a stored answer passes them again on every use.
_BEHAVIOUR = ("pydantic.functional_validators", "pydantic.functional_serializers")


def class_token(hasher: Hasher, cls: Any) -> Token:
    """A class by its name, and by its members or fields if it has any. A function likewise."""
    classes = _Classes(hasher)
    is_class = isinstance(typing.get_origin(cls) or cls, type)
    return classes.annotation(cls) if is_class else classes.function(cls)


class _Classes:
    def __init__(self, hasher: Hasher) -> None:
        self._hasher = hasher
        self._seen: dict[int, int] = {}

    def annotation(self, hint: Any) -> Token:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is typing.Annotated:
            return [self.annotation(arguments[0]), self._note(arguments[1:])]
        if origin is typing.Literal:
            return ["literal", self._hasher.token(arguments)]
        if origin is not None:
            kind = "union" if origin in (typing.Union, types.UnionType) else self.annotation(origin)
            return [kind, [self.annotation(argument) for argument in arguments]]
        if isinstance(hint, list):
            return [self.annotation(one) for one in hint]
        if isinstance(hint, type) or hasattr(hint, "__value__"):  # the latter is an alias
            if id(hint) in self._seen:
                return ["again", self._seen[id(hint)]]
            self._seen[id(hint)] = len(self._seen)
            return self._class(hint) if isinstance(hint, type) else self.annotation(hint.__value__)
        if hasattr(hint, "__supertype__"):
            return self.annotation(hint.__supertype__)
        return str(getattr(hint, "__name__", None) or getattr(hint, "__forward_arg__", hint))

    def function(self, function: Any) -> Token:
        """By what the form is drawn from, and not by what it does, since it is not called."""
        parameters = [
            [name, self.annotation(one.hint), one.required, self._default(one)]
            for name, one in declared_in(function).items()
        ]
        inner = getattr(function, "func", function)
        about = [title_of(inner), (inner.__doc__ or "").split()]
        return self._hasher.sealed("function", [*about, parameters])

    def _default(self, one: Declared) -> Token:
        default = one.make_default() if one.make_default else None
        return self._note(secrets.masked_by_type([one.hint], default))

    def _class(self, cls: Any) -> Token:
        # These go by their bare names, so that moving one from a notebook to a module is no change.
        if issubclass(cls, enum.Enum):
            return ["enum", cls.__name__, self._hasher.token(list(cls))]
        if foreign.is_model_class(cls):
            return self._hasher.sealed("model", self._model(cls))
        if dataclasses.is_dataclass(cls) or hasattr(cls, "__total__") or hasattr(cls, "_fields"):
            return self._hasher.sealed("record", self._record(cls))
        return self._hasher.named(cls)

    def _model(self, model: Any) -> list[Token]:
        schema = _schema_with_secrets(model)
        properties = read_node(schema, schema).properties
        fields = []
        for name, field in model.model_fields.items():
            node = properties.get(input_key(name, field)) if properties else schema
            default = secrets.masked_by_type([field.annotation], _default(field))
            default = secrets.masked(schema, node, default)
            written = [self.annotation(field.annotation), self._note(field)]
            fields.append([name, *written, field.is_required(), self._hasher.token(default)])
        config = {key: model.model_config.get(key) for key in _CONFIG_KEYS}
        return [model.__name__, (model.__doc__ or "").split(), fields, self._note(config)]

    def _record(self, cls: Any) -> list[Token]:
        hints = secrets.hints_of(cls)
        defaults = dict(getattr(cls, "_field_defaults", {}))
        if dataclasses.is_dataclass(cls):
            defaults = {field.name: _default(field) for field in dataclasses.fields(cls)}
        fields = [
            [
                name,
                self.annotation(hint),
                self._note(secrets.masked_by_type([hint], defaults.get(name))),
            ]
            for name, hint in hints.items()
        ]
        return [cls.__name__, fields, sorted(getattr(cls, "__optional_keys__", ()))]

    def _note(self, note: Any) -> Token:
        """A constraint or a text about a field. What is unset is left out, as versions add more."""
        module = type(note).__module__
        if isinstance(note, list | tuple):
            return [self._note(one) for one in note if type(one).__module__ not in _BEHAVIOUR]
        if type(note) is dict:
            given = {str(k): v for k, v in note.items() if v is not None and not _is_empty(v)}
            return [[key, self._note(given[key])] for key in sorted(given)]
        if foreign.is_a(note, "pydantic.fields", "FieldInfo"):
            return self._note({k: getattr(note, k, None) for k in _FIELD_KEYS + _FIELD_KEYS_TOO})
        if module.startswith(("pydantic", "annotated_types")) and not foreign.is_secret(note):
            slots = {f.name: getattr(note, f.name) for f in _dataclass_fields(note)}
            return [type(note).__name__, self._note(slots or dict(getattr(note, "__dict__", {})))]
        if isinstance(note, Using):
            return [self._note(note.widget), self._note(note.options)]
        if callable(note) and not isinstance(note, type):
            return getattr(note, "__name__", type(note).__name__)
        return self._hasher.token(note)


def _schema_with_secrets(model: Any) -> dict[str, Any]:
    """The model's schema, which says where its secrets are; or an empty one if it has none."""
    schema = model_of(model).schema()
    return schema if holds_secret(schema, schema) else {}


def _default(field: Any) -> Any:
    """That of a factory counts only if it is the same each time, as a new id or the time is not."""
    factory = field.default_factory
    if factory in (None, dataclasses.MISSING):
        unset = (
            field.default is dataclasses.MISSING
            or type(field.default).__name__ == "PydanticUndefinedType"
        )
        return None if unset else field.default
    try:
        first, second = factory(), factory()
    except Exception:  # It needs the other fields, or arguments that only the person can give.
        return None
    return first if Hasher().token(first) == Hasher().token(second) else None


def _is_empty(value: object) -> bool:
    return type(value) is list and not value


def _dataclass_fields(value: Any) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
