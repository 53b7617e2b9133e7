"""Traits that hold nothing themselves, so that they cannot disagree with the ask."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import TraitError, TraitType

Value = TypeVar("Value")

if TYPE_CHECKING:

    class _Trait(TraitType[Value, Any]): ...

else:  # Colab's traitlets is older than the one in which `TraitType` became generic.

    class _Trait(TraitType, Generic[Value]): ...


class Live(_Trait[Value]):
    """A synced trait that is read afresh each time, also for a page that has just been reloaded.

    Assigning to it calls `write`. Its owner tells observers when it has changed.
    """

    def __init__(
        self, read: Callable[[Any], Value], write: Callable[[Any, Any], None] | None = None
    ) -> None:
        super().__init__(allow_none=True)
        self.tag(sync=True)
        self._read, self._write = read, write

    def get(self, obj: Any, cls: type[Any] | None = None) -> Value:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self._write is None:
            raise TraitError(f'The "{self.name}" trait is read-only.')
        self._write(obj, value)
