"""What has been entered in the live fields, kept from one revision to the next."""

import copy
import dataclasses
from collections.abc import Mapping
from typing import Any

from askforms.core.limits import MAX_ABSENT_FIELDS
from askforms.core.widgets.inputs import conceal
from askforms.core.widgets.kinds.base import Input
from askforms.live.meanings import AFRESH, Meaning, carried
from askforms.live.revision import Revision


@dataclasses.dataclass(frozen=True)
class Known:
    """A live field as it last was. It is remembered while it is absent, as its draft is."""

    meaning: Meaning
    #: The revision since which its values have had that meaning.
    since: int
    #: Whether some of its draft has been dropped since it was last edited.
    lost: bool
    #: Its input, if that holds a secret.
    secret: Input | None
    #: What was left of its draft, if any was lost.
    left: Any = None


class LiveFields:
    def __init__(self) -> None:
        self.known: dict[str, Known] = {}
        #: For a draft from an earlier run, the digests of the meanings that it was entered under.
        self._restored: dict[str, str] = {}

    def restore(self, digests: Mapping[str, str]) -> None:
        self.known, self._restored = {}, dict(digests)

    def digests(self) -> dict[str, str]:
        return self._restored | {name: one.meaning.digest for name, one in self.known.items()}

    def concealed(self, draft: Mapping[str, Any]) -> dict[str, Any]:
        """Without secrets, even those of fields that are absent."""
        return conceal({name: one.secret for name, one in self.known.items() if one.secret}, draft)

    def is_unchanged(self, name: str, revision: Revision) -> bool:
        """Whether the draft of a live field of `revision` still means what it did."""
        meaning = revision.meanings[name]
        if (known := self.known.get(name)) is not None:
            return known.meaning is meaning or known.meaning == meaning
        return name not in self._restored or self._restored[name] == meaning.digest

    def kept(self, name: str, draft: Mapping[str, Any], revision: Revision) -> tuple[Any, bool]:
        """What `revision` keeps of a field's draft, or `AFRESH`, and whether any of it is lost."""
        if name not in draft:
            return AFRESH, False
        if name not in revision.meanings or self.is_unchanged(name, revision):
            return draft[name], False
        known, entry = self.known.get(name), revision.ask.inputs[name]
        before = known.meaning if known else None
        return carried(draft[name], before, revision.meanings[name], entry)

    def move_to(self, revision: Revision, draft: dict[str, Any]) -> list[str]:
        """Bring `draft` in line with `revision`. Returns the fields that have another meaning."""
        known, changed = dict(self.known), []
        for name, meaning in revision.meanings.items():
            before = known.pop(name, None)  # so that the absent ones come first
            if before is not None and self.is_unchanged(name, revision):
                known[name] = dataclasses.replace(before, meaning=meaning)
                continue
            value, lost = self.kept(name, draft, revision)
            # No page may have shown the revision that dropped it, so the next must say so too.
            lost |= before is not None and before.lost and draft.get(name) == before.left
            draft[name], entry = value, revision.ask.inputs[name]
            if value is AFRESH:
                del draft[name]
            secret = entry if entry.holds_secret else None
            left = copy.deepcopy(draft.get(name)) if lost and not secret else None
            known[name] = Known(meaning, revision.number, lost, secret, left)
            changed.append(name)
        for name in list(known)[: max(0, len(known) - len(revision.meanings) - MAX_ABSENT_FIELDS)]:
            del known[name]
            draft.pop(name, None)
        self.known = known
        return changed
