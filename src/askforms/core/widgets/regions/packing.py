"""Marks as they travel. js/src/kit/regions/packing.ts reads and writes the same.

Each entry is a mark's key, or `[from, to]` for a run of untouched predictions. So a draft grows
with the edits alone, and a prediction that nobody touched never passes through JavaScript.
"""

from typing import Any

from askforms.core.values.numbers import is_number

#: The numbers of a mark's place, then the number of its label.
Key = tuple[float, ...]


def sources(keys: list[Key], predicted: list[Key]) -> list[int | None]:
    """For each mark, which of the predictions it is. None of those stands for two."""
    unused: dict[Key, list[int]] = {}
    for index in reversed(range(len(predicted))):
        unused.setdefault(predicted[index], []).append(index)
    return [unused[key].pop() if unused.get(key) else None for key in keys]


def pack(keys: list[Key], predicted: list[Key]) -> list[list[float]]:
    """The marks for the page.

    >>> pack([(0, 3, 0), (4, 9, 1), (12, 15, 1)], [(0, 3, 0), (4, 9, 1), (12, 15, 0)])
    [[0, 2], [12, 15, 1]]
    """
    packed: list[list[float]] = []
    for key, source in zip(keys, sources(keys, predicted), strict=True):
        if source is None:
            packed.append(list(key))
        elif packed and len(packed[-1]) == 2 and packed[-1][1] == source:
            packed[-1][1] += 1
        else:
            packed.append([source, source + 1])
    return packed


def unpack(sent: Any, predictions: int, size: int) -> list[int | Key] | None:
    """Each mark as a prediction's index or as a key. `None` if `sent` is not of this form."""
    if type(sent) is not list:
        return None
    marks: list[int | Key] = []
    unused = predictions
    for entry in sent:
        match entry:
            case [int(low), int(high)] if 0 <= low < high <= min(predictions, low + unused):
                marks += range(low, high)
                unused -= high - low
            case list() if len(entry) == size + 1 and all(map(is_number, entry)):
                marks.append(tuple(entry))
            case _:
                return None
    return marks
