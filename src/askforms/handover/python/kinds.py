"""The arguments that say each kind of answer. A kind that is not named here has its base's."""

from functools import singledispatch
from typing import Any

from askforms.authoring.builders.choices import ChoiceList, read_choices
from askforms.authoring.items import Call
from askforms.core.schema.validation import find_faults
from askforms.core.values.text import scalar_text
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.choosing import usable_options
from askforms.core.widgets.kinds.lists import EveryRow, SomeOf
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.kinds.source import Source
from askforms.core.widgets.kinds.table import TableChanges
from askforms.core.widgets.kinds.uploaded import OneFile
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.rows import Option
from askforms.core.widgets.scopes.entries import Entries
from askforms.handover.python.drafts import Draft
from askforms.handover.python.tables import read_table
from askforms.handover.subject import Terms

_BOUNDS = ("minLength", "maxLength", "pattern", "format", "minimum", "maximum", "multipleOf")


@singledispatch
def read_field(entry: Input, draft: Draft) -> None:
    """Each keyword of its schema then goes to the parameter of the same name, if there is one."""


@read_field.register
def _scalar(entry: Scalar, draft: Draft) -> None:
    rules, terms = draft.rules, draft.scope.terms
    if entry.secret and rules.pop("default", None) is not None:
        draft.comments.append("Its default is a secret, and is left out.")
    if "integer" in draft.parameters:
        draft.give(integer=entry.schema["type"] == "integer")
    for bound in sorted(draft.parameters.keys() & set(_BOUNDS) - rules.keys()):
        if draft.parameters[bound].default is not None:
            draft.left_out(f"that it has no {bound}")
    if "format" not in draft.parameters and rules.get("format") == draft.widget.name:
        del rules["format"]
    is_choice = entry.binds_rows or ("choices" in draft.parameters and not entry.free)
    if is_choice and (usable := usable_options(entry, entry.schema)) is not None:
        _offer(entry, draft, usable, rules)
        if (default := rules.get("default")) in usable:
            own = terms.value(entry.field, rules.pop("default"))
            draft.give(default=default if own is None else own)
        elif "default" in rules:
            draft.left_out("a default that is not among its choices", rules.pop("default"))
        return
    if is_choice:  # It has only its default to offer.
        draft.give(suggest=[])
        draft.comments.append("Placeholder: the form gives it no choices, so it takes any text.")
    if "default" in rules and find_faults(entry.schema, rules["default"]):
        draft.left_out("a default that must be mended", rules.pop("default"))
    if "allow_blank" in draft.parameters:
        _blanks(entry, draft)


def _blanks(entry: Scalar, draft: Draft) -> None:
    refuses = draft.keys.pop("allowBlank", None) is False
    if entry.required and not entry.secret:
        draft.give(allow_blank=not refuses and "format" not in entry.schema)
    elif refuses:
        draft.left_out("that spaces alone leave it unanswered")


def _offer(entry: Input, draft: Draft, usable: list[Any], node: dict[str, Any]) -> None:
    """The options that pass `node`, which so has no more to say."""
    if not entry.binds_rows:
        allowed = set(usable)
        _choices(entry, draft, "choices", [o for o in entry.options() if o.value in allowed])
    elif len(usable) < len(entry.row_values or ()):
        draft.left_out("that only these rows can be picked", usable)
    for keyword in ("type", "enum", "patternHint", *_BOUNDS):
        node.pop(keyword, None)


def _choices(entry: Input, draft: Draft, name: str, options: list[Option]) -> ChoiceList | None:
    """Give the options as the parameter `name`. Returns what `ui` makes of their bare values."""
    tones = draft.keys.pop("tones", None) or {}
    for key in ("options", "labels", "values", "descriptions", "allowBlank"):
        draft.keys.pop(key, None)
    options = list({option.value: option for option in options}.values())
    values = [draft.scope.terms.choice(entry.field, option.value) for option in options]
    draft.arguments[name] = values
    if not values:
        draft.comments.append("Placeholder: the data gives it no choices, and ui needs some.")
        draft.arguments[name] = ["…"]
        return None
    made = read_choices(Call(draft.widget.name), values)
    made = made.as_text() if isinstance(entry, SomeOf) else made.typed()
    usual = [label or scalar_text(v) for v, label in zip(made.values, made.labels, strict=True)]
    pairs = list(zip(values, options, strict=True))
    labels = {v: o.label for (v, o), own in zip(pairs, usual, strict=False) if o.label != own}
    if len(labels) == len(values) or (labels and name == "labels"):
        draft.arguments[name] = {value: option.label for value, option in pairs}
    elif labels:
        draft.give(labels=labels)
    if descriptions := {value: option.description for value, option in pairs if option.description}:
        draft.give(descriptions=descriptions)
    if toned := {v: tones[text] for v, o in pairs if (text := scalar_text(o.value)) in tones}:
        draft.give(tones=toned)
    return made


