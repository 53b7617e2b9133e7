"""Read YAML into JSON's values.

The values are built here, from ruamel.yaml's events. Its own loaders make dates and booleans out
of text, drop leading zeros, recurse, and put no bound on what aliases expand to.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from askforms.core import parse_number, scalar_text
from askforms.core.limits import limit_text
from askforms.core.values.syntax import (
    CONFLICT,
    CURLY_QUOTES,
    FENCE,
    ParseError,
    error_at,
    repeated_key,
    too_deep,
)
from askforms.loading.spelling import SpeltNumber

_TAG = "tag:yaml.org,2002:"
_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
    **dict.fromkeys([".nan", ".NaN", ".NAN"], math.nan),
    **{sign + inf: float(sign + "inf") for sign in ("", "+", "-") for inf in (".inf", ".Inf")},
}
_LEADING_ZERO = re.compile(r"[-+]?0[0-9]")
# YAML takes such a line for text, where its writer saw a key and a value.
_GLUED_KEY = re.compile(r"^[ -]*+[\w.-]+:(?=\xa0)", re.MULTILINE)
_GLUED = "This is a no-break space. Put a plain space after the colon"
_CAUSES = {
    "found character '\\t'": "YAML is indented with spaces. Replace this tab",
    "mapping values are not allowed": "A colon cannot stand here. Check this line's indentation, "
    "or put text that holds a colon in quotes",
    "found unknown escape": "A backslash in double quotes must be doubled. Or use single quotes",
}


@dataclass
class _Node:
    value: Any
    anchor: str | None
    #: Roughly the length of its JSON text, and its nesting, once aliases are written out.
    size: int = 8
    depth: int = 0
    key: str | None = None
    key_lines: dict[str, int] = field(default_factory=dict)
    merging: bool = False


def parse_yaml(
    text: str, *, max_depth: int, max_size: int, by_value: frozenset[str], spelt: bool = False
) -> Any:
    """The value of `text`. Keys are text as written, except in mappings named in `by_value`.

    Those are keyed by the text of a value, so that `0.50` there finds the choice 0.5.
    With `spelt`, a number that Python would write otherwise is a `SpeltNumber`.
    """
    if marker := re.search(r"^<{7} ", text, re.MULTILINE):
        raise error_at(text, marker.start(), CONFLICT)
    builder = _Builder(max_depth, max_size, by_value, spelt)
    try:
        for event in YAML(typ="safe", pure=True).parse(text):
            if isinstance(event, events.ScalarEvent) and not event.style and "\xa0" in event.value:
                start = text.rfind("\n", 0, event.start_mark.index) + 1
                if glued := _GLUED_KEY.search(text, start, event.end_mark.index):
                    raise error_at(text, glued.end(), _GLUED)
            try:
                builder.take(event)
            except ValueError as fault:
                raise error_at(text, event.start_mark.index, str(fault)) from None
    except MarkedYAMLError as error:
        raise _explain(text, error) from None
    except ReaderError as error:
        reason = f"YAML cannot hold the control character U+{error.character:04X}. Remove it"
        raise error_at(text, error.position, reason) from None
    except ParseError:
        raise
    except (AssertionError, OverflowError, ValueError) as error:
        # ruamel.yaml gives no position for an unknown %YAML version or an impossible \U escape.
        raise error_at(text, builder.read_to, f"What follows is not YAML: {error}") from None
    return builder.document


class _Builder:
    def __init__(
        self, max_depth: int, max_size: int, by_value: frozenset[str], spelt: bool
    ) -> None:
        self.document: Any = None
        self._spelt = spelt
        self.read_to = 0
        self._max_depth, self._max_size, self._by_value = max_depth, max_size, by_value
        self._open: list[_Node] = []
        self._anchors: dict[str, _Node] = {}
        self._repeated = 0

    def take(self, event: Any) -> None:
        self.read_to = event.end_mark.index
        if isinstance(event, events.CollectionEndEvent):
            self._add(self._open.pop())
        elif not isinstance(event, events.NodeEvent):
            return
        elif self._open and isinstance(self._open[-1].value, dict) and self._open[-1].key is None:
            self._take_key(event)
        elif isinstance(event, events.AliasEvent):
            self._add(self._alias(event.anchor))
        elif isinstance(event, events.ScalarEvent):
            value = _scalar(event)
            if self._spelt and type(value) in (int, float) and str(value) != event.value:
                value = SpeltNumber(event.value) if event.value not in _WORDS else value
            self._add(self._node(event, value, size=8 + len(event.value)))
        elif len(self._open) == self._max_depth:
            raise ValueError(too_deep(self._max_depth))
        else:
            _allow_tags(event, "map", "seq")
            self._refuse_second_document()
            empty: Any = {} if isinstance(event, events.MappingStartEvent) else []
            self._open.append(self._node(event, empty, depth=1))

    def _node(self, event: Any, value: Any, *, size: int = 8, depth: int = 0) -> _Node:
        node = _Node(value, event.anchor, size, depth)
        if event.anchor is not None:
            self._anchors[event.anchor] = node
        return node

    def _take_key(self, event: Any) -> None:
        if not isinstance(event, events.ScalarEvent):
            raise ValueError("A key must be plain text. If this is text, put it in quotes")
        mapping, key, value = self._open[-1], event.value, _scalar(event)
        if value is not None and len(self._open) > 1 and self._open[-2].key in self._by_value:
            key = scalar_text(value)
        if key in mapping.key_lines:
            raise ValueError(repeated_key(key, mapping.key_lines[key]))
        if not event.style and key[:1].isspace():
            raise ValueError("This line is indented with a no-break space. Use plain spaces")
        mapping.key, mapping.key_lines[key] = key, event.start_mark.line + 1
        mapping.merging = key == "<<" and not event.style
        mapping.size += self._node(event, value, size=len(key)).size

    def _alias(self, name: str) -> _Node:
        node = self._anchors.get(name)
        if node is None:
            raise ValueError("No anchor has this name. Put text that starts with * in quotes")
        if any(node is parent for parent in self._open):
            raise ValueError("This alias refers to a value that contains it")
        if len(self._open) + node.depth > self._max_depth:
            raise ValueError(too_deep(self._max_depth))
        self._repeated += node.size
        if self._repeated > self._max_size:
            raise ValueError(f"Aliases expand the file to more than {limit_text(self._max_size)}")
        return node

    def _add(self, node: _Node) -> None:
        if not self._open:
            if node.value is not None:
                if not node.depth:
                    self._refuse_second_document()
                self.document = node.value
            return
        parent = self._open[-1]
        parent.size += node.size
        parent.depth = max(parent.depth, node.depth + 1)
        if isinstance(parent.value, list):
            parent.value.append(node.value)
        elif parent.merging:
            _merge(parent.value, node.value)
        else:
            parent.value[parent.key] = node.value
        parent.key = None

    def _refuse_second_document(self) -> None:
        if not self._open and self.document is not None:
            raise ValueError("A second YAML document starts here. A file holds only one")


def _merge(mapping: dict[str, Any], merged: object) -> None:
    for source in merged if isinstance(merged, list) else [merged]:
        if not isinstance(source, dict):
            raise ValueError("Only mappings can be merged with <<")
        for key, value in source.items():
            mapping.setdefault(key, value)


def _scalar(event: Any) -> Any:
    text: str = event.value
    _allow_tags(event, "str", "int", "float", "bool", "null")
    if event.tag in ("!", _TAG + "str") or (event.style and event.tag is None):
        return text
    if text in _WORDS:
        return _WORDS[text]
    if not _LEADING_ZERO.match(text) and (number := parse_number(text)) is not None:
        return number
    if text[0] in CURLY_QUOTES and text[-1] in CURLY_QUOTES:
        raise ValueError(
            "These are curly quotes. Use straight ones or, to keep them, put straight ones outside"
        )
    return text


def _allow_tags(event: Any, *names: str) -> None:
    if event.tag not in (None, "!", *(_TAG + name for name in names)):
        raise ValueError("This tag is not supported. Put text that starts with ! in quotes")


def _explain(text: str, error: MarkedYAMLError) -> ParseError:
    problem, at = str(error.problem), (error.problem_mark or error.context_mark).index
    if text.startswith("```", at):
        return error_at(text, at, FENCE)
    if glued := _GLUED_KEY.search(text, 0, at + 200):
        return error_at(text, glued.end(), _GLUED)
    reason = next((cause for start, cause in _CAUSES.items() if problem.startswith(start)), None)
    if reason is None:
        reason = problem[:1].upper() + problem[1:]
        if error.context and error.context_mark:
            reason += f", {error.context} that starts on line {error.context_mark.line + 1}"
    return error_at(text, at, reason)
