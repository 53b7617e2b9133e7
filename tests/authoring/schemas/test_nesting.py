"""Lists, dicts, tuples, unions and recursive models, as a person and as a script fill them in."""

import dataclasses
import json
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, Field, PrivateAttr, SecretStr, create_model, model_validator

from askforms import Form, ask, testing
from askforms.core.widgets.layout import all_items
from askforms.opening import open_ask
from support.authored import answered, entered, refusals, untouched
from support.generated_models import Pin, hashed


class Line(BaseModel, extra="allow"):
    sku: str = Field(pattern="^[A-Z]*$")
    low: int = 1
    high: int = 9
    note: str | None = None

    @model_validator(mode="after")
    def in_order(self):
        if self.high < self.low:
            raise ValueError("high must not be below low" if self.high else "this will not do")
        return self


class Cat(BaseModel):
    name: str


class Dog(BaseModel):
    name: Annotated[str, Field(min_length=2)]


class Order(BaseModel):
    lines: list[Line] = []
    by_depot: dict[Annotated[int, Field(gt=0)], list[Line]] = {}
    size: tuple[int, Line] | None = None
    either: Line | Cat | list[Line] | Literal["none"] = "none"
    parts: list["Order"] = []
    parent: "Order | None" = None


def holder(hint):
    return create_model("Holder", it=(hint, ...))


def widgets(form, start=None):
    return [item["widget"] for item in all_items(open_ask(form, start).ask.layout)]


def boxes(form, start=None):
    items = all_items(open_ask(form, start).ask.layout)
    return [item["field"] for item in items if "JSON" in item.get("help", "")]


def test_only_a_value_with_no_schema_is_a_json_box():
    assert boxes(Order) == boxes(Form.from_schema(Order.model_json_schema())) == []
    for hint in (Any, dict, list[Any], dict[str, Any]):
        assert boxes(holder(hint)) == ["it"]
    assert widgets(holder(list[bool])) == ["repeat", "toggle"]
    assert widgets(holder(list[str])) == ["textarea"]
    assert widgets(holder(list[str]), {"it": ["a\nb"]}) == ["repeat", "textarea"]


BAD, WRONG_WAY = {"sku": "a"}, {"sku": "A", "high": -1}


@pytest.mark.parametrize(
    ("given", "place"),
    [
        ({"lines": [{"sku": "A"}, BAD]}, "lines[1].sku"),
        ({"lines": [WRONG_WAY]}, "lines[0].high"),
        ({"lines": [{"sku": "A", "high": 0}]}, "lines[0]"),
        ({"by_depot": {"1": [], "2": [BAD]}}, "by_depot[1].value[0].sku"),
        ({"by_depot": {"1": [], "0": []}}, "by_depot[1].key"),
        ({"size": [1, BAD]}, "size_item_2_sku"),
        ({"either": BAD}, "either_line_sku"),
        ({"either": [WRONG_WAY]}, "either_list_line[0].high"),
        (
            {"parts": [{}, {"parts": [{"parent": {"lines": [BAD]}}]}]},
            "parts[1].parts[0].parent[0].lines[0].sku",
        ),
    ],
)
def test_models_own_errors_land_beside_the_nested_field(given, place):
    assert list(refusals(Order, given)) == [place]


@pytest.mark.parametrize("name", ["lines.1.sku", "lines[1].sku", ("lines", 1, "sku")])
def test_check_names_a_field_of_an_entry(name):
    given = {"lines": [{"sku": "A"}, {"sku": "B"}]}
    assert refusals(Order, given, check=lambda _: {name: "Sold out"}) == {
        "lines[1].sku": "Sold out"
    }


def test_two_keys_may_not_be_the_same():
    pending = open_ask(holder(dict[str, int]))
    [problem] = pending.submit({"it": [{"key": "a", "value": 1}, {"key": "a", "value": 2}]})
    assert problem.path == "it[1].key"


def test_script_gives_a_value_exactly_as_a_json_box_took_it():
    lines = [{"sku": "", "note": "", "low": "2", "colour": ["red"]}]
    expected = Order(lines=lines, size=(1, lines[0]), either=lines[0])
    given = {"lines": lines, "size": [1, lines[0]], "either": lines[0]}
    texts = {name: json.dumps(value) for name, value in given.items()}
    for script in (given, texts, " | ".join(f"{name}={text}" for name, text in texts.items())):
        assert answered(Order, script).model_dump() == expected.model_dump()
    outer = holder(Order)
    for script in ({"it_size": texts["size"]}, f"it_size={texts['size']}"):
        assert answered(outer, script).it.size == expected.size
    form = Form.from_schema(Order.model_json_schema())
    assert answered(form, {"lines": [{"sku": "A"}, {"sku": "B", "low": 1}]})["lines"] == [
        {"sku": "A"},
        {"sku": "B", "low": 1},
    ]


