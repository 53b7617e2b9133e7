"""The keys of a layout's items: those that all have, and those that several widgets share."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

TONES = ("info", "ok", "warn", "bad")


@dataclass(frozen=True)
class Key:
    """A key of an item.

    `kind` is `string`, `boolean`, `count`, `strings`, `string-map`, `value-map`, `path`,
    `bound`, `picks`, `options`, `columns`, `when`,
    `requires`, `item`, `items`, `item-lists` or `tabs`.
    """

    kind: str
    description: str
    default: Any = None
    choices: tuple[str, ...] = ()
    required: bool = False
    #: The version of form files that brought it.
    since: int = 1


def text_key(description: str, default: str | None = None) -> Key:
    """A key that holds text."""
    return Key("string", description, default)


def _keys(**keys: Key) -> Mapping[str, Key]:
    return MappingProxyType(keys)


COMMON_KEYS = _keys(
    widget=Key("string", "The widget's name.", required=True),
    field=text_key("The answer field that this input fills."),
    bind=Key("path", "The path of the data to show."),
    label=text_key("The input's label, or the display's heading."),
    help=text_key("A hint under the label."),
    when=Key("when", "Show this only while each named field meets its condition."),
    requires=Key("requires", "The catalog version that this item needs, as askCatalog."),
    fallback=Key("item", "The item to use where this one is not known."),
)
CONDITION_KEYS = _keys(
    contains=Key("picks", "This option, or any of these, is among the picks.", since=2),
    minimum=Key("bound", "The number or date is at least this.", since=2),
    maximum=Key("bound", "The number or date is at most this.", since=2),
    above=Key("bound", "The number or date is more than this.", since=2),
    below=Key("bound", "The number or date is less than this.", since=2),
    minItems=Key("count", "There are at least so many picks.", since=2),
    maxItems=Key("count", "There are picks, and at most so many.", since=2),
)
OPTION_KEYS = _keys(
    **{"from": Key("path", "The path of the rows to choose from.", required=True)},
    value=text_key("The row key that holds the value.", "id"),
    label=text_key("The row key that holds the label.", "label"),
    description=text_key("The row key that holds the description."),
)
COLUMN_KEYS = _keys(
    key=Key("string", "The row key to show.", required=True),
    label=text_key("The heading, in place of the key."),
    unit=text_key("Text to put after each value."),
    align=Key("string", "Align the cells to the right.", choices=("right",)),
    mono=Key("boolean", "Use a monospaced font.", False),
    format=Key("string", "Draw a signed change or a badge.", choices=("delta", "pill")),
    tones=Key("string-map", "The tone of the badge for each value."),
    sortKey=text_key("The row key to sort this column by, in place of its own."),
)

PLACEHOLDER = text_key("Example text shown while the box is empty.")
UNIT = text_key("The unit shown after the number.")
OPTIONS = Key("options", "Take the choices from rows of the data.")
LABELS = Key("string-map", "The label for each value.")
DESCRIPTIONS = Key("string-map", "The description for each value.")
VALUES = Key(
    "value-map",
    'What each choice answers with, such as a number or null. Needs "askforms": 2.',
    since=2,
)
TONE_MAP = Key("string-map", "The tone for each value: info, ok, warn or bad.")
COLUMNS = Key("columns", "The columns to show, each with a key.")
TITLE_KEY = text_key("The row key that holds the title.", "title")
META_KEY = text_key("The row key that holds a short remark.", "meta")
FILE_KEY = text_key("The row key that holds the file.", "file")
NAME = text_key("The name shown in the bar above it.")


def tones_of(item: Mapping[str, Any]) -> dict[str, str]:
    """The item's `tones`, less any that is not a tone. Gate 1 does not check those of a column."""
    tones = item.get("tones")
    known = tones.items() if isinstance(tones, dict) else ()
    return {value: tone for value, tone in known if isinstance(tone, str) and tone in TONES}
