"""What a widget's functions are handed: one item, with the data and the files of its ask."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from askforms.core.files.decoding import Decoded
from askforms.core.files.snapshot import FileEntry
from askforms.core.schema.paths import resolve_path
from askforms.core.widgets.keys import Key
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import LayoutItem, Row, rows_of, setting

if TYPE_CHECKING:
    from askforms.core.files.uploads.receiving import Uploads


class Content(Protocol):
    """The part of an `Ask` that a widget may read."""

    @property
    def data(self) -> dict[str, Any]: ...

    @property
    def inputs(self) -> Mapping[str, Input]: ...

    @property
    def uploads(self) -> "Uploads": ...

    def file_for(self, rel: object) -> FileEntry | None: ...

    def is_file(self, bind: object) -> bool: ...

    def read_file(self, index: int, start: int = 0, size: int = -1) -> bytes: ...

    def read_decoded(self, index: int) -> Decoded: ...


class Context:
    """An item of an ask. `keys` are those of its widget, which know the defaults."""

    def __init__(self, ask: Content, item: LayoutItem, keys: Mapping[str, Key]) -> None:
        self.ask, self.item, self._keys = ask, item, keys

    @cached_property
    def value(self) -> Any:
        """What `bind` reads from the data, or `None`. For a file, that is its name."""
        return resolve_path(self.item.get("bind"), self.ask.data)

    @cached_property
    def rows(self) -> list[Row]:
        """The objects in the list that `bind` reads."""
        return rows_of(self.item.get("bind"), self.ask.data)

    @property
    def is_file(self) -> bool:
        """Whether `bind` reads a file."""
        return self.ask.is_file(self.item.get("bind"))

    @property
    def input(self) -> Input:
        """The field that the item collects."""
        return self.ask.inputs[self.item["field"]]

    def setting(self, name: str) -> str:
        """A key that holds text, or else its default. `""` if the widget has no such key."""
        key = self._keys.get(name)
        return setting(self.item, name, key.default or "") if key else ""
