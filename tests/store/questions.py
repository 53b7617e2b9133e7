"""Seeded questions in families, whose members differ in one thing that the caller passed."""

import dataclasses
import datetime as dt
import enum
import functools
import random
from decimal import Decimal
from typing import Any, Literal
from unittest import mock

import numpy as np
import pandas as pd
import polars as pl
from PIL import Image
from pydantic import BaseModel, Field, PrivateAttr, create_model

from askforms import Form, ask, choose, confirm, rank, review, ui
from askforms.core import auto_answer
from support.plain_forms import form_of, item


class Estimator:
    name = "Forest"

    def __init__(self, setting):
        self.setting = setting


class Slotted:
    __slots__ = ("setting",)

    def __init__(self, setting):
        self.setting = setting


@dataclasses.dataclass
class Order:
    title: str
    body: str
    hidden: Any


class Job(BaseModel):
    name: str = "March"
    extra: Any = Field(None, exclude=True)
    _private: Any = PrivateAttr(None)


class Split(enum.Enum):
    TRAIN = "train"
    TEST = "test"


def job_with(private):
    job = Job()
    job._private = private
    return job


def values(rng):
    """Values of which no two are the same, though many look or compare alike."""
    n, word = rng.randrange(2, 10**6), "".join(rng.choices("abcé数 ", k=5)) + "x"
    day = dt.date(2027, 1, 1) + dt.timedelta(rng.randrange(999))
    moment = pd.Timestamp(day) + pd.Timedelta(hours=9)
    return [
        *(None, "", " ", 0, False, "0", 1, True, 1.0, "1", -0.0, 0.0, float("inf"), "inf"),
        *(n, n + 1, str(n), n + 0.5, Decimal(n), 2**64 + n, 2**64 + n + 1, 10**5000 + n),
        *(word, word + " ", word.upper(), word.encode(), word + "\ud800", Split.TRAIN, "train"),
        *(day, day.isoformat(), moment, moment + pd.Timedelta(1, "ns"), moment.tz_localize("UTC")),
        *([], {}, [n], [[n]], [n, word], [word, n], {"a": n}, {"b": n}, {word, "p", "q", "r"}),
        *({frozenset("abc"), frozenset(word)}, np.full((2, 3), n), np.full((3, 2), n)),
        *(Estimator(n), Estimator(n + 1), Estimator({"k", "l", word}), Slotted(n), Slotted(word)),
        *(functools.partial(round, ndigits=n), functools.partial(round, ndigits=1), len, min),
        *(lambda x: x + 1, lambda x: x + 2, lambda x: x + n, int, float),
    ]


def cells(*entries):
    column = np.empty(len(entries), object)
    for position, entry in enumerate(entries):
        column[position] = entry
    return pd.Series(column, dtype=object)


def with_toggle(*items, **options):
    return ask([*items, ui.toggle("ok", default=True)], **options)


def refund(value):
    return {"title": "Refund", "body": "Refund", "amount": value}


#: Each puts a value where the form may not show it.
HIDING = [
    lambda v, **k: review("Pay?", [refund(v)], default="approve", **k),
    lambda v, **k: review("Pay?", iter([Order("Refund", "Refund", v)]), default="approve", **k),
    lambda v, **k: review(
        "Pay?", pd.DataFrame({"body": ["a"], "x": cells(v)}), default="reject", **k
    ),
    lambda v, **k: choose("Which?", [Estimator(v), Estimator("other")], **k),
    lambda v, **k: choose("Which?", {"a": Estimator(v), "b": "B"}, **k),
    lambda v, **k: rank("Order?", [refund(v), refund("other")], label=lambda _: "Run", **k),
    lambda v, **k: with_toggle(ui.table([refund(v)], columns=["title"]), **k),
    lambda v, **k: with_toggle(
        ui.tabs({"A": iter([ui.table([refund(v)], columns=["body"])])}), **k
    ),
    lambda v, **k: ask(ui.form([ui.table_select("row", [refund(v)], columns=["title"])]), **k),
    lambda v, **k: rank("Order?", [{"title": "a", "meta": "b", "cost": v}], **k),
    lambda v, **k: ask(Job, job_with(v), **k),
]


