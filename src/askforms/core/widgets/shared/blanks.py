"""The key of the widgets that take free text, by which spaces alone are no answer."""

from askforms.core import v1
from askforms.core.widgets.keys import Key

ALLOW_BLANK = Key(
    "boolean", 'Whether spaces alone count as an answer. Needs "askforms": 2.', True, since=2
)


def blank_setting(needs_text: bool) -> bool | None:
    """What a `ui` function gives an item as its `allowBlank`."""
    return False if needs_text and not v1.active() else None
