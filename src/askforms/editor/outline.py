"""Where each value stands in a text that has been parsed without error."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from askforms.loading.parsing import Syntax

Step = str | int

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:]+')


@dataclass
class Span:
    """A value's place. `lead` is where its key starts, or `start` if it has none.

    `kind` is `"map"`, `"list"`, `"scalar"` or `"alias"`. `block` is for YAML without brackets.
    """

    start: int
    end: int
    kind: str
    block: bool = False
    lead: int = 0
    parts: dict[Step, "Span"] = field(default_factory=dict)

    def at(self, *steps: Step) -> "Span":
        """The span at that path, or the nearest one on the way that is written out."""
        span = self
        for step in steps:
            if step not in span.parts:
                break
            span = span.parts[step]
        return span


# A span and its text if it is a scalar, or `None` and the offset at which a map or list ends.
_Event = tuple[Span, str] | tuple[None, int]


def outline(text: str, syntax: Syntax) -> Span:
    """The span of the whole document."""
    root = Span(0, len(text), "list")
    inside, key = [root], None
    for span, detail in _json_events(text) if syntax == "json" else _yaml_events(text):
        parent = inside[-1]
        if span is None:
            # A block ends with its last value. The parser's mark lies past the comments after it.
            parent.end = [*parent.parts.values()][-1].end if parent.block else int(detail)
            inside.pop()
        elif parent.kind == "map" and key is None:
            key = (str(detail), span)
        else:
            span.lead = key[1].start if key else span.start
            if key and span.start == span.end and span.kind == "scalar":
                span.start = span.end = max(key[1].end, text.find(":", key[1].end, span.end) + 1)
            parent.parts[key[0] if key else len(parent.parts)] = span
            key = None
            if span.kind in ("map", "list"):
                inside.append(span)
    return root.at(0)


def line_start(text: str, index: int) -> int:
    """Where the line that holds `index` starts."""
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    """Where the line that holds `index` ends, before its line break."""
    end = text.find("\n", index)
    return len(text) if end < 0 else end


def _json_events(text: str) -> Iterator[_Event]:
    for token in _JSON_TOKEN.finditer(text):
        written = token[0]
        if written in "]}":
            yield None, token.end()
        else:
            kind = {"{": "map", "[": "list"}.get(written, "scalar")
            yield Span(*token.span(), kind), json.loads(written) if written[0] == '"' else ""


def _yaml_events(text: str) -> Iterator[_Event]:
    from ruamel.yaml import YAML, events

    for event in YAML(typ="safe", pure=True).parse(text):
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, events.CollectionEndEvent):
            yield None, end
        elif isinstance(event, events.CollectionStartEvent):
            kind = "map" if isinstance(event, events.MappingStartEvent) else "list"
            yield Span(start, end, kind, block=not event.flow_style), ""
        elif isinstance(event, events.ScalarEvent):
            yield Span(start, end, "scalar"), event.value
        elif isinstance(event, events.AliasEvent):
            yield Span(start, end, "alias"), ""
