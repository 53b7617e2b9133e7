"""A review of a patch in its three shapes: as a value, as the page holds it, and to work on."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from askforms.core.patches.patch import File, Hunk, HunkId
from askforms.core.schema.paths import Schema
from askforms.core.widgets.rows import listed

VERDICTS = ("accept", "reject")
SIDES = ("old", "new")

#: A line to comment on: its file, its side and its number.
Spot = tuple[str, str, int]

#: The page holds a verdict under the hunk's place, and a comment under its file's and its line.
_KEY = re.compile(r"([0-9]{1,9})(?: (old|new) ([0-9]{1,10}))?")
_TEXT = {"type": "string"}


def _records(required: dict[str, Schema], **optional: Schema) -> Schema:
    entry = {"type": "object", "required": list(required), "properties": required | optional}
    return {"type": "array", "items": entry}


SCHEMA: Schema = {
    "type": "object",
    "properties": {
        "patch": _TEXT,
        "hunks": _records(
            {"file": _TEXT, "index": {"type": "integer"}, "verdict": _TEXT | {"enum": [*VERDICTS]}}
        ),
        "comments": _records(
            {"file": _TEXT, "line": {"type": "integer"}, "side": _TEXT | {"enum": [*SIDES]}},
            text=_TEXT,
        ),
    },
}


class Review(NamedTuple):
    """What the person has said so far."""

    verdicts: dict[HunkId, str]
    comments: dict[Spot, str]


class Reviewed:
    """A patch, with its hunks and lines to look up."""

    def __init__(self, files: tuple[File, ...]) -> None:
        self.files = files
        self.hunks: dict[HunkId, tuple[File, Hunk]] = {
            (file.name, hunk.index): (file, hunk) for file in files for hunk in file.hunks
        }
        self.places = {name: place for place, name in enumerate(self.hunks)}
        #: The files' names, each with its place. A patch may have several parts for one.
        self.names = {name: n for n, name in enumerate(dict.fromkeys(f.name for f in files))}
        self._ids, self._names = list(self.hunks), list(self.names)

    @cached_property
    def _spots(self) -> dict[Spot, tuple[int, Spot]]:
        spots: dict[Spot, tuple[int, Spot]] = {}
        for (name, _), (_, hunk) in self.hunks.items():
            for line in hunk.numbered():
                sides = zip(SIDES, (line.old, line.new), strict=True)
                own = [(name, side, number) for side, number in sides if number]
                for spot in own:
                    spots.setdefault(spot, (len(spots), own[-1]))
        return spots

    def spot(self, file: str, side: str, line: int) -> Spot | None:
        """That line, if the patch shows it. One that both sides have goes by its new number."""
        found = self._spots.get((file, side, line))
        return found and found[1]

    def review_of(self, value: object) -> Review:
        """What is sound in an answer or a draft, which may hold anything."""
        review, given = Review({}, {}), value if isinstance(value, dict) else {}
        for entry in listed(given.get("hunks")):
            match entry:
                case {"file": str(file), "index": int(index), "verdict": str(verdict)}:
                    if (file, index) in self.hunks and verdict in VERDICTS:
                        review.verdicts[file, index] = verdict
        for entry in listed(given.get("comments")):
            match entry:
                case {"file": str(file), "side": str(side), "line": int(line), "text": str(text)}:
                    if spot := self.spot(file, side, line):
                        earlier = review.comments.get(spot)
                        review.comments[spot] = f"{earlier}\n{text}" if earlier else text
        return review

    def value_of(self, review: Review) -> dict[str, Any]:
        """The review in the patch's order, as an answer that still lacks its patch."""
        verdicts, comments = review
        return {
            "hunks": [
                {"file": file, "index": index, "verdict": verdicts[file, index]}
                for file, index in sorted(verdicts, key=self.places.__getitem__)
            ],
            "comments": [
                {"file": file, "line": line, "side": side, "text": comments[file, side, line]}
                for file, side, line in sorted(comments, key=lambda spot: self._spots[spot][0])
            ],
        }

    def held(self, review: Review) -> dict[str, str]:
        return {str(self.places[name]): verdict for name, verdict in review.verdicts.items()} | {
            f"{self.names[file]} {side} {line}": text
            for (file, side, line), text in review.comments.items()
        }

    def review_held(self, held: Mapping[str, object]) -> Review:
        """The inverse of `held`, less what does not fit."""
        review = Review({}, {})
        for key, text in held.items():
            match self._named(key), text:
                case (str(file), int(index)), str(verdict) if verdict in VERDICTS:
                    review.verdicts[file, index] = verdict
                case (str(file), str(side), int(line)), str(comment) if comment:
                    review.comments[file, side, line] = comment
        return review

    def has_key(self, key: str) -> bool:
        return self._named(key) is not None

    def _named(self, key: str) -> HunkId | Spot | None:
        if not (found := _KEY.fullmatch(key)):
            return None
        place, side = int(found[1]), found[2]
        if not side:
            return self._ids[place] if place < len(self._ids) else None
        is_file = place < len(self._names)
        return self.spot(self._names[place], side, int(found[3])) if is_file else None
