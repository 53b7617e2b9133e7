"""What is wrong with a live function, or with a condition that gate 1 never met."""

import re
import traceback
from collections.abc import Collection, Iterator

from askforms.authoring.conditions import spelt_conditions
from askforms.authoring.deferring import Deferred
from askforms.core import DataError, FormError
from askforms.core.gates.condition_check import Source, condition_findings
from askforms.core.gates.versions import OPERATORS_SINCE
from askforms.core.messages.wording import closest, hint, show
from askforms.live.parts import Slot
from askforms.live.revision import Revision

_OTHER_THREAD = (
    " In a page the function runs in a background thread. Open the connection inside it, or with"
    " check_same_thread=False."
)


def described(error: BaseException, revision: Revision, above: Collection[str]) -> str:
    """Our own errors name their place. Any other is named by its type and the function's line."""
    if isinstance(error, FormError | DataError):
        return " ".join(problem.message for problem in error.problems[:3])
    said = traceback.format_exception_only(type(error), error)[0].strip()
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__package__") != __package__:
            said += f" (line {line}, in {frame.f_code.co_name})."
            break
    if type(error).__module__ == "sqlite3" and "same thread" in said:
        return said + _OTHER_THREAD
    if (name := missing_key(error)) is None or name in above:
        is_secret = name in revision.ask.secret_fields
        return said + " A live function never gets a secret." * is_secret
    if name in revision.owners:
        return f"{said} A live function gets only the fields above it."
    return said + hint(name, above)


def missing_key(error: BaseException) -> str | None:
    """The name that a `KeyError` is about."""
    key = error.args[0] if isinstance(error, KeyError) and error.args else None
    return key if isinstance(key, str) else None


def why_unmeetable(deferred: Deferred, revision: Revision) -> str | None:
    """What gate 1 would have said of its conditions, as far as their fields are there."""
    inputs = {name: part.inputs[name] for name, part in revision.owners.items()}
    for name, condition in spelt_conditions(deferred.waiting, inputs).items():
        if (entry := revision.ask.inputs.get(name)) is None:
            continue
        if entry.holds_secret:
            return f'In "when", {show(name)} is a secret, which no live part can read.'
        source = None if entry.needs_kernel else Source(entry.schema, entry.item)
        if source is not None and revision.owners[name] is not revision.base:
            # Its options and its bounds may change, and its type with them.
            is_compared = source.is_picks and not isinstance(condition, dict)
            source = source if is_compared else None
        for _, why in condition_findings(condition, source, OPERATORS_SINCE):
            return f'In "when", {show(name)} {why}'
    return None


def misspellings(revision: Revision, known: Collection[str]) -> Iterator[str]:
    """Conditions on a name that is not among the `known` fields, but is much like one.

    A function could still have given such a field, so these are no errors.
    """
    for slot, _ in revision.contents():
        if isinstance(slot, Slot) and isinstance(slot.function, Deferred):
            for name in slot.function.waiting.keys["when"]:
                near = None if name in known else closest(name, known)
                if near and not _is_next_in_series(name, near):
                    yield (
                        f'{slot.call} was never shown: its "when" names {show(name)}, and the form'
                        f" had no such field. Did you mean {show(near)}?"
                    )


def _is_next_in_series(name: str, other: str) -> bool:
    """As `guest_3` is to `guest_2`."""
    return re.sub(r"_?\d+", "", name) == re.sub(r"_?\d+", "", other)
