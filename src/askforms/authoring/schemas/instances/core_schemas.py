"""Read and rewrite the core schemas from which pydantic builds its validators."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

from pydantic_core import core_schema

from askforms.authoring.schemas.pairing import Moves, json_of
from askforms.authoring.schemas.starts import Start

#: One node of a core schema.
Core = Any
Validate = Callable[[Any], Any]

CLASSES = ("model", "dataclass")
#: The names that `branch` puts into the location of an error.
BRANCHES = ("askforms-yes", "askforms-no")
#: The metadata of a default that stands for an untouched value.
KEPT = {"askforms": "kept"}

_FUNCTIONS = ("function-before", "function-after", "function-wrap")
_FIELD_LISTS = ("model-fields", "dataclass-args", "typed-dict")
_SINGLE = ("schema", "lax_schema", "strict_schema", "json_schema", "python_schema")
_CHILDREN = (
    *_SINGLE,
    *("choices", "steps", "fields", "arguments_schema", "extras_schema"),
    *("items_schema", "keys_schema", "values_schema"),
)
_WRAPPERS = (
    *_FUNCTIONS,
    *("default", "nullable", "custom-error", "union", "tagged-union", "chain"),
    *("lax-or-strict", "json-or-python"),
)


class Definitions:
    """The schemas that references name, of every class that has been looked up."""

    def __init__(self) -> None:
        self.by_ref: dict[str, Core] = {}
        # By a schema's id, which the entry keeps from being reused by holding the schema.
        self._alternatives: dict[int, tuple[Core, list[Core]]] = {}

    def of_class(self, cls: type) -> Core:
        """The schema of a model or a pydantic dataclass, and `None` for any other class."""
        schema = vars(cls).get("__pydantic_core_schema__")
        if schema is not None and not isinstance(schema, dict):  # its build was deferred
            schema = dict(schema)
        return schema and self.add(schema)

    def add(self, schema: Core) -> Core:
        """The root of `schema`, whose references can be resolved from now on."""
        if schema["type"] == "definitions":
            self.by_ref = {node["ref"]: node for node in schema["definitions"]} | self.by_ref
            schema = schema["schema"]
        return self.resolve(schema)

    def resolve(self, node: Core) -> Core:
        while node["type"] == "definition-ref":
            node = self.by_ref[node["schema_ref"]]
        return node

    def walk(self, node: Core, enter: Callable[[Core], bool]) -> Iterator[Core]:
        """`node` and all below it, going only into those that `enter` accepts."""
        waiting, seen = [node], set()
        while waiting:
            node = self.resolve(waiting.pop()) if "type" in waiting[-1] else waiting.pop()
            if id(node) not in seen:
                seen.add(id(node))
                yield node
                if enter(node):
                    waiting += reversed(children(node))

    def alternatives(self, schemas: Iterable[Core]) -> list[Core]:
        """What a value of these may be, behind their validators, defaults and unions."""
        found = []
        for schema in schemas:
            if id(schema) not in self._alternatives:
                self._alternatives[id(schema)] = schema, list(self.walk(schema, is_wrapper))
            found += self._alternatives[id(schema)][1]
        return found

    def validators(self, node: Core) -> list[Core]:
        """The nodes with an author's function, other than those inside a nested class."""
        return list(filter(is_authors, self.walk(node, lambda n: n.get("type") not in CLASSES)))

    def sees_other_fields(self, node: Core) -> bool:
        return any(n["function"]["type"] == "with-info" for n in self.validators(node))


class Reviser(Protocol):
    """What the parts of one answer's validation share."""

    definitions: Definitions
    moves: Moves

    def revised(self, schema: Core, start: Start) -> Core: ...

    def validator(self, schema: Core, config: Mapping[str, Any]) -> Validate: ...


def is_wrapper(node: Core) -> bool:
    return node.get("type") in _WRAPPERS


def is_authors(node: Core) -> bool:
    """Whether `node` calls a validator that came with the model, and not with pydantic."""
    if not node.get("type", "").startswith("function-"):
        return False
    function = node["function"]["function"]
    module = getattr(getattr(function, "func", function), "__module__", None) or ""
    return module.partition(".")[0] != "pydantic" and not module.startswith(f"{__package__}.")


