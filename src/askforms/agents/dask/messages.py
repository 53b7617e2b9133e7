"""What a worker tells the notebook about an ask. Both travel pickled, as Dask's tasks do."""

from dataclasses import dataclass
from typing import Any

from askforms.answer import MASK, Answer
from askforms.core import AskError
from askforms.errors import AskTimeout, Declined, Dismissed, NobodyThere
from askforms.pending import Pending, Status

ENDINGS = (AskTimeout, Declined, Dismissed, NobodyThere)


@dataclass(frozen=True)
class Opening:
    """All that is needed to draw an ask, except its files."""

    envelope: dict[str, Any]
    draft: dict[str, Any]
    time_left: float | None
    dismissable: bool

    @classmethod
    def of(cls, pending: Pending) -> "Opening":
        return cls(pending.ask.to_dict(), pending.draft, pending.time_left(), pending.dismissable)


@dataclass(frozen=True)
class Outcome:
    """How an ask ended, for its receipt. It holds no secret."""

    status: Status
    answer: Answer | None = None
    error: AskError | None = None

    @classmethod
    def closed(cls, why: str) -> "Outcome":
        return cls("closed", error=AskError(why))

    @classmethod
    def of(cls, pending: Pending) -> "Outcome":
        ask, answer, error = pending.ask, pending.answer, pending.error
        if answer is not None:
            values = ask.concealed(answer, MASK)
            masked = Answer(
                values, form=ask.form, version=ask.version, source=answer.source, by=answer.by
            )
            return cls("answered", masked)
        if isinstance(error, AskError) and type(error) in (AskError, *ENDINGS):
            return cls(pending.status, error=type(error)(*error.args))
        # The type alone: an error from `check` carries the values, and may not be picklable.
        return cls.closed(f"The task stopped waiting ({type(error).__name__}).")


WORKER_GONE = Outcome.closed("The worker that asked has gone. Dask may run its task again.")
TASK_CANCELLED = Outcome.closed("The task that asked was cancelled.")
CLIENT_CLOSED = Outcome.closed("The Dask client has closed.")