def families(seed):
    """Lists of questions, each a function that takes the options of `ask`."""
    rng = random.Random(seed)
    for hiding in HIDING:
        yield [functools.partial(hiding, value) for value in rng.sample(values(rng), 12)]
    yield [functools.partial(HIDING[0], value) for value in values(rng)]
    n = rng.randrange(2, 1000)
    small, big = Estimator(n), Estimator(10 * n)
    yield each(lambda o, **k: choose("Model?", o, **k), [small, big], [big, small], {small, big, 1})
    yield each(
        lambda pixels, **k: with_toggle(ui.image(Image.fromarray(pixels)), **k),
        *(np.full((2, 2), value, "float32") for value in (0.1, 0.2, n + 300.0, n + 301.0)),
        *(np.full(shape, n + 70_000, "int32") for shape in ((2, 3), (3, 2))),
    )
    yield each(
        lambda frame, **k: review("Keep?", frame, body_key="body", default="approve", **k),
        *(pd.DataFrame({"body": ["a"], "id": ["r"]}, index=[label]) for label in (n, n + 1)),
        *(pl.DataFrame({"body": ["a"], name: [n]}) for name in "xy"),
        *(
            pl.DataFrame({"body": ["a"], "x": pl.Series([t], dtype=pl.Datetime("ns"))})
            for t in (1, 2)
        ),
    )
    yield each(
        lambda first, **k: with_toggle(
            ui.diff(f"{first}\na\nb\nc\nd\n", f"{first}\na\nb\nc\ne\n"), **k
        ),
        n,
        n + 1,
    )
    yield each(lambda label, **k: choose("Size?", [8, 16], label=label, **k), None, hex, oct)
    yield each(
        lambda key, **k: review("Keep?", {key: {"id": "r"}}, default="reject", **k), n, n + 1
    )
    yield each(lambda text, **k: confirm(text, **k), "Go?", "Go?\nNow", f"Go {n}?")
    yield each(
        lambda field, **k: ask(create_model("Run", size=field), **k),
        *((int, n), (int, n + 1), (float, n), (int, Field(n, gt=0)), (int, Field(n, gt=1))),
        *((Literal[n, 0], n), (Literal[n, 1], n), (int, Field(n, title="Boxes"))),
        *((list[int], Field(default_factory=lambda m=m: [m])) for m in (n, n + 1)),
    )
    yield each(
        lambda given, **k: ask(Form.from_schema({"properties": {"n": given[0]}}), given[1], **k),
        *(({"type": "integer"}, {"n": m}) for m in (n, n + 1)),
        ({"type": "integer", "minimum": 0}, {"n": n}),
    )
    form = form_of(item("toggle", "ok", {"type": "boolean"}), data={"run": {"type": "object"}})
    yield each(lambda v, **k: ask(form, {"run": {"v": v}}, **k), n, str(n), [n], None, True, 1)


def each(question, *variants):
    return [functools.partial(question, variant) for variant in variants]


class Agreeable:
    """A person who submits each form as it starts."""

    def wait(self, pending):
        self.source = pending.answer.source if pending.answer is not None else "person"
        if pending.status == "open":
            assert not pending.submit(auto_answer(pending.ask))


def ask_all(seed):
    """For each question, its place, who answered it, and which option it returned."""
    person, outcomes = Agreeable(), []
    with mock.patch("askforms.asking.choose_surface", lambda: person):
        for number, family in enumerate(families(seed)):
            for position, question in enumerate(family):
                result = question(remember=f"family-{number}")
                setting = getattr(result, "setting", None)
                picked = setting if type(setting) is int and setting < 10**9 else None
                outcomes.append([[number, position], person.source, picked])
    return outcomes
