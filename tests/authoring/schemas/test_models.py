import datetime as dt
import enum
import json
import pickle
import uuid
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    RootModel,
    SecretStr,
    field_serializer,
    field_validator,
    model_validator,
)

from askforms import DataError, Form
from askforms.core import auto_answer, project_form
from askforms.opening import open_ask
from support.authored import answered, refusals


class Level(enum.IntEnum):
    LOW = 1
    VERY_HIGH = 2


class Address(BaseModel):
    city: str
    postcode: str = Field("0150", pattern=r"^\d{4}$")


class Card(BaseModel):
    kind: Literal["card"] = "card"
    digits: int = Field(gt=0)


class Invoice(BaseModel):
    kind: Literal["invoice"] = "invoice"
    address: Address


class Stay(BaseModel):
    start: dt.date
    end: dt.date

    @model_validator(mode="after")
    def in_order(self):
        if self.end < self.start:
            raise ValueError("end must be after start")
        return self


class Booking(BaseModel):
    name: str
    stay: Stay
    payment: Annotated[Card | Invoice, Field(discriminator="kind")]
    billing: Address | None = None

    @field_validator("name")
    @classmethod
    def not_reserved(cls, name):
        if name == "admin":
            raise ValueError("that name is reserved")
        return name


class Everything(BaseModel):
    model_config = ConfigDict(strict=True)

    level: Level
    maybe_level: Level | None
    share: float = Field(gt=0, lt=1)
    price: Decimal
    at: dt.datetime
    naive: dt.datetime
    time: dt.time
    span: dt.timedelta
    path: Path
    url: HttpUrl
    key: uuid.UUID
    tags: list[str]
    odd_tags: list[str]
    sizes: list[int]
    levels: set[Level]
    pair: tuple[int, str]
    weights: dict[str, float]
    places: list[Address]
    anything: Any
    workers: int | Literal["auto"]
    flag: bool | None
    blank: str
    prose: str
    huge: int
    aliased: int = Field(validation_alias=AliasChoices("A.b", "other"), serialization_alias="out")
    hidden: int = Field(exclude=True)

    @field_serializer("huge")
    def rounded(self, huge):
        return "many"


EVERYTHING = Everything(
    level=Level.VERY_HIGH,
    maybe_level=None,
    share=0.1,
    price=Decimal("0.10000000000000000001"),
    at=dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC),
    naive=dt.datetime(2027, 3, 1, 12, 0, 0, 5),
    time=dt.time(14, 30),
    span=dt.timedelta(days=1, seconds=5),
    path=Path("a/b"),
    url="https://example.org/a",
    key=uuid.UUID(int=7),
    tags=["a", " b"],
    odd_tags=["two\nlines", ""],
    sizes=[1, 2],
    levels={Level.LOW},
    pair=(1, "x"),
    weights={"a": 0.5},
    places=[Address(city="Oslo")],
    anything="3",
    workers="auto",
    flag=False,
    blank="",
    prose="one\ntwo",
    huge=10**30 + 1,
    other=4,
    hidden=5,
)
BOOKED = {
    "name": "field trip",
    "stay": {"start": "2027-03-01", "end": "2027-03-05"},
    "payment": {"kind": "invoice", "address": {"city": "Oslo"}},
}


def test_nested_answer_becomes_an_instance():
    booking = answered(Booking, BOOKED)
    assert booking == Booking.model_validate(BOOKED)
    assert booking.payment.address.postcode == "0150"


def test_untouched_form_gives_back_the_instance_it_started_from():
    assert answered(Everything, {}, EVERYTHING) == EVERYTHING


def test_edits_keep_their_types():
    edits = {"price": "1.10", "workers": 4, "levels": [1, 2], "pair": [2, "y"], "aliased": 9}
    result = answered(Everything, edits | {"flag": None, "sizes": "3\n\n4\n"}, EVERYTHING)
    assert (str(result.price), result.workers, result.pair) == ("1.10", 4, (2, "y"))
    assert (result.levels, result.flag, result.sizes) == (set(Level), None, [3, 4])
    assert result.aliased == 9


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"name": "admin"}, {"name": "That name is reserved"}),
        ({"stay": {"end": "2027-01-01"}}, {"stay_end": "End must be after start"}),
        (
            {"payment": {"kind": "card", "digits": 0}},
            {"payment_digits": "Digits must be 1 or more"},
        ),
        (
            {"billing": {"city": "Oslo", "postcode": "x"}},
            {"billing_postcode": "Postcode must be in the expected format, like 1234"},
        ),
        (
            {"payment": {"address": {"postcode": "x"}}},
            {"payment_address_postcode": "Postcode must be in the expected format, like 1234"},
        ),
    ],
)
def test_validators_speak_beside_their_fields(change, expected):
    assert refusals(Booking, change, BOOKED) == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"share": 0}, "Share must be more than 0"),
        ({"at": "2027"}, "Write the date and time like 2027-03-01 14:30"),
        ({"price": "lots"}, "Price must be a number"),
        ({"sizes": "1\nx"}, 'Sizes must have a whole number on each line, and not "x"'),
        ({"places": [{}]}, "Enter a city"),
        ({"weights": {"a": "x"}}, "Value must be a number, like 12 or 0.5"),
        (
            {"weights": '{"a": NaN}'},
            "Weights must be JSON. At line 1, column 7: "
            "JSON has no NaN or infinity. Write a number or null",
        ),
        (
            {"weights": '{"a" 1}'},
            "Weights must be JSON. At line 1, column 6: A colon should come here",
        ),
    ],
)
def test_messages_are_for_people(change, expected):
    [(place, message)] = refusals(Everything, change, EVERYTHING).items()
    assert (place.partition("[")[0], message) == (next(iter(change)), expected)


