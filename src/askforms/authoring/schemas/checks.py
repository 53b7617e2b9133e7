"""Judge a value by a JSON Schema as it was written, in words for people."""

import copy
import itertools
from collections.abc import Iterator
from typing import Any

from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.nodes import subschemas
from askforms.authoring.schemas.patterns import as_javascript
from askforms.core import FormError, Problem
from askforms.core.messages.message import Message, must_be, say, some
from askforms.core.messages.wording import path_text, show
from askforms.core.schema.patterns import UNDECIDED, why_not_compiled

_MAX_FAULTS = 50
#: By keyword, the message for a value that is past its limit.
_LIMITS = {
    "minimum": "min",
    "maximum": "max",
    "exclusiveMinimum": "above",
    "exclusiveMaximum": "below",
    "minProperties": "minItems",
    "maxProperties": "maxItems",
    **{name: name for name in ("minLength", "maxLength", "minItems", "maxItems")},
}
_PLAIN = {"uniqueItems": "unique", "items": "extra-items", "anyOf": "union", "oneOf": "union"}


def usable(written: dict[str, Any], *, local_times: bool) -> dict[str, Any]:
    """A copy that `faults` can judge by. Raises `FormError` now for what would fail then.

    With `local_times`, a `date-time` need have no zone.
    """
    import jsonschema
    import referencing.exceptions
    import referencing.jsonschema

    schema = copy.deepcopy(written)
    nodes = list(subschemas(schema))
    problems = []
    for node in nodes:
        _modernise(node)
        if local_times and node.get("format") == "date-time":
            node["format"] = "local-date-time"
    try:
        jsonschema.Draft202012Validator.check_schema(
            schema, format_checker=jsonschema.FormatChecker(())
        )
    except jsonschema.SchemaError as error:
        place = path_text(("schema", *error.absolute_path))
        raise FormError([Problem(place, "dialect", f"{place}: {error.message[:200]}.")]) from None
    for node in nodes:
        if "unevaluatedProperties" in node and any("patternProperties" in n for n in nodes):
            # jsonschema would match these with `re`, which nothing can interrupt.
            problems.append("unevaluatedProperties cannot be checked beside patternProperties")
        for pattern in [node.get("pattern"), *node.get("patternProperties", ())]:
            if isinstance(pattern, str) and why_not_compiled(*as_javascript(pattern)):
                problems.append(
                    f"the pattern {show(pattern)} is not a JavaScript regular expression"
                )
    resource = referencing.jsonschema.DRAFT202012.create_resource(schema)
    resolver = referencing.Registry().resolver_with_root(resource)
    for ref in (node["$ref"] for node in nodes if isinstance(node.get("$ref"), str)):
        try:
            resolver.lookup(ref)
        except referencing.exceptions.Unresolvable:
            problems.append(f"$ref {show(ref)} is not in the schema, and nothing is fetched")
    if problems:
        raise FormError(Problem("schema", "dialect", f"schema: {text}.") for text in problems)
    return schema


def _modernise(node: dict[str, Any]) -> None:
    """Rewrite the words of older drafts, so that one validator reads them all."""
    node.pop("$schema", None)  # or jsonschema would change to a validator without our keywords
    for side, edge in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(node.get(side), bool) and node.pop(side) and edge in node:
            node[side] = node.pop(edge)
    if isinstance(node.get("items"), list):
        node["prefixItems"], node["items"] = node["items"], node.pop("additionalItems", True)
    if isinstance(node.get("dependencies"), dict):
        for name, needs in node.pop("dependencies").items():
            key = "dependentRequired" if isinstance(needs, list) else "dependentSchemas"
            node.setdefault(key, {})[name] = needs


def faults(schema: dict[str, Any], value: object) -> list[Finding]:
    from askforms.authoring.schemas.validator import TooSlow, errors_of

    try:
        errors = itertools.islice(errors_of(schema, value), _MAX_FAULTS)
        return [fault for error in errors for fault in _explained(error)]
    except TooSlow:
        return [Finding((), say(UNDECIDED))]
    except RecursionError:
        return [Finding((), say("too-deep"))]


def _explained(error: Any) -> Iterator[Finding]:
    path, rule = tuple(error.absolute_path), error.validator_value
    if error.validator == "required":
        yield from (
            Finding((*path, key), say("missing")) for key in rule if key not in error.instance
        )
    elif error.context and len(meant := _branches_meant(error)) == 1:
        yield from (fault for inner in meant[0] for fault in _explained(inner))
    else:
        yield Finding(path, getattr(error, "wording", None) or _demand(error))


def _branches_meant(error: Any) -> list[list[Any]]:
    """The errors of each branch of a union that has the value's type, and its tag."""
    branches: dict[int, list[Any]] = {}
    for inner in error.context:
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)

    def rules_out(inner: Any) -> bool:
        depth = len(inner.relative_path)
        return (inner.validator, depth) in (("type", 0), ("const", 0), ("const", 1), ("enum", 0))

    def is_of_shape(inner: Any) -> bool:
        own = ("required", 0), ("additionalProperties", 1)
        return (inner.validator, len(inner.relative_path)) in own

    meant = [errors for errors in branches.values() if not any(map(rules_out, errors))]
    return [errors for errors in meant if not any(map(is_of_shape, errors))] or meant


def _demand(error: Any) -> Message:
    """Never jsonschema's own message, which quotes the value, and that may be a secret."""
    keyword, rule = error.validator, error.validator_value
    if keyword in _LIMITS:
        return say(_LIMITS[keyword], limit=rule)
    match keyword:
        case "type":
            return must_be(*([rule] if isinstance(rule, str) else rule))
        case "enum" | "const":
            members = rule if keyword == "enum" else [rule]
            return say("enum", values=some(members, len(members))) if members else say("enum.empty")
        case "dependentRequired":
            for given, needed in rule.items():
                missing = tuple(name for name in needed if name not in error.instance)
                if given in error.instance and missing:
                    return say("needs", given=given, missing=missing)
    return say(_PLAIN.get(keyword, "not-allowed"))
