"""Live parts in a terminal: each is made once the fields above it have been answered."""

from typing import Any

from askforms.core import Ask, when_holds
from askforms.live.pending import LivePending
from askforms.surfaces.terminal.console import Console, Settled


class Following:
    """Keeps an ask's revision, and what Enter keeps in its fields, in step with a dialogue."""

    def __init__(self, pending: LivePending, console: Console) -> None:
        self._pending, self._console = pending, console
        self._since: dict[str, int] = {}

    def follow(self, values: dict[str, Any], earlier: dict[str, Any]) -> Ask:
        """The ask, as far as `values` lead. Raises `Settled` if it has ended meanwhile."""
        pending, before = self._pending, self._pending.revision.number
        with self._console.interruptible():
            pending.revise(
                lambda _: values,
                awaited=lambda entry: entry.field not in values and when_holds(entry.when, values),
            )
        pending.expire_if_due()
        if pending.status != "open":
            raise Settled
        if pending.revision.number != before:
            self._console.drop_unread_keys()  # A function may have taken a while.
        for name, known in pending.fields.known.items():
            if self._since.get(name) != known.since:
                self._since[name] = known.since
                values.pop(name, None)
                earlier.pop(name, None)
                if name in pending.draft:
                    earlier[name] = pending.draft[name]
        for name in values.keys() - pending.ask.inputs.keys():
            del values[name]
        return pending.ask
