"""The places where an ask can be answered."""

from typing import Protocol

from askforms.pending import Pending


class Surface(Protocol):
    """Shows an ask, hands what it gets to `Pending.submit`, and returns once the ask has settled.

    A surface calls `attend` or `expire_if_due` while it waits. When it cannot reach a person it
    calls `reaches_nobody`, and may then return with the ask still open, for the inbox. It also
    returns when another thread settles the ask. Given an ask that has settled already, such as a
    remembered one, it shows the outcome and returns.
    """

    def wait(self, pending: Pending) -> None: ...

    async def wait_async(self, pending: Pending) -> None: ...


def has_page(surface: Surface) -> bool:
    """Whether it would draw an ask in a page now, as far as can be known without trying."""
    return bool(getattr(surface, "has_page", False))


def attends(surface: Surface) -> bool:
    """Whether its `wait` calls `Pending.attend` in the caller's thread, for as long as it waits."""
    return bool(getattr(surface, "attends", False))
