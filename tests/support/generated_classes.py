"""Random dataclasses, typed dicts and functions, each with a way to make its values."""

import dataclasses
import datetime as dt
import inspect
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple, NotRequired, TypedDict

from support.generated_models import Access, Colour


class Pair(NamedTuple):
    count: int
    name: str


@dataclasses.dataclass
class Tree:
    size: int
    kids: list["Tree"]
    next: "Tree | None" = None


@dataclasses.dataclass
class Sum:
    left: "Sum | int"
    right: "Sum | int"


def tree(rng, depth=3):
    kids = [tree(rng, depth - 1) for _ in range(rng.randrange(3) if depth else 0)]
    return Tree(7, kids, tree(rng, depth - 1) if depth and rng.random() < 0.4 else None)


def term(rng, depth=3):
    return Sum(*(term(rng, depth - 1) if depth and rng.random() < 0.5 else 7 for _ in "lr"))


def among(hint, *values):
    return hint, lambda rng: rng.choice(values)


LEAVES = [
    *[among(int, 7)] * 4,
    among(float, 0.1, -0.0, 2.0, 1e300),
    among(bool, True, False),
    among(str, "a", " b ", "two\r\nlines\n", "olé 😀", "null", "[", "x" * 90),
    among(Decimal, Decimal("1.10"), Decimal("1E+3")),
    among(dt.date, dt.date(2027, 3, 1), dt.date.min),
    among(dt.datetime, dt.datetime(2027, 3, 1, 0, 0, 0, 5), dt.datetime.fromtimestamp(0, dt.UTC)),
    among(dt.timedelta, dt.timedelta(0), dt.timedelta(days=-400, seconds=0.5)),
    among(Path, Path("a/b"), Path("/c d")),
    among(Colour, *Colour),
    among(Access, Access(0), Access.READ | Access.RUN),
    among(Literal["1", 1, False], "1", 1, False),
    among(Pair, Pair(7, "a"), Pair(7, "b\n")),
    among(list[int] | str, [1, 2], [], "all"),
    (Tree, tree),
    (Sum, term),
]
KEYS = [among(str, "a", "b c", "x.y"), among(int, 1, 2), among(Colour, *Colour)]


def kind_of(rng, depth):
    """A hint, and a function from a `Random` to a value of it."""
    roll = rng.random()
    if depth == 0 or roll < 0.3:
        return rng.choice(LEAVES)
    if roll < 0.5:
        return record_of(rng, depth - 1, rng.choice(["dataclass", "typed dict"]))
    if roll < 0.6:
        members = [record_of(rng, depth - 1, "dataclass") for _ in range(2)]
        return members[0][0] | members[1][0], lambda r: r.choice(members)[1](r)
    (hint, make), (key, make_key) = kind_of(rng, depth - 1), rng.choice(KEYS)

    def several(r):
        return [make(r) for _ in range(r.randrange(4))]

    return rng.choice(
        [
            (hint | None, lambda r: r.choice([None, make(r)])),
            (list[hint], several),
            (tuple[hint, ...], lambda r: tuple(several(r))),
            (tuple[int, hint], lambda r: (7, make(r))),
            (dict[key, hint], lambda r: {make_key(r): one for one in several(r)}),
        ]
    )


def record_of(rng, depth, flavour):
    name = f"Record{rng.randrange(10**6)}"
    # Its own names, so that the JSON of a union tells its members apart.
    kinds = {f"f{n}_{name[6:]}": kind_of(rng, depth) for n in range(rng.randint(1, 3))}
    hints = {field: hint for field, (hint, _) in kinds.items()}

    def values(r):
        return {field: make(r) for field, (_, make) in kinds.items()}

    if flavour == "dataclass":
        cls = dataclasses.make_dataclass(name, hints.items(), frozen=rng.random() < 0.3)
        return cls, lambda r: cls(**values(r))
    if flavour == "typed dict":
        return TypedDict(name, hints | {"note": NotRequired[str]}), values

    def function(**arguments): ...

    by_keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter(n, by_keyword, annotation=hint) for n, hint in hints.items()]
    function.__signature__ = inspect.Signature(parameters)
    return function, values


def differences(old, new):
    """Each pair of values that differ in any way."""
    if dataclasses.is_dataclass(old) and type(old) is type(new):
        old, new = vars(old), vars(new)
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        old, new = list(old.values()), list(new.values())
    if isinstance(old, list | tuple) and type(old) is type(new) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from differences(*pair)
    elif repr(old) != repr(new):
        yield old, new
