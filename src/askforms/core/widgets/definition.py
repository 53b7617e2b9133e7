"""What a widget is. Each module of `catalog` makes one `Widget`, and every consumer asks that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from askforms.core.files.snapshot import FileEntry
from askforms.core.messages.message import Message
from askforms.core.schema.paths import Schema
from askforms.core.widgets.context import Context
from askforms.core.widgets.keys import Key
from askforms.core.widgets.kinds.base import Input, Pairing
from askforms.core.widgets.rows import LayoutItem, Row, row_labels

Role = Literal["input", "display", "layout"]
Binds = Literal[
    "nothing", "optional", "value", "text", "list", "rows", "table", "file", "two-files"
]
#: What the page gets of an item, as strict JSON.
View = dict[str, Any]

#: The most of a display that a receipt keeps.
EXCERPT_CHARS = 10_000

#: What each value of `binds` asks of the data, for the reference and for models.
BINDS = {
    "optional": "text, optionally",
    "value": "any value, or a file",
    "text": "text, or a file",
    "list": "a list, or a file",
    "rows": "a list of objects",
    "table": "a list of objects, which need no id",
    "file": "one file",
    "two-files": "two files, by `before` and `after`",
}


class Text(NamedTuple):
    """What an item shows, as plain text. The projection puts `[tag]` before each line."""

    lines: list[str]
    tag: str = ""


class Excerpt(NamedTuple):
    """What a receipt keeps of a display, under `label` unless the item has a label of its own."""

    text: str
    label: str
    mono: bool = False
    #: The lines that show at first. The others open on a click.
    lines_shown: int = 4
    #: Images to keep as thumbnails, each with its name.
    pictures: Sequence[tuple[str, FileEntry | None]] = ()
    #: The formulas in `text`, as they are written there.
    formulas: Sequence[str] = ()
    #: What `text` was made from, if that is Markdown.
    markdown: str = ""
    #: What `text` was made from, if that is a table: its headings, and then its rows.
    cells: Sequence[Sequence[str]] = ()


class Sections(NamedTuple):
    """Where a layout widget keeps its lists of items."""

    #: The lists in an item as it is written, which may be malformed in any way.
    read: Callable[[LayoutItem], list[Any]]
    #: The keys that put these lists into an item.
    write: Callable[[LayoutItem, list[list[LayoutItem]]], LayoutItem]
    #: The title above each list, in an item that has passed gate 1.
    titles: Callable[[LayoutItem], list[str]] = lambda _: []


@dataclass(frozen=True, kw_only=True)
class Widget:
    """All that askforms knows about a widget, other than its `ui` function and its component."""

    name: str
    #: One sentence, for menus, completions and models.
    description: str
    #: The first version of form files that has it.
    since: int = 1
    #: Whether only its `ui` function can put it in a form. No list of widgets then names it.
    program_only: bool = False
    #: Its entry in the reference, as Markdown.
    manual: str = ""
    keys: Mapping[str, Key] = field(default_factory=dict)
    #: What other form libraries call it, for "Did you mean".
    aliases: tuple[str, ...] = ()
    binds: Binds = "nothing"
    #: Its keys whose path must lead to one text or file.
    text_paths: tuple[str, ...] = ()
    #: What is wrong with an item's keys taken together, each as a clause after the widget's name.
    item_faults: Callable[[LayoutItem], Iterable[str]] = lambda _: ()
    sections: Sections | None = None
    #: Whether its sections are the layout of each entry of its field, and not part of its own.
    opens_scope: bool = False
    #: Whether its sections are pages, shown in turn, after which the form is submitted.
    paged: bool = False
    #: The fields that it can fill, each with its kind of answer. An input has at least one.
    answers: tuple[Pairing, ...] = ()
    #: Whether it is a display when it names no field.
    field_optional: bool = False

    #: Its own keys for the page, which go over the common ones. `None` leaves a display out.
    view: Callable[[Context], View | None] = lambda _: {}
    #: The keys of that view whose texts may hold formulas, as every label and hint may. Data, such
    #: as a table's cells or a command to approve, is always shown as it is written.
    prose: tuple[str, ...] = ()
    #: The front-end module that the page loads on demand to draw it.
    module: str | None = None
    #: One that it needs only in a language other than English.
    locale_module: str | None = None
    #: What its component may ask of Python, by name. A `ValueError` tells the person why not.
    requests: Mapping[str, Callable[[Context, Mapping[str, Any]], bytes]] = field(
        default_factory=dict
    )

    #: Those requests that can be answered ahead, with their arguments, for a page with no Python.
    foreseen: Callable[[Context], Iterable[tuple[str, dict[str, Any]]]] = lambda _: ()
    #: Whether it is of no use in such a page.
    needs_python: bool = False

    #: What it shows as plain text. `None` is no block, which is not an empty block.
    text: Callable[[Context], Text | None] = lambda _: None
    #: What a terminal prints in place of `text`, whose wording the format fixes.
    printed: Callable[[Context], Text | None] = lambda _: None
    #: The tone of a line of that text, in a terminal.
    line_tone: Callable[[Context, str], str] = lambda _, line: ""
    #: Advice on typing its value in a terminal, where its schema gives none.
    typing_hint: Message | None = None

    #: What a receipt keeps of a display. Without it, or if it gives `None`, the start of `text`.
    excerpt: Callable[[Context], Excerpt | None] = lambda _: None
    #: What a printed question shows, if that is more than `excerpt` keeps.
    in_full: Callable[[Context], Excerpt | None] = lambda _: None
    #: What its rows are called, on every surface.
    row_names: Callable[[list[Row], LayoutItem], list[str]] = row_labels
    #: The cells that a terminal prints with each row's name, under their headings.
    row_cells: Callable[[list[Row], LayoutItem], list[tuple[str, list[str]]]] = lambda *_: []
    #: The image that a receipt shows for one of its rows.
    row_picture: Callable[[Context, Row], FileEntry | None] = lambda _, row: None

    @property
    def role(self) -> Role:
        return "input" if self.answers else "layout" if self.sections else "display"

    def fills(self, schema: Schema) -> bool:
        """Whether it can collect a field with this schema."""
        return any(pairing.fits(schema) for pairing in self.answers)

    def kind_for(self, schema_type: object) -> type[Input]:
        """Its kind of answer for a field of that schema type."""
        kinds = [pairing.kind for pairing in self.answers]
        return next((kind for kind in kinds if kind.is_list == (schema_type == "array")), kinds[0])


def picked(source: Mapping[str, Any], *keys: str) -> View:
    """Those of `keys` that `source` has."""
    return {key: source[key] for key in keys if key in source}


def given(**keys: object) -> View:
    """Those of `keys` that are not `None`."""
    return {name: value for name, value in keys.items() if value is not None}
