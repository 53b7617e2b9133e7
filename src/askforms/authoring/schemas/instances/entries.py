"""In a list, set, tuple or dict that was edited, keep the entries that were not."""

import itertools
from collections.abc import Iterable
from typing import Any

from pydantic_core import core_schema

from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.copies import copied
from askforms.authoring.schemas.instances.core_schemas import Core, Reviser, Validate, fingerprint
from askforms.authoring.schemas.starts import Start

# How many of the entries that are gone are tried as the origin of one that is new.
_NEIGHBOURS = 20


def revised_collection(reviser: Reviser, node: Core, start: Start) -> Core:
    parts = list(start.parts.values())
    if isinstance(start.json, dict):
        if "values_schema" not in node:
            return node
        entries = _Entries(reviser, node["values_schema"], parts)
        node = node | {"values_schema": entries.schema()}
        if start.validated and "keys_schema" in node:
            pairs = zip(start.value, start.parts, strict=True)
            keys = [Start(key, text, True) for key, text in pairs]
            node["keys_schema"] = _Entries(reviser, node["keys_schema"], keys).schema()
    elif isinstance(node.get("items_schema"), dict):
        entries = _Entries(reviser, node["items_schema"], parts)
        node = node | {"items_schema": entries.schema()}
    elif node.get("variadic_item_index") == 0 and len(node["items_schema"]) == 1:
        entries = _Entries(reviser, node["items_schema"][0], parts)
        node = node | {"items_schema": [entries.schema()]}
    else:
        return _by_position(reviser, node, parts)
    return core_schema.no_info_before_validator_function(entries.find_origins, node)


def _by_position(reviser: Reviser, node: Core, parts: list[Start]) -> Core:
    if len(cores.children(node)) != len(parts):
        return node
    waiting = iter(parts)

    def revised(child: Core) -> Core:
        if child["type"] in ("named-tuple-field", "default"):
            return cores.with_children(child, revised)
        part = next(waiting)
        return _Entries(reviser, reviser.revised(child, part), [part]).schema()

    return cores.with_children(node, revised)


class _Entries:
    """Knows an entry by its JSON, since entries may have been added, removed or moved."""

    def __init__(self, reviser: Reviser, schema: Core, parts: list[Start]) -> None:
        self._reviser, self._schema, self._parts = reviser, schema, parts
        self._across = reviser.definitions.sees_other_fields(schema)
        alike: dict[object, list[Start]] = {}
        for part in parts:
            alike.setdefault(_key(part.json), []).append(part)
        self._unchanged = {key: itertools.cycle(same) for key, same in alike.items()}
        self._origins: dict[object, Start] = {}

    def schema(self) -> Core:
        schema = cores.from_json(self._schema)
        return core_schema.no_info_wrap_validator_function(self._entry, schema)

    def find_origins(self, collection: Any) -> Any:
        """Pair each new entry with the one that is gone and is most like it, if one is."""
        if not isinstance(collection, list | dict):
            return collection
        values = collection.values() if isinstance(collection, dict) else collection
        present = {_key(value): value for value in values}
        gone = [p for p in reversed(self._parts) if p.parts and _key(p.json) not in present]
        for key, value in present.items():
            if gone and key not in self._unchanged:
                pieces = _pieces(value)
                near = range(len(gone) - 1, max(-1, len(gone) - 1 - _NEIGHBOURS), -1)
                lost, at = min((len(_pieces(gone[n].json) - pieces), -n) for n in near)
                if lost <= max(1, len(_pieces(gone[-at].json)) // 2):
                    self._origins[key] = gone.pop(-at)
        return collection

    def _entry(self, value: object, validate: Validate) -> Any:
        key = _key(value)
        origin = next(self._unchanged[key]) if key in self._unchanged else self._origins.get(key)
        if origin is not None and origin.validated and key in self._unchanged:
            if self._across:
                validate(value)
            return copied(origin.value)
        if origin is None or not origin.has_kept or self._across:
            return validate(value)
        schema = cores.from_json(self._reviser.revised(self._schema, origin))
        return self._reviser.validator(schema, origin.config)(value)


def _key(value: object) -> object:
    # A box of lines writes 2.0 as 2.
    return ("number", value) if type(value) in (int, float) else fingerprint(value)


def _pieces(value: object) -> set[object]:
    if isinstance(value, dict):
        return {(key, fingerprint(one)) for key, one in value.items()}
    entries: Iterable[object] = value if isinstance(value, list) else [value]
    return set(map(fingerprint, entries))
