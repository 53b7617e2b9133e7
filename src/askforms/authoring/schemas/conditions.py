"""Properties that an object has only under a condition, such as those of a `then`."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.authoring.schemas.controls.codecs import Misfit, Picks
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.authoring.schemas.parts import FieldPart, Part
from askforms.core import v1

_MAX_CASES = 200


@dataclasses.dataclass(frozen=True)
class _Case:
    node: Node
    #: The `if` under which it applies, where that is all there is to it.
    test: Node | None = None


def with_conditional(root: Mapping[str, Any], node: Node) -> Node:
    """`node`, declaring each property that any of its cases declares or requires.

    The cases themselves are left for the check against the schema as it was written.
    """
    if v1.active() or node.kind != "object" or not node.properties:
        return node
    found: dict[str, list[_Case]] = {key: [] for key in node.required}
    for case in _cases(root, node):
        for key in dict.fromkeys([*case.node.properties, *case.node.required]):
            found.setdefault(key, []).append(case)
    found = {key: cases for key, cases in found.items() if key not in node.properties}
    if not found and not node.branches:
        return node
    rest = node.keys.get("additionalProperties", {})
    added = {key: _any_of(root, key, cases, rest) for key, cases in found.items()}
    keys = {key: value for key, value in node.keys.items() if key not in ("anyOf", "oneOf")}
    keys["properties"] = node.properties | {k: v for k, v in added.items() if v is not False}
    tests = {
        key: (cases[0].test, key in cases[0].node.required)
        for key, cases in found.items()
        if len(cases) == 1 and cases[0].test and key not in node.required
    }
    return dataclasses.replace(node, keys=keys, whole=False, tests=tests)


def _cases(root: Mapping[str, Any], node: Node) -> list[_Case]:
    cases = list(_direct_cases(root, node))
    for case in cases:  # which grows
        if len(cases) < _MAX_CASES:
            cases += [_Case(inner.node) for inner in _direct_cases(root, case.node)]
    return cases


def _direct_cases(root: Mapping[str, Any], node: Node) -> Iterator[_Case]:
    for rule in node.rules:
        if "if" in rule:
            yield _Case(read_node(root, rule.get("then")), read_node(root, rule["if"]))
            yield _Case(read_node(root, rule.get("else")))
        for keyword in ("anyOf", "oneOf", "dependentSchemas", "dependentRequired", "dependencies"):
            cases = rule.get(keyword)
            cases = list(cases.values()) if isinstance(cases, dict) else cases
            for case in cases if isinstance(cases, list) else ():
                yield _Case(read_node(root, {"required": case} if isinstance(case, list) else case))


def _any_of(root: Mapping[str, Any], key: str, cases: list[_Case], otherwise: object) -> object:
    schemas: list[Any] = []
    for case in cases:
        if (schema := case.node.properties.get(key, False)) is not False and schema not in schemas:
            schemas.append(schema)
    if not schemas:
        return otherwise if not cases or any(key in c.node.required for c in cases) else False
    nodes = [read_node(root, schema) for schema in schemas]
    notes = {word: text for word in ("title", "description") if (text := nodes[0].text(word))}
    kinds = {None if n.keys.keys() & {"enum", "const"} else n.kind for n in nodes}
    if len(schemas) > 1 and kinds in ({"string"}, {"integer"}, {"number"}, {"boolean"}):
        secret = any(n.text("format") == "password" or n.keys.get("writeOnly") for n in nodes)
        return notes | {"type": kinds.pop(), "writeOnly": secret}
    # A case's default would be filled in whether or not the case applies.
    return notes | {"default": None, "anyOf" if len(schemas) > 1 else "allOf": schemas}


def shown_when(node: Node, key: str, parts: dict[str, Part]) -> tuple[dict[str, list[Any]], bool]:
    """The values of other fields that call for `key`, and whether they make it required.

    Empty unless its `if` asks only for choices and switches. The field is then always shown.
    """
    test, required = node.tests.get(key, (None, False))
    if test is None or not test.says_only("properties", "required"):
        return {}, False
    if not set(test.required) <= test.properties.keys() <= {*test.required, *node.required}:
        return {}, False  # `properties` also holds for a key that is left out
    when = {}
    for name, rule in test.properties.items():
        part = parts.get(name)
        if not isinstance(part, FieldPart) or not (held := _held(part, rule)):
            return {}, False
        when[part.field] = held
    return when, required and bool(when)


def _held(part: FieldPart, rule: object) -> list[Any]:
    if not isinstance(rule, dict) or rule.keys() - {"type"} not in ({"const"}, {"enum"}):
        return []
    values = rule["enum"] if "enum" in rule else [rule["const"]]
    if part.codec.kind != "boolean" and not (
        type(part.codec) is Picks and part.codec.kind == "one"
    ):
        return []
    try:
        return [part.codec.write(value) for value in values]
    except (Misfit, TypeError):
        return []
