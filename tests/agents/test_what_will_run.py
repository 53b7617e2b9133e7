"""The approval form shows the arguments that the tool gets, in every framework that has one."""

import datetime as dt
import decimal
import uuid
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, Field, SecretStr, field_validator

from askforms import testing
from support.approving import ALL, everywhere, in_openai_agents, in_pydantic_ai, with_edit
from support.person import declines, give, person, text_of

APPROVE = {"decision": "approve"}
Boxes = Annotated[int, AfterValidator(lambda boxes: max(boxes, 250))]
got = []


@pytest.fixture(autouse=True)
def _forget():
    got.clear()


def edit(**arguments):
    return {"decision": "edit", "arguments": arguments}


def rows(pending):
    """The table of arguments, as it is shown."""
    [table] = [value for value in pending.ask.data.values() if isinstance(value, list)]
    return {row["argument"]: row["value"] for row in table}


def order(item: str, boxes: Boxes, rush: bool = False) -> str:
    """Order some boxes."""
    got.append((item, boxes))
    return "Ordered"


def purge(patterns: list[str] = ["*"], days: int = 30) -> str:  # noqa: B006
    """Delete files."""
    got.append((patterns, days))
    return "Purged"


@everywhere
def test_what_a_validator_makes_of_an_argument_is_shown(call):
    with person(APPROVE) as shown:
        call(order, {"item": "pens", "boxes": 3})
    assert got == [("pens", 250)]
    expected = {"item": '"pens"', "boxes (changed)": "250", "rush (default)": "false"}
    assert rows(shown.seen[0]) == expected
    assert "boxes changes from 3 to 250" in text_of(shown.seen[0])


@with_edit
def test_an_edit_that_the_tool_changes_is_shown_before_it_runs(call):
    def approves(pending):
        assert got == [] and "boxes changes from 100 to 250" in text_of(pending)
        assert rows(pending)["item"] == '"ink"'
        assert [problem.path for problem in give(pending, {})] == ["decision"]
        give(pending, APPROVE)

    with person(edit(item="ink", boxes=100), approves):
        call(order, {"item": "pens", "boxes": 3})
    assert got == [("ink", 250)]


@with_edit
@pytest.mark.parametrize(
    ("then", "ran"),
    [(edit(boxes=400), [("ink", 400)]), ({"decision": "reject"}, []), (declines(), [])],
)
def test_a_changed_edit_can_be_edited_again_or_rejected(call, then, ran):
    with person(edit(item="ink", boxes=100), then):
        call(order, {"item": "pens", "boxes": 300})
    assert got == ran


@with_edit
def test_a_change_that_was_on_screen_is_not_asked_about_twice(call):
    with person(edit(item="ink")) as shown:
        call(order, {"item": "pens", "boxes": 3})
    assert got == [("ink", 250)] and len(shown.seen) == 1


@with_edit
def test_a_script_needs_one_answer_for_a_call(call):
    with testing.answering(edit(boxes=100)):
        call(order, {"item": "pens", "boxes": 300})
    assert got == [("pens", 250)]


@with_edit
def test_an_untouched_argument_passes_its_validator_once(call):
    def price(item: str, cents: Annotated[int, AfterValidator(lambda n: n * 100)]) -> str:
        """Set a price."""
        got.append((item, cents))
        return "Set"

    with person(edit(item="ink")):
        call(price, {"item": "pens", "cents": 3})
    assert got == [("ink", 300)]


@with_edit
@pytest.mark.parametrize("emptied", [[], None], ids=["no entries", "a cleared field"])
def test_an_emptied_list_runs_empty_and_not_as_its_default(call, emptied):
    with person(edit(patterns=emptied)):
        call(purge, {"patterns": ["*.log"]})
    assert got == [([], 30)]


@with_edit
def test_an_emptied_default_runs_empty(call):
    with person(edit(patterns=None)) as shown:
        call(purge, {})
    assert rows(shown.seen[0])["patterns (default)"] == '["*"]' and got == [([], 30)]


@with_edit
def test_the_default_of_a_cleared_argument_is_shown_before_it_runs(call):
    with person(edit(days=None), APPROVE) as shown:
        call(purge, {"patterns": ["*.log"], "days": 365})
    assert rows(shown.seen[1])["days (default)"] == "30" and got == [(["*.log"], 30)]


class Address(BaseModel):
    town: Annotated[str, AfterValidator(str.upper)]
    country: str = "NO"
    floors: list[int] = Field(default_factory=lambda: [0], exclude=True)


