"""Write a model's values as the input that would give them, wherever there is such an input."""

import base64
import dataclasses
import json
import math
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

from pydantic import EncodedBytes, EncodedStr

from askforms.authoring.schemas.dumping import as_input, json_for
from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Core, Definitions
from askforms.authoring.schemas.pairing import json_of
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.values.foreign import is_secret
from askforms.authoring.values.plain import in_order
from askforms.core.limits import MAX_FORM_BYTES

_MAX_DEPTH = 32
# Starting values are a form's defaults, and the rest of the form needs room too.
_ROOM = MAX_FORM_BYTES * 3 // 4
_BYTES = {"base64": lambda data: base64.urlsafe_b64encode(data).decode(), "hex": bytes.hex}


class _TooBig(Exception):
    pass


@dataclasses.dataclass
class Speller:
    definitions: Definitions
    #: Whether the values are defaults, in which a frozen field is still the person's to choose.
    defaults: bool = False
    _room: int = _ROOM
    _open: list[int] = dataclasses.field(default_factory=list)

    def start(
        self, value: object, schema: Core, config: Mapping[str, Any], *, validated: bool = False
    ) -> Start:
        """`value` as a start for `schema`. What is too big for a form is carried through."""
        return self._within_room(value, [schema], config, validated or self.defaults)

    def _within_room(self, value: Any, schemas: list[Core], config: Any, validated: bool) -> Start:
        room, depth = self._room, len(self._open)
        try:
            return self._start(value, schemas, config, validated)
        except _TooBig:
            self._room, self._open = room, self._open[:depth]
            return Start(value, ABSENT, validated)

    def _start(self, value: Any, schemas: list[Core], config: Any, validated: bool) -> Start:
        self._room -= 4 + 2 * len(self._open)
        if self._room < 0:
            raise _TooBig
        if id(value) in self._open or len(self._open) > _MAX_DEPTH:
            return Start(value, ABSENT, validated)
        nodes = self.definitions.alternatives(schemas)
        if validated and value is not None and (inner := [n for n in nodes if n["type"] == "json"]):
            parsed = self._start(value, cores.children(inner[0]), config, True)
            text = ABSENT if parsed.json is ABSENT else json.dumps(parsed.json, ensure_ascii=False)
            return Start(value, text, True, secret=parsed.secret)
        if cores.is_instance(value) or isinstance(value, Mapping | list | tuple | Set | deque):
            self._open.append(id(value))
            start = self._composite(value, cores.nodes_for(value, nodes), config, validated)
            self._open.pop()
            return dataclasses.replace(start, config=config) if start.parts else start
        written = json_for(_encoded(value, nodes, config) if validated else value)
        if isinstance(value, float) and math.isnan(value):
            written = "nan"
        if written is not ABSENT:
            text = json_of(written)
            written, self._room = ABSENT if text is None else written, self._room - _size(text)
        if self._room < 0:
            raise _TooBig
        return Start(value, written, validated, secret=is_secret(value))

    def _composite(self, value: Any, nodes: list[Core], config: Any, validated: bool) -> Start:
        if cores.is_instance(value):
            return self._instance(value, nodes[0] if nodes else None, config)
        if isinstance(value, Mapping) and len(nodes) == 1 and cores.has_fields(nodes[0]):
            return self._fields(value, value, nodes[0], nodes[0], config, validated)
        if isinstance(value, Mapping):
            schemas = [node["values_schema"] for node in nodes if "values_schema" in node]
            keys = as_input(dict.fromkeys(value))
            self._room -= sum(map(len, keys))
            parts = {
                key: self._start(one, schemas, config, validated)
                for key, one in zip(keys, value.values(), strict=True)
            }
            written: Any = {key: part.json for key, part in parts.items()}
        else:
            parts = {
                n: self._start(one, [entry_schema(node, n) for node in nodes], config, validated)
                for n, one in enumerate(in_order(value) if isinstance(value, Set) else value)
            }
            written = [part.json for part in parts.values()]
        whole = all(part.shown for part in parts.values())
        return _of_parts(value, written if whole else ABSENT, validated, parts)

    def _instance(self, value: Any, declared: Core, config: Any) -> Start:
        own = self.definitions.of_class(type(value))
        node = cores.layers(own)[-1] if own else declared
        if node is None or node["type"] not in cores.CLASSES:
            held = {name: getattr(value, name, None) for name in _field_names(value)}
            plain = self._composite(held, [], config, True)
            return Start(value, plain.json, True, secret=plain.secret)
        if node.get("root_model"):
            root = self._start(value.root, [node["schema"]], node.get("config", config), True)
            return Start(value, root.json, True, {"root": root}, secret=root.secret, is_root=True)
        fields = cores.fields_of(node)
        held = {name: getattr(value, name) for name in fields if hasattr(value, name)}
        held = (getattr(value, "__pydantic_extra__", None) or {}) | held
        return self._fields(value, held, node, declared or node, config, True)

    def _fields(
        self, value: Any, held: Any, node: Core, declared: Core, config: Any, validated: bool
    ) -> Start:
        """An object of the class `node`, where the form has the fields of `declared`."""
        fields, drawn = cores.fields_of(node), cores.fields_of(declared)
        names = {} if validated else {cores.key_of(n, field): n for n, field in fields.items()}
        start = self._within_room if len(self._open) == 1 else self._start
        parts = {}
        for given, one in held.items():
            name = names.get(given, given)
            field = fields.get(name, {})
            schemas = [field["schema"]] if field else []
            part = start(one, schemas, node.get("config", config), validated)
            self._room -= len(str(name))
            opaque = bool(field) and needs_object(self.definitions, field, node)
            parts[name] = dataclasses.replace(
                part,
                json=ABSENT if opaque else part.json,
                key=cores.key_of(str(name), drawn.get(name, field)),
                hidden=name not in drawn or is_skipped(field)
                if field
                else validated and part.secret,
                frozen=validated and not self.defaults and _is_frozen(field),
            )
        written = {part.key: part.json for part in parts.values() if part.shown}
        return _of_parts(value, written, validated, parts)


