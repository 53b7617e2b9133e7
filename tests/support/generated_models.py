"""Random pydantic models, each with a way to make input that it accepts."""

import base64
import dataclasses
import datetime as dt
import enum
import hashlib
import ipaddress
import json
import uuid
from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import pydantic
from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    Field,
    PrivateAttr,
    WrapValidator,
    computed_field,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict


class Colour(enum.Enum):
    RED = "red"
    DARK_BLUE = "blue, dark"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Access(enum.Flag):
    READ = 1
    WRITE = 2
    RUN = 4


class Connection:
    """Equal only to itself."""


def hashed(text):
    return hashlib.sha256(text.encode()).hexdigest()


Pin = Annotated[str, Field(pattern=r"^\d{4}$", max_length=4), AfterValidator(hashed)]


class Point(NamedTuple):
    x: int
    pin: Pin


class Options(TypedDict):
    depth: int
    pin: Pin


@dataclasses.dataclass
class Box:
    width: int
    pin: Pin
    day: dt.date = dt.date(2027, 1, 1)


@dataclasses.dataclass(frozen=True)
class Kind:
    """A type, and a function from a `Random` to JSON that is valid for it."""

    hint: Any
    make: Callable
    hashable: bool = True
    #: For a model, the kinds of the fields that can be edited, by name.
    fields: dict = dataclasses.field(default_factory=dict)
    #: Whether pydantic's strict mode takes its JSON even when a validator has seen it first.
    plain: bool = False
    has_models: bool = False
    #: For a list, the kind of its entries.
    entry: Any = None


def among(hint, *values, **options):
    return Kind(hint, lambda random: random.choice(values), **options)


def b64(data):
    return base64.b64encode(data).decode()


TEXTS = ("a", " b ", "two\r\nlines\n", "olé 😀", "3", "null", "[", "x" * 90, "a\tb")
LEAVES = [
    among(int, 0, -1, 7, 10**30 + 1, plain=True),
    among(float, 0.1, -0.0, 2.0, 1e300, 5e-324, plain=True),
    among(bool, True, False, plain=True),
    among(str, *TEXTS, plain=True),
    among(bytes, "rain", "é"),
    among(Decimal, "1.10", "0.10000000000000000001", "1E+3"),
    among(dt.date, "2027-03-01", "0001-01-01"),
    among(dt.datetime, "2027-03-01T12:00:00.000005", "2027-03-01T12:00:00+05:30"),
    among(pydantic.AwareDatetime, "2027-03-01T12:00:00Z", "2027-03-01T13:00:00+02:00"),
    among(dt.time, "14:30:00", "00:00:00Z"),
    among(dt.timedelta, "PT45M", "-P400DT0.5S"),
    among(uuid.UUID, str(uuid.UUID(int=1)), str(uuid.UUID(int=2))),
    among(Path, "a/b", "/c d"),
    among(pydantic.HttpUrl, "https://example.org", "https://example.org/é?a=1"),
    among(ipaddress.IPv4Address, "192.0.2.1", "192.0.2.2"),
    among(Colour, "red", "blue, dark"),
    among(Level, 1, 2),
    among(Access, 0, 1, 3, 7),
    among(Literal["conv", "pool"], "conv", "pool", plain=True),
    among(Literal["1", 1, False, ""], "1", 1, False, ""),
    among(int | Literal["auto"], 3, "auto", plain=True),
    among(dt.date | dt.datetime, "2027-03-01", "2027-03-01T10:00:00"),
    among(dt.date | Literal["soon"], "2027-03-01", "soon"),
    among(float | str, 1.5, "many"),
    among(pydantic.SecretStr, "hunter2", "hunter3"),
    among(pydantic.SecretBytes, "hunter2", "hunter3"),
    among(pydantic.Base64Bytes, b64(b"rainfall"), b64(b"\xff\x00")),
    among(pydantic.Base64Str, b64(b"rainfall"), b64("é".encode())),
    among(pydantic.Json[list[int]], "[1, 2]", "[]", hashable=False),
    among(Any, 1, "1", [1.0, None], {"a": {"b": True}}, hashable=False, plain=True),
    among(Annotated[int, Field(gt=0, le=10, multiple_of=2)], 2, 10, plain=True),
    among(Annotated[float, Field(gt=0, lt=1)], 0.25, 0.5, plain=True),
    among(Annotated[str, pydantic.StringConstraints(to_upper=True, min_length=1)], "ab", "c"),
    among(Pin, "1234", "0000", plain=True),
    among(Annotated[int, Field(lt=10), AfterValidator(lambda n: n * 100)], 1, 2, plain=True),
    among(Annotated[str, BeforeValidator(lambda text: f"<{text}>")], "a", "b", plain=True),
    among(Annotated[int, WrapValidator(lambda n, inner: inner(n) + 1)], 1, 5, plain=True),
    among(Annotated[str, AfterValidator(lambda text, info: text + "!")], "a", "b", plain=True),
    among(Point, [1, "1234"], [2, "0000"]),
    among(Options, {"depth": 1, "pin": "1234"}, {"depth": 2, "pin": "0000"}, hashable=False),
    among(Box, {"width": 1, "pin": "1234"}, {"width": 2, "pin": "0000"}, hashable=False),
]
KEYS = [among(str, "a", "b c"), among(int, "1", "2"), among(dt.date, "2027-03-01"), LEAVES[15]]