@everywhere
def test_defaults_within_an_argument_and_from_a_factory_are_shown(call):
    def ship(to: Address, ref: Annotated[str, Field(default_factory=lambda: uuid.uuid4().hex)]):
        """Ship a parcel."""
        got.append(to.town)
        return "Shipped"

    with person(APPROVE) as shown:
        call(ship, {"to": {"town": "oslo"}})
    assert got == ["OSLO"]
    assert rows(shown.seen[0]) == {
        "to (changed)": '{"town": "OSLO", "country": "NO", "floors": [0]}',
        "ref (default)": "(made when the tool runs)",
    }


@everywhere
def test_reading_a_value_from_its_json_is_no_change(call):
    def book(at: dt.datetime, cost: decimal.Decimal, seats: set[int], ratio: float) -> str:
        """Book a room."""
        return "Booked"

    arguments = {"at": "2027-03-01T10:00+00:00", "cost": 5.5, "seats": [2, 1], "ratio": 1}
    with person(APPROVE) as shown:
        call(book, arguments)
    assert list(rows(shown.seen[0])) == list(arguments)


@with_edit
def test_a_secret_that_the_person_typed_is_not_shown_with_the_changed_edit(call):
    def log_in(token: SecretStr, boxes: Boxes) -> str:
        """Log in."""
        got.append(token.get_secret_value())
        return "In"

    with person(edit(token="s3cret", boxes=1), APPROVE) as shown:
        call(log_in, {"token": "old", "boxes": 300})
    again = shown.seen[1].ask
    assert got == ["s3cret"] and "s3cret" not in repr((again.data, again.answer_schema))


@with_edit
def test_the_form_says_that_approve_leaves_edits_out(call):
    with person(APPROVE) as shown:
        call(order, {"item": "pens", "boxes": 300})
    [decision] = [item for item in shown.seen[0].ask.layout if item.get("field") == "decision"]
    assert "without any change made under Edit" in decision["descriptions"]["approve"]


@pytest.mark.parametrize("call", [ALL["batched"], ALL["openai-agents"]])
def test_arguments_that_the_tool_will_refuse_are_pointed_out(call):
    with person(APPROVE) as shown:
        call(order, {"item": "pens", "boxes": "many"})
    assert got == [] and "boxes: Input should be a valid integer" in text_of(shown.seen[0])


@pytest.mark.parametrize("call", [ALL["batched"], ALL["per-call"]])
def test_a_langchain_tool_with_an_injected_argument_keeps_its_validators(call):
    from langchain_core.tools import InjectedToolCallId, tool

    class Order(BaseModel):
        boxes: int
        call_id: Annotated[str, InjectedToolCallId]

        @field_validator("boxes")
        @classmethod
        def at_least_a_pallet(cls, boxes):
            return max(boxes, 250)

    @tool(args_schema=Order)
    def buy(boxes, call_id):
        """Buy boxes."""
        got.append(boxes)

    with person(APPROVE) as shown:
        call(buy, {"boxes": 3})
    assert got == [250] and rows(shown.seen[0]) == {"boxes (changed)": "250"}


def test_an_openai_tool_may_take_a_context_or_be_an_object():
    from agents import RunContextWrapper

    def buy(context: RunContextWrapper, boxes: Boxes, day: Annotated[dt.date, Field(strict=True)]):
        got.append(boxes)

    class Buyer:
        __name__ = "Buyer"

        def __call__(self, boxes: Boxes) -> None:
            got.append(boxes)

    with person(APPROVE, APPROVE) as shown:
        in_openai_agents(buy, {"boxes": 3, "day": "2027-03-01"})
        in_openai_agents(Buyer(), {"boxes": 3})
    assert [rows(pending)["boxes (changed)"] for pending in shown.seen] == ["250", "250"]
    assert got == [250, 250]


def test_pydantic_ai_arguments_keep_the_names_that_the_model_used():
    def send(sender: Annotated[str, Field(alias="from")], boxes: Boxes) -> None: ...

    def ship(address: Address) -> None: ...

    with person(APPROVE, APPROVE) as shown:
        in_pydantic_ai(send, {"from": "a", "boxes": 300})
        in_pydantic_ai(ship, {"town": "OSLO"})
    assert rows(shown.seen[0]) == {"from": '"a"', "boxes": "300"}
    assert list(rows(shown.seen[1])) == ["town", "country (default)", "floors (default)"]


def test_what_a_pydantic_ai_hook_changes_is_shown_before_and_after_an_edit():
    from pydantic_ai.capabilities import AbstractCapability

    class Shouts(AbstractCapability):
        async def after_tool_validate(self, ctx, *, call, tool_def, args):
            return {**args, "item": args["item"].upper()}

    with person(edit(item="ink"), APPROVE) as shown:
        in_pydantic_ai(order, {"item": "pens", "boxes": 300}, Shouts())
    assert [rows(pending)["item (changed)"] for pending in shown.seen] == ['"PENS"', '"INK"']
    assert got == [("INK", 300)]
