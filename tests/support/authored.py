"""Answering forms that were written in Python, without a surface."""

from askforms import ask, testing
from askforms.core import field_of
from askforms.opening import open_ask


def answered(form, values, data=None, **options):
    """What `ask` returns when a person sets `values` and leaves the rest untouched."""
    with testing.answering(values):
        return ask(form, data, **options)


def refusals(form, values, data=None, **options):
    """The message beside each field, for an answer that must be refused."""
    pending = open_ask(form, data, **options)
    starts = {field: entry.default() for field, entry in pending.ask.inputs.items()}
    problems = pending.submit(starts | pending.fields_of(values))
    assert pending.status == "open"
    return {field_of(pending.ask, p.path) or "": p.message for p in problems}
