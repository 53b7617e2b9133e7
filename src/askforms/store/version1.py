"""Find the lines and drafts of version 1, which know an ask by a digest of its compiled form."""

import dataclasses
import hashlib
from typing import Any

from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source
from askforms.core import Ask, DataError, FormError, json_text, prepare, v1


@dataclasses.dataclass(frozen=True)
class OldForm:
    """The question as release 0.1.0 compiled it."""

    fingerprint: str
    #: Says what its ids and fields stand for.
    shape: Shape
    #: What the caller passed, and the fingerprint does not cover.
    unseen: tuple[str, ...]


def old_form(source: Source) -> OldForm | None:
    """`None` if that release would have refused the question, and so has stored no answer."""
    source.has_own_data  # noqa: B018 - It compares with today's form, so it is settled first.
    with v1.compiling() as unseen:
        try:
            compiled = source.recompiled()
            title = source.title if source.title and source.title.strip() else None
            ask = prepare(
                compiled.definition.content, compiled.data, roots=source.roots, title=title
            )
        except (FormError, DataError, TypeError, ValueError, OSError):
            return None
    ask.discard()
    written = dataclasses.replace(ask, layout=compiled.definition.content["layout"])
    return OldForm(_fingerprint(written), compiled.definition.shape or Shape(), tuple(unseen))


def _fingerprint(ask: Ask) -> str:
    """A digest of the form, its data and its files. No secret goes into it."""
    fields = dict(ask.answer_schema.get("properties", {}))
    secrets = set()
    for name in (name for name, entry in ask.inputs.items() if entry.secret):
        fields[name] = dict(fields[name])
        secrets.add(fields[name].pop("default", None))
    asked = {
        "version": ask.version,
        "title": ask.title,
        "layout": _canonical(ask.layout, set()),
        "answer": _canonical({**ask.answer_schema, "properties": fields}, set()),
        # A secret's default may have come from the data, and a digest lets one check guesses.
        "data": _canonical(ask.data, secrets - {""}),
        "files": [file.sha256 for file in ask.files],
    }
    return hashlib.sha256(json_text(asked).encode()).hexdigest()[:32]


def _canonical(value: Any, secrets: set[Any]) -> Any:
    if isinstance(value, dict):
        return {key: _canonical(value[key], secrets) for key in sorted(value)}
    if isinstance(value, list):
        return [_canonical(element, secrets) for element in value]
    return None if isinstance(value, str) and value in secrets else value
