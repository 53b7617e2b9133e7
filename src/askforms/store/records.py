"""One line of the store."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from askforms.core import json_text, scalar_text
from askforms.core.files.decoding import decode
from askforms.core.values.strict_json import parse_json

VERSION = 2
#: What the fingerprint of a person's tries at a quiz question starts with.
QUIZ = "quiz:"

_SERIES: dict[str, tuple[type, ...]] = {
    "id": (str, int),
    "by": (str,),
    "seconds": (int, float),
    "done": (bool,),
    "flag": (str,),
    "changed": (bool,),
    "positions": (dict,),
    "parts": (str,),
}


class LaterVersion(ValueError):
    """A later release wrote this line."""


@dataclass(frozen=True)
class StoredAnswer:
    """An accepted answer. `withheld` names the secret fields that were left out of `values`."""

    key: str
    title: str
    fingerprint: str
    given_at: datetime
    values: dict[str, Any]
    withheld: tuple[str, ...] = ()
    #: For one answer of a series: the item that it is about, who gave it, and how long it took.
    id: str | int | None = None
    by: str | None = None
    seconds: float | None = None
    version: int = VERSION
    #: What the line was read as, if it was not Unicode.
    legacy_encoding: str | None = field(default=None, compare=False)
    #: False if the item of a series was skipped or only flagged, or its answer was taken back.
    done: bool = True
    #: The note with which the item was flagged.
    flag: str | None = None
    #: Whether the values differ from a suggestion that they started from.
    changed: bool | None = None
    #: For each field that holds one choice, its position among those offered.
    positions: dict[str, int] = field(default_factory=dict)
    #: For a form with live parts, the digest of those that the answer was given under.
    parts: str | None = None

    def to_line(self) -> bytes:
        """The line, with its line break. What a reader of a diff cares for comes first."""
        fields = {
            "askforms": self.version,
            "key": self.key,
            "title": self.title,
            **_given(id=self.id),
            "values": self.values,
            **({"withheld": list(self.withheld)} if self.withheld else {}),
            **_given(done=None if self.done else False, flag=self.flag, changed=self.changed),
            **_given(positions=self.positions or None, by=self.by, seconds=self.seconds),
            "at": self.given_at.isoformat(timespec="seconds").replace("+00:00", "Z"),
            "fingerprint": self.fingerprint,
            **_given(parts=self.parts),
        }
        try:
            # Unlike `json_text`, this keeps 3.0 a float. A lone surrogate becomes its escape.
            text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        except ValueError:  # an integer of thousands of digits
            text = json_text(fields)
        return text.encode(errors="backslashreplace") + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "StoredAnswer":
        """Read a line, or raise `ValueError`."""
        decoded = decode(line)
        match parse_json(decoded.text):
            case {"askforms": int(version)} if version > VERSION:
                raise LaterVersion
            case {
                "askforms": 1 | 2 as version,
                "key": str(key),
                "values": dict(values),
                "at": str(at),
                "fingerprint": str(fingerprint),
            } as fields if isinstance(withheld := fields.get("withheld", []), list):
                title = scalar_text(fields.get("title"))
                given_at = datetime.fromisoformat(at)
                return cls(
                    key,
                    title,
                    fingerprint,
                    given_at if given_at.tzinfo else given_at.astimezone(),
                    values,
                    tuple(withheld),
                    version=int(version),
                    legacy_encoding=decoded.legacy_encoding,
                    **(_of_series(fields) if version > 1 else {}),
                )
        raise ValueError("This is not an answer.")


def _of_series(fields: dict[str, Any]) -> dict[str, Any]:
    found = {name: fields[name] for name in _SERIES if fields.get(name) is not None}
    fits = all(type(value) in _SERIES[name] for name, value in found.items())
    if not fits or any(type(place) is not int for place in found.get("positions", {}).values()):
        raise ValueError("This is not an answer of a series.")
    return found


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
