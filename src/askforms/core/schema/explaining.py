"""Putting faults into words, and `validate`, which names each by its path."""

from askforms.core.errors import Problem
from askforms.core.messages.wording import count, either, hint, kind_of, path_text, show
from askforms.core.schema.formats import FORMATS
from askforms.core.schema.keywords import TYPE_NAMES, sound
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
    for position, fault in enumerate(faults):
        path = path_text((*root, *fault.location))
        message = f"{cut(path, 200) or 'The value'} {demand(fault)}"
        message += _details(fault, hinted=position < _HINTED)
        problems.append(Problem(path, fault.code, message))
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
    if fault.code == "pattern" and node.get("patternHint") and not fault.timed_out:
        return f". {node['patternHint']}"
    return "."


def demand(fault: Fault) -> str:
    """What the value must be, to follow its name: "must be 500 or less". Never the value itself."""
    node = fault.node
    match fault.code:
        case "type":
            return f"must be {TYPE_NAMES[node['type']]}"
        case "required":
            return "is missing" if fault.value is None else "must not be empty"
        case "unknown-key":
            return "is not a key that the form expects"
        case "min":
            return f"must be {show(node['minimum'])} or more"
        case "max":
            return f"must be {show(node['maximum'])} or less"
        case "multiple":
            return f"must be a multiple of {show(node['multipleOf'])}"
        case "minLength":
            return f"must be {count(node['minLength'], 'character')} or more"
        case "maxLength":
            return f"must be {count(node['maxLength'], 'character')} or fewer"
        case "minItems":
            return f"must have at least {count(node['minItems'], 'entry', 'entries')}"
        case "maxItems":
            return f"must have at most {count(node['maxItems'], 'entry', 'entries')}"
        case "unique":
            return "must not have the same entry twice"
        case "format":
            return f"must be {FORMATS[node['format']].description}"
        case "pattern" if fault.timed_out:
            return (
                f"could not be checked: matching it to /{cut(node['pattern'], 60)}/ took too long"
            )
        case "pattern":
            return f"must match /{cut(node['pattern'], 60)}/"
        case "enum":
            return f"must be {either(node['enum'])}" if node["enum"] else "has no allowed values"
    return "has a schema with no known type"
