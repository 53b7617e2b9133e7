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

from askforms.authoring.schemas.patterns import as_javascript
from askforms.core.messages.message import Message, must_be, say
from askforms.core.schema.demands import pattern_demand
from askforms.core.schema.formats import FORMATS
from askforms.core.schema.patterns import Searcher
from askforms.core.values.numbers import is_multiple

Errors = Iterator[ValidationError]

_SECONDS = 10
_FORMATS = ("uuid", "ipv4", "ipv6")
_TIME = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?([Zz]|[+-]\d\d:\d\d)?", re.ASCII)


class TooSlow(Exception):
    """The check was given up."""


class Worded(ValidationError):
    """An error from one of our own keywords."""

    def __init__(self, wording: Message, path: tuple[str, ...] = ()) -> None:
        super().__init__(wording.key, path=path)
        self.wording = wording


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


def _multiple(validator: Any, step: float, value: Any, node: Any) -> Errors:
    if type(value) in (int, float) and not is_multiple(value, step):
        yield Worded(say("multiple", limit=step))


def _format(validator: Any, name: str, value: object, node: Any) -> Errors:
    if isinstance(value, str) and not _conforms(value, name):
        yield Worded(must_be(name))


def _conforms(text: str, format: str) -> bool:
    if format in FORMATS:
        return FORMATS[format](text)
    if format == "local-date-time":
        return any(FORMATS["date-time"](text + zone) for zone in ("", "Z"))
    if format == "time":
        return bool(_TIME.fullmatch(text))
    return format not in _FORMATS or FormatChecker([format]).conforms(text, format)


class _Patterns:
    """The keywords that match patterns, for one check, which ends at the first slow match."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + _SECONDS

    def pattern(self, validator: Any, pattern: str, value: object, node: Any) -> Errors:
        if isinstance(value, str) and not self._matching(pattern, [value]):
            mended, flags = as_javascript(pattern)
            # An example is made up, and tried, without flags.
            demand = pattern_demand({**node, "pattern": mended})
            yield Worded(say("pattern", pattern=pattern) if flags else demand)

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
                yield Worded(say("unexpected"), (key,))
            elif key not in known:
                yield from validator.descend(value[key], rule, path=key)

    def _matching(self, pattern: str, texts: list[str]) -> list[str]:
        mended, flags = as_javascript(pattern)
        found = Searcher(flags).search((mended, text) for text in texts)
        if None in found.values() or time.monotonic() > self._deadline:
            raise TooSlow
        return [text for text in texts if found[mended, text]]
