"""Make a model's schema fit for what people type, where pydantic would guess or give up."""

import copy
import dataclasses
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

from pydantic_core import (
    PydanticCustomError,
    PydanticOmit,
    PydanticUseDefault,
    ValidationError,
    core_schema,
)

from askforms.authoring.schemas.dumping import json_for
from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Core, Definitions
from askforms.authoring.schemas.instances.spelling import default_start
from askforms.authoring.schemas.pairing import CLASS_KEY, fingerprint, json_of
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.core import scalar_text
from askforms.core.messages.message import Message, must_be, say
from askforms.core.values.numbers import why_not_held

#: The type of the error that stands for an exception in a validator, which is in its context.
CRASHED = "askforms_crashed"
#: The type of the error for what a guard refuses. Its context has the wording.
REFUSED = "askforms_refused"

# JSON has only another type to give for these. Strict mode allows for that, but not once a
# "before" validator has turned the JSON into Python's strings, lists and dicts.
_NOT_IN_JSON = frozenset(
    {"date", "time", "datetime", "timedelta", "decimal", "fraction", "complex", "uuid", "enum"}
    | {"bytes", "url", "multi-host-url", "lax-or-strict", "model", "dataclass"}
    | {"tuple", "named-tuple", "set", "frozenset", "deque", "ordered-dict", "counter"}
)
_MOMENTS = {"date": "date", "datetime": "local-date-time", "time": "time"}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


@dataclasses.dataclass(frozen=True)
class _Default:
    value: Any


class Guards:
    """Rewrites schemas for one answer. `revised` makes a schema start from a value."""

    def __init__(
        self, definitions: Definitions, answer: object, revised: Callable[[Core, Start], Core]
    ) -> None:
        self._definitions, self._revised = definitions, revised
        self._typed_numbers = set(_numbers_in(answer))

    def guarded(self, node: Core, config: Mapping[str, Any]) -> Core:
        config, kind = node.get("config", config), node.get("type")
        judged = node.get("validate_default", config.get("validate_default"))
        if kind == "default" and not judged and node.get("metadata") != cores.KEPT:
            node = self._default(node, config)
        authors, classes = cores.is_authors(node), self._classes(node)
        node = cores.with_children(node, lambda child: self.guarded(child, config))
        if classes:
            return _by_chosen_class(node, classes)
        if kind in _NOT_IN_JSON:
            node["strict"] = False
        if "keys_schema" in node:
            node["keys_schema"] = _lax(node["keys_schema"])
        if kind in cores.CLASSES and not node.get("custom_init"):
            node["cls"] = _stand_in(node["cls"])
        if authors and node["function"]["type"] == "with-info":
            node["function"] = node["function"] | {
                "function": _caught(node["function"]["function"])
            }
        if kind in ("enum", "literal"):
            return _by_json(node)
        if kind in _MOMENTS:  # pydantic would count the number as seconds, from 1970 or midnight
            return cores.branch(self._is_typed_number, _refusal(must_be(_MOMENTS[kind])), node)
        if kind == "float":
            return cores.branch(self._loses_digits, _refusal(say("number.too-precise")), node)
        return node

    def _classes(self, node: Core) -> dict[str, int]:
        """For an author's union, the position of each member that is a class, by its name."""
        if node.get("type") not in ("union", "tagged-union") or cores.is_branch(node):
            return {}
        return {
            inner["cls"].__name__: position
            for position, member in enumerate(cores.children(node))
            for inner in self._definitions.alternatives([member])
            if inner["type"] in cores.CLASSES
        }

    def _is_typed_number(self, value: object) -> bool:
        # One that a validator made is meant as a timestamp.
        return type(value) in (str, int, float) and value in self._typed_numbers

    def _loses_digits(self, value: Any) -> bool:
        if type(value) is float or not self._is_typed_number(value):
            return False
        text = scalar_text(value).strip()
        return why_not_held(text if "e" in text.lower() else f"{text}e0") is not None

    def _default(self, node: Core, config: Mapping[str, Any]) -> Core:
        """A default is on screen, so it is judged like any value, though it is never changed."""
        schema, definitions = node["schema"], self._definitions
        if not node.keys() & {"default", "default_factory"}:
            return node
        make = node.get("default_factory") or (lambda: _fresh(node["default"]))
        inside = definitions.walk(schema, lambda _: True)
        if not node.get("default_factory_takes_data") and any(
            inner.get("type") in cores.CLASSES for inner in inside
        ):
            schema = self._revised(schema, default_start(definitions, make(), schema, config))
        if not definitions.validators(node["schema"]):
            return node | {"schema": schema}
        across = definitions.sees_other_fields(node["schema"])

        def judge(default: _Default, validate: Callable[[Any], Any]) -> Any:
            start = default_start(definitions, default.value, node["schema"], config)
            if across or not (start.json is None or start.json is ABSENT):
                _judge_default(start.input, validate)
            return default.value

        judged = core_schema.no_info_wrap_validator_function(judge, cores.from_json(schema))
        return {key: value for key, value in node.items() if key != "default"} | {
            "default_factory": lambda *data: _Default(make(*data)),
            "validate_default": True,
            "schema": cores.branch(lambda value: type(value) is _Default, judged, schema),
        }


