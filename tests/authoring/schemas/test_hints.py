"""Dataclasses, typed dicts and functions, which need no pydantic."""

import collections
import dataclasses
import datetime as dt
import enum
import functools
import subprocess
import sys
import uuid
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

import pydantic
import pytest
from annotated_types import Gt, Interval, MaxLen

from askforms import Answer, AskWidget, DataError, Form, FormError, ask, testing, ui
from askforms.core import project_form
from askforms.opening import open_ask
from support.authored import answered, refusals
from support.generated_models import Access, Connection, hashed


class Split(enum.Enum):
    TRAIN = "train"
    HELD_OUT = "test"


class Point(NamedTuple):
    x: int
    y: int = 0


@dataclasses.dataclass
class Window:
    start: dt.date
    end: dt.date

    def __post_init__(self):
        if self.end < self.start:
            raise ValueError("end must not be before start")


@dataclasses.dataclass(frozen=True, slots=True)
class Export:
    """Copy a table.

    Attributes:
        name: Shown in the list
            of exports.
    """

    name: str
    window: Window
    sample: Annotated[float, Interval(gt=0, le=1), "A share of the rows"] = 1.0
    split: Split = Split.TRAIN
    tags: list[str] = dataclasses.field(default_factory=list, metadata={"help": "To find it by"})


MARCH = {"start": "2027-03-01", "end": "2027-03-31"}


def holder(hint):
    return dataclasses.make_dataclass("Holder", [("it", hint)])


def test_dataclass_is_drawn_from_its_hints_and_its_docstring():
    export = answered(Export, {"name": "a", "window": MARCH, "split": "test"})
    window = Window(dt.date(2027, 3, 1), dt.date(2027, 3, 31))
    assert export == Export("a", window, split=Split.HELD_OUT)
    ask = open_ask(Export).ask
    assert ask.title == "Export"
    assert "Copy a table." in project_form(ask)
    helps = {name: entry.item.get("help") for name, entry in ask.inputs.items()}
    assert helps["name"] == "Shown in the list of exports."
    assert helps["sample"].startswith("A share of the rows")
    assert helps["tags"].startswith("To find it by")


def test_post_init_and_limits_speak_beside_their_fields():
    start = answered(Export, {"name": "a", "window": MARCH})
    assert refusals(Export, {"window": {"end": "2027-01-01"}}, start) == {
        "window_end": "End must not be before start"
    }
    assert refusals(Export, {"sample": 0}, start) == {"sample": "Sample must be more than 0"}
    assert refusals(holder(Annotated[list[int], MaxLen(1)]), {"it": [1, 2]}).keys() == {"it"}
    assert refusals(holder(list[Annotated[int, Gt(0)]]), {"it": [1, 0]}) == {
        "it": "It, entry 2 must be more than 0"
    }


T = TypeVar("T")


@dataclasses.dataclass
class Boxed(Generic[T]):
    value: T


@pytest.mark.parametrize(
    ("hint", "given", "value"),
    [
        (float, 2, 2.0),
        (Decimal, "1.10", Decimal("1.10")),
        (Path, "a/b", Path("a/b")),
        (bytes, "é", "é".encode()),
        (uuid.UUID, str(uuid.UUID(int=7)), uuid.UUID(int=7)),
        (dt.datetime, "2027-03-01 14:30Z", dt.datetime(2027, 3, 1, 14, 30, tzinfo=dt.UTC)),
        (dt.time, "14:30", dt.time(14, 30)),
        (dt.timedelta, "-P2DT3H0.5S", -dt.timedelta(days=2, hours=3, seconds=0.5)),
        (Access, 5, Access.READ | Access.RUN),
        (Literal["1", 1, True], True, True),
        (int | Literal["auto"], "auto", "auto"),
        (str | dt.date, "2027-03-01", dt.date(2027, 3, 1)),
        (float | int, 2, 2),
        (Point, [1, 2], Point(1, 2)),
        (tuple[int, ...], [1, 2], (1, 2)),
        (frozenset[Split], ["test"], frozenset({Split.HELD_OUT})),
        (Sequence[bool], [True, False], [True, False]),
        (collections.deque[int], [1], collections.deque([1])),
        (dict[int, Split], {"1": "test"}, {1: Split.HELD_OUT}),
        (dict[Split, list[int]], {"test": [1]}, {Split.HELD_OUT: [1]}),
        (Boxed[dt.date], {"value": "2027-03-01"}, Boxed(dt.date(2027, 3, 1))),
        (Any, {"a": [1]}, {"a": [1]}),
        (pydantic.HttpUrl, "https://example.org", pydantic.HttpUrl("https://example.org")),
        (Annotated[str, pydantic.AfterValidator(str.upper)], "a", "A"),
    ],
)
def test_value_has_its_declared_type_and_is_a_valid_start(hint, given, value):
    Holder = holder(hint)
    assert repr(answered(Holder, {"it": given}).it) == repr(value)
    assert repr(answered(Holder, {}, Holder(value)).it) == repr(value)


