import copy
import dataclasses
import pickle

import pytest

from askforms import AnswerError, FormError, Problem, ask, ui
from askforms.core import check_dialect, check_form, validate
from askforms.testing import answering

ROWS = {
    "type": "array",
    "items": {"type": "object", "properties": {"a.b": {"type": "integer", "maximum": 5}}},
}


def test_a_problem_has_its_place_and_particulars_as_data():
    [problem] = validate(ROWS, [{}, {"a.b": 9}])
    assert (problem.path, problem.location) == ("[1].a.b", (1, "a.b"))
    assert (problem.code, problem.params["limit"]) == ("max", 5)
    assert str(problem) == "[1].a.b must be 5 or less."


def test_a_problem_is_still_three_fields_to_a_program():
    [found] = validate(ROWS, [{"a.b": 9}])
    by_hand = Problem("[0].a.b", "max", "[0].a.b must be 5 or less.")
    assert (found, hash(found), repr(found)) == (by_hand, hash(by_hand), repr(by_hand))
    assert list(dataclasses.asdict(found)) == ["path", "code", "message"]
    assert dataclasses.replace(found, path="other").location == ("other",)
    assert (by_hand.location, by_hand.params) == (("[0].a.b",), {})
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.message = "Other"


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_keeps_location_and_parameters(copied):
    broken = {"type": "array", "items": {"type": "integer", "min": 1}}
    for problem in [*validate(ROWS, [{"a.b": 9}]), *check_dialect(broken)]:
        again = copied(problem)
        assert (again, str(again)) == (problem, str(problem))
        assert (again.location, again.params) == (problem.location, problem.params)
    assert (problem.location, problem.params) == ((...,), {"key": ("min",)})


def test_a_problem_of_a_layout_names_the_key_that_is_wrong():
    form = ui.form([ui.toggle("go"), ui.text("why", when={"go": True})])[0].to_dict()
    form["layout"][1]["when"] = {"og": True}
    [problem] = check_form(form)
    assert (problem.location, problem.params["key"]) == (("layout#2",), ("when", "og"))


def test_a_moved_problem_names_its_new_place():
    [problem] = validate(ROWS, [{"a.b": "x"}])
    moved = problem.moved(("table", *problem.location))
    assert str(moved) == "table[0].a.b must be a whole number, not text."


def test_naming_a_ui_call_leaves_the_rest_of_the_message_as_it_is():
    with pytest.raises(FormError) as refused:
        ui.form(
            [
                ui.select("a.b", ["see layout#1"], default="see layout#1"),
                ui.toggle("c", when={"a.b": "see layout#2"}),
            ]
        )
    [problem] = refused.value.problems
    assert problem.location == ('ui.toggle("c")',)
    assert str(problem).startswith('ui.toggle("c"): In "when", "a.b" is never "see layout#2".')


SECRET = "hunter2-hunter2"


@pytest.mark.parametrize("given", [{"pin": SECRET}, f"pin={SECRET}", f"pin=a|{SECRET}=b|{SECRET}"])
@pytest.mark.parametrize(
    "rule", [{"max_length": 3}, {"min_length": 30}, {"pattern": r"^\d+$"}, {"format": "email"}, {}]
)
def test_no_secret_gets_into_a_problem(rule, given):
    def check(answer):
        return {"pin": f"Not {answer['pin']}"}

    with answering(given), pytest.raises(AnswerError) as refused:
        ask([ui.text("pin", secret=True, **rule)], check=check)
    problems = refused.value.problems
    assert SECRET not in repr([(p, p.location, p.params, p.wording) for p in problems])
    assert SECRET.encode() not in pickle.dumps(problems)
