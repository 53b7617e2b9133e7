"""`agreement`: how far several people gave the same labels."""

import contextlib
import itertools
import json
import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from askforms.annotating.coefficients import Level, cohen_kappa, krippendorff_alpha
from askforms.annotating.confusion import Confusion, agreement_html
from askforms.core import json_text
from askforms.core.messages.wording import count, either, few, hint, show
from askforms.core.values.display import value_text
from askforms.core.values.numbers import is_number
from askforms.store.location import check_key
from askforms.store.records import StoredAnswer
from askforms.store.series import Paths, find_stores, latest_records

__all__ = ["Agreement", "agreement"]


@dataclass(frozen=True, repr=False)
class Agreement:
    """What `agreement` found. In a notebook it shows a confusion matrix."""

    #: Krippendorff's alpha, over everybody. NaN with no shared item, or only one label used.
    alpha: float
    #: Cohen's kappa, for each pair of people who share an item, with their names in order.
    kappa: dict[tuple[str, str], float]
    #: The ids of the items whose labels differ.
    disputed: list[str | int]
    _level: Level = field(compare=False)
    _confusion: Confusion = field(compare=False)

    def __repr__(self) -> str:
        disputed = f"{len(self.disputed):,} of {count(self._confusion.items, 'shared item')}"
        return f"<Agreement: alpha {self.alpha:.3f} ({self._level}), {disputed} disputed>"

    def _repr_html_(self) -> str:
        return agreement_html(self.alpha, self._level, self.kappa, self.disputed, self._confusion)


def agreement(
    remember: str, field: str = "label", *, level: Level = "nominal", path: Paths | None = None
) -> Agreement:
    """Measure how far the people who answered under a key agree. Not all need label every item.

    Args:
        remember: The key that the answers were stored under.
        field: The field to compare.
        level: For alpha. `"nominal"` labels only differ or not. `"ordinal"` ones have an order:
            that of the numbers, or of the choices. `"interval"` ones are numbers.
        path: As for `load_answers`.

    Raises:
        ValueError: No answer has the field, or its values do not suit `level`.
    """
    check_key(remember)
    if level not in get_args(Level):
        raise ValueError(f"level must be {either(get_args(Level))}, not {level!r}.")
    records = _records_with(field, remember, path)
    _warn_of_changed_items(records)
    labels = [_Label(record.values[field], record.positions.get(field)) for record in records]
    scale = _scale(labels, level, field)
    units: dict[Any, dict[str, str]] = defaultdict(dict)
    for record, label in zip(records, labels, strict=True):
        units[record.id][record.by or ""] = label.key
    pairs: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for unit in units.values():
        for first, second in itertools.combinations(sorted(unit), 2):
            pairs[first, second].append((unit[first], unit[second]))
    names = {label.key: value_text(label.value) for label in sorted(labels, key=_Label.order)}
    shared = Counter({people: len(pairs[people]) for people in sorted(pairs)})
    cells = Counter(itertools.chain.from_iterable(pairs.values()))
    return Agreement(
        krippendorff_alpha([[scale[key] for key in u.values()] for u in units.values()], level),
        {people: cohen_kappa(pairs[people]) for people in shared},
        [id for id, unit in units.items() if len(set(unit.values())) > 1],
        level,
        Confusion(names, cells, shared, sum(len(unit) > 1 for unit in units.values())),
    )


class _Label:
    """A value, and its position among the choices that it was picked from."""

    def __init__(self, value: Any, position: int | None) -> None:
        self.value, self.position = value, position
        #: Equal for equal values: 1 is 1.0 and is not true, and the order of keys does not count.
        self.key = json_text(value)
        if "{" in self.key:
            self.key = json.dumps(json.loads(self.key), sort_keys=True)

    def number(self) -> float | None:
        with contextlib.suppress(ValueError, OverflowError):
            if is_number(self.value) or isinstance(self.value, str | bool):
                return number if math.isfinite(number := float(self.value)) else None
        return None

    def order(self) -> tuple[float, str]:
        place = self.position if (number := self.number()) is None else number
        return math.inf if place is None else place, self.key


def _records_with(field: str, key: str, path: Paths | None) -> list[StoredAnswer]:
    latest, keys = latest_records(key, find_stores(path))
    done = [record for record in latest if record.done and record.id is not None]
    if not done:
        advice = hint(key, sorted(keys - {key}), "There are answers under")
        raise ValueError(f"No labels are stored under {show(key)}.{advice}")
    if not (records := [record for record in done if record.values.get(field) is not None]):
        fields = list(dict.fromkeys(name for record in done for name in record.values))
        advice = hint(field, fields, "Pass")
        raise ValueError(f"No answer under {show(key)} has the field {show(field)}.{advice}")
    return records


def _scale(labels: list[_Label], level: Level, field: str) -> Mapping[str, object]:
    """What each label counts as at this level."""
    if level == "nominal":
        return {label.key: label.key for label in labels}
    numbers = {label.key: label.number() for label in labels}
    odd = next((label for label in labels if numbers[label.key] is None), None)
    if odd is None:
        return numbers
    problem = f'level="{level}" cannot place {show(odd.value)} of the field {show(field)}'
    if level == "interval":
        raise ValueError(f'{problem}, since it is not a number. Use "ordinal" or "nominal".')
    placed = {(label.key, label.position) for label in labels}
    positions = dict(placed)
    if None in positions.values() or not len(placed) == len(positions) == len(
        {*positions.values()}
    ):
        raise ValueError(
            f"{problem}. It needs numbers, or choices that everybody was offered in the same order."
        )
    return positions


def _warn_of_changed_items(records: list[StoredAnswer]) -> None:
    versions = Counter(id for id, _ in {(record.id, record.fingerprint) for record in records})
    if changed := sorted((id for id, number in versions.items() if number > 1), key=str):
        warnings.warn(
            f"People were shown different content for {count(len(changed), 'id')}: "
            f"{few(map(show, changed), len(changed), 'and')}. Those labels are compared all the "
            "same. If the items have been changed, everybody should run annotate again.",
            RuntimeWarning,
            stacklevel=3,
        )
