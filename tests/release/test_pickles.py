"""What a release pickled still loads, and behaves as it did."""

import base64
import pickle

import pytest
from release.pickled import SPECIMENS
from release.recorded import entries, exact, ids

from askforms import Problem
from askforms.core import v1

PICKLES = entries("pickles.json")
PROBLEMS = [case for case in PICKLES if case[1] == "problem"]


def load(recorded):
    return pickle.loads(base64.b64decode(recorded["pickle"]))


@pytest.mark.parametrize(("release", "name", "recorded"), PICKLES, ids=ids(PICKLES))
def test_a_pickle_loads_and_behaves_as_it_did(release, name, recorded):
    def observe(loaded):
        facts = SPECIMENS[name].observe(loaded)
        if name.startswith(("form_of_model", "form_of_schema")) and "definition" in facts:
            # Such a form is made again from its model, with today's controls unless told otherwise.
            with v1.compiling():
                facts["definition"] = pickle.loads(pickle.dumps(loaded)).to_dict()
        return facts

    assert exact(observe(load(recorded))) == exact(recorded["facts"])
    pickled_again = pickle.loads(pickle.dumps(load(recorded)))
    assert exact(observe(pickled_again)) == exact(recorded["facts"])


@pytest.mark.parametrize(("release", "name", "recorded"), PROBLEMS, ids=ids(PROBLEMS))
def test_a_pickled_problem_equals_a_new_one(release, name, recorded):
    new = Problem(*recorded["facts"][:3])
    assert load(recorded) == new
    assert hash(load(recorded)) == hash(new)


def test_a_problem_is_its_path_code_and_message():
    problem = Problem("rows[0].id", "type", "Use text")
    assert problem == Problem(path="rows[0].id", code="type", message="Use text")
    assert problem != Problem("rows[1].id", "type", "Use text")
    assert problem != Problem("rows[0].id", "enum", "Use text")
    assert problem != Problem("rows[0].id", "type", "Use a number")
    assert isinstance(problem.path, str)
    assert problem.path == "rows[0].id"


def test_a_problem_that_askforms_found_equals_one_made_by_hand():
    [found] = SPECIMENS["answer_error"].make().problems
    assert isinstance(found.path, str)
    assert {found} == {Problem("dock", found.code, found.message)}
