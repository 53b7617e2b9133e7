"""Answering forms that were written in Python, without a surface."""

import pytest

from askforms import AnswerError, ask, testing


def answered(form, values, data=None, **options):
    """What `ask` returns when a person sets `values` and leaves the rest untouched."""
    with testing.answering(values):
        return ask(form, data, **options)


def refusals(form, values, data=None, **options):
    """The message at each place, for an answer that must be refused."""
    with pytest.raises(AnswerError) as refused:
        answered(form, values, data, **options)
    return {problem.path: problem.message for problem in refused.value.problems}


def untouched(pending):
    """The form's own fields, as a page holds them when it opens."""
    return {name: entry.untouched() for name, entry in pending.ask.inputs.items()}


def entered(pending, fields):
    """The result once a person has submitted these fields."""
    assert pending.submit(fields) == []
    return pending.result()
