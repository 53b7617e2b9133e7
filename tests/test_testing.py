import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from askforms import AnswerError, AskTimeout, Declined, ask, ask_async
from askforms.surfaces.select import providers
from askforms.testing import answering
from support.plain_forms import LOGIN, ROWS, SENSORS, VERDICT, form_of, item, review_form

APPROVED = {"verdict": "approve", "budget": 0}


def test_dicts_and_lines_answer_in_order_with_defaults():
    with answering({"verdict": "approve"}, "verdict=reject | why=too late | budget=7") as asked:
        first, second = ask(VERDICT, {"note": "one"}), ask(VERDICT, title="Again?")
    assert first == APPROVED
    assert second == {"verdict": "reject", "why": "too late", "budget": 7}
    assert (first.source, second.source) == ("script", "script")
    assert [(a.title, a.data) for a in asked] == [("Ship it?", {"note": "one"}), ("Again?", {})]
    assert providers == []


def test_dict_leaves_other_controls_as_they_start():
    form = form_of(
        item("toggle", "notify", {"type": "boolean"}),
        item("toggle", "archive", {"type": "boolean"}),
        item("rank", "order", {"type": "array", "items": {"type": "string"}}, bind="data.rows"),
        item("text", "tag", {"type": "string", "default": "v1"}),
        optional=["archive", "tag"],
        data={"rows": ROWS},
    )
    with answering({}, {"tag": None}):
        untouched = {"notify": False, "order": ["roof", "cellar", "porch"]}
        assert ask(form, SENSORS) == {**untouched, "tag": "v1"}
        assert ask(form, SENSORS) == untouched


def test_untouched_review_has_only_declared_verdicts():
    with answering({}, {}):
        calls = ask(review_form(default="drop"), SENSORS)["calls"]
        assert [call["verdict"] for call in calls] == ["drop"] * 3
        with pytest.raises(AnswerError):
            ask(review_form(), SENSORS)


def test_rows_that_a_default_leaves_out_are_undecided():
    form = review_form()
    form["answer"]["properties"]["calls"]["default"] = [{"id": "roof", "verdict": "drop"}]
    with answering({}), pytest.raises(AnswerError, match="“Cellar” and “Porch”"):
        ask(form, SENSORS)


@pytest.mark.parametrize(
    ("answer", "path", "code"),
    [
        ({}, "verdict", "required"),
        ({"verdict": "approve", "budget": 501}, "budget", "max"),
        ({"verdict": "approve", "budgit": 5}, "budgit", "unknown-field"),
        ("verdict=maybe", "verdict", "enum"),
        ("verdict=approve | budget=13", "budget", "check"),
    ],
)
def test_refused_answer_raises(answer, path, code):
    with answering(answer), pytest.raises(AnswerError) as caught:
        ask(VERDICT, check=lambda values: {"budget": "Unlucky"} if values["budget"] == 13 else None)
    assert [(p.path, p.code) for p in caught.value.problems] == [(path, code)]


def test_exceptions_decline_and_time_out():
    with answering(Declined("not today"), AskTimeout(), AskTimeout()):
        with pytest.raises(Declined) as caught:
            ask(VERDICT)
        assert caught.value.reason == "not today"
        with pytest.raises(AskTimeout):
            ask(VERDICT)
        assert ask(VERDICT, unattended="auto").source == "auto"


def test_ask_without_an_answer_is_an_error_even_if_swallowed():
    with pytest.raises(AssertionError, match=r"Ask 2, 'Connect'"), answering(APPROVED):
        ask(VERDICT)
        with contextlib.suppress(Exception):
            ask(LOGIN, unattended="auto")


def test_unused_answers_are_an_error_that_shows_no_values():
    with pytest.raises(AssertionError, match="1 of 2") as caught, answering(APPROVED, "token=pw1"):
        ask(VERDICT)
    assert "pw1" not in str(caught.value)


def test_another_exception_is_not_masked():
    with pytest.raises(ZeroDivisionError), answering(APPROVED):
        raise ZeroDivisionError
    assert providers == []


def test_scripts_nest():
    with answering("verdict=approve | budget=1"):
        with answering("verdict=approve | budget=2"):
            assert ask(VERDICT)["budget"] == 2
        assert ask(VERDICT)["budget"] == 1


def test_threads_and_tasks_each_get_one_answer():
    async def in_tasks():
        return await asyncio.gather(*(ask_async(VERDICT) for _ in range(5)))

    script = [{"verdict": "approve", "budget": n} for n in range(25)]
    with answering(*script), ThreadPoolExecutor(4) as pool:
        answers = [*pool.map(lambda _: ask(VERDICT), range(20)), *asyncio.run(in_tasks())]
    assert sorted(answer["budget"] for answer in answers) == list(range(25))


def test_list_of_answers_is_refused_with_the_fix():
    with pytest.raises(TypeError, match=r"answering\(\*answers\)"), answering([APPROVED]):
        pass