@pytest.mark.parametrize(
    ("hint", "typed"),
    [
        (dt.datetime, "20270301"),
        (dt.time, "1430"),
        (dt.timedelta, "45"),
        (dt.timedelta, "P1M"),
        (Decimal, "nan"),
        (float, 9007199254740993),
        (uuid.UUID, "7"),
        (tuple[int, int], [1, 2, 3]),
    ],
)
def test_nothing_is_read_as_some_other_value(hint, typed):
    [field] = refusals(holder(hint), {"it": typed})
    assert field.startswith("it")


def test_instance_keeps_what_was_not_edited_and_works_out_what_follows():
    @dataclasses.dataclass
    class Account:
        pin: str
        boxes: int
        link: Connection
        unset: int = None
        total: int = dataclasses.field(init=False)

        def __post_init__(self):
            if len(self.pin) != 4:
                raise ValueError("pin must have four digits")
            self.pin, self.total, self.notes = hashed(self.pin), self.boxes * 10, []

    @dataclasses.dataclass
    class Lenient(Account):
        badge: str = "none"

        def __post_init__(self):
            self.pin, self.total, self.notes = hashed(self.pin), self.boxes * 10, []

    start = Lenient("1234", 1, Connection(), badge="gold")
    start.notes.append("kept")
    assert vars(answered(Account, {"boxes": 3}, start)) == vars(start) | {"boxes": 3, "total": 30}
    assert answered(Account, {"pin": "0000"}, start).pin == hashed("0000")
    assert start.boxes == 1
    assert refusals(Account, {"pin": "12"}, Account("1234", 1, Connection())) == {
        "pin": "Pin must have four digits"
    }
    with pytest.raises(DataError, match=r"data\.link is required, and no control"):
        open_ask(Account)


def test_rule_that_refuses_a_hash_does_not_block_an_edit_of_another_field():
    @dataclasses.dataclass
    class User:
        name: str
        pin: str

        def __post_init__(self):
            if len(self.pin) != 4:
                raise ValueError("pin must have four digits")
            self.pin = hashed(self.pin)

    assert answered(User, {"name": "b"}, User("a", "1234")) == User("b", "1234")
    assert list(refusals(User, {"pin": "12"}, User("a", "1234"))) == ["pin"]


class Options(TypedDict):
    depth: int
    day: "NotRequired[dt.date]"
    inner: NotRequired["Options"]


def test_typed_dict_gives_a_dict_without_what_was_left_out():
    assert answered(Options, {"depth": 2}) == {"depth": 2}
    start = {"day": dt.date(2027, 3, 1), "depth": 1, "inner": {"depth": 0}}
    result = answered(Options, {"depth": 2}, start)
    assert (type(result), list(result.items())) == (dict, list((start | {"depth": 2}).items()))
    with pytest.raises(DataError, match='Did you mean "depth"'):
        open_ask(Options, {"dept": 1})


def train_model(
    data: Path,
    epochs: int = 10,
    *rest,
    rate=0.1,
    sizes=(64, 64),
    seed: int = None,  # noqa: RUF013
    on_epoch: Callable[[int], None] = print,
    model: "OnlyForCheckers" = None,  # noqa: F821
    **more,
):
    """Fit a model.

    Args:
        epochs (int): Passes over the data.
    """


