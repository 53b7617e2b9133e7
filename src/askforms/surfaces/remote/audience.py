"""Who an ask is for, and how they hear of it: the options `to` and `notify`."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

MOST_NAMES = 200


@dataclass(frozen=True)
class Notice:
    """What a `notify=` function gets when an ask waits. It holds none of the ask's data.

    `title` and `agent` are as the ask has them, so escape them for wherever you send them. `link`
    opens the ask for someone who is signed in to the inbox. It is `None` if the ask is in no inbox.
    """

    title: str
    agent: str | None
    link: str | None


#: Apprise addresses as text, or a function.
Target = str | Callable[[Notice], object]
Notify = Target | Iterable[Target]
To = str | Iterable[str]


@dataclass(frozen=True)
class Audience:
    to: tuple[str, ...] | None = None
    #: `None` leaves it to the environment. An address holds credentials.
    notify: tuple[Target, ...] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, to: To | None, notify: Notify | None) -> "Audience":
        """Check what a caller passed."""
        return cls(None if to is None else _names(to), None if notify is None else _targets(notify))

    def targets(self) -> tuple[Target, ...]:
        if self.notify is None:
            return _targets(os.environ.get("ASKFORMS_NOTIFY", ""))
        return self.notify


ANYONE = Audience()


def _names(to: object) -> tuple[str, ...]:
    names = _listed(to)
    for name in names:
        if not isinstance(name, str):
            kind = type(name).__name__
            raise TypeError(f"to must be a name or a list of names, and not a {kind}.")
    if not names or not all(name.strip() for name in names):
        raise ValueError(
            f"to {'has a blank name' if names else 'is empty'}. Name who may answer in the inbox, "
            "or leave it out to let anyone there answer."
        )
    distinct = tuple(dict.fromkeys(name.strip() for name in names))
    if len(distinct) > MOST_NAMES:
        raise ValueError(f"to has {len(distinct):,} names, and may have {MOST_NAMES}.")
    return distinct


def _targets(notify: object) -> tuple[Target, ...]:
    targets = [notify] if callable(notify) else _listed(notify)
    for target in targets:
        if not (isinstance(target, str) or callable(target)):
            raise TypeError(
                "notify must be an Apprise address, a function or a list of those, and not a "
                f"{type(target).__name__}."
            )
    return tuple(target for target in targets if callable(target) or target.strip())


def _listed(given: object) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        return list(given)
    return [given]
