"""An object of the program's that a form shows. A layout names it by a token."""

import secrets
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from askforms.core.files.references import Blob

_by_token: "weakref.WeakValueDictionary[str, Embedded]" = weakref.WeakValueDictionary()
_by_likeness: "weakref.WeakValueDictionary[Hashable, Embedded]" = weakref.WeakValueDictionary()
_lock = threading.Lock()


@dataclass(frozen=True)
class Unusable:
    """In place of a widget's value that no answer can hold."""

    #: What it holds, for the author. `None` if it is too large.
    kind: str | None


class Embedded:
    """It can be found for as long as its `ui` item is kept, and only in this process."""

    #: What stands for it where it cannot be drawn.
    text = ""
    picture: Blob | None = None

    def __init__(self) -> None:
        self.token = secrets.token_hex(16)

    def enrolled(self, likeness: Hashable) -> "Embedded":
        """The one in use that has this likeness, so that a page need not draw it again; or this."""
        with _lock:
            kept = _by_likeness.setdefault(likeness, self)
            _by_token[kept.token] = kept
            return kept

    def __deepcopy__(self, memo: object) -> "Embedded":
        return self

    def content(self) -> object | None:
        """What `remember=` knows it by, in any process. `None` if nothing tells it from another."""
        return None

    def read(self) -> Any:
        """The value that it has now as an input: JSON, or `Unusable`."""
        return None

    def plain(self, value: object) -> Any:
        """What `read` would make of `value`."""
        return value

    def watch(self, on_change: Callable[[], None]) -> Callable[[], None]:
        """Call `on_change` whenever that value changes. Returns what stops this."""
        return lambda: None


def find_embedded(token: object) -> Embedded | None:
    return _by_token.get(token) if isinstance(token, str) else None
