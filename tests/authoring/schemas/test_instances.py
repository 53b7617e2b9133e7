"""What a form makes of an instance that it starts from, and of a model's defaults."""

import dataclasses
import datetime as dt
import enum
import math
import threading
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from askforms import AnswerError, DataError, Form, ask, testing
from askforms.core import project_form
from askforms.opening import open_ask
from support.authored import answered, refusals
from support.generated_models import Access, Connection, Pin, hashed


def text_of(model, start=None):
    return project_form(open_ask(model, start).ask)


class User(BaseModel):
    name: str
    pin: Pin


def test_encoded_bytes_are_decoded_once():
    class Upload(BaseModel):
        name: str = "a"
        content: Base64Bytes = b"default"

    start = Upload(content=b"cmFpbmZhbGw=")
    assert answered(Upload, {"name": "b"}, start).content == b"rainfall"
    assert answered(Upload, {"content": "c25vdw=="}, start).content == b"snow"
    assert answered(Upload, {"name": "b"}).content == b"default"


def test_hash_is_not_hashed_again():
    start = User(name="a", pin="1234")
    assert answered(User, {"name": "b"}, start).pin == hashed("1234")
    assert answered(User, {"pin": "0000"}, start).pin == hashed("0000")
    assert list(refusals(User, {"pin": "12345"}, start)) == ["pin"]
    assert answered(User, {}, {"name": "a", "pin": "1234"}) == start


def test_edited_entry_of_a_list_keeps_its_other_fields():
    class Team(BaseModel):
        users: list[User]

    start = Team(users=[User(name="a", pin="1111"), User(name="b", pin="2222")])
    users = [{"name": "new", "pin": "3333"}, {"name": "B", "pin": hashed("2222")}]
    result = answered(Team, {"users": [*users, {"name": "a", "pin": hashed("1111")}]}, start)
    assert [user.pin for user in result.users] == [hashed(pin) for pin in ("3333", "2222", "1111")]


def test_instance_among_a_dict_of_values_is_kept_too():
    class Post(BaseModel):
        title: str
        author: User

    result = answered(
        Post, {"title": "t", "author": {"name": "b"}}, {"author": User(name="a", pin="1234")}
    )
    assert result.author == User(name="b", pin="1234")


def test_hidden_field_and_flags_are_carried_through():
    class Share(BaseModel):
        name: str
        access: Access
        cache: SkipJsonSchema[dict[str, int]]

    start = Share(name="a", access=Access.READ | Access.RUN, cache={"unseen": 1})
    assert answered(Share, {"name": "b"}, start) == start.model_copy(update={"name": "b"})
    assert "unseen" not in text_of(Share, start)
    assert answered(Share, "access=1, 2", start).access == Access.READ | Access.WRITE
    assert answered(Share, {"access": 0}, start).access == Access(0)
    assert answered(holder(list[Access]), {"it": [3]}).it == [Access.READ | Access.WRITE]


def test_frozen_field_is_shown_and_fixed_once_it_has_a_value():
    class Run(BaseModel):
        key: str = Field(frozen=True)
        token: SecretStr = Field(SecretStr("hunter2"), frozen=True)
        epochs: int = 1

    start = Run(key="run-17")
    assert list(open_ask(Run, start).ask.inputs) == ["epochs"]
    assert "run-17" in text_of(Run, start)
    assert "hunter2" not in text_of(Run, start)
    assert answered(Run, {"epochs": 2}, start) == Run(key="run-17", epochs=2)
    with pytest.raises(AnswerError):
        answered(Run, {"key": "other"}, start)
    assert answered(Run, {"key": "new"}).key == "new"

    class Runs(BaseModel):
        runs: list[Run]

    edit = {"runs": [{"key": "other", "token": "hunter2", "epochs": 1}]}
    assert refusals(Runs, edit, Runs(runs=[start])) == {"runs[0].key": "Key cannot be changed"}