def _items(draft: Draft) -> dict[str, Any]:
    node: dict[str, Any] = dict(draft.rules.pop("items"))
    return node


@read_field.register
def _several(entry: SomeOf, draft: Draft) -> None:
    node, rules, terms = _items(draft), draft.rules, draft.scope.terms
    usable = usable_options(entry, node) or []
    _offer(entry, draft, usable, node)
    rules.pop("uniqueItems", None)
    if "many" in draft.parameters:
        draft.give(many=True)
    if (default := rules.pop("default", None)) is not None:
        allowed = set(usable)
        default = [one for one in default if one in allowed]
        draft.give(default=[terms.value(entry.field, one) for one in default])
    if isinstance(entry, EveryRow):
        for keyword in ("minItems", "maxItems"):
            rules.pop(keyword, None)
        return
    least, usual = int(rules.pop("minItems", 0)), int(entry.required and default != [])
    draft.give(min_items=None if least == usual else least)
    if entry.required and not least and default is None:
        draft.comments.append("Left untouched, this now gives [], where the form asked for a pick.")


@read_field.register
def _review(entry: PerRow, draft: Draft) -> None:
    node, rules, terms = _items(draft), draft.rules, draft.scope.terms
    made = _choices(entry, draft, "verdicts", list(entry.verdicts))
    if draft.arguments["verdicts"] == list(draft.parameters["verdicts"].default):
        del draft.arguments["verdicts"]
    usual = made.usual_tones() if made else {}
    if (tones := draft.arguments.pop("tones", {})) != usual:
        draft.give(tones=tones)
    note = dict(entry.part("note") or {})
    draft.give(notes=bool(note), max_length=note.pop("maxLength", None))
    if rest := {key: rule for key, rule in note.items() if key not in ("type", "title")}:
        draft.left_out("this of a note", rest)
    if "note" in node.get("required", ()):
        draft.left_out("that each row needs a note")
    for keyword in ("minItems", "maxItems", "uniqueItems"):
        rules.pop(keyword, None)
    if rules.pop("default", None):
        rows = [
            row
            | {"id": terms.id(entry.field, row["id"])}
            | {"verdict": terms.choice(entry.field, row["verdict"])}
            for row in entry.untouched() or ()
        ]
        is_bare = all(len(row) == 2 for row in rows)
        draft.give(default={row["id"]: row["verdict"] for row in rows} if is_bare else rows)
    elif "default" in entry.verdict_schema:
        draft.give(default=terms.choice(entry.field, entry.fallback_verdict))


@read_field.register
def _marks(entry: Regions, draft: Draft) -> None:
    node = _items(draft)
    if entry.labels:
        _choices(entry, draft, "labels", entry.labels)
        if "label" not in node.get("required", ()):
            draft.left_out("that a mark may have no label")
    if limited := {k: n for k, n in node["properties"].items() if n.keys() & set(_BOUNDS)}:
        draft.left_out("this of each mark", limited)


@read_field.register
def _source(entry: Source, draft: Draft) -> None:
    default = draft.rules.pop("default", None)
    draft.give(text=draft.arguments.get("text", default))


@read_field.register
def _files(entry: OneFile, draft: Draft) -> None:
    draft.give(many=entry.is_list)
    for keyword in ("items", "default"):
        draft.rules.pop(keyword, None)


@read_field.register
def _table(entry: TableChanges, draft: Draft) -> None:
    read_table(entry, draft)


@read_field.register
def _entries(entry: Entries, draft: Draft) -> None:
    draft.rules.pop("items", None)
    given = draft.rules.pop("default", None)
    if given == [] and not entry.required:
        draft.comments.append("With no entries it is now left out, where the form gave [].")
    if given:
        if any(entry.secrets_in(given)):
            draft.comments.append("The secrets in its default are left out.")
        draft.give(default=_in_own_terms(entry, entry.concealed(given), draft.scope.terms))


def _in_own_terms(entry: Input, value: Any, terms: Terms) -> Any:
    if isinstance(entry, Entries) and isinstance(value, list):
        inner, inputs = terms.within(entry.field), entry.inputs
        return [
            {k: _in_own_terms(inputs[k], v, inner) for k, v in one.items() if k in inputs}
            for one in value
        ]
    if isinstance(value, list):
        return [_in_own_terms(entry, one, terms) for one in value]
    own = terms.value(entry.field, value) if isinstance(value, str) else value
    return value if own is None else own
