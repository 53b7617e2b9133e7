"""How often strangers may do something, from one address and from all together."""

import time
from dataclasses import dataclass

from askforms.inbox.limits import Rate

_KEPT_ADDRESSES = 10_000
#: All addresses together get so many times what one does.
_CROWD = 20


@dataclass
class _Bucket:
    burst: float
    rate: float
    #: When it will be full again.
    full_at: float = 0.0

    def has_room(self) -> bool:
        return (self.full_at - time.monotonic()) * self.rate <= self.burst - 1

    def spend(self) -> None:
        self.full_at = max(self.full_at, time.monotonic()) + 1 / self.rate


class Rates:
    def __init__(self, each: Rate) -> None:
        self._each = each
        self._all = _Bucket(each.burst * _CROWD, each.per_second * _CROWD)
        self._buckets: dict[str, _Bucket] = {}

    def allows(self, address: str) -> bool:
        own = self._buckets.get(address)
        return self._all.has_room() and (own is None or own.has_room())

    def spend(self, address: str) -> None:
        own = self._buckets.pop(address, None) or _Bucket(*self._each)
        self._buckets[address] = own
        if len(self._buckets) > _KEPT_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        own.spend()
        self._all.spend()
