"""What goes wrong in an inbox, and how it is logged."""

import logging
import traceback

log = logging.getLogger("askforms.inbox")


class InboxError(Exception):
    """The inbox cannot do what it was told. The message names the place and the fix."""


def log_fault(error: BaseException) -> None:
    """Log where `error` was raised, and not its message, which could quote a secret or a token."""
    if code := getattr(error, "sqlite_errorname", None):
        log.error("The inbox cannot use its database (%s).", code)
    else:
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("The inbox carried on after %s in:\n%s", type(error).__name__, frames)
