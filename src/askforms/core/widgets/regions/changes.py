"""How the marks of an answer differ from the predictions, and that as the lines of a receipt."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from askforms.core.messages.message import say
from askforms.core.widgets.regions.packing import Key, sources

Place = tuple[float, ...]
Kind = Literal["added", "changed", "deleted"]

#: Past this many pairs, a mark that was moved counts as one deleted and one added.
_MOST_PAIRS = 100_000
_LEAST_OVERLAP = 0.1


class Change(NamedTuple):
    """The index of a prediction and that of the mark which it became. Either may be missing."""

    before: int | None
    after: int | None

    @property
    def kind(self) -> Kind:
        return "added" if self.before is None else "deleted" if self.after is None else "changed"


def find_changes(
    before: list[Key], after: list[Key], overlap: Callable[[Place, Place], float]
) -> list[Change]:
    """An answer does not say where a mark came from, so the best overlap counts as its origin."""
    kept = sources(after, before)
    gone = sorted(set(range(len(before))).difference(kept))
    new = [index for index, source in enumerate(kept) if source is None]
    in_place = sources([after[n][:-1] for n in new], [before[n][:-1] for n in gone])
    origins = {n: gone[at] for n, at in zip(new, in_place, strict=True) if at is not None}
    left = set(gone).difference(origins.values())
    rest = [n for n in new if n not in origins]
    if len(left) * len(rest) <= _MOST_PAIRS:
        pairs = ((overlap(before[old][:-1], after[n][:-1]), old, n) for old in left for n in rest)
        for _, old, n in sorted((p for p in pairs if p[0] >= _LEAST_OVERLAP), reverse=True):
            if old in left and n not in origins:
                origins[n] = old
                left.remove(old)
    return [*(Change(origins.get(n), n) for n in new), *(Change(n, None) for n in sorted(left))]


def describe(noun: str, before: list[str], after: list[str], changes: list[Change]) -> list[str]:
    """A count, what has changed, and then the other marks. `before` and `after` are lines."""
    total = say(f"{noun}.count", count=len(after))
    if not before:
        return [total.text(), *after]
    counts = Counter(change.kind for change in changes)
    tally = tuple(say(f"marks.{kind}", count=counts[kind]) for kind in sorted(counts))
    heading = say("marks.tally" if tally else "marks.unchanged", total=total, changes=tally)
    lines = [
        say(
            f"mark.{change.kind}",
            before="" if change.before is None else before[change.before],
            after="" if change.after is None else after[change.after],
        ).text()
        for change in changes
    ]
    touched = {change.after for change in changes}
    return [heading.text(), *lines, *(line for n, line in enumerate(after) if n not in touched)]
