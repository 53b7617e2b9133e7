"""jsonschema's validator, with the core's formats, decimal steps and patterns.

jsonschema itself matches patterns with `re`, which nothing can interrupt. This module is imported
only when it is needed, since jsonschema takes seconds to import beside JupyterLab.
"""

import re
import time
from collections.abc import Iterator
from typing import Any

import referencing
from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators

from askforms.core import validate
from askforms.core.schema.patterns import Searcher
from askforms.core.values.text import cut

Errors = Iterator[ValidationError]

_SECONDS = 10
_FORMATS = {"uuid": "a UUID", "ipv4": "an IPv4 address", "ipv6": "an IPv6 address"}
_TIME = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?([Zz]|[+-]\d\d:\d\d)?", re.ASCII)


class TooSlow(Exception):
    """The check was given up. The message follows the name of the value."""


def errors_of(schema: dict[str, Any], value: object) -> Errors:
    patterns = _Patterns()
    keywords = {
        "multipleOf": _multiple,
        "format": _format,
        "pattern": patterns.pattern,
        "patternProperties": patterns.pattern_properties,
        "additionalProperties": patterns.additional_properties,
    }
    validator = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
    # With a registry of its own, the validator has no way to fetch a remote reference.
    yield from validator(schema, registry=referencing.Registry()).iter_errors(value)


def as_javascript(pattern: str) -> str:
    """`pattern`, with the commonest of Python's own syntax mended."""
    return re.sub(r"(?s)^\(\?([ims]+)\)(.*)", r"(?\1:\2)", pattern.replace("(?P<", "(?<"))


def _by_core(schema: dict[str, Any], value: object) -> Errors:
    for problem in validate(schema, value):
        yield ValidationError(problem.message.removeprefix("The value ").removesuffix("."))


def _multiple(validator: Any, step: float, value: object, node: Any) -> Errors:
    if type(value) in (int, float):
        yield from _by_core({"type": "number", "multipleOf": step}, value)


def _format(validator: Any, name: str, value: object, node: Any) -> Errors:
    if not isinstance(value, str):
        return
    if name in ("date", "date-time", "email", "uri"):
        yield from _by_core({"type": "string", "format": name}, value)
    elif name == "time" and not _TIME.fullmatch(value):
        yield ValidationError("must be a time such as 14:30:00")
    elif name in _FORMATS and not FormatChecker([name]).conforms(value, name):
        yield ValidationError(f"must be {_FORMATS[name]}")


class _Patterns:
    """The keywords that match patterns, for one check, which ends at the first slow match."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + _SECONDS

    def pattern(self, validator: Any, pattern: str, value: object, node: Any) -> Errors:
        if isinstance(value, str) and not self._matching(pattern, [value]):
            yield ValidationError(f"must match /{cut(pattern, 60)}/")

    def pattern_properties(self, validator: Any, rules: Any, value: object, node: Any) -> Errors:
        if isinstance(value, dict):
            for pattern, rule in rules.items():
                for key in self._matching(pattern, list(value)):
                    yield from validator.descend(value[key], rule, path=key)

    def additional_properties(self, validator: Any, rule: Any, value: object, node: Any) -> Errors:
        if not isinstance(value, dict):
            return
        known = set(node.get("properties", ()))
        for pattern in node.get("patternProperties", ()):
            known.update(self._matching(pattern, list(value)))
        for key in value:
            if key not in known and rule is False:
                yield ValidationError("is not expected", path=[key])
            elif key not in known:
                yield from validator.descend(value[key], rule, path=key)

    def _matching(self, pattern: str, texts: list[str]) -> list[str]:
        mended = as_javascript(pattern)
        found = Searcher().search((mended, text) for text in texts)
        if None in found.values() or time.monotonic() > self._deadline:
            raise TooSlow(f"could not be checked: matching /{cut(pattern, 60)}/ took too long")
        return [text for text in texts if found[mended, text]]
