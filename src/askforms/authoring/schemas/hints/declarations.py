"""The fields that a class or a function declares, with their hints resolved."""

import dataclasses
import functools
import inspect
import sys
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any

from askforms.authoring.values.foreign import is_a, is_typed_dict
from askforms.core import FormError, Problem

_EMPTY = inspect.Parameter.empty


@dataclasses.dataclass(frozen=True)
class Declared:
    hint: Any
    required: bool
    make_default: Callable[[], Any] | None = None
    said: dict[str, str] = dataclasses.field(default_factory=dict)
    #: Whether `__init__` takes it, and whether an instance then keeps it.
    given: bool = True
    kept: bool = True


class _Unresolved:
    """Stands for a type that only a type checker knows, where a default will do."""


def declared_in(source: Any) -> dict[str, Declared]:
    """Raises `FormError` for a required field whose hint names something unknown."""
    if not isinstance(source, type):
        return _parameters(source)
    if dataclasses.is_dataclass(source):
        return _dataclass_fields(source)
    if is_typed_dict(source):
        hints = {name: _class_hint(source, name, True) for name in source.__annotations__}
        return {
            name: Declared(hint, _is_required(source, name, hint)) for name, hint in hints.items()
        }
    defaults = source._field_defaults  # type: ignore[attr-defined]
    return {
        name: _declared(_class_hint(source, name, True), defaults.get(name, _EMPTY))
        for name in source._fields  # type: ignore[attr-defined]
    }


def title_of(function: Any) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return "" if name == "<lambda>" else str(name)


def _declared(hint: Any, default: Any) -> Declared:
    if is_a(default, "pydantic.fields", "FieldInfo"):
        make = functools.partial(default.get_default, call_default_factory=True)
        required = default.is_required()
        return Declared(typing.Annotated[hint, default], required, None if required else make)
    return Declared(hint, True) if default is _EMPTY else Declared(hint, False, lambda: default)


def _dataclass_fields(cls: Any) -> dict[str, Declared]:
    found, kept = {}, {field.name for field in dataclasses.fields(cls)}
    taken = inspect.signature(cls).parameters
    for name, field in cls.__dataclass_fields__.items():
        if name not in kept and name not in taken:  # a `ClassVar`
            continue
        default = _EMPTY if field.default is dataclasses.MISSING else field.default
        factory = None if field.default_factory is dataclasses.MISSING else field.default_factory
        hint = _class_hint(cls, name, default is _EMPTY and factory is None and field.init)
        hint = hint.type if isinstance(hint, dataclasses.InitVar) else hint
        one = _declared(hint, default) if factory is None else Declared(hint, False, factory)
        keys = {"title": "title", "help": "description", "description": "description"}
        said = {keys[k]: v for k, v in field.metadata.items() if k in keys and isinstance(v, str)}
        found[name] = dataclasses.replace(
            one,
            required=one.required and field.init,
            said=said,
            given=field.init,
            kept=name in kept,
        )
    return found


def _is_required(cls: Any, name: str, hint: Any) -> bool:
    # Where hints are text, the class itself has not seen `NotRequired`.
    while (origin := typing.get_origin(hint)) is not None and typing.get_args(hint):
        qualifier = getattr(origin, "_name", None)
        if qualifier in ("Required", "NotRequired"):
            return bool(qualifier == "Required")
        if origin is not typing.Annotated and qualifier != "ReadOnly":
            break
        hint = typing.get_args(hint)[0]
    return name in cls.__required_keys__


def _parameters(function: Any) -> dict[str, Declared]:
    inner = inspect.unwrap(function.func if isinstance(function, functools.partial) else function)
    title = title_of(inner) or "lambda"
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:
        raise _error(title, "has no signature that Python can read") from None
    names = getattr(inner, "__globals__", None) or _module_names(inner)
    found = {}
    for name, parameter in parameters.items():
        default, hint = parameter.default, parameter.annotation
        if parameter.kind is parameter.POSITIONAL_ONLY and default is _EMPTY:
            fix = "Give it by position with functools.partial"
            raise _error(f"{title}.{name}", f"is positional-only, so no keyword can fill it. {fix}")
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            hint = _like(default) if hint is _EMPTY else hint
            hint = _resolved(hint, names, {}, f"{title}.{name}", default is _EMPTY)
            found[name] = _declared(
                hint | None if default is None and _is_class(hint) else hint, default
            )
    return found


def _is_class(hint: Any) -> bool:
    return isinstance(typing.get_origin(hint) or hint, type) and hint is not Any


def _like(default: Any) -> Any:
    """The hint of an argument that has none."""
    if type(default) in (list, tuple, set, frozenset) and len(set(map(type, default))) == 1:
        entry = type(next(iter(default)))
        return types.GenericAlias(type(default), (entry, ...) if type(default) is tuple else entry)
    return Any if default is None or default is _EMPTY else type(default)


def _class_hint(cls: type, name: str, required: bool) -> Any:
    owner = next((c for c in cls.__mro__ if name in inspect.get_annotations(c)), None)
    if owner is None:
        return Any
    # Its own name, and those nested in it, since it may have been defined in a function.
    nested = {key: one for key, one in vars(owner).items() if isinstance(one, type) and key != name}
    variables = {one.__name__: one for one in getattr(owner, "__type_params__", ())}
    own = nested | variables | {owner.__name__: owner}
    hint = inspect.get_annotations(owner)[name]
    return _resolved(hint, _module_names(owner), own, f"{cls.__name__}.{name}", required)


def _module_names(source: Any) -> dict[str, Any]:
    return getattr(sys.modules.get(getattr(source, "__module__", "")), "__dict__", {})


def _resolved(
    hint: Any, names: dict[str, Any], own: Mapping[str, Any], place: str, required: bool
) -> Any:
    holder = type("Holder", (), {"__annotations__": {"hint": hint}})
    try:
        return typing.get_type_hints(holder, names, dict(own), include_extras=True)["hint"]
    except NameError as error:
        if not required:
            return _Unresolved
        fix = "Define or import it at the top level of the module, and not only for type checkers"
        raise _error(place, f"has a type hint in which {error}. {fix}") from None


def _error(place: str, ending: str) -> FormError:
    return FormError([Problem(place, "dialect", f"{place} {ending}.")])