def test_private_attributes_are_kept_unless_they_follow_from_the_edit():
    class Plot(BaseModel):
        width: int
        _lock: Any = PrivateAttr(default_factory=threading.Lock)
        _notes: list = PrivateAttr(default_factory=list)
        _area: int = 0

        def model_post_init(self, context):
            self._area = self.width**2

    start = Plot(width=2)
    start._notes.append("kept")
    result = answered(Plot, {"width": 3}, start)
    assert (result._lock, result._notes, result._area) == (start._lock, ["kept"], 9)


def test_value_that_the_model_works_out_follows_the_edit():
    class Order(BaseModel):
        boxes: int
        total: int = 0
        revision: int = 0

        @model_validator(mode="after")
        def add_up(self):
            self.total, self.revision = self.boxes * 10, self.revision + 1
            return self

    result = answered(Order, {"boxes": 3}, Order(boxes=2))
    assert (result.total, result.revision) == (30, 1)


def test_subclass_keeps_its_type_its_fields_and_its_rules():
    class Admin(User):
        badge: SecretStr

        @field_validator("name")
        @classmethod
        def is_long(cls, name):
            assert len(name) > 1, "too short for an admin"
            return name

    class Site(BaseModel):
        owner: User
        others: list[User]

    admin = Admin(name="ab", pin="1234", badge="hunter2")
    start = Site(owner=admin, others=[admin])
    result = answered(Site, {"owner": {"name": "cd"}}, start)
    assert result == Site(owner=admin.model_copy(update={"name": "cd"}), others=[admin])
    assert answered(User, {"name": "cd"}, admin) == result.owner
    assert list(refusals(Site, {"owner": {"name": "c"}}, start)) == ["owner_name"]
    assert "hunter2" not in text_of(Site, start)


