"""The caller's own classes and schemas. Recordings depend on every detail, so only add to them."""

import dataclasses
import datetime as dt
import enum
import uuid
from decimal import Decimal
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, HttpUrl, SecretStr, model_validator


class Split(enum.Enum):
    TRAIN = "train"
    HELD_OUT = "test"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


@dataclasses.dataclass
class Run:
    name: str
    loss: float


class Estimator:
    """An object of which a form shows only the name."""

    def __init__(self, name, depth):
        self.name, self.depth = name, depth

    def __str__(self):
        return f"{self.name} of depth {self.depth}"


class Flat(BaseModel):
    """Settings of one run."""

    name: str = Field(title="Name of the run", description="Shown in the list")
    epochs: int = 10
    learning_rate: float = 0.01
    shuffle: bool = True


class Window(BaseModel):
    start: dt.date
    end: dt.date

    @model_validator(mode="after")
    def in_order(self):
        if self.end < self.start:
            raise ValueError("end must not be before start")
        return self


class Nested(BaseModel):
    name: str
    window: Window


class Optionals(BaseModel):
    note: str | None = None
    seed: int | None = 7
    limit: float | None
    verbose: bool | None = None
    split: Split | None = None
    window: Window | None = None


class Enums(BaseModel):
    split: Split
    level: Level = Level.LOW


class Literals(BaseModel):
    mode: Literal["fast", "exact"]
    batch: Literal[8, 16, 32] = 16
    mixed: Literal["auto", 1, False] = "auto"
    kind: Literal["run"] = "run"


class Lists(BaseModel):
    tags: list[str]
    sizes: list[int] = [64, 64]
    splits: list[Split] = []
    metrics: set[Literal["loss", "f1"]] = set()


class Containers(BaseModel):
    weights: dict[str, float] = {"a": 1.0}
    shape: tuple[int, int] = (2, 3)
    windows: list[Window] = []


class Tree(BaseModel):
    name: str
    child: "Tree | None" = None


class Adam(BaseModel):
    kind: Literal["adam"] = "adam"
    beta: float = 0.9


class Sgd(BaseModel):
    kind: Literal["sgd"] = "sgd"
    momentum: float = 0.0


class Unions(BaseModel):
    optimiser: Adam | Sgd = Field(discriminator="kind")
    workers: int | Literal["auto"] = "auto"
    either: Window | list[int] = [1]


class Dates(BaseModel):
    day: dt.date
    at: dt.datetime
    time: dt.time = dt.time(9, 30)
    every: dt.timedelta = dt.timedelta(hours=1)


class Texts(BaseModel):
    price: Decimal
    folder: Path
    token: uuid.UUID
    site: HttpUrl
    prompt: str = "Be brief.\nBe right."


class Constraints(BaseModel):
    table: str = Field(min_length=2, max_length=20, pattern="^[a-z_]+$")
    epochs: int = Field(10, ge=1, le=100)
    sample: float = Field(1.0, gt=0, le=1)
    layers: int = Field(2, gt=0, lt=10, multiple_of=2)
    tags: list[str] = Field(["a"], min_length=1, max_length=3)


class Aliases(BaseModel):
    batch_size: int = Field(8, alias="batchSize")


class Login(BaseModel):
    user: str
    password: SecretStr | None = None


DELIVERY = {
    "title": "Delivery",
    "type": "object",
    "required": ["address"],
    "properties": {
        "address": {"$ref": "#/$defs/Address"},
        "boxes": {"type": "integer", "exclusiveMinimum": 0, "default": 1},
    },
    "$defs": {"Address": {"type": "object", "properties": {"city": {"type": "string"}}}},
}

EVERY_CONTROL = {
    "title": "Account",
    "description": "One of each control.",
    "type": "object",
    "properties": {
        "email": {"type": "string", "format": "email"},
        "born": {"type": "string", "format": "date"},
        "plan": {"oneOf": [{"const": "f", "title": "Free"}, {"const": "p", "title": "Paid"}]},
        "size": {"enum": [1, 2], "enumNames": ["Small", "Large"]},
        "days": {"type": "array", "items": {"enum": ["mon", "tue"]}, "uniqueItems": True},
        "scores": {"type": "array", "items": {"type": "number"}},
        "news": {"type": "boolean", "default": False},
        "age": {"type": ["integer", "null"], "minimum": 0},
        "limit": {"type": ["integer", "string"]},
        "extra": {"type": "object"},
        "pin": {"type": "string", "format": "password"},
        "kind": {"const": "account"},
    },
}

TAGGED = {
    "oneOf": [
        {
            "type": "object",
            "title": tag.capitalize(),
            "required": ["by", detail],
            "properties": {"by": {"const": tag}, detail: {"type": "string"}},
        }
        for tag, detail in [("post", "street"), ("phone", "number")]
    ]
}