def test_check_sees_the_instance_and_names_nested_fields():
    def check(booking):
        return {"payment.address.city": f"Not {booking.payment.address.city}"}

    assert refusals(Booking, BOOKED, check=check) == {"payment_address_city": "Not Oslo"}


def test_partial_defaults_leave_the_rest_to_be_asked():
    assert list(refusals(Address, {}, {"postcode": "5003"})) == ["city"]
    assert answered(Address, {"city": "Bergen"}, {"postcode": "5003"}).postcode == "5003"


def test_optional_list_is_none_until_it_has_an_entry():
    class Tagged(BaseModel):
        tags: list[str] | None = None

    assert answered(Tagged, {}).tags is None
    assert answered(Tagged, {"tags": ["x"]}).tags == ["x"]


def test_emptied_field_does_not_fall_back_to_its_default():
    class Run(BaseModel):
        seed: int | None = 7
        prefix: str = "run"
        tags: list[str] = Field(default_factory=lambda: ["a"])
        place: Address | None = Address(city="Oslo")
        epochs: int = 3

    emptied = dict.fromkeys(["seed", "prefix", "tags", "place"])
    assert answered(Run, emptied) == Run(seed=None, prefix="", tags=[], place=None)
    assert answered(Run, {}) == Run()
    assert list(refusals(Run, {"epochs": None})) == ["epochs"]


def test_default_that_changes_is_left_to_the_model():
    class Job(BaseModel):
        key: uuid.UUID = Field(default_factory=uuid.uuid4)

    assert Form.from_model(Job) == Form.from_model(Job)
    assert answered(Job, {}).key != answered(Job, {}).key


def test_secrets_are_kept_and_never_shown():
    class Login(BaseModel):
        token: SecretStr = SecretStr("hunter-default")

        @field_validator("token")
        @classmethod
        def long_enough(cls, token):
            if token.get_secret_value().endswith("!"):
                raise ValueError(f"{token.get_secret_value()} is too loud")
            return token

    class Service(BaseModel):
        login: Login = Login(token="hunter-nested")
        spares: list[Login] = [Login(token="hunter-listed")]

    start = Service(login=Login(token="hunter-given"))
    for data in (None, start):
        pending = open_ask(Service, data)
        assert "hunter" not in json.dumps(pending.ask.to_dict()) + project_form(pending.ask)
        assert set(pending.ask.secret_fields) == {"login_token", "spares"}
        assert answered(Service, {}, data) == (data or Service())
    assert "hunter" not in str(refusals(Service, {"login": {"token": "hunter!"}}))
    assert "hunter" not in str(refusals(Service, {}, {"login": {"token": "hunter!"}}))
    assert "hunter" not in str(refusals(Service, {"spares": [{"token": "hunter!"}]}))


class Tree(BaseModel):
    name: str
    parent: "Tree | None" = None
    children: list["Tree"] = []


def test_model_that_refers_to_itself():
    tree = answered(Tree, {"name": "a", "parent": {"name": "b"}, "children": [{"name": "c"}]})
    assert (tree.parent.name, tree.children[0].name) == ("b", "c")


def test_infinite_default_can_be_kept_or_replaced():
    class Search(BaseModel):
        depth: float = float("inf")

    assert answered(Search, {}, Search()) == answered(Search, {}) == Search()
    assert answered(Search, {"depth": 3}).depth == 3


def test_root_model():
    assert answered(RootModel[list[int]], {"value": [1, 2]}).root == [1, 2]


def test_form_carries_its_model_through_pickle():
    form = pickle.loads(pickle.dumps(Form.from_model(Booking)))
    assert form == Form.from_model(Booking) != Form(form.to_dict())
    assert answered(form, BOOKED) == answered(form, {}, BOOKED) == Booking(**BOOKED)


def test_starting_value_out_of_range_is_shown_for_mending():
    assert auto_answer(open_ask(Card, {"digits": -4}).ask) == {"digits": -4}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"nme": "x"}, 'data.nme is not a field. Did you mean "name"'),
        ({"stay": {"start": 3}}, "data.stay.start is 3"),
        ({"name": object()}, "data.name has the type object"),
        ([1], "data must be a dict"),
    ],
)
def test_wrong_starting_values_are_named(data, message):
    with pytest.raises(DataError, match=message):
        open_ask(Booking, data)


def test_pattern_may_name_a_unicode_class():
    class Word(BaseModel):
        text: str = Field(pattern=r"^\p{L}+$")

    assert answered(Word, {"text": "olé"}).text == "olé"
    assert refusals(Word, {"text": "p{L}"}) == {"text": "Text is not in the expected format"}