def _by_chosen_class(union: Core, classes: dict[str, int]) -> Core:
    """Of two classes with the same fields, pydantic would take the first, whichever was chosen."""

    def chosen(value: object) -> str:
        name = value.get(CLASS_KEY) if isinstance(value, dict) else None
        return name if isinstance(name, str) and name in classes else cores.BRANCHES[1]

    def unmarked(value: dict[str, Any]) -> dict[str, Any]:
        return {key: one for key, one in value.items() if key != CLASS_KEY}

    members = cores.children(union)
    choices = {
        name: core_schema.no_info_before_validator_function(unmarked, cores.from_json(members[at]))
        for name, at in classes.items()
    }
    return core_schema.tagged_union_schema(choices | {cores.BRANCHES[1]: union}, chosen)


def _judge_default(value: object, validate: Callable[[Any], Any]) -> None:
    """A validator need not be ready for a default, such as `None`. Only its refusal counts."""
    try:
        validate(copy.deepcopy(value) if json_of(value) else value)
    except ValidationError as error:
        if not all(e["type"].endswith(("_type", "_parsing", CRASHED)) for e in error.errors()):
            raise
    except Exception:
        return


def _by_json(node: Core) -> Core:
    """A choice such as a date is offered as JSON, which pydantic would not know again."""
    odd = {
        fingerprint(json_for(member)): member
        for member in node.get("members", node.get("expected"))
        if not isinstance(getattr(member, "value", member), str | int | float | None)
    }
    if not odd:
        return node
    known = core_schema.no_info_before_validator_function(lambda v: odd[fingerprint(v)], node)
    return cores.branch(lambda value: fingerprint(value) in odd, known, node)


def _lax(node: Core) -> Core:
    """For a key, which JSON can only give as text."""
    node = cores.with_children(node, _lax)
    return node | {"strict": False} if node.get("type") in ("int", "float", "bool") else node


def _fresh(default: object) -> Any:
    return default if isinstance(default, Hashable) else copy.deepcopy(default)


def _caught(validator: Callable[..., Any]) -> Callable[..., Any]:
    """`validator`, which may count on a field that was refused, and so is not in `info.data`."""

    def call(*arguments: Any) -> Any:
        try:
            return validator(*arguments)
        except (ValueError, AssertionError, PydanticOmit, PydanticUseDefault):
            raise
        except Exception as error:
            if arguments[-1].data is None:
                raise
            raise PydanticCustomError(CRASHED, "", {"error": error}) from error

    return call


def _refusal(wording: Message) -> Core:
    def refuse(value: object) -> None:
        raise PydanticCustomError(REFUSED, wording.key, {"wording": wording})

    return core_schema.no_info_plain_validator_function(refuse)


class _StandIn(type):
    real: type

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.real)


def _stand_in(real: type) -> type:
    """A class that makes instances of `real`.

    Given `real` itself, pydantic would take the validator that it has, and ignore our schema.
    """
    return _StandIn(real.__name__, (), {"real": real, "__new__": lambda _: object.__new__(real)})


def _numbers_in(value: object) -> Iterator[object]:
    if isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _numbers_in(inner)
    elif type(value) in (int, float) or (type(value) is str and _NUMBER.fullmatch(value.strip())):
        yield value
