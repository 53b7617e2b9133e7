"""The fields that a person filled in, nested as the caller's value is, and the way back.

This is what `remember=` stores. It names no flat field and holds no control's text, so it keeps its
meaning when a later release lays the same model out differently.
"""

from typing import Any

from askforms.authoring.schemas.parts import ABSENT, FieldPart, Fields, ObjectPart, Part
from askforms.authoring.shapes import same


def nested(part: Part, fields: Fields) -> Any:
    """Only what `fields` hold: no default, no constant, and no secret that was kept."""
    if isinstance(part, FieldPart):
        given = fields.get(part.field)
        return ABSENT if given is None else part.codec.read(given)
    if isinstance(part, ObjectPart):
        if part.switch is not None and not fields.get(part.switch):
            return None if part.switch in fields else ABSENT
        values = {key: nested(child, fields) for key, child in part.parts.items()}
        return {key: value for key, value in values.items() if value is not ABSENT}
    variant = part.variants.get(fields.get(part.choice.field))
    return (
        ABSENT if variant is None else {part.key: variant.fixed[part.key]} | nested(variant, fields)
    )


def flat(part: Part, value: Any) -> dict[str, Any]:
    """The inverse of `nested`. A value of another shape raises."""
    if isinstance(part, FieldPart):
        written = {part.field: part.codec.write(value)}
        return part.write(value) if value == [] else written
    if isinstance(part, ObjectPart):
        fields = {} if part.switch is None else {part.switch: value is not None}
        for key, entry in (value or {}).items():
            if key not in part.fixed:
                fields |= flat(part.parts[key], entry)
        return fields
    if not value:
        return {}
    [held] = [k for k, one in part.variants.items() if same(one.fixed[part.key], value[part.key])]
    return {part.choice.field: held} | flat(part.variants[held], value)
