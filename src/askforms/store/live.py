"""What `remember=` needs of an ask with live parts, whose question depends on its answer."""

from typing import Any

from askforms.live.pending import LivePending
from askforms.store.identity import Identity, identify_parts

#: Where a draft has the meanings of its live fields. No field has this name.
MEANINGS = ""


def with_first_parts(identity: Identity, pending: LivePending) -> Identity:
    """The identity, with the live parts of the untouched form, which tell most such asks apart."""
    pending.revise(lambda revision: {k: e.untouched() for k, e in revision.ask.inputs.items()})
    return shown_in(pending, identity)


def shown_in(pending: LivePending, around: Identity | None = None) -> Identity:
    """The identity of the live parts as they are."""
    parts = pending.revision.parts.values()
    return identify_parts(
        [(one.key, one.items, one.ask, one.compiled.data) for one in parts], around
    )


def restore(pending: LivePending, draft: dict[str, Any]) -> None:
    meanings = draft.pop(MEANINGS, None)
    pending.restore(draft, meanings if isinstance(meanings, dict) else {})


def with_meanings(pending: LivePending) -> dict[str, Any]:
    """The draft, as it is stored."""
    digests = {name: one for name, one in pending.fields.digests().items() if name in pending.draft}
    return pending.draft | {MEANINGS: digests}
