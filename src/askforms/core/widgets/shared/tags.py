"""What a line of text calls the display that it stands for."""

from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import say
from askforms.core.messages.templates import table


def name_of(kind: str) -> str:
    """`File list` for `file-list`."""
    key = f"shown.{kind}"
    return say(key).text() if key in table("en") else kind.replace("-", " ").capitalize()


def tag(kind: str) -> str:
    """`[image]`. In English the format fixes the word."""
    return f"[{kind if spoken() == ENGLISH else name_of(kind)}]"
