"""The tool with which a model writes a form of its own."""

import json
from collections.abc import Iterator
from typing import Any

from askforms.agents.arguments import read_object
from askforms.agents.uploaded_texts import with_notice
from askforms.core import CATALOG, DataError, FormError, Problem, check_form
from askforms.core.gates.versions import MARKER, NEWEST_VERSION
from askforms.core.widgets.definition import BINDS, Widget
from askforms.core.widgets.keys import Key
from askforms.form import Form

NAME = "write_form"
ID = "own-form"

EXAMPLE_FORM = {
    "title": "Which unit is the weight column in?",
    "data": {"type": "object", "properties": {"sample": {"type": "string"}}},
    "answer": {
        "type": "object",
        "properties": {
            "unit": {"type": "string", "enum": ["kg", "lb", "other"]},
            "name": {"type": "string", "title": "Name of the unit"},
        },
        "required": ["unit", "name"],
    },
    "layout": [
        {"widget": "code", "bind": "data.sample"},
        {"widget": "select", "field": "unit"},
        {"widget": "text", "field": "name", "when": {"unit": "other"}},
    ],
}
EXAMPLE_DATA = {"sample": "weight\n154\n171"}

PARAMETERS = {
    "type": "object",
    "properties": {
        "form": {"type": "object", "description": "The form: title, answer, layout, maybe data."},
        "data": {"type": "object", "description": "The values that the form's layout shows."},
    },
    "required": ["form"],
}

GUIDE = """\
Ask the person through a form that you write, when no other tool fits, and wait for the answer. \
Returns {form, version, values}, or every problem with your form so that you can mend it. \
Never ask for a password, key or other secret.

A form has:
- title: the question, in 120 characters or fewer.
- answer: a schema of type object. Each property is a field that the person fills in.
- data (optional): a schema of type object for the `data` argument, which the form shows.
- layout: a list of items, each {"widget": ...} with that widget's keys.

Schemas are a subset of JSON Schema. Every node has one type: string, number, integer, boolean, \
array (with items), object (with properties and required) or, in data only, file (a relative \
path). The other keywords are title, description, default, enum, minLength, maxLength, pattern, \
format (date, date-time, email, uri), minimum, maximum, multipleOf, minItems, maxItems and \
uniqueItems. There is no null, $ref, anyOf or additionalProperties. In answer, enumFrom and \
defaultFrom take a path into the data, such as "data.rows[].id".

An input item names its answer property in "field". Every required property needs one. \
A display item shows the data at the path in "bind", such as "data.rows". Any item may have \
"label", "help", and "when": {field: value}, which shows it only while that field has that value. \
In place of the value, write {"contains": option}, minItems or maxItems for a list of picks, and \
{"minimum": 4}, maximum, above or below for a number or a date. \
Rows that an input binds each need a required string "id". Table columns are \
[{"key": ..., "label": ...}]."""


def description() -> str:
    """What a model needs to know to write a form."""
    return "\n\n".join(
        [
            GUIDE,
            "\n".join(["The widgets:", *map(_guide_to, CATALOG.values())]),
            f"Example form: {json.dumps(EXAMPLE_FORM)}\nIts data: {json.dumps(EXAMPLE_DATA)}",
        ]
    )


def _guide_to(widget: Widget) -> str:
    keys = [
        f"{name}{_about(key)}"
        for name, key in widget.keys.items()
        if name != "secret" and key.since == 1
    ]
    facts = {
        "Field": " or ".join(pairing.description for pairing in widget.answers),
        "Binds": BINDS.get(widget.binds),
        "Keys": ", ".join(keys),
    }
    stated = (f" {heading}: {fact}." for heading, fact in facts.items() if fact)
    return f"- {widget.name}: {widget.description}{''.join(stated)}"


def _about(key: Key) -> str:
    if key.choices:
        return f" ({'/'.join(key.choices)})"
    if key.required:
        return f" ({key.description[0].lower()}{key.description[1:].removesuffix('.')})"
    return f' (default "{key.default}")' if isinstance(key.default, str) else ""


def read_own_form(arguments: dict[str, Any]) -> tuple[Form, dict[str, Any]]:
    """The form and the data in a call. Raises `FormError` or `DataError` with every problem."""
    problems = [
        Problem(key, "unknown-key", 'The only arguments are "form" and "data"')
        for key in arguments
        if key not in PARAMETERS["properties"]
    ]
    written = read_object(arguments.get("form"), "form", problems)
    data = {} if arguments.get("data") is None else read_object(arguments["data"], "data", problems)
    if problems:
        raise DataError(problems)
    no_data = {"type": "object", "properties": {}}
    definition = {"version": 1, "data": no_data, **written, "example": data}
    definition[MARKER] = NEWEST_VERSION  # The guide offers every widget, and names no versions.
    problems = [_in_call(p) for p in check_form(definition, id=ID) if p.code != "bad-auto"]
    if any(item.get("secret") is True for item in _items(written.get("layout"))):
        message = 'A form that you write cannot ask for a secret. Leave out the "secret" field'
        problems.append(Problem("form.layout", "secret", message))
    if problems:
        raise FormError(problems)
    return Form(with_notice(definition), id=ID), data


def _in_call(problem: Problem) -> Problem:
    """The problem, with its place among the arguments. The data stood in for the example."""
    if problem.code == "bad-example":
        return problem.changed(location=("data", *problem.location[1:]))
    return problem.changed(location=("form", *problem.location))


def _items(layout: object) -> Iterator[dict[str, Any]]:
    """Every item at any depth, fallbacks and the items that they replace included."""
    todo = [layout]
    while todo:
        value = todo.pop()
        if isinstance(value, dict):
            yield value
            todo.extend(value.values())
        elif isinstance(value, list):
            todo.extend(value)
