import datetime
import decimal
import pickle
import uuid
from typing import Annotated

import pytest
from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    HttpUrl,
    PositiveInt,
    SecretStr,
    create_model,
)

from askforms import AnswerError, Form, ask
from askforms.testing import answering


def problem_of(form, given):
    with answering({"x": given}), pytest.raises(AnswerError) as refused:
        ask(form)
    [problem] = refused.value.problems
    return problem


def model(kind):
    return create_model("Model", x=(kind, ...))


def schema(node):
    return Form.from_schema({"type": "object", "required": ["x"], "properties": {"x": node}})


@pytest.mark.parametrize(
    ("rule", "node", "kind", "given", "said"),
    [
        ({"ge": 5}, {"type": "integer", "minimum": 5}, int, 1, "must be 5 or more"),
        ({"lt": 1}, {"type": "number", "exclusiveMaximum": 1}, float, 1, "must be less than 1"),
        (
            {"multiple_of": 2},
            {"type": "integer", "multipleOf": 2},
            int,
            1,
            "must be a multiple of 2",
        ),
        (
            {"min_length": 2},
            {"type": "string", "minLength": 2},
            str,
            "a",
            "must be 2 characters or more",
        ),
        (
            {"pattern": r"^\d{3}$"},
            {"type": "string", "pattern": r"^\d{3}$"},
            str,
            "a",
            "must be in the expected format, like 123",
        ),
        ({}, {"type": "string", "format": "uuid"}, uuid.UUID, "a", "must be a UUID"),
    ],
)
def test_a_model_a_schema_and_a_field_word_a_rule_alike(rule, node, kind, given, said):
    one = Annotated[kind, Field(**rule)]
    for form in (model(one), schema(node)):
        assert problem_of(form, given).message == f"X {said}"
    for form in (model(dict[str, one]), schema({"type": "object", "additionalProperties": node})):
        assert problem_of(form, {"k": given}).message == f"Value {said}"


@pytest.mark.parametrize(
    ("kind", "given", "said"),
    [
        (AwareDatetime, "2027-03-01 14:30", "X must have a time zone, such as Z or +01:00"),
        (HttpUrl, "nowhere", "X must be a link, like https://example.com"),
        (
            Annotated[decimal.Decimal, Field(decimal_places=1)],
            "1.25",
            "X must have at most 1 digit after the decimal point",
        ),
        (
            Annotated[datetime.date, Field(gt=datetime.date(2027, 3, 1))],
            "2027-01-01",
            "X must be after 2027-03-01",
        ),
    ],
)
def test_pydantics_errors_are_worded_by_their_type(kind, given, said):
    problem = problem_of(model(kind), given)
    assert (problem.code, problem.message, problem.wording.text()) == ("check", said, said)


def test_a_field_with_many_faults_counts_those_that_it_leaves_out():
    problem = problem_of(model(list[PositiveInt]), [0] * 7)
    assert problem.message.endswith("X, entry 3 must be more than 0. And at least 4 more")


def test_a_secret_that_a_validator_quotes_is_in_no_parameter():
    def refuse(secret):
        raise ValueError(f"{secret.get_secret_value()} is too easy")

    problem = problem_of(model(Annotated[SecretStr, AfterValidator(refuse)]), "hunter2-hunter2")
    assert problem.message.endswith("is too easy")
    assert "hunter2" not in repr((problem, problem.params))
    assert b"hunter2" not in pickle.dumps(problem)
