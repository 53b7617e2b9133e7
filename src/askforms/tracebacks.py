"""What an error shows once it is printed, which a notebook then saves."""

import builtins
import contextlib
import functools
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from askforms.core import AskError

Function = TypeVar("Function", bound=Callable[..., Any])
Mask = Callable[[str], str]

# What built-in errors print besides their `args`.
_PRINTED = ("filename", "filename2", "strerror", "object", "reason", "msg", "text", "name")


def short_traceback(function: Function) -> Function:
    """Let a Decline, a timeout or a Stop show only the caller's frames. A bug keeps all of its own.

    A bare `raise` goes on with the traceback that the error has, and adds no entry of its own.
    """

    @functools.wraps(function)
    def blocking(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except (AskError, KeyboardInterrupt) as error:
            _drop_frames(error)
            raise

    @functools.wraps(function)
    async def awaiting(*args: Any, **kwargs: Any) -> Any:
        try:
            return await function(*args, **kwargs)
        except (AskError, KeyboardInterrupt, _cancelled()) as error:
            _drop_frames(error)
            raise

    return cast(Function, awaiting if inspect.iscoroutinefunction(function) else blocking)


def _cancelled() -> type[BaseException]:
    # What Stop raises in a cell with `await`. Importing asyncio here would slow every import.
    return getattr(sys.modules.get("asyncio"), "CancelledError", KeyboardInterrupt)


def _drop_frames(error: BaseException) -> None:
    ours = {frame for frame, _ in traceback.walk_tb(error.__traceback__)}
    error.__traceback__ = None
    # A Stop may arrive while the wait is handling an exception of its own, such as an empty queue.
    while (context := error.__context__) and (caught := context.__traceback__):
        if caught.tb_frame not in ours:
            break
        error.__context__ = context.__context__


def masked_error(error: Exception, mask: Mask) -> Exception:
    """`error` with `mask` applied to all that a traceback prints of it and of its chain.

    It is the same object unless its text cannot be changed, as that of pydantic's errors cannot.
    """
    stand_ins = {id(one): _masked(one, mask) for one in _chain(error, set())}
    for one in stand_ins.values():
        suppressed = one.__suppress_context__
        one.__cause__ = stand_ins.get(id(one.__cause__))
        one.__context__ = stand_ins.get(id(one.__context__))
        one.__suppress_context__ = suppressed
    return cast(Exception, stand_ins[id(error)])


def _chain(error: BaseException | None, seen: set[int]) -> Iterator[BaseException]:
    """Members of a group come before the group, so that it is judged with them masked."""
    if error is not None and id(error) not in seen:
        seen.add(id(error))
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        for other in (*members, error.__cause__, error.__context__):
            yield from _chain(other, seen)
        yield error


def _masked(error: BaseException, mask: Mask) -> BaseException:
    # IPython's verbose mode prints each frame's variables.
    traceback.clear_frames(error.__traceback__)
    try:
        texts = _masked_in_place(error, mask)
    except Exception:  # It is frozen, or its `__str__` is broken.
        return _stand_in(error, "its message is left out, since it may hold a secret", mask)
    if all(mask(text) == text for text in texts):
        return error
    return _stand_in(error, "\n".join(texts), mask)


def _masked_in_place(error: BaseException, mask: Mask) -> list[str]:
    """Returns what it then prints."""
    error.args = tuple(_masked_value(argument, mask) for argument in error.args)
    for name in (*_PRINTED, *vars(error)):
        with contextlib.suppress(AttributeError, TypeError):
            if (masked := _masked_value(value := getattr(error, name), mask)) is not value:
                setattr(error, name, masked)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return [str(one) for one in (error, *members)]


def _masked_value(value: object, mask: Mask) -> object:
    if isinstance(value, str):
        return value if (text := mask(value)) == value else text
    if isinstance(value, BaseException) or mask(shown := repr(value)) == shown:
        return value
    if isinstance(value, bytes):
        return mask(value.decode(errors="replace")).encode()
    if type(value) in (list, tuple):
        return type(value)(_masked_value(one, mask) for one in cast(Any, value))  # type: ignore[call-arg]
    return mask(shown)


def _stand_in(error: BaseException, text: str, mask: Mask) -> BaseException:
    """An error of the nearest built-in type that takes just a message, so `except` still fits."""
    other: BaseException = Exception()
    for kind in type(error).__mro__:
        if getattr(builtins, kind.__name__, None) is kind:
            with contextlib.suppress(TypeError):
                other = kind(f"{type(error).__name__}: {mask(text)}")
                break
    other.__cause__, other.__context__ = error.__cause__, error.__context__
    other.__suppress_context__ = error.__suppress_context__
    for note in getattr(error, "__notes__", ()):
        other.add_note(mask(note))
    return other.with_traceback(error.__traceback__)