def with_children(node: Core, change: Callable[[Core], Core]) -> Core:
    """A copy of `node` with each schema directly below it changed."""

    def changed(child: Any) -> Any:
        if isinstance(child, tuple):  # a union's member with its label
            return (change(child[0]), *child[1:])
        return change(child) if isinstance(child, dict) else child

    copy = {key: value for key, value in node.items() if key != "ref"}
    for key in copy.keys() & _CHILDREN:
        child = copy[key]
        if isinstance(child, list):
            copy[key] = [changed(one) for one in child]
        elif key in ("fields", "choices"):
            copy[key] = {name: changed(one) for name, one in child.items()}
        else:
            copy[key] = changed(child)
    return copy


def children(node: Core) -> list[Core]:
    found: list[Core] = []
    with_children(node, found.append)
    return found


def layers(node: Core) -> list[Core]:
    """`node`, and each schema that it wraps in a function, down to the first that is none."""
    return [node, *layers(node["schema"])] if node["type"] in _FUNCTIONS else [node]


def body_of(node: Core) -> Core:
    """The node with the fields of a class or a typed dict. A root model has its root there."""
    if node["type"] not in CLASSES:
        return node
    return node["schema"] if node.get("root_model") else layers(node["schema"])[-1]


def fields_of(node: Core) -> dict[str, Core]:
    fields = body_of(node)["fields"]
    return fields if isinstance(fields, dict) else {field["name"]: field for field in fields}


def with_fields(body: Core, change: Callable[[str, Core], Core]) -> Core:
    """A copy of `body` in which `change` has given each field its schema."""
    fields = {name: f | {"schema": change(name, f)} for name, f in fields_of(body).items()}
    return body | {"fields": fields if isinstance(body["fields"], dict) else [*fields.values()]}


def has_fields(node: Core) -> bool:
    return body_of(node)["type"] in _FIELD_LISTS and not node.get("root_model")


def key_of(name: str, field: Core) -> str:
    """The key under which a field is given, as its JSON Schema names it."""
    alias = field.get("validation_alias", name)
    if isinstance(alias, str):
        return alias
    paths = alias if isinstance(alias[0], list) else [alias]
    return next((p[0] for p in paths if len(p) == 1 and isinstance(p[0], str)), name)


def nodes_for(value: object, nodes: list[Core]) -> list[Core]:
    """Those of `nodes` that tell what is inside `value`, the likeliest first."""
    if is_instance(value):
        classes = [n for n in nodes if n["type"] in CLASSES and isinstance(value, n["cls"])]
        return sorted(classes, key=lambda node: node["cls"] is not type(value))[:1]
    if isinstance(value, Mapping):
        return [n for n in nodes if "values_schema" in n or n["type"] in ("typed-dict", *CLASSES)]
    return [n for n in nodes if "items_schema" in n or n["type"] == "named-tuple"]


def is_instance(value: object) -> bool:
    """Whether `value` is an instance of a model or a dataclass."""
    return hasattr(type(value), "__pydantic_fields_set__") or dataclasses.is_dataclass(type(value))


def branch(test: Callable[[Any], bool], yes: Core, no: Core) -> Core:
    """One of two schemas. Unlike a function that wraps them, it leaves JSON input as JSON."""
    choices = dict(zip(BRANCHES, (yes, no), strict=True))
    return core_schema.tagged_union_schema(choices, lambda value: BRANCHES[not test(value)])


def is_branch(node: Core) -> bool:
    return node.get("type") == "tagged-union" and BRANCHES[1] in node["choices"]


class _JsonText(str):
    __slots__ = ()


def from_json(schema: Core) -> Core:
    """`schema`, reading its input as JSON where it can, as `date | str` must to give a date."""

    def dumped(value: Any) -> Any:
        text = json_of(value)
        return value if text is None or json.loads(text) != value else _JsonText(text)

    either = branch(lambda value: type(value) is _JsonText, core_schema.json_schema(schema), schema)
    return core_schema.no_info_before_validator_function(dumped, either)
