"""What a text surface needs to know to ask for a field."""

from dataclasses import dataclass
from dataclasses import field as declared
from typing import Any

from askforms.core.messages.locales import Locale
from askforms.core.schema.paths import Schema
from askforms.core.widgets.rows import LayoutItem, Option, When


@dataclass(frozen=True, slots=True)
class RowItem:
    """A row that has an id."""

    id: str
    label: str


@dataclass(frozen=True, kw_only=True)
class PromptField:
    """One field to ask for. `when` includes the conditions of the item's ancestors."""

    field: str
    label: str
    widget: str
    type: str
    schema: Schema = declared(repr=False)  # It and the default may hold a secret.
    default: Any = declared(default=None, repr=False)
    options: tuple[Option, ...] = ()
    items: tuple[RowItem, ...] | None = None
    verdicts: tuple[Any, ...] = ()
    item_fields: "tuple[PromptField, ...] | None" = None
    free: bool = False
    required: bool = False
    when: When | None = None
    help: str = ""
    secret: bool = False
    item: LayoutItem = declared(default_factory=dict, repr=False)
    #: That of the person who types. `None` is a script, whose numbers and words never vary.
    locale: Locale | None = declared(default=None, repr=False)
    #: Whether to refuse an entry that fits several options equally well.
    never_guess: bool = declared(default=False, repr=False)
    #: Whether a number that no float can hold is read as the nearest one, rather than refused.
    may_round: bool = declared(default=False, repr=False)
