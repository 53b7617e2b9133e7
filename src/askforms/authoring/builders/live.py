"""The `ui` function for a part of a form that follows what has been entered."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable
from typing import Any

from askforms.authoring.items import Call, Item, When, recorded
from askforms.authoring.values.foreign import type_name

__all__ = ["live"]


@recorded
def live(
    function: Callable[[dict[str, Any]], Item | Iterable[Item] | None], *, when: When | None = None
) -> Item:
    """The items that `function` returns, made again whenever a field above them changes.

    It gets a dict of the valid values of the visible fields above, without secrets. It returns an
    item, a list of items, or `None`. In a notebook it runs in a thread of its own.

    >>> from askforms import ask, testing, ui
    >>> cities = {"France": ["Paris", "Lyon"], "Norway": ["Oslo", "Bergen"]}
    >>> def city(values):
    ...     return ui.select("city", cities[values["country"]]) if "country" in values else None
    >>> with testing.answering({"country": "Norway", "city": "Oslo"}):
    ...     ask([ui.select("country", list(cities)), live(city)])
    {'country': 'Norway', 'city': 'Oslo'}
    """
    name = getattr(function, "__name__", None)
    named = isinstance(name, str) and name.isidentifier()
    call = Call("group", when=when, name=f"ui.live({name if named else '…'})")
    if not callable(function):
        raise call.error(
            "give a function from the values to items, such as "
            f"lambda values: ui.markdown(...), and not a value of type {type_name(function)}"
        )
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise call.error("write the function with def, not async def. It may take its time")
    if not _takes_one_argument(function):
        raise call.error("the function must take one argument, the dict of the values above it")
    return dataclasses.replace(call.item(sections=((),)), live=function)


def _takes_one_argument(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind({})
    except TypeError:
        return False
    except ValueError:  # It has no signature to read.
        pass
    return True
