"""One line of the store."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from askforms.core import json_text, scalar_text
from askforms.core.files.decoding import decode
from askforms.loading import parse_data

VERSION = 1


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

    def to_line(self) -> bytes:
        """The line, with its line break. What a reader of a diff cares for comes first."""
        fields = {
            "askforms": VERSION,
            "key": self.key,
            "title": self.title,
            "values": self.values,
            **({"withheld": list(self.withheld)} if self.withheld else {}),
            "at": self.given_at.isoformat(timespec="seconds").replace("+00:00", "Z"),
            "fingerprint": self.fingerprint,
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
        match parse_data(decode(line).text, syntax="json"):
            case {"askforms": int(version)} if version > VERSION:
                raise LaterVersion
            case {
                "askforms": 1,
                "key": str(key),
                "values": dict(values),
                "at": str(at),
                "fingerprint": str(fingerprint),
            } as fields if isinstance(withheld := fields.get("withheld", []), list):
                title = scalar_text(fields.get("title"))
                given_at = datetime.fromisoformat(at)
                return cls(key, title, fingerprint, given_at, values, tuple(withheld))
        raise ValueError("This is not an answer.")
