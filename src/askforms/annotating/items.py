"""Whatever a caller passes as `items`, as distinct items that each have an id and a position."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set, Sized
from typing import Any, cast

from askforms.annotating.digests import NoContent, content_id, fingerprint
from askforms.annotating.rows import FrameRows
from askforms.authoring.invocations import is_view
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import id_text, in_order, record_of, scalar_of
from askforms.core.messages.wording import hint

Id = str | int

#: How many more items than it has given an iterator may repeat in a row.
MOST_REPEATS = 1000


class Items:
    """Items with the same id and content are one item. An iterator is read only by `pull`."""

    def __init__(self, given: Any, id: object = None) -> None:
        self.rows = FrameRows(given) if foreign.is_frame(given) else None
        self.ids: list[Id] = []
        self.positions: dict[Id, int] = {}
        #: Whether the ids are digests, which mean nothing to a person.
        self.has_digests = id is None and not isinstance(given, Mapping)
        self._id = id
        #: Where each item is first given. `None` while none is given twice.
        self._firsts: list[int] | None = None
        self._stream: Iterator[Any] | None = None
        self._given: Any = _listed(given) if self.rows is None else self.rows
        #: The caller's own id of each given item.
        self._keys: list[Any] = []
        if self._given is None:
            self._given, self._stream = [], iter(given)
        elif self.rows is not None and not (id is None or callable(id)):
            self._take(self.rows.column(id))
        elif isinstance(given, Mapping) and id is None:
            self._take(list(given))
        else:
            self._take([self._key_of(item, n) for n, item in enumerate(self._each())])

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, position: int) -> Any:
        return self._given[position if self._firsts is None else self._firsts[position]]

    @property
    def has_more(self) -> bool:
        """Whether an iterator may still give items."""
        return self._stream is not None

    def as_given(self) -> Iterator[tuple[Any, int]]:
        """The caller's id and the position of each item that was given, repeats included."""
        if self._firsts is None:
            return zip(self._keys, range(len(self)), strict=True)
        return ((key, self.positions[_stored_id(key, n)]) for n, key in enumerate(self._keys))

    def pull(self, on_repeat: Callable[[int], None]) -> bool:
        """Read the iterator up to its next new item. Returns whether there was one."""
        repeats = 0
        for item in self._stream or ():
            key = self._key_of(item, len(self))
            id = _stored_id(key, len(self))
            if (position := self.positions.setdefault(id, len(self))) == len(self):
                self._given.append(item)
                self._keys.append(key)
                self.ids.append(id)
                return True
            self._require_same(position, len(self), item, id)
            on_repeat(position)
            if (repeats := repeats + 1) > MOST_REPEATS + len(self):
                warnings.warn(
                    f"annotate: the iterator gave {repeats:,} items in a row that it had given "
                    "before, so it is taken to have ended.",
                    RuntimeWarning,
                    stacklevel=1,
                )
                break
        self._stream = None
        return False

    def _each(self) -> Iterable[Any]:
        if isinstance(self._given, Sequence | FrameRows):
            return self._given
        return map(self._given.__getitem__, range(len(self._given)))

    def _take(self, keys: list[Any]) -> None:
        self._keys = self.ids = keys
        if not set(map(type, keys)) <= {str, int} or "" in keys:
            self.ids = [_stored_id(key, n) for n, key in enumerate(keys)]
        self.positions = dict(zip(self.ids, range(len(keys)), strict=True))
        if len(self.positions) == len(keys):
            return
        firsts: dict[Id, int] = {}
        for n, id in enumerate(self.ids):
            if (first := firsts.setdefault(id, n)) != n and not self.has_digests:
                self._require_same(first, n, self._given[n], id)
        self.ids, self._firsts = list(firsts), list(firsts.values())
        self.positions = dict(zip(self.ids, range(len(firsts)), strict=True))

    def _require_same(self, first: int, second: int, item: object, id: Id) -> None:
        if self._given[first] is not item and fingerprint(self._given[first]) != fingerprint(item):
            raise ValueError(
                f"annotate: items[{first}] and items[{second}] differ, but both have the id "
                f"{id!r}. Give an id that tells all items apart."
            )

    def _key_of(self, item: Any, n: int) -> Any:
        if callable(self._id):
            return self._id(item)
        if self._id is None:
            try:
                return content_id(item)
            except (NoContent, RecursionError) as error:
                held = error if isinstance(error, NoContent) else "values nested too deeply"
                raise TypeError(
                    f"annotate: items[{n}] holds {held}, so it could not be recognised in a later "
                    "run. Give id=, or a mapping from ids to items."
                ) from None
        record = item if type(item) is dict else record_of(item)
        if record is not None and self._id in record:
            return record[self._id]
        advice = hint(self._id, list(map(str, record)), "Use") if record else " Give a function."
        raise ValueError(f"annotate: items[{n}] has no {self._id!r} to take as its id.{advice}")


def _listed(given: Any) -> Any:
    """What can be read by position, or `None` for an iterator."""
    is_indexed = isinstance(given, Sized) and hasattr(given, "__getitem__")
    if isinstance(given, str | bytes | os.PathLike) or not (
        is_indexed or isinstance(given, Iterable)
    ):
        raise TypeError(
            "annotate: items must be a frame, a sequence, a mapping or an iterator, and not a "
            f"{foreign.type_name(given)}."
        )
    if isinstance(given, Mapping):
        return list(given.values())
    if foreign.is_array(given):
        return foreign.elements(given)
    if isinstance(given, Set) and not is_view(given):
        return in_order(given)
    if isinstance(given, Iterator) or not isinstance(given, Sized):
        return None
    # A data set that loads each item as it is read stays as it is.
    return given if is_indexed and not isinstance(given, list | deque) else [*cast(Any, given)]


def _stored_id(key: object, n: int) -> Id:
    scalar = scalar_of(key)
    if type(scalar) is int or (type(scalar) is float and scalar.is_integer()):
        return int(scalar)
    if text := id_text(key):
        return text
    raise ValueError(
        f"annotate: the id of items[{n}] is {key!r:.60}. Each item needs text or a number."
    )