class Job(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    link: Connection
    name: str = "a"


def test_object_of_any_type_is_carried_through():
    link = Connection()
    for start in (Job(link=link), {"link": link}):
        result = answered(Form.from_model(Job), {"name": "b"}, start)
        assert (result.name, result.link) == ("b", link)


def test_form_that_nobody_could_complete_is_not_shown():
    class Hidden(BaseModel):
        link: SkipJsonSchema[int]

    for form in (Job, Form.from_model(Job), Hidden):
        with pytest.raises(DataError, match=r"data\.link is required, and no control"):
            open_ask(form)
    assert answered(Hidden, {}, {"link": 3}).link == 3


def test_values_that_no_form_can_hold_are_carried_through():
    class Odd(BaseModel):
        name: str = "a"
        score: float = 1.0
        unset: int = None
        blob: bytes = b""
        huge: int = 0
        corpus: list[str] = []
        anything: Any = None

    loop = []
    loop.append(loop)
    corpus = ["x" * 1000] * 5000
    start = Odd(score=math.nan, blob=b"\xff", huge=10**5000, corpus=corpus, anything=loop)
    result = answered(Odd, {"name": "b"}, start)
    assert math.isnan(result.score)
    assert (result.unset, result.blob, result.huge) == (None, b"\xff", 10**5000)
    assert result.corpus == corpus
    assert result.anything[0] is result.anything


def test_secret_in_a_field_of_any_type_is_not_shown():
    class Settings(BaseModel):
        options: dict[str, Any]

    start = Settings(options={"key": SecretStr("hunter2")})
    assert "hunter2" not in str(open_ask(Settings, start).ask.to_dict())
    assert answered(Settings, {}, start) == start


def test_value_that_was_assigned_out_of_range_must_be_mended():
    class Run(BaseModel):
        name: str = "a"
        epochs: int = Field(3, gt=0)

    start = Run()
    start.epochs = -1
    assert refusals(Run, {"name": "b"}, start) == {"epochs": "Epochs must be more than 0"}
    assert answered(Run, {"epochs": 2}, start).epochs == 2


def test_validator_for_input_of_another_shape_does_not_block_an_edit():
    class Size(BaseModel):
        width: int
        height: int

        @model_validator(mode="before")
        @classmethod
        def parse(cls, data):
            return dict(zip(("width", "height"), data["size"].split("x"), strict=True))

    assert dict(answered(Size, {"width": 5}, Size(size="2x3"))) == {"width": 5, "height": 3}


def test_rule_in_init_holds_for_an_edit():
    class Span(BaseModel):
        low: int
        high: int

        def __init__(self, **values):
            super().__init__(**values)
            if self.low > self.high:
                raise ValueError("low is above high")

    assert refusals(Span, {"high": 0}, Span(low=1, high=2)) == {"low": "Low is above high"}
    assert answered(Span, {"high": 3}, Span(low=1, high=2)) == Span(low=1, high=3)


def test_dataclass_within_a_model_keeps_what_it_worked_out():
    @dataclasses.dataclass
    class Square:
        side: int
        pin: Pin
        area: int = dataclasses.field(init=False)

        def __post_init__(self):
            self.area = self.side**2

    class Plan(BaseModel):
        square: Square

    start = Plan(square={"side": 2, "pin": "1234"})
    result = answered(Plan, {"square": {"side": 3}}, start)
    assert (result.square.area, result.square.pin) == (9, hashed("1234"))


class Training(BaseModel):
    epochs: int = 20
    warm_up: int = 5
    stop: int | None = None

    @field_validator("warm_up", "stop")
    @classmethod
    def within(cls, value, info):
        if value >= info.data["epochs"]:
            raise ValueError("must be less than epochs")
        return value


@pytest.mark.parametrize("start", [None, {}, Training()])
def test_rule_across_fields_holds_for_a_value_that_is_left_at_its_default(start):
    assert refusals(Training, {"epochs": 3}, start) == {
        "warm_up": "Warm up must be less than epochs"
    }
    result = answered(Training, {"epochs": 6}, start)
    assert (result, result.model_fields_set) == (Training(epochs=6), {"epochs"})


@pytest.mark.parametrize("read", [lambda data: data["name"], lambda data: data.get("name").lower()])
def test_validator_that_misses_a_refused_field_leaves_the_form_open(read):
    class Account(BaseModel):
        name: str
        word: str

        @field_validator("name")
        @classmethod
        def is_free(cls, name):
            assert name != "admin", "that name is taken"
            return name

        @field_validator("word")
        @classmethod
        def differs(cls, word, info):
            assert word != read(info.data)
            return word

    for start in (None, Account(name="a", word="b")):
        [(field, message)] = refusals(Account, {"name": "admin", "word": "b"}, start).items()
        assert (field, message[:18]) == ("name", "That name is taken")


def test_bug_in_a_validator_is_raised():
    class Broken(BaseModel):
        name: str

        @field_validator("name")
        @classmethod
        def looks_up(cls, name, info):
            return info.data["misspelt"]

    with pytest.raises(KeyError, match="misspelt"):
        answered(Broken, {"name": "a"})


def holder(hint, **config):
    body = {"__annotations__": {"it": hint}, "model_config": ConfigDict(**config)}
    return type("Holder", (BaseModel,), body)


@pytest.mark.parametrize(
    ("hint", "typed"),
    [
        (list[dt.datetime], "20270301"),
        (dt.date | dt.datetime, "20270301"),
        (list[dt.date], "0"),
        (dict[str, dt.datetime], '{"a": 20270301}'),
        (dict[dt.datetime, int], '{"20270301": 1}'),
        (list[holder(dt.datetime)], '[{"it": "20270301.5"}]'),
        (tuple[dt.time, int], "[1430, 1]"),
        (list[float], "1e-400"),
        (list[float], "9007199254740993.5"),
        (list[float], "9007199254740993"),
        (dict[str, float], '{"a": 1e-400}'),
        (dict[str, float], '{"a": "1e-400"}'),
        (dict[str, Any], '{"a": 1e-400}'),
        (float | Literal["auto"], "1e-400"),
        (float, 9007199254740993),
    ],
)
def test_number_is_never_read_as_some_other_value(hint, typed):
    [place] = refusals(holder(hint), {"it": typed})
    assert place.startswith("it")


def test_numbers_that_can_be_held_are_accepted():
    assert answered(holder(int | dt.datetime), {"it": "20270301"}).it == 20270301
    assert answered(holder(list[float]), {"it": f"0.1\n{10**22}\n0"}).it == [0.1, 1e22, 0]
    assert answered(holder(int), {"it": 10**5000}).it == 10**5000


@pytest.mark.parametrize("on_field", [False, True])
def test_strict_model_takes_a_date_through_a_before_validator(on_field):
    class Visit(BaseModel):
        model_config = ConfigDict(strict=True)

        day: dt.date
        seats: Annotated[tuple[int, int], Field(strict=True)]
        if on_field:
            tidy = field_validator("day", "seats", mode="before")(lambda cls, value: value)
        else:
            tidy = model_validator(mode="before")(classmethod(lambda cls, data: data))

    visit = answered(Visit, {"day": "2027-03-01", "seats": [1, 2]})
    assert visit == Visit(day=dt.date(2027, 3, 1), seats=(1, 2))
    assert answered(Visit, {"day": "2027-03-02"}, visit).day.day == 2
    assert list(refusals(Visit, {"seats": [1, "2"]}, visit)) == ["seats_item_2"]


def test_list_of_choices_keeps_order_and_repeats_and_a_set_has_ticks():
    Net = holder(list[Literal["conv", "pool"]])
    for given in ({"it": ["pool", "conv", "pool"]}, "it=pool, Conv, pool"):
        assert answered(Net, given).it == ["pool", "conv", "pool"]
    assert '"dense"' in refusals(Net, {"it": "conv, dense"})["it"]
    [ticks] = open_ask(holder(set[Literal["conv", "pool"]])).ask.layout
    assert ticks["widget"] == "multiselect"


def test_script_can_tell_an_empty_list_from_none():
    Tagged = holder(list[str] | None)
    assert answered(Tagged, {"it": []}, {"it": ["a"]}).it == []
    assert answered(Tagged, {"it": None}, {"it": ["a"]}).it is None


def test_remembered_edit_is_made_again_from_the_instance(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    start = User(name="a", pin="1234")
    with testing.answering({"name": "b"}):
        results = [ask(User, start, remember="user") for _ in range(2)]
    assert results == [User(name="b", pin="1234")] * 2
    Tagged = holder(list[str] | None)
    with testing.answering({"it": []}):
        assert [ask(Tagged, {"it": ["a"]}, remember="tags").it for _ in range(2)] == [[], []]


@pytest.mark.parametrize(
    "values", [(object(), object()), ((1, 2), (3, 4)), (dt.date.min, dt.date.max)]
)
def test_member_of_an_enum_can_be_chosen_whatever_its_value(values):
    Side = enum.Enum("Side", dict(zip(("LEFT", "RIGHT"), values, strict=True)))
    Holder = holder(Side)
    typed = "RIGHT" if type(values[1]) is object else Side.RIGHT
    assert answered(Holder, {"it": typed}).it is Side.RIGHT
    assert answered(Holder, {}, Holder(it=Side.LEFT)).it is Side.LEFT


def test_argument_that_an_instance_has_forgotten_is_asked_for_only_with_an_edit():
    @dataclasses.dataclass
    class Scaled:
        size: int
        factor: dataclasses.InitVar[int]

    Holder = holder(Scaled)
    start = Holder(it={"size": 1, "factor": 2})
    assert answered(Holder, {}, start) == start
    assert list(refusals(Holder, {"it": {"size": 3}}, start)) == ["it_factor"]
