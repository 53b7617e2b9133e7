import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from askforms import AnswerError, AskError, AskTimeout, Declined, NobodyThere
from askforms.opening import open_ask

FORM = {
    "version": 3,
    "title": "Launch?",
    "data": {"type": "object", "properties": {}},
    "answer": {
        "type": "object",
        "required": ["budget"],
        "properties": {
            "budget": {"type": "integer", "maximum": 500, "default": 10},
            "token": {"type": "string"},
            "tags": {"type": "array", "items": {"type": "string"}},
        },
    },
    "layout": [
        {"widget": "number", "field": "budget", "label": "Budget"},
        {"widget": "text", "field": "token", "secret": True},
        {"widget": "multiselect", "field": "tags"},
    ],
    "example": {},
}


def test_a_refused_answer_leaves_the_ask_open_for_the_next():
    pending = open_ask(FORM)
    assert [p.message for p in pending.submit({"budget": 501})] == ["Budget must be 500 or less"]
    assert pending.status == "open"
    assert pending.submit({"budget": 0}) == []
    assert pending.result().payload() == {"form": "form", "version": 3, "values": {"budget": 0}}
    assert pending.result().source == "person"


def test_of_many_threads_exactly_one_settles_the_ask():
    everyone_checked = threading.Barrier(8)

    def check(_):
        everyone_checked.wait(30)

    pending, told = open_ask(FORM, check=check), []
    pending.on_settled(told.append)
    with ThreadPoolExecutor(8) as pool:
        refusals = list(pool.map(lambda n: pending.submit({"budget": n}), range(8)))
    assert [n for n, problems in enumerate(refusals) if not problems] == [pending.answer["budget"]]
    assert told == [pending]


def test_nothing_changes_a_settled_ask():
    pending = open_ask(FORM)
    pending.decline("too dear")
    assert [p.code for p in pending.submit({"budget": 1})] == ["closed"]
    pending.close()
    with pytest.raises(Declined) as caught:
        pending.result()
    assert caught.value.reason == pickle.loads(pickle.dumps(caught.value)).reason == "too dear"


@pytest.mark.parametrize(
    ("returned", "problems"),
    [
        (None, []),
        ({"budget": None}, []),
        ("Not today", [("", "Not today")]),
        ({"budget": "Too little"}, [("budget", "Too little")]),
    ],
)
def test_check_refuses_with_a_message(returned, problems):
    pending = open_ask(FORM, check=lambda _: returned)
    assert [(p.path, p.message) for p in pending.submit({"budget": 1})] == problems
    assert pending.status == ("open" if problems else "answered")


async def async_check(_):
    return "Not today"


@pytest.mark.parametrize("check", [lambda _: False, lambda _: True, lambda _: ["no"], async_check])
def test_a_check_that_returns_something_else_approves_nothing(check):
    pending = open_ask(FORM, check=check)
    pending.submit({"budget": 1})
    with pytest.raises(TypeError, match="check must"):
        pending.result()


def test_check_cannot_change_the_answer():
    pending = open_ask(FORM, check=lambda values: values["tags"].append("mine"))
    pending.submit({"budget": 1, "tags": ["theirs"]})
    assert pending.result()["tags"] == ["theirs"]


def test_an_exception_in_check_closes_the_form_and_carries_the_values():
    pending = open_ask(FORM, check=lambda _: 1 / 0)
    pending.submit({"budget": 7, "token": "hunter2"})
    assert pending.status == "closed"
    with pytest.raises(ZeroDivisionError) as caught:
        pending.result()
    assert caught.value.values == {"budget": 7, "token": "hunter2"}
    (note,) = caught.value.__notes__
    assert "'budget': 7" in note and "hunter2" not in note


def test_a_secret_is_in_no_message_repr_or_draft():
    pending = open_ask(FORM, check=lambda v: f"{v['token']!r} is wrong" if v["budget"] else None)
    pending.keep_draft({"budget": 1, "token": "hun\\ter2"})
    (problem,) = pending.submit({"budget": 1, "token": "hun\\ter2"})
    pending.submit({"budget": 0, "token": "hun\\ter2"})
    assert pending.result()["token"] == "hun\\ter2"
    assert "ter2" not in f"{problem} {pending.draft} {pending.result()} {pending.result()!r}"


def test_giving_up_takes_the_automatic_answer_only_when_allowed():
    strict, lenient = open_ask(FORM), open_ask(FORM)
    lenient.auto = True
    for pending in (strict, lenient):
        pending.limit(0)
        pending.expire_if_due()
    with pytest.raises(AskTimeout, match="Launch"):
        strict.result()
    assert (lenient.result(), lenient.result().source) == ({"budget": 10}, "auto")


def test_the_automatic_answer_must_pass_check():
    pending = open_ask(FORM, check=lambda _: {"budget": "Too little"})
    pending.auto = True
    pending.give_up(NobodyThere())
    with pytest.raises(AnswerError) as caught:
        pending.result()
    assert [(p.path, p.code) for p in caught.value.problems] == [("answer.budget", "bad-auto")]


def test_a_failing_listener_costs_neither_the_answer_nor_the_other_listeners():
    pending, told = open_ask(FORM), []
    pending.on_settled(lambda _: 1 / 0)
    pending.on_settled(told.append)
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        pending.submit({"budget": 1})
    assert told == [pending] and pending.join(0) and pending.result() == {"budget": 1}


def test_a_closed_ask_says_so():
    pending = open_ask(FORM)
    pending.close()
    with pytest.raises(AskError, match="closed before it was answered"):
        pending.result()


@pytest.mark.parametrize(
    "draft", [{"budget": 11}, {"budget": "1e"}, {"budget": None}, {"tags": ["a"]}, {"token": "x"}]
)
def test_nothing_automatic_overrules_what_a_person_entered(draft):
    pending = open_ask(FORM)
    pending.auto = True
    pending.keep_draft(draft)
    pending.limit(0)
    pending.expire_if_due()
    with pytest.raises(AskTimeout, match="a person has entered something else"):
        pending.result()


@pytest.mark.parametrize("draft", [{"budget": 10}, {"budget": "10", "tags": None, "token": ""}])
def test_entries_that_agree_with_the_automatic_answer_do_not_stand_in_its_way(draft):
    pending = open_ask(FORM)
    pending.auto = True
    pending.keep_draft(draft)
    pending.give_up(NobodyThere())
    assert (pending.result(), pending.result().source) == ({"budget": 10}, "auto")