def kind_of(random, depth):
    roll = random.random()
    if depth == 0 or roll < 0.5:
        return random.choice(LEAVES)
    if roll < 0.62:
        return model_of(random, depth - 1)
    if roll < 0.68:
        members = [model_of(random, depth - 1, tag=tag) for tag in ("one", "two")]
        union = members[0].hint | members[1].hint
        hint = Annotated[union, Field(discriminator="tag")] if roll < 0.65 else union
        return Kind(hint, lambda r: r.choice(members).make(r), False, has_models=True)
    inner, key = kind_of(random, depth - 1), random.choice(KEYS)

    def several(r):
        return [inner.make(r) for _ in range(r.randrange(4))]

    options = [
        Kind(inner.hint | None, lambda r: r.choice([None, inner.make(r)]), inner.hashable),
        Kind(list[inner.hint], several, False, entry=inner),
        Kind(random.choice([Sequence, deque])[inner.hint], several, False),
        Kind(tuple[inner.hint, ...], several, inner.hashable),
        Kind(tuple[int, inner.hint], lambda r: [r.randrange(3), inner.make(r)], inner.hashable),
        Kind(dict[key.hint, inner.hint], lambda r: {key.make(r): v for v in several(r)}, False),
        Kind(pydantic.RootModel[inner.hint], inner.make, False),
    ]
    if inner.hashable:
        options.append(Kind(random.choice([set, frozenset])[inner.hint], several, False))
    return dataclasses.replace(random.choice(options), has_models=inner.has_models)


def model_of(random, depth=2, tag=None):
    """With the fields `low` and `high`, a model has some rule that `low` is less than `high`."""
    kinds = {f"f{n}": kind_of(random, depth) for n in range(random.randint(1, 4))}
    hints, body, keys, fixed = {}, {}, {}, {}
    for name, kind in kinds.items():
        options = random.choice(
            [{}] * 4
            + [{"alias": name.upper()}, {"validation_alias": AliasChoices(f"{name}.x", "other")}]
            + [{"frozen": True}, {"exclude": True}, {"serialization_alias": "out"}]
        )
        keys[name] = options.get("alias") or (
            f"{name}.x" if "validation_alias" in options else name
        )
        hidden = random.random() < 0.08
        hints[name] = SkipJsonSchema[kind.hint] if hidden else kind.hint
        if hidden or random.random() < 0.3:
            default = pydantic.TypeAdapter(kind.hint).validate_json(json.dumps(kind.make(random)))
            options = options | {"default": default}
        body[name] = Field(**options)
        if hidden or "frozen" in options:
            fixed[name] = kind
    if random.random() < 0.4:
        hints |= {"high": int, "low": int}
        body |= {"high": 20, "low": 5, "rule": random.choice(RULES)()}
        kinds |= {"high": among(int, 20, 30), "low": among(int, 5, 6)}
    if random.random() < 0.2:
        hints["code"], body["hash_code"] = str, random.choice(HASHERS)()
        kinds["code"] = among(str, "a", "b")
    if random.random() < 0.2:
        hints["link"], body["link"] = Connection, Field(default_factory=Connection)
    if random.random() < 0.3:
        body["_session"] = PrivateAttr(default_factory=Connection)
    if random.random() < 0.2:
        body["size"] = computed_field(property(lambda self: 1), return_type=int)
    if tag:
        hints["tag"] = Literal[tag]
    extra = random.choice(["ignore", "allow", "forbid"])
    plain = all(kind.plain for kind in kinds.values())
    body["model_config"] = pydantic.ConfigDict(
        extra=extra,
        strict=random.random() < 0.3 and (plain or not body.keys() & {"rule", "hash_code"}),
        frozen=random.random() < 0.2,
        validate_assignment=random.random() < 0.2,
        revalidate_instances=random.choice(["never", "always"]),
        use_enum_values=random.random() < 0.2,
        arbitrary_types_allowed=True,
    )
    name = f"Model{random.randrange(10**6)}"
    model = type(name, (pydantic.BaseModel,), {"__annotations__": hints, **body})

    def make(r):
        values = {keys.get(name, name): kind.make(r) for name, kind in kinds.items()}
        values |= {"tag": tag} if tag else {}
        return values | ({"more": [1]} if extra == "allow" and r.random() < 0.5 else {})

    fields = {name: kind for name, kind in kinds.items() if name not in fixed}
    return Kind(model, make, False, fields, has_models=True)


def _in_order(low, high):
    if low >= high:
        raise ValueError("low must be less than high")


def _rule_on_field():
    return field_validator("low")(lambda cls, low, info: _in_order(low, info.data["high"]) or low)


def _rule_after():
    return model_validator(mode="after")(lambda self: _in_order(self.low, self.high) or self)


def _rule_before():
    def rule(cls, data):
        if isinstance(data, dict):
            _in_order(data.get("low", 5), data.get("high", 20))
        return data

    return model_validator(mode="before")(classmethod(rule))


def _hash_after():
    def hash_code(self):
        self.__dict__["code"] = hashed(self.code)
        return self

    return model_validator(mode="after")(hash_code)


def _hash_before():
    def hash_code(cls, data):
        return (
            data | {"code": hashed(data["code"])}
            if isinstance(data, dict) and "code" in data
            else data
        )

    return model_validator(mode="before")(classmethod(hash_code))


RULES = [_rule_on_field, _rule_after, _rule_before]
HASHERS = [_hash_after, _hash_before]
