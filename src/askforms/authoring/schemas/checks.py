"""Judge a value by a JSON Schema as it was written, in words for people."""

import copy
import dataclasses
import itertools
from collections.abc import Iterator
from typing import Any

from askforms.authoring.schemas.nodes import subschemas
from askforms.authoring.schemas.parts import FieldPlace, Path
from askforms.core import FormError, Problem
from askforms.core.messages.wording import count, either, path_text, show
from askforms.core.schema.patterns import why_not_compiled

_MAX_FAULTS = 50
_NOUNS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}


@dataclasses.dataclass(frozen=True)
class Fault:
    path: Path
    #: What follows the name of the place ("must be 3 or more"), or else a whole sentence.
    text: str
    sentence: bool = False

    def about(self, place: FieldPlace) -> str:
        steps = [f"entry {step + 1}" if isinstance(step, int) else step for step in place.rest]
        name = ", ".join([place.label, *steps])
        if not self.sentence:
            return f"{name} {self.text}"
        if steps:
            return f"{name}: {self.text}"
        return f"{name} {self.text}" if self.text.startswith("must ") else _capital(self.text)


def _capital(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text


def usable(written: dict[str, Any]) -> dict[str, Any]:
    """A copy that `faults` can judge by. Raises `FormError` now for what would fail then."""
    import jsonschema
    import referencing.exceptions
    import referencing.jsonschema

    from askforms.authoring.schemas.validator import as_javascript

    schema = copy.deepcopy(written)
    nodes = list(subschemas(schema))
    problems = []
    for node in nodes:
        _modernise(node)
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
            if isinstance(pattern, str) and why_not_compiled(as_javascript(pattern)):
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


def faults(schema: dict[str, Any], value: object) -> list[Fault]:
    from askforms.authoring.schemas.validator import TooSlow, errors_of

    try:
        errors = itertools.islice(errors_of(schema, value), _MAX_FAULTS)
        return [fault for error in errors for fault in _explained(error)]
    except TooSlow as error:
        return [Fault((), str(error))]
    except RecursionError:
        return [Fault((), "is nested too deeply to be checked")]


def _explained(error: Any) -> Iterator[Fault]:
    path, rule = tuple(error.absolute_path), error.validator_value
    if error.validator == "required":
        yield from (Fault((*path, key), "is missing") for key in rule if key not in error.instance)
    elif error.context and len(meant := _branches_meant(error)) == 1:
        yield from (fault for inner in meant[0] for fault in _explained(inner))
    else:
        yield Fault(path, _demand(error.validator, rule, error.message))


def _branches_meant(error: Any) -> list[list[Any]]:
    """The errors of each branch of a union that has the value's type, and its tag."""
    branches: dict[int, list[Any]] = {}
    for inner in error.context:
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)

    def rules_out(inner: Any) -> bool:
        depth = len(inner.relative_path)
        return (inner.validator, depth) in (("type", 0), ("const", 0), ("const", 1), ("enum", 0))

    return [errors for errors in branches.values() if not any(map(rules_out, errors))]


def _demand(keyword: str | None, rule: Any, message: str) -> str:
    """Never jsonschema's own message, which quotes the value, and that may be a secret."""
    match keyword:
        case "pattern" | "multipleOf" | "format" | "additionalProperties":
            return message
        case "type":
            kinds = [rule] if isinstance(rule, str) else rule
            return "must be " + " or ".join(_NOUNS[kind] for kind in kinds)
        case "enum" | "const":
            return f"must be {either(rule if keyword == 'enum' else [rule])}"
        case "minimum" | "maximum":
            return f"must be {show(rule)} or {'more' if keyword == 'minimum' else 'less'}"
        case "exclusiveMinimum" | "exclusiveMaximum":
            return (
                f"must be {'more' if keyword == 'exclusiveMinimum' else 'less'} than {show(rule)}"
            )
        case "minLength" | "maxLength":
            return (
                f"must be {count(rule, 'character')} or {'more' if keyword[1] == 'i' else 'fewer'}"
            )
        case "minItems" | "maxItems" | "minProperties" | "maxProperties":
            edge = "least" if keyword.startswith("min") else "most"
            return f"must have at {edge} {count(rule, 'entry', 'entries')}"
        case "uniqueItems":
            return "must not have the same entry twice"
        case "items":
            return "has too many entries"
        case "dependentRequired":
            needs = (
                f"{show(key)} needs {', '.join(map(show, rest))}" for key, rest in rule.items()
            )
            return f"is incomplete: {'; '.join(needs)}"
        case "anyOf" | "oneOf":
            return "must take one of the forms that it allows"
    return "is not among the values that are allowed"
