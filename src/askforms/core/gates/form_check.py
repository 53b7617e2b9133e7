"""Gate 1: checking a form, in stages, each of which relies on those before it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from askforms.core.errors import DataError, FormError, Problem
from askforms.core.gates.automatic import auto_problems
from askforms.core.gates.binding import source_problems
from askforms.core.gates.data_check import accept_data, take_form
from askforms.core.gates.layout_check import (
    attempts,
    collectors,
    dependency_problems,
    item_problems,
    paging_problems,
    program_only_problems,
)
from askforms.core.gates.scope_check import Scope, find_scopes
from askforms.core.gates.versions import marked_version, too_new
from askforms.core.limits import MAX_FORM_PROBLEMS
from askforms.core.messages.wording import Steps, closest, kind_of, show
from askforms.core.schema.dialect import dialect_problems
from askforms.core.schema.keywords import KINDS
from askforms.core.schema.patterns import Searcher
from askforms.core.schema.resolving import resolve
from askforms.core.values.safe_copy import find_foreign
from askforms.core.values.text import length, trim
from askforms.core.widgets.inputs import find_inputs
from askforms.core.widgets.layout import entries

FORM_ID_PATTERN = r"[a-z][a-z0-9-]{0,47}"
SURFACES = ("any", "web")


def check_form(definition: object, id: str | None = None) -> list[Problem]:
    """Gate 1: the problems of a form, and of its `id` if one is given.

    >>> nothing = {"type": "object", "properties": {}}
    >>> form = {"version": 1, "title": "Look", "data": nothing, "answer": nothing, "example": {}}
    >>> print(check_form({**form, "layout": [{"widget": "calout"}]})[0])
    layout#1: "calout" is not a widget. Did you mean "callout"?
    """
    return form_problems(definition, id, unattended=True)


def form_problems(
    definition: object, id: str | None, *, unattended: bool, built: bool = False
) -> list[Problem]:
    """As `check_form`. Only with `unattended` must the form have an automatic answer.

    Only a form that was `built` from `ui` items may have the widgets that a program alone can use.
    """
    if later := too_new(definition):
        return [later]
    problems = list(_id_problems(id))
    try:
        form, has_foreign = take_form(definition)
    except FormError as error:
        return problems + error.problems
    if not isinstance(form, dict):
        return [*problems, Problem("", "dialect", f"A form is an object, not {kind_of(form)}.")]
    written: Any = definition
    keys = [key for key in dict.keys(written) if type(key) is str]
    searcher, version = Searcher(), marked_version(definition)
    return (
        _first(chain(problems, _frame_problems(form, keys, searcher, version)))
        or _layout_problems(form, version, built)
        or _first(_foreign_problems(form) if has_foreign else ())
        or _first(_example_problems(form, dict.get(written, "example"), keys, searcher, unattended))
    )


def _first(problems: Iterable[Problem]) -> list[Problem]:
    return list(islice(problems, MAX_FORM_PROBLEMS))


def _id_problems(id: object) -> Iterator[Problem]:
    if id is not None and not (isinstance(id, str) and re.fullmatch(FORM_ID_PATTERN, id)):
        rule = "1 to 48 lower-case letters, digits and hyphens, starting with a letter"
        name = show(id) if isinstance(id, str) else "That"
        yield Problem("", "bad-id", f"{name} is not a form id. Use {rule}.")


def _must_be(name: str, wanted: str, keys: list[str], code: str = "dialect") -> Problem:
    if name in keys:
        return Problem.at((name,), code, f" must be {wanted}.")
    near = closest(name, keys)
    advice = f' Did you mean "{name}" where it says {show(near)}?' if near else ""
    return Problem.at((name,), code, f" is missing. It must be {wanted}.{advice}")


def _frame_problems(
    form: dict[str, Any], keys: list[str], searcher: Searcher, version: int
) -> Iterator[Problem]:
    is_version, wanted = KINDS["count"]
    if not is_version(form.get("version")):
        yield _must_be("version", wanted, keys)
    title = form.get("title")
    if not (isinstance(title, str) and trim(title) and length(title) <= 120):
        yield _must_be("title", "text of 1 to 120 characters", keys)
    if form.get("surface", "any") not in SURFACES:
        yield _must_be("surface", '"any" or "web"', keys)
    for side in ("data", "answer"):
        if isinstance(form.get(side), dict) and form[side].get("type") == "object":
            yield from dialect_problems(form[side], side, (side,), searcher, version)
        else:
            yield _must_be(side, 'a schema like {"type": "object", "properties": {}}', keys)
    if not (isinstance(form.get("layout"), list) and form["layout"]):
        yield _must_be("layout", "a list of one or more items", keys)


def _layout_problems(form: dict[str, Any], version: int, built: bool) -> list[Problem]:
    data, answer = form["data"], form["answer"]
    written = list(entries(form["layout"]))
    if not built and (refused := _first(program_only_problems(written))):
        return refused
    scopes = find_scopes(written, answer)
    problems = _first(
        chain(
            source_problems(answer, data),
            *(item_problems(s, data, version) for s in scopes),
            paging_problems(form["layout"], written),
        )
    ) or _first(chain(*(dependency_problems(s.entries, collectors(s.entries)) for s in scopes)))
    return _first(chain(problems, *map(_uncollected, scopes)))


def _uncollected(scope: Scope) -> Iterator[Problem]:
    inputs = collectors(scope.entries)
    missed = [name for name in scope.schema.get("required", ()) if name not in inputs]
    tried = attempts(scope.entries[:MAX_FORM_PROBLEMS], scope.fields) if missed else {}
    return (_unreachable((*scope.at, name), tried.get(name)) for name in missed)


def _unreachable(at: Steps, address: str | None) -> Problem:
    """The format has this problem reported even where it only follows from another."""
    if address is None:
        ending = " is required, but no input in the layout collects it."
        return Problem.at(at, "unreachable", ending)
    ending = f" is required, and is not collected until {address} is mended."
    return Problem.at(at, "unreachable", ending, follows=address)


def _foreign_problems(form: dict[str, Any]) -> Iterator[Problem]:
    """Python objects in the corners that no other check looks at, such as an unused fallback."""
    for location, foreign in find_foreign(form):
        ending = f" is {foreign.description}, which JSON cannot hold."
        yield Problem.at(location, "dialect", ending).changed(location=location[:1])


def _example_problems(
    form: dict[str, Any], example: object, keys: list[str], searcher: Searcher, unattended: bool
) -> list[Problem]:
    if not issubclass(type(example), dict):
        return [_must_be("example", "an object of sample data, or {}", keys, "bad-example")]
    try:
        data, _ = accept_data(form["data"], example, "example", searcher)
    except DataError as error:
        return [problem.changed(code="bad-example") for problem in error.problems]
    if not unattended:
        return []
    return auto_problems(find_inputs(form["layout"], resolve(form["answer"], data), data))
