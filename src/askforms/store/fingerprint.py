"""What makes two asks the same ask, in any process and any release.

A change to what is hashed here makes everyone's stored answers ask again.
"""

import hashlib
from typing import Any

from askforms.core import Ask, json_text


def fingerprint(ask: Ask) -> str:
    """A digest of the form, its data and its files. No secret goes into it."""
    fields = dict(ask.answer_schema.get("properties", {}))
    secrets = set()
    for name in ask.secret_fields:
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
