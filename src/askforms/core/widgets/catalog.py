"""The widgets: one row of facts for each."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal

CATALOG_VERSION = 1
TONES = ("info", "ok", "warn", "bad")

Role = Literal["input", "display", "layout"]
Binds = Literal["nothing", "optional", "value", "text", "list", "rows", "file", "two-files"]


@dataclass(frozen=True)
class Key:
    """A key of an item.

    `kind` is `string`, `boolean`, `count`, `strings`, `string-map`, `path`, `options`, `columns`,
    `when`, `requires`, `item`, `items`, `item-lists` or `tabs`.
    """

    kind: str
    description: str
    default: Any = None
    choices: tuple[str, ...] = ()
    required: bool = False


@dataclass(frozen=True)
class Widget:
    """What the format knows about a widget.

    `pairs` lists the answers that an input can give: a scalar type, `date`, `array` (of anything),
    `strings` (an array of them) or `verdicts` (an array of `{id, verdict}`). With `field_optional`
    it is a display when it names no field. With `covers_rows` its answer lists every row.
    """

    name: str
    role: Role
    description: str
    keys: Mapping[str, Key]
    binds: Binds = "nothing"
    pairs: tuple[str, ...] = ()
    field_optional: bool = False
    covers_rows: bool = False


def _text(description: str, default: str | None = None) -> Key:
    return Key("string", description, default)


def _keys(**keys: Key) -> Mapping[str, Key]:
    return MappingProxyType(keys)


COMMON_KEYS = _keys(
    widget=Key("string", "The widget's name.", required=True),
    field=_text("The answer field that this input fills."),
    bind=Key("path", "The path of the data to show."),
    label=_text("The input's label, or the display's heading."),
    help=_text("A hint under the label."),
    when=Key("when", "Show this only while each named field has one of the given values."),
    requires=Key("requires", "The catalog version that this item needs, as askCatalog."),
    fallback=Key("item", "The item to use where this one is not known."),
)
OPTION_KEYS = _keys(
    **{"from": Key("path", "The path of the rows to choose from.", required=True)},
    value=_text("The row key that holds the value.", "id"),
    label=_text("The row key that holds the label.", "label"),
    description=_text("The row key that holds the description."),
)
COLUMN_KEYS = _keys(
    key=Key("string", "The row key to show.", required=True),
    label=_text("The heading, in place of the key."),
    unit=_text("Text to put after each value."),
    align=Key("string", "Align the cells to the right.", choices=("right",)),
    mono=Key("boolean", "Use a monospaced font.", False),
    format=Key("string", "Draw a signed change or a badge.", choices=("delta", "pill")),
    tones=Key("string-map", "The tone of the badge for each value."),
)

_PLACEHOLDER = _text("Example text shown while the box is empty.")
_UNIT = _text("The unit shown after the number.")
_OPTIONS = Key("options", "Take the choices from rows of the data.")
_LABELS = Key("string-map", "The label for each value.")
_DESCRIPTIONS = Key("string-map", "The description for each value.")
_TONES = Key("string-map", "The tone for each value: info, ok, warn or bad.")
_COLUMNS = Key("columns", "The columns to show, each with a key.")
_TITLE_KEY = _text("The row key that holds the title.", "title")
_META_KEY = _text("The row key that holds a short remark.", "meta")
_FILE_KEY = _text("The row key that holds the file.", "file")
_NAME = _text("The name shown in the bar above it.")
_NUMBERS = ("number", "integer")

_WIDGETS = (
    Widget(
        "text",
        "input",
        "A one-line text box.",
        _keys(
            placeholder=_PLACEHOLDER,
            mono=Key("boolean", "Use a monospaced font.", False),
            secret=Key("boolean", "Mask the value, and write it nowhere.", False),
        ),
        pairs=("string",),
    ),
    Widget(
        "textarea",
        "input",
        "A box for several lines of text.",
        _keys(placeholder=_PLACEHOLDER, rows=Key("count", "The height in lines.", 3)),
        pairs=("string",),
    ),
    Widget(
        "number",
        "input",
        "A box for a number.",
        _keys(unit=_UNIT, placeholder=_PLACEHOLDER),
        pairs=_NUMBERS,
    ),
    Widget(
        "slider",
        "input",
        "A slider from the minimum to the maximum.",
        _keys(
            unit=_UNIT,
            minLabel=_text("The caption at the low end."),
            maxLabel=_text("The caption at the high end."),
        ),
        pairs=_NUMBERS,
    ),
    Widget("toggle", "input", "A switch for yes or no.", _keys(), pairs=("boolean",)),
    Widget("date", "input", "A date picker.", _keys(), pairs=("date",)),
    Widget(
        "select",
        "input",
        "One choice among several.",
        _keys(
            style=Key("string", "How to draw it.", choices=("cards", "segmented", "dropdown")),
            options=_OPTIONS,
            labels=_LABELS,
            descriptions=_DESCRIPTIONS,
            tones=_TONES,
            suggest=Key("strings", "Suggestions, beside a box for any other text."),
        ),
        pairs=("string", *_NUMBERS),
    ),
    Widget(
        "multiselect",
        "input",
        "Any number of choices.",
        _keys(
            style=Key("string", "How to draw it.", "rows", choices=("rows", "chips")),
            options=_OPTIONS,
            labels=_LABELS,
            descriptions=_DESCRIPTIONS,
        ),
        pairs=("strings",),
    ),
    Widget(
        "rank",
        "input",
        "Rows to put in order.",
        _keys(titleKey=_TITLE_KEY, metaKey=_META_KEY),
        binds="rows",
        pairs=("strings",),
        covers_rows=True,
    ),
    Widget(
        "table-select",
        "input",
        "A table in which to pick one row or several.",
        _keys(columns=_COLUMNS),
        binds="rows",
        pairs=("string", "array"),
    ),
    Widget(
        "review-list",
        "input",
        "A verdict, and perhaps a note, for every row.",
        _keys(
            titleKey=_TITLE_KEY,
            bodyKey=_text("The row key that holds the body.", "body"),
            metaKey=_META_KEY,
            labels=_LABELS,
            tones=_TONES,
            notePlaceholder=_text("Example text shown while a note is empty."),
        ),
        binds="rows",
        pairs=("verdicts",),
        covers_rows=True,
    ),
    Widget(
        "gallery",
        "input",
        "A grid of images. With a field, one or several can be picked.",
        _keys(
            captionKey=_text("The row key that holds the caption.", "caption"), fileKey=_FILE_KEY
        ),
        binds="rows",
        pairs=("string", "array"),
        field_optional=True,
    ),
    Widget("markdown", "display", "Rendered Markdown.", _keys(), binds="text"),
    Widget(
        "callout",
        "display",
        "A tinted box with a short message.",
        _keys(
            text=_text("The message, unless bind gives one."),
            title=_text("Bold words before the message."),
            tone=_text("info, ok, warn or bad.", "info"),
        ),
        binds="optional",
    ),
    Widget("image", "display", "One image.", _keys(caption=_text("The caption.")), binds="file"),
    Widget(
        "compare",
        "display",
        "Two images, overlaid and split by a slider.",
        _keys(
            before=Key("path", "The path of the left image.", required=True),
            after=Key("path", "The path of the right image.", required=True),
            beforeLabel=_text("The tag on the left image.", "Before"),
            afterLabel=_text("The tag on the right image.", "After"),
        ),
        binds="two-files",
    ),
    Widget("pdf", "display", "A PDF in the browser's viewer.", _keys(), binds="file"),
    Widget("media", "display", "An audio or video player.", _keys(), binds="file"),
    Widget(
        "code",
        "display",
        "Highlighted source code.",
        _keys(name=_NAME, lang=_text("The language to highlight it as.")),
        binds="text",
    ),
    Widget("diff", "display", "A unified diff.", _keys(name=_NAME), binds="text"),
    Widget(
        "table", "display", "A table of rows or a CSV file.", _keys(columns=_COLUMNS), binds="list"
    ),
    Widget("json", "display", "Any value as a tree that folds.", _keys(), binds="value"),
    Widget(
        "file-list",
        "display",
        "A list of files.",
        _keys(fileKey=_FILE_KEY, noteKey=_text("The row key that holds a note.", "note")),
        binds="rows",
    ),
    Widget(
        "group",
        "layout",
        "A section with an optional heading.",
        _keys(title=_text("The heading."), children=Key("items", "Its items.", required=True)),
    ),
    Widget(
        "columns",
        "layout",
        "Lists of items side by side.",
        _keys(columns=Key("item-lists", "A list of items for each column.", required=True)),
    ),
    Widget(
        "tabs",
        "layout",
        "Lists of items, one in front at a time.",
        _keys(tabs=Key("tabs", "A label and children for each tab.", required=True)),
    ),
)

CATALOG: Mapping[str, Widget] = MappingProxyType({widget.name: widget for widget in _WIDGETS})
