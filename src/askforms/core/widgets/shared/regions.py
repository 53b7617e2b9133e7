"""What the definitions of `spans` and `boxes` have in common."""

from askforms.core.messages.message import first_of
from askforms.core.messages.wording import short
from askforms.core.schema.paths import Schema
from askforms.core.values.numbers import is_number
from askforms.core.values.text import cut, scalar_text
from askforms.core.widgets.definition import View
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.rows import listed

#: A projection lists this many predictions.
_MOST_LINES = 200


def marks_with(kind: type[Regions], types: dict[str, tuple[str, ...]], about: str) -> Pairing:
    """The pairing with a list of objects that have keys of these types, and perhaps a label."""

    def fits(node: Schema) -> bool:
        parts = node.get("items", {}).get("properties", {})
        has_labels = "label" not in parts or bool({"enum", "enumFrom"} & parts["label"].keys())
        return has_labels and all(parts.get(k, {}).get("type") in t for k, t in types.items())

    return Pairing(kind, f'"array" of objects with {about} and any "label" as an "enum"', fits)


def regions_view(entry: Regions) -> View:
    """The labels and the predictions, with the score of each that has one."""
    labels = [option.label for option in entry.labels]
    view: View = {"labels": labels, "predicted": list(map(list, entry.predicted))}
    scores = [_score(mark) for mark in listed(entry.schema.get("default"))]
    return view | {"scores": scores} if any(scores) else view


def _score(mark: object) -> str | None:
    score = mark.get("score", mark.get("confidence")) if isinstance(mark, dict) else None
    if isinstance(score, float) and is_number(score):
        return f"{score:.2f}"
    return cut(short(scalar_text(score)), 12) or None


def prediction_lines(entry: Regions) -> list[str]:
    return first_of(entry.default() or [], _MOST_LINES, lambda mark: f"- {entry.line(mark)}")
