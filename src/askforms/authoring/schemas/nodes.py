"""Read a JSON Schema node by node, with `$ref`, `allOf` and "or null" taken out of the way."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

#: Keywords that say something about a value, and refuse none.
NOTES = frozenset(
    {"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"}
    | {"$schema", "$comment", "$defs", "definitions", "$id", "$anchor", "discriminator"}
    | {"enumNames", "contentMediaType", "contentEncoding"}
)

_NAMED = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas")
_VALUES = ("default", "const", "enum", "examples")
_CONDITIONS = frozenset({"if", "dependentSchemas", "dependentRequired", "dependencies"})
_MAX_STEPS = 200
#: By type, the keywords for its lower and upper limits, and whether each is itself ruled out.
_RANGES = {
    "string": ([("minLength", False)], [("maxLength", False)]),
    "array": ([("minItems", False)], [("maxItems", False)]),
} | dict.fromkeys(
    ("integer", "number"),
    (
        [("minimum", False), ("exclusiveMinimum", True)],
        [("maximum", False), ("exclusiveMaximum", True)],
    ),
)


@dataclasses.dataclass(frozen=True)
class Node:
    keys: dict[str, Any]
    nullable: bool = False
    #: The references that were followed to get here.
    refs: frozenset[str] = frozenset()
    #: Whether `keys` say all that the node as written says.
    whole: bool = True
    #: Each part, as written, that makes some of an object's rules depend on its values.
    rules: tuple[dict[str, Any], ...] = ()
    #: For a property that only one `then` has: its `if`, and whether it is then required.
    tests: dict[str, tuple["Node", bool]] = dataclasses.field(default_factory=dict)

    @property
    def is_null(self) -> bool:
        """Whether it allows nothing but `null`."""
        only = self.keys.get("type") in ("null", []) or self.keys.get("enum") == [None]
        return only or [] in (self.keys.get("anyOf"), self.keys.get("oneOf"))

    @property
    def kind(self) -> str | None:
        """The node's one type, stated or plain to see."""
        kind = self.keys.get("type", "object" if "properties" in self.keys else None)
        return kind if isinstance(kind, str) else None

    @property
    def branches(self) -> list[Any]:
        found = self.keys.get("oneOf", self.keys.get("anyOf"))
        if isinstance(types := self.keys.get("type"), list) and not found:
            return [{"type": kind} for kind in types]
        return found if isinstance(found, list) else []

    @property
    def is_free(self) -> bool:
        """Whether it says nothing of what a value is made of."""
        return not (self.kind or self.branches or self.keys.keys() & {"enum", "const"})

    @property
    def positions(self) -> list[Any]:
        """For a tuple, the schema of each entry."""
        found = self.keys.get("prefixItems", self.keys.get("items"))
        return found if self.kind == "array" and isinstance(found, list) else []

    @property
    def properties(self) -> dict[str, Any]:
        found = self.keys.get("properties")
        return found if isinstance(found, dict) else {}

    @property
    def required(self) -> list[str]:
        found = self.keys.get("required")
        return [str(name) for name in found] if isinstance(found, list) else []

    def text(self, key: str) -> str | None:
        found = self.keys.get(key)
        return found.strip() or None if isinstance(found, str) else None

    def says_only(self, *keywords: str) -> bool:
        rest = self.keys.keys() - NOTES - {"type", *keywords}
        return self.whole and all(key.startswith("x-") for key in rest)


def read_node(root: Mapping[str, Any], written: object) -> Node:
    keys: dict[str, Any] = {}
    refs: set[str] = set()
    rules = []
    nullable, whole, waiting = False, True, [written]
    for _ in range(_MAX_STEPS):
        if not waiting:
            break
        part = waiting.pop(0)
        if not isinstance(part, dict):
            whole = whole and part is True
            continue
        part = dict(part)
        if isinstance(ref := part.pop("$ref", None), str):
            target = None if ref in refs else resolve(root, ref)
            whole = whole and target is not None
            refs.add(ref)
            waiting.append(_untitled(target, ref))
        if isinstance(part.get("allOf"), list):
            waiting += part.pop("allOf")
        nullable = _take_null(part, waiting) or nullable
        whole = _merge(keys, part) and whole
        if part.keys() & {*_CONDITIONS, "anyOf", "oneOf"}:
            rules.append(part)
    return Node(keys, nullable, frozenset(refs), whole and not waiting, tuple(rules))


def takes_null(root: Mapping[str, Any], node: Node, depth: int = 0) -> bool:
    """Whether `null` is allowed, though perhaps only by a branch that allows more besides."""
    if node.nullable or node.is_null:
        return True
    if node.branches:
        inner = (read_node(root, branch) for branch in node.branches if depth < 3)
        return node.kind is None and any(takes_null(root, one, depth + 1) for one in inner)
    return node.kind is None and "enum" not in node.keys and node.keys.get("const") is None