def default_start(
    definitions: Definitions, default: object, schema: Core, config: Mapping[str, Any]
) -> Start:
    return Speller(definitions, defaults=True).start(default, schema, config)


def is_skipped(field: Core) -> bool:
    """Whether `SkipJsonSchema` leaves the whole field out of the JSON Schema."""
    node = field
    while node.get("type") not in cores.CLASSES and (node := node.get("schema")):
        for function in node.get("metadata", {}).get("pydantic_js_annotation_functions", ()):
            if type(getattr(function, "__self__", None)).__name__ == "SkipJsonSchema":
                return True
    return False


def needs_object(definitions: Definitions, field: Core, owner: Core) -> bool:
    """Whether the field takes only objects that no text can make, such as a connection."""
    nodes = definitions.alternatives([field["schema"]])
    kinds = {node["type"] for node in nodes if not cores.is_wrapper(node)}
    converts = any(cores.is_authors(node) and node["type"] != "function-after" for node in nodes)
    only_objects = kinds <= {"is-instance", "is-subclass", "callable"}
    return only_objects and not converts and not reshapes_input(definitions, owner)


def reshapes_input(definitions: Definitions, node: Core) -> bool:
    """Whether a class has code that sees its input first, and so may supply or convert a field."""
    if node["type"] not in cores.CLASSES:
        return False
    around = cores.layers(definitions.of_class(node["cls"]) or node) + cores.layers(node["schema"])
    first = any(layer["type"] in ("function-before", "function-wrap") for layer in around)
    return first or node.get("custom_init", False)


def entry_schema(node: Core, position: int) -> Core:
    """The schema of one entry of a list, a set or a tuple."""
    entries = node.get("items_schema") or [field["schema"] for field in node.get("fields", ())]
    if isinstance(entries, dict):
        return entries
    return entries[min(position, len(entries) - 1)] if entries else {"type": "any"}


def _is_frozen(field: Core) -> bool:
    return bool(field.get("frozen")) or field.get("init") is False


def _of_parts(value: object, written: Any, validated: bool, parts: dict[Any, Start]) -> Start:
    secret = any(part.secret and not part.hidden for part in parts.values())
    return Start(value, written, validated, parts, secret=secret)


def _field_names(value: Any) -> list[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return list(type(value).model_fields)


def _encoded(value: Any, nodes: list[Core], config: Mapping[str, Any]) -> Any:
    """`value` as it was before its type decoded it."""
    for node in nodes:
        owner = getattr(node.get("function", {}).get("function"), "__self__", None)
        if isinstance(owner, EncodedStr) and isinstance(value, str):
            return owner.encode_str(value)
        if isinstance(owner, EncodedBytes) and isinstance(value, bytes):
            value = owner.encode(value)
            break
    data = value.get_secret_value() if is_secret(value) else value
    encode = _BYTES.get(config.get("val_json_bytes", ""))
    return encode(data) if encode and isinstance(data, bytes) else value


def _size(text: str | None) -> int:
    return 0 if text is None else len(text.encode()) + text.count('"') + text.count("\\")
