"""The list of items, searched and filtered here, of which a page gets a few rows."""

import bisect
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from askforms.annotating.page.acts import MOST_IN_BULK
from askforms.annotating.page.cards import mark_view
from askforms.annotating.run import Run
from askforms.annotating.showing import text_of
from askforms.core.values.text import cut

ROWS = 50
_ROW_LENGTH = 160
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


class Listing:
    def __init__(self, run: Run) -> None:
        self._run = run
        #: The last search: its words, how many items it has read, and which of them it found.
        self._words: list[str] = []
        self._searched = 0
        self._found: list[int] = []

    def page(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The rows from `start`, or else those around the item `at`. With `all`, every position."""
        matches = self._filtered(self._search(str(request.get("query", ""))), request.get("filter"))
        if request.get("all"):
            return {"positions": list(matches[:MOST_IN_BULK])}
        start, at = request.get("start"), request.get("at")
        if type(start) is not int:
            start = bisect.bisect_left(matches, at) if type(at) is int else 0
        start = max(0, min(start, len(matches) - 1)) // ROWS * ROWS
        rows = [self._row(position) for position in matches[start : start + ROWS]]
        return {"total": len(matches), "start": start, "size": ROWS, "rows": rows}

    def _row(self, position: int) -> dict[str, Any]:
        run = self._run
        text = " ".join(text_of(run.items[position])[: 4 * _ROW_LENGTH].split())
        return {
            "position": position,
            "text": cut(text or str(run.items.ids[position]), _ROW_LENGTH),
            "mark": mark_view(run.ledger, position),
        }

    def _search(self, query: str) -> Sequence[int]:
        items, words = self._run.items, _folded(query).split()
        if not words:
            return range(len(items))
        if words != self._words:
            self._words, self._searched, self._found = words, 0, []
        for position in range(self._searched, len(items)):
            id = "" if items.has_digests else items.ids[position]
            text = _folded(f"{id} {text_of(items[position])}")
            if all(word in text for word in words):
                self._found.append(position)
        self._searched = len(items)
        return self._found

    def _filtered(self, positions: Sequence[int], wanted: object) -> Sequence[int]:
        marks = self._run.ledger.saved
        match wanted:
            case "undone":
                done = {at for at, mark in marks.items() if mark.values is not None}
                return [at for at in positions if at not in done]
            case "flagged":
                kept = {at for at, mark in marks.items() if mark.record.flag is not None}
            case "done" | "skipped" | "outdated":
                kept = {at for at, mark in marks.items() if mark.state == wanted}
            case str() if wanted.startswith("label:"):
                label = wanted.removeprefix("label:")
                kept = {at for at, mark in marks.items() if label in mark.labels}
            case _:
                return positions
        return sorted(kept if isinstance(positions, range) else kept.intersection(positions))


def _folded(text: str) -> str:
    """In any case, and without accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text).casefold().translate(_ACCENTS)