def test_emptied_list_is_empty_or_none_and_a_script_can_say_which():
    for hint, emptied in [(list[Cat], []), (list[Cat] | None, None), (dict[str, Cat], {})]:
        start = {"it": [Cat(name="a")] if emptied != {} else {"a": Cat(name="a")}}
        assert entered(open_ask(holder(hint), start), {"it": []}).it == emptied
    assert answered(holder(list[Cat] | None), {"it": []}).it == []
    assert answered(holder(list[Cat] | None), {}).it is None


@dataclasses.dataclass
class Hen:
    name: str


@dataclasses.dataclass
class Fox:
    name: str


@pytest.mark.parametrize(
    ("Holder", "first", "second"),
    [
        (holder(list[Cat | Dog]), Cat, Dog),
        (dataclasses.make_dataclass("Holder", [("it", list[Hen | Fox])]), Hen, Fox),
    ],
)
def test_chosen_class_is_the_class_though_another_has_the_same_fields(Holder, first, second):
    start = Holder(it=[first(name="Tom"), second(name="Rex")])
    pending = open_ask(Holder, start)
    fields = untouched(pending)
    one, other = first.__name__, second.__name__
    assert [entry["value"] for entry in fields["it"]] == [one, other]
    fields["it"][0] |= {"value": other, f"value_{other.lower()}_name": "Tom"}
    fields["it"][1] |= {f"value_{other.lower()}_name": "Max"}
    fields["it"].append({"value": other, f"value_{other.lower()}_name": "New"})
    assert entered(pending, fields).it == [second(name=name) for name in ("Tom", "Max", "New")]


class User(BaseModel):
    name: str
    pin: Pin
    token: SecretStr
    _session: str = PrivateAttr("")


class Team(BaseModel):
    users: list[User]


def team():
    users = [User(name=name, pin="1234", token=f"hunter-{name}") for name in "ab"]
    users[0]._session = "open"
    return Team(users=users)


def test_entry_keeps_what_it_hides_however_it_is_moved_and_edited(tmp_path, monkeypatch):
    class Person:
        def wait(self, pending):
            if pending.status == "open":
                assert "hunter" not in str(pending.ask.to_dict())
                a, b = untouched(pending)["users"]
                entered(pending, {"users": [b, a | {"name": "z", "pin": "0000"}, a]})

    monkeypatch.setenv("ASKFORMS_ANSWERS", str(store := tmp_path / "answers.jsonl"))
    with monkeypatch.context() as patch:
        patch.setattr("askforms.asking.choose_surface", Person)
        result = ask(Team, team(), remember="team")
    assert [(u.name, u.pin, u.token.get_secret_value(), u._session) for u in result.users] == [
        ("b", hashed("1234"), "hunter-b", ""),
        ("z", hashed("0000"), "hunter-a", "open"),
        ("a", hashed("1234"), "hunter-a", "open"),
    ]
    assert "hunter" not in store.read_text(encoding="utf-8")
    with testing.answering():
        assert ask(Team, team(), remember="team") == result


def test_new_entry_takes_nothing_from_one_that_was_removed():
    new = {"name": "a", "pin": "1111"}
    [problem] = open_ask(Team, team()).submit({"users": [new]})
    assert (problem.path, problem.message) == ("users[0].token", "Token is missing")
    [user] = entered(open_ask(Team, team()), {"users": [new | {"token": "t"}]}).users
    assert user._session == ""


def test_form_is_asked_again_with_its_lists_as_they_were():
    form = Form.from_model(create_model("Pets", cats=(list[Cat], [Cat(name=c) for c in "abcdefg"])))
    assert answered(form, {"cats": []}).cats == []
    assert len(answered(form, {}).cats) == 7


def test_entries_past_the_limits_of_a_form_are_still_there_to_edit():
    deep = Order()
    for _ in range(17):
        deep = Order(parent=deep)
    assert boxes(Order, deep) == ["parent"]
    assert answered(Order, {}, deep) == deep
    assert boxes(holder(list[bool]), {"it": [True] * 10_001}) == ["it"]
