"""A script gives a list as the model takes it, which need not be as the form shows it."""

import pytest
from pydantic import BaseModel, model_validator

from askforms import AnswerError, ask, testing


class Point(BaseModel):
    x: int
    y: int

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value):
        return dict(zip("xy", value.split(","), strict=False)) if isinstance(value, str) else value


class Route(BaseModel):
    points: list[Point]


@pytest.mark.parametrize(
    "answer", [{"points": ["1,2", {"x": 3, "y": 4}]}, {"points": '["1,2", "3,4"]'}]
)
def test_entries_that_a_validator_parses_are_taken_and_remembered(answer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = Route(points=[Point(x=1, y=2), Point(x=3, y=4)])
    with testing.answering(answer):
        assert ask(Route, remember="route") == expected
    assert ask(Route, remember="route") == expected


def test_an_entry_that_the_model_refuses_is_still_refused():
    with pytest.raises(AnswerError, match="points"), testing.answering({"points": ["1,2", 7]}):
        ask(Route)
