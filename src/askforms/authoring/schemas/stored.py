"""The fields that a person filled in, nested as the caller's value is, and the way back.

This is what `remember=` stores. It names no flat field and holds no control's text, so it keeps its
meaning when a later release lays the same model out differently.
"""

import dataclasses
from typing import Any

from askforms.authoring.schemas.nesting.wholes import WholePart
from askforms.authoring.schemas.parts import FieldPart, Fields, ObjectPart, Part, UnionPart
from askforms.authoring.schemas.passes import Reading, Writing
from askforms.authoring.schemas.starts import ABSENT
from askforms.authoring.shapes import same

#: Beside the values: where each entry of a list came from, if a person may have moved them.
_ORIGINS = "$origins"


def to_stored(root: Part, fields: Fields, reading: Reading) -> dict[str, Any]:
    values = _nested(root, fields, reading)
    if values is ABSENT:
        return {}
    if isinstance(root, FieldPart):  # The whole object is one box.
        return {"value": values}
    return dict(values) | ({_ORIGINS: reading.origins} if reading.origins else {})


def from_stored(root: Part, values: dict[str, Any], writing: Writing) -> dict[str, Any]:
    """The inverse of `to_stored`. A value of another shape raises."""
    if isinstance(root, FieldPart):
        return _flat(root, values["value"], writing) if values else {}
    values = dict(values)
    return _flat(root, values, dataclasses.replace(writing, origins=values.pop(_ORIGINS, {})))


def _nested(part: Part, fields: Fields, reading: Reading) -> Any:
    """Only what `fields` hold: no default, no constant, and no secret that was kept."""
    if isinstance(part, FieldPart):
        given = fields.get(part.field)
        return ABSENT if given is None else part.codec.read(given)
    if isinstance(part, ObjectPart):
        if part.switch is not None and not fields.get(part.switch):
            return None if part.switch in fields else ABSENT
        values = {key: _nested(child, fields, reading) for key, child in part.parts.items()}
        return {key: value for key, value in values.items() if value is not ABSENT}
    if not isinstance(part, UnionPart):
        return part.read(fields, reading)
    if (variant := part.variants.get(fields.get(part.choice.field))) is None:
        return ABSENT
    return {part.key: variant.fixed[part.key]} | _nested(variant, fields, reading)


def _flat(part: Part, value: Any, writing: Writing) -> dict[str, Any]:
    if isinstance(part, FieldPart):
        written = {part.field: part.codec.write(value)}
        return part.write(value, writing) if value == [] else written
    if isinstance(part, WholePart):
        return part.restored(value, writing)
    if isinstance(part, ObjectPart):
        fields = {} if part.switch is None else {part.switch: value is not None}
        wholes = [key for key, one in part.parts.items() if isinstance(one, WholePart)]
        for key, entry in ({} if value is None else dict.fromkeys(wholes, ABSENT) | value).items():
            if key not in part.fixed:
                fields |= _flat(part.parts[key], entry, writing)
        return fields
    if not value or not isinstance(part, UnionPart):
        return {}
    [held] = [k for k, one in part.variants.items() if same(one.fixed[part.key], value[part.key])]
    return {part.choice.field: held} | _flat(part.variants[held], value, writing)
