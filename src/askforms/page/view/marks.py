"""The values of the row inputs as the page holds them, which is by each row's position.

A review, and a choice of several rows, has one character per row: see js/src/widgets/marks.ts.
Each `*_state` takes a plain answer, such as a default, and passes over what does not fit the rows.
"""

from typing import Any

from askforms.core.values.text import identity, is_scalar
from askforms.core.widgets.inputs import Input

_FIRST = ord("0")
_UNMARKED = -1


def verdicts_of(entry: Input) -> list[Any]:
    """The distinct verdicts of a review, in the order in which the page numbers them."""
    members = (entry.part("verdict") or {}).get("enum", [])
    return list({identity(member): member for member in members}.values())


def review_state(entry: Input, given: list[Any]) -> dict[str, Any]:
    """A row that `given` leaves out has the verdict's own default, or else is undecided."""
    places, verdicts = _places(entry), verdicts_of(entry)
    numbers = {identity(verdict): number for number, verdict in enumerate(verdicts)}

    def number_of(verdict: object, otherwise: int) -> int:
        return numbers.get(identity(verdict), otherwise) if is_scalar(verdict) else otherwise

    usual = number_of((entry.part("verdict") or {}).get("default"), _UNMARKED)
    choices, notes = [usual] * len(places), {}
    for row in reversed(given):  # so that the first of a repeated id wins
        if isinstance(row, dict) and isinstance(row.get("id"), str) and row["id"] in places:
            place = places[row["id"]]
            choices[place] = number_of(row.get("verdict"), usual)
            notes[str(place)] = row.get("note") if entry.part("note") else None
    kept = {place: note for place, note in notes.items() if isinstance(note, str) and note}
    return _marks(choices, len(verdicts)) | {"notes": kept}


def picked_state(entry: Input, given: list[Any]) -> dict[str, Any]:
    picked = {name for name in given if isinstance(name, str)}
    return _marks([0 if name in picked else _UNMARKED for name in _places(entry)], 1)


def rank_state(entry: Input, given: list[Any]) -> list[int]:
    places = _places(entry)
    return [places[name] for name in entry.completed(given)]


def read_review(entry: Input, sent: object) -> object:
    """The decided rows of a review from the page. Anything else is left for gate 3 to judge."""
    if not isinstance(sent, dict):
        return sent
    marks, notes, ids = sent.get("marks"), sent.get("notes"), entry.row_values or []
    if not isinstance(marks, str) or not isinstance(notes, dict) or len(marks) != len(ids):
        return sent
    verdicts = {chr(_FIRST + number): verdict for number, verdict in enumerate(verdicts_of(entry))}
    rows = []
    for place, (name, mark) in enumerate(zip(ids, marks, strict=True)):
        if mark in verdicts:
            note = notes.get(str(place))
            rows.append({"id": name, "verdict": verdicts[mark]} | ({"note": note} if note else {}))
    return rows


def _places(entry: Input) -> dict[str, int]:
    return {name: place for place, name in enumerate(entry.row_values or [])}


def _marks(choices: list[int], kinds: int) -> dict[str, Any]:
    marks = "".join([chr(_FIRST + choice) for choice in choices])
    return {"marks": marks, "counts": [marks.count(chr(_FIRST + kind)) for kind in range(kinds)]}
