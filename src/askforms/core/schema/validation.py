"""Finding where a value breaks a schema. `explaining` puts what is found into words."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from askforms.core.limits import MAX_VALUE_PROBLEMS
from askforms.core.messages.message import Message
from askforms.core.schema.formats import FORMATS
from askforms.core.schema.paths import Schema
from askforms.core.schema.patterns import Searcher
from askforms.core.schema.screening import allowed_values, surely_valid
from askforms.core.values.numbers import as_written, is_multiple
from askforms.core.values.safe_copy import Location
from askforms.core.values.text import is_missing, json_text, length, trim

_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "file": (str,),
    "number": (int, float),
    "integer": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}
#: A node that every value fits. The dialect has no way to write it.
ANYTHING: Schema = {"type": "any"}


class Fault(NamedTuple):
    """A value that breaks one rule of its node. For a key, `node` is the object's."""

    location: Location
    code: str
    node: Schema
    value: Any
    timed_out: bool = False
    #: The whole sentence, from a kind of answer that has its own.
    wording: Message | None = None

    def __repr__(self) -> str:
        return f"Fault({self.location}, {self.code!r})"  # The value may be a secret.


def find_faults(schema: Schema, value: object, searcher: Searcher | None = None) -> list[Fault]:
    """Every fault of a value from `safe_copy` against a sound schema."""
    faults: list[Fault] = []
    suspects = _Validator().visit(schema, value, ())
    searcher = searcher or Searcher()
    # Each text with a pattern is a suspect until searched, so that searches can run in bulk.
    while batch := list(islice(suspects, MAX_VALUE_PROBLEMS)):
        found = searcher.search((f.node["pattern"], f.value) for f in batch if f.code == "pattern")
        for fault in batch:
            if fault.code != "pattern":
                faults.append(fault)
            elif not (result := found.get((fault.node["pattern"], fault.value), True)):
                faults.append(fault._replace(timed_out=result is None))
        if len(faults) >= MAX_VALUE_PROBLEMS:
            break
    return faults[:MAX_VALUE_PROBLEMS]


class _Validator:
    def __init__(self) -> None:
        self._enums: dict[int, set[Any]] = {}

    def visit(self, node: Schema, value: Any, at: Location) -> Iterator[Fault]:
        kind = node.get("type")
        if kind is None:
            yield Fault(at, "dialect", node, value)
        elif node is ANYTHING:
            return
        elif type(value) not in _PYTHON_TYPES[kind]:
            yield Fault(at, "type", node, value)
        elif kind == "array":
            yield from (Fault(at, code, node, value) for code in _list_codes(node, value))
            items = node.get("items", {})
            # Screening builds each `enum` anew, which a list in every row would not repay.
            if any(type(step) is int for step in at) or not surely_valid(items, value):
                for index, element in enumerate(value):
                    yield from self.visit(items, element, (*at, index))
        elif kind == "object":
            if (properties := node.get("properties")) is None:
                return
            for name in dict.fromkeys(node.get("required", ())):
                if is_missing(value.get(name)):
                    yield Fault((*at, name), "required", node, value.get(name))
            for name, entry in value.items():
                if name not in properties:
                    yield Fault((*at, name), "unknown-key", node, entry)
                elif not is_missing(entry):
                    yield from self.visit(properties[name], entry, (*at, name))
        elif kind == "file":
            if not trim(value) or "\0" in value:
                yield Fault(at, "type", node, value)
        else:
            if kind != "boolean":
                for code in (_text_codes if kind == "string" else _number_codes)(node, value):
                    yield Fault(at, code, node, value)
            if "enum" in node and value not in self._allowed(node):
                yield Fault(at, "enum", node, value)

    def _allowed(self, node: Schema) -> set[Any]:
        if id(node) not in self._enums:
            allowed = allowed_values(node)
            if node["type"] == "integer":
                allowed |= set(map(as_written, allowed))
            self._enums[id(node)] = allowed
        return self._enums[id(node)]


def _list_codes(node: Schema, entries: list[Any]) -> Iterator[str]:
    if len(entries) < node.get("minItems", 0):
        yield "minItems"
    if len(entries) > node.get("maxItems", len(entries)):
        yield "maxItems"
    if node.get("uniqueItems"):
        texts = entries if set(map(type, entries)) == {str} else map(json_text, entries)
        if len(set(texts)) < len(entries):
            yield "unique"


def _text_codes(node: Schema, text: str) -> Iterator[str]:
    if "minLength" in node and length(text) < node["minLength"]:
        yield "minLength"
    if "maxLength" in node and length(text) > node["maxLength"]:
        yield "maxLength"
    if "pattern" in node:
        yield "pattern"
    if "format" in node and not FORMATS[node["format"]](text):
        yield "format"


def _number_codes(node: Schema, number: float) -> Iterator[str]:
    if node["type"] == "integer" and isinstance(number, float) and not number.is_integer():
        yield "type"
    if "minimum" in node and _is_below(number, node["minimum"]):
        yield "min"
    if "maximum" in node and _is_below(node["maximum"], number):
        yield "max"
    if "multipleOf" in node and not is_multiple(number, node["multipleOf"]):
        yield "multiple"


def _is_below(low: float, high: float) -> bool:
    return low < high and as_written(low) < as_written(high)  # 10**30 is not below 1e30.
