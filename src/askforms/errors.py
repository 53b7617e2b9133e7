"""The ways in which an ask ends without an answer."""

from askforms.core import Ask, AskError

__all__ = ["AskTimeout", "Declined", "NobodyThere"]


class Declined(AskError):
    """The person pressed Decline. `reason` is their text, or `None`."""

    def __init__(self, reason: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        # Quoted, so that control characters in the reason stay text in a traceback.
        return "The person declined" + ("." if self.reason is None else f": {self.reason!r}")


class NobodyThere(AskError):
    """No surface can reach a person. The message names the ways out."""

    #: The message's first sentence, for a caller that has other ways out to offer.
    summary: str | None = None


class AskTimeout(AskError, TimeoutError):
    """Time ran out before an answer was accepted."""


class Dismissed(AskError):
    """The person pressed Cancel, on one of the few forms that offer it beside Decline."""


def nobody_there(cause: str) -> NobodyThere:
    """The error for `cause`, a clause such as "input is not a terminal", with the ways out."""
    summary = f"Nobody can answer this form: {cause}."
    error = NobodyThere(
        f"{summary} Run it in JupyterLab or a terminal; or start `askforms inbox` and set "
        "ASKFORMS_INBOX, to answer it from a browser; or pass "
        'unattended="auto" (or set ASKFORMS_UNATTENDED=auto) to take the automatic answer; or '
        'answer it once with remember="key"; or script it with askforms.testing.answering.'
    )
    error.summary = summary
    return error


def away_from_kernel(
    ask: Ask, why: str = "only a notebook whose kernel runs this code can draw it"
) -> NobodyThere:
    """The error for an ask that `needs_kernel`, where nobody can use its widget."""
    label = next(entry.label for entry in ask.inputs.values() if entry.needs_kernel)
    summary = f"Nobody can answer this form: {label!r} is an embedded widget, and {why}."
    error = NobodyThere(
        f"{summary} Run it in JupyterLab; or ask with another input of askforms.ui; or answer it "
        'once with remember="key"; or script it with askforms.testing.answering.'
    )
    error.summary = summary
    return error