def test_function_gives_its_keyword_arguments():
    answer = answered(train_model, {"data": "a.csv", "rate": 1}, {"epochs": 3})
    assert (type(answer), answer.source) == (Answer, "script")
    expected = {"data": Path("a.csv"), "epochs": 3, "rate": 1.0, "sizes": (64, 64), "seed": None}
    assert repr(answer) == repr(expected)
    ask = open_ask(train_model).ask
    assert (ask.title, ask.inputs["epochs"].item["help"]) == (
        "Train model",
        "Passes over the data.",
    )
    assert answered(functools.partial(train_model, Path("b")), {}).keys() == {*expected} - {"data"}


def test_what_cannot_be_drawn_is_named():
    def by_position(rows, /): ...

    def unknown(frame: "Frame"): ...  # noqa: F821

    with pytest.raises(FormError, match=r"by_position\.rows is positional-only"):
        open_ask(by_position)
    with pytest.raises(FormError, match=r"unknown\.frame has a type hint in which name 'Frame'"):
        open_ask(unknown)
    with pytest.raises(TypeError, match=r"ask\(Boxed, instance\)"):
        open_ask(Boxed(1))
    with pytest.raises(TypeError, match="not the class Connection"):
        open_ask(Connection)


def test_pydantic_judges_its_own_types_within_a_function():
    class Login(pydantic.BaseModel):
        token: pydantic.SecretStr

    def connect(login: Login, port: int = pydantic.Field(80, gt=0, description="To call")): ...

    answer = answered(connect, {"login": {"token": "hunter2"}})
    assert answer == {"login": Login(token="hunter2"), "port": 80}
    assert "hunter2" not in repr(answer) + str(open_ask(connect, answer).ask.to_dict())
    assert refusals(connect, {"port": 0}, answer) == {"port": "Port must be 1 or more"}

    @pydantic.dataclasses.dataclass
    class Own:
        count: pydantic.PositiveInt = 1

    assert answered(Own, {"count": 2}, Own()) == Own(2)


def test_displays_stand_beside_one_model():
    items = [ui.markdown("Above"), Export, ui.callout("Below")]
    assert answered(items, {"name": "a"}, {"window": MARCH}).name == "a"
    assert project_form(open_ask(items).ask).index("Above") > 0
    assert open_ask(items).ask.layout[-1]["widget"] == "callout"
    schema = Form.from_schema({"properties": {"n": {"type": "integer"}}})
    assert answered([ui.markdown("Above"), schema], {"n": 1}) == {"n": 1}
    widget = AskWidget([ui.markdown("Above"), Options])
    widget.answer = {"depth": 1}
    assert widget.wait() == {"depth": 1}
    for wrong, message in [
        ([Export, Options], "items 1 and 2 are both models"),
        ([Export, ui.group([ui.text("a")])], r'ui\.text\("a"\) asks for a value'),
        ([Export, "Hello"], r"item 2 has the type str"),
    ]:
        with pytest.raises(FormError, match=message):
            open_ask(wrong)


def test_remembered_until_the_source_or_a_display_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))

    def fit(epochs: int = 1): ...

    first = fit

    def fit(epochs: int = 2): ...

    forms = [first, first, fit, [ui.markdown("a"), fit], [ui.markdown("a"), fit]]
    with testing.answering(*({"epochs": n} for n in (5, 6, 7, 8))):
        answers = [ask(form, remember="k") for form in [*forms, [ui.markdown("b"), fit]]]
    assert [answer["epochs"] for answer in answers] == [5, 5, 6, 7, 7, 8]
    with testing.answering({"name": "a", "window": MARCH}):
        assert ask(Export, remember="e") == ask(Export, remember="e")


def test_pydantic_is_not_needed():
    code = """if True:
        import dataclasses, sys, typing
        sys.modules["pydantic"] = sys.modules["pydantic_core"] = None
        from askforms import ask, testing, ui
        @dataclasses.dataclass
        class Node:
            size: typing.Annotated[int, ui.slider]
            kids: list["Node"]
        with testing.answering({"kids": [{"size": 2, "kids": []}]}):
            print(ask(Node, Node(1, [])), "jsonschema" in sys.modules)
    """
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "Node(size=1, kids=[Node(size=2, kids=[])]) False\n"