def allows_nothing(written: object, node: Node) -> bool:
    """Whether it is plain to see that no value fits."""
    keys = node.keys
    if written is False or keys.get("enum") == [] or keys.get("not") in ({}, True):
        return True
    low, high = _RANGES.get(node.kind or "", ((), ()))
    for (least, above), (most, below) in itertools.product(low, high):
        if not node.nullable and {type(keys.get(least)), type(keys.get(most))} <= {int, float}:
            start, end = keys[least], keys[most]
            if node.kind == "integer":
                start = math.floor(start) + 1 if above else math.ceil(start)
                end = math.ceil(end) - 1 if below else math.floor(end)
            elif start == end and (above or below):
                return True
            if start > end:
                return True
    return False


def _untitled(target: Any, ref: str) -> Any:
    # The title of a definition is mostly a class's name, and the field's name says more.
    if isinstance(target, dict) and target.get("title") == ref.rpartition("/")[2]:
        return {("x-class" if key == "title" else key): value for key, value in target.items()}
    return target


def _take_null(part: dict[str, Any], waiting: list[object]) -> bool:
    """Take `null` out of what `part` allows, and say whether it was in."""
    found = False
    for key in ("anyOf", "oneOf"):
        if isinstance(branches := part.get(key), list) and branches:
            part[key] = [
                b for b in branches if not (isinstance(b, dict) and b.get("type") == "null")
            ]
            found = found or len(part[key]) < len(branches)
            if len(part[key]) == 1 and not (
                isinstance(part[key][0], dict) and "const" in part[key][0]
            ):
                waiting += part.pop(key)
    if isinstance(types := part.get("type"), list):
        rest = [kind for kind in types if kind != "null"]
        found, part["type"] = len(rest) < len(types), rest[0] if len(rest) == 1 else rest
        return found and None in part.get("enum", [None])
    members = part.get("enum")
    return found or ("type" not in part and isinstance(members, list) and None in members)


def _merge(keys: dict[str, Any], part: dict[str, Any]) -> bool:
    """Add `part`, in which the earlier word stands. False if that loses a rule."""
    closed = "additionalProperties" in keys or "additionalProperties" in part
    whole = not (closed and "properties" in keys)
    for key, value in part.items():
        earlier = keys.setdefault(key, value)
        if earlier is value or key in NOTES or earlier == value:
            continue
        if key == "properties" and isinstance(earlier, dict) and isinstance(value, dict):
            both = {
                name: {"allOf": [earlier[name], value[name]]} for name in earlier if name in value
            }
            keys[key] = {**earlier, **value, **both}
        elif key == "required" and isinstance(earlier, list) and isinstance(value, list):
            keys[key] = earlier + value
        else:
            whole = False
    return whole


def resolve(root: Mapping[str, Any], ref: str) -> Any:
    """What a pointer such as `#/$defs/Address` names, or `None`. Nothing is ever fetched."""
    if ref != "#" and not ref.startswith("#/"):
        return None
    target: Any = root
    for step in unquote(ref).split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        if isinstance(target, list) and name.isdecimal() and int(name) < len(target):
            target = target[int(name)]
        elif isinstance(target, dict) and name in target:
            target = target[name]
        else:
            return None
    return target


def subschemas(schema: object) -> Iterator[dict[str, Any]]:
    """Every node as it is written. The caller may change each before the walk goes into it."""
    waiting = [schema] if isinstance(schema, dict) else []
    while waiting:
        node = waiting.pop()
        yield node
        waiting += [inner for _, inner in places_below(node)]


def places_below(node: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], dict[str, Any]]]:
    """The nodes directly in `node`, each after the steps to it."""
    for key, value in node.items():
        found: Iterable[tuple[tuple[str | int, ...], object]] = [((key,), value)]
        if key in _NAMED and isinstance(value, dict):
            found = (((key, name), inner) for name, inner in value.items())
        elif isinstance(value, list):
            found = (((key, position), inner) for position, inner in enumerate(value))
        if key not in _VALUES:
            yield from ((steps, inner) for steps, inner in found if isinstance(inner, dict))


def holds_secret(root: Mapping[str, Any], schema: object) -> bool:
    """Whether a password may stand anywhere within a value of `schema`."""
    waiting, seen = [schema], set()
    while waiting:
        for node in subschemas(waiting.pop()):
            if node.get("format") == "password" or node.get("writeOnly") is True:
                return True
            if isinstance(ref := node.get("$ref"), str) and ref not in seen:
                seen.add(ref)
                waiting.append(resolve(root, ref))
    return False
