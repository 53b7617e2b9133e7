"""In a list, set, tuple or dict that was edited, keep the entries that were not."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import core_schema

from askforms.authoring.schemas.copies import copied
from askforms.authoring.schemas.instances import core_schemas as cores
from askforms.authoring.schemas.instances.core_schemas import Core, Reviser, Validate
from askforms.authoring.schemas.pairing import entry_key, origins_of
from askforms.authoring.schemas.starts import Start


def revised_collection(reviser: Reviser, node: Core, start: Start) -> Core:
    parts = list(start.parts.values())
    if isinstance(start.json, dict):
        if "values_schema" not in node:
            return node
        entries = _Entries(reviser, node["values_schema"], parts, start)
        node = node | {"values_schema": entries.schema()}
        if start.validated and "keys_schema" in node:
            pairs = zip(start.value, start.parts, strict=True)
            keys = [Start(key, text, True) for key, text in pairs]
            node["keys_schema"] = _Entries(reviser, node["keys_schema"], keys).schema()
    elif isinstance(node.get("items_schema"), dict):
        entries = _Entries(reviser, node["items_schema"], parts, start)
        node = node | {"items_schema": entries.schema()}
    elif node.get("variadic_item_index") == 0 and len(node["items_schema"]) == 1:
        entries = _Entries(reviser, node["items_schema"][0], parts, start)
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

    def __init__(
        self, reviser: Reviser, schema: Core, parts: list[Start], whole: Start | None = None
    ) -> None:
        self._reviser, self._schema, self._whole = reviser, schema, whole
        self._across = reviser.definitions.sees_other_fields(schema)
        self._origins = _by_json((part.json, part) for part in parts)

    def schema(self) -> Core:
        schema = cores.from_json(self._schema)
        return core_schema.no_info_wrap_validator_function(self._entry, schema)

    def find_origins(self, collection: Any) -> Any:
        if isinstance(collection, list | dict):
            values = collection.values() if isinstance(collection, dict) else collection
            origins = origins_of(self._whole, collection, self._reviser.moves)
            self._origins = _by_json(zip(values, origins, strict=True))
        return collection

    def _entry(self, value: object, validate: Validate) -> Any:
        key = entry_key(value)
        origin = next(self._origins[key]) if key in self._origins else None
        if origin is not None and origin.validated and key == entry_key(origin.json):
            if self._across:
                validate(value)
            return copied(origin.value)
        if origin is None or not origin.has_kept or self._across:
            return validate(value)
        schema = cores.from_json(self._reviser.revised(self._schema, origin))
        return self._reviser.validator(schema, origin.config)(value)


def _by_json(pairs: Iterable[tuple[object, Start | None]]) -> dict[object, Iterator[Start | None]]:
    """Entries that look alike take their origins in turn."""
    alike: dict[object, list[Start | None]] = {}
    for value, origin in pairs:
        alike.setdefault(entry_key(value), []).append(origin)
    return {key: itertools.cycle(origins) for key, origins in alike.items()}
