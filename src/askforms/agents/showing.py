"""Show values that came from a model or a server: whole, and as text."""

from typing import Any

from askforms import ui
from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import say
from askforms.core.render.escape import reveal

TITLE_LENGTH = 120


def headed(message: str, otherwise: str) -> tuple[str, list[Any]]:
    """A title and the items below it. A short message is the title, and a long one is shown."""
    message = message.strip()
    if not message:
        return as_title(otherwise), []
    if len(message) <= TITLE_LENGTH and message.isprintable():
        return message, []
    return as_title(otherwise), [ui.callout(message)]


def as_title(text: str) -> str:
    text = " ".join(reveal(text).split())
    return text if len(text) <= TITLE_LENGTH else f"{text[: TITLE_LENGTH - 1]}…"


def complaints(error: Any) -> list[tuple[tuple[str | int, ...], str]]:
    """Each place and message in a pydantic `ValidationError`."""
    return [(one["loc"], _complaint(one)) for one in error.errors()]


def _complaint(error: Any) -> str:
    if spoken() == ENGLISH:
        return str(error["msg"]).removeprefix("Value error, ")
    from askforms.authoring.schemas.model_faults import wording_of

    return wording_of(error).about(say("name.value")).text()
