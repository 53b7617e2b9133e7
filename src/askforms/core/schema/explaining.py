"""Faults as problems for whoever wrote the value, and `validate`."""

from askforms.core.errors import Problem
from askforms.core.messages.message import Message
from askforms.core.messages.wording import hint, kind_of
from askforms.core.schema.demands import demand
from askforms.core.schema.keywords import sound
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.safe_copy import Location, TooBig, safe_copy
from askforms.core.values.text import cut

_HINTED = 50  # Looking for a near miss is slow, and the first few make the point.


def validate(schema: object, value: object) -> list[Problem]:
    """Every way in which `value` breaks `schema`.

    >>> [str(problem) for problem in validate({"type": "integer", "maximum": 5}, 7)]
    ['The value must be 5 or less.']
    """
    try:
        node = sound(safe_copy(schema)[0])
    except TooBig as error:
        return [Problem("", "dialect", f"The schema {error}.")]
    try:
        return explain(find_faults(node, safe_copy(value)[0]))
    except TooBig as error:
        return [Problem("", "too-big", f"The value {error}.")]


def explain(faults: list[Fault], root: Location = ()) -> list[Problem]:
    """Problems for whoever wrote the value, each named by its path below `root`."""
    problems = []
    demands: dict[object, Message] = {}  # The rows of a table break the same few rules.
    for position, fault in enumerate(faults):
        location, name = root + fault.location, None if root or fault.location else "The value"
        if fault.code == "pattern":  # An author wants the pattern, where a person gets an example.
            problems.append(Problem.at(location, "pattern", _unmatched(fault), name=name))
        else:
            rule = id(fault.node), fault.code, fault.value is None
            wording = demands.get(rule) or demands.setdefault(rule, demand(fault))
            ending = _details(fault, hinted=position < _HINTED)
            problems.append(Problem.at(location, fault.code, ending, wording=wording, name=name))
    return problems


def _details(fault: Fault, *, hinted: bool) -> str:
    node, value = fault.node, fault.value
    if fault.code == "type":
        if node["type"] == "file" and isinstance(value, str):
            return ", but the name is blank or has a null character."
        fraction = node["type"] == "integer" and isinstance(value, float)
        return f", not {'a fraction' if fraction else kind_of(value)}."
    if fault.code == "enum":
        return "." + hint(value, node["enum"] if hinted else ())
    if fault.code == "unknown-key":
        return "." + hint(fault.location[-1], node["properties"] if hinted else (), "Use")
    if fault.code in ("minItems", "maxItems"):
        return f", not {len(value)}."
    return "."


def _unmatched(fault: Fault) -> str:
    pattern, advice = f"/{cut(fault.node['pattern'], 60)}/", fault.node.get("patternHint")
    if fault.timed_out:
        return f" could not be checked: matching it to {pattern} took too long."
    return f" must match {pattern}. {advice}" if advice else f" must match {pattern}."
