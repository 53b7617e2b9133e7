"""The `ui` functions for choosing: `select` and `multiselect`."""

import dataclasses
import enum
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from askforms.authoring.builders.cards import Places, cards
from askforms.authoring.builders.row_ids import warn_of_positions
from askforms.authoring.builders.rows import Rows, read_rows
from askforms.authoring.items import Call, Choice, Item, When, choice_of, label_of, recorded
from askforms.authoring.shapes import text_for
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import id_text, is_missing, is_row, scalar_of
from askforms.core import scalar_text, v1
from askforms.core.values.display import tell_apart
from askforms.core.widgets.shared.blanks import blank_setting

__all__ = ["multiselect", "select"]

Tone = Literal["info", "ok", "warn", "bad"]
#: Texts for some of the choices, keyed by choice.
ByChoice = Mapping[Any, str]

_USUAL_TONES = {
    **dict.fromkeys(("accept", "allow", "approve", "keep", "pass"), "ok"),
    **dict.fromkeys(("delete", "deny", "drop", "fail", "reject"), "bad"),
}


@recorded
def select(
    field: str,
    choices: Iterable[Any] = (),
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    style: Literal["cards", "segmented", "dropdown"] | None = None,
    labels: ByChoice | None = None,
    descriptions: ByChoice | None = None,
    tones: Mapping[Any, Tone] | None = None,
    suggest: Iterable[str] | None = None,
    allow_blank: bool = False,
) -> Item:
    """One of `choices`, with its type kept. Give `suggest` instead to allow any other text too.

    `choices` is a list, a Series, an Enum class (answered by value), a `{value: label}` mapping,
    or rows with an `id`, a `label` and a `description`.

    >>> select("verdict", ["approve", "reject"], tones={"approve": "ok", "reject": "bad"})
    ui.select("verdict")
    """
    call = Call("select", field, label, help, when, required)
    if suggest is not None:
        if call.listed("choices", choices):
            raise call.error("give choices or suggest, and not both")
        suggested = call.listed("suggest", suggest)
        blank = blank_setting(
            required and not allow_blank and all(str(s).strip() for s in suggested)
        )
        return call.item(
            {"type": "string", "default": default}, suggest=suggested, allowBlank=blank
        )
    options = read_choices(call, choices).typed()
    return call.item(
        options.schema() | {"default": options.default(call, default)},
        stands_for=options.stands_for,
        style=style,
        **options.keys(call, labels=labels, descriptions=descriptions, tones=tones),
    )


@recorded
def multiselect(
    field: str,
    choices: Iterable[Any],
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Iterable[Any] | None = None,
    style: Literal["rows", "chips"] | None = None,
    labels: ByChoice | None = None,
    descriptions: ByChoice | None = None,
    min_items: int | None = None,
    max_items: int | None = None,
) -> Item:
    """Any number of `choices`, as a list in the order ticked. `choices` are as for `select`.

    A required one needs one tick, unless `min_items=0` or `default=[]`.

    >>> multiselect("metrics", ["loss", "accuracy", "f1"], default=["loss"], style="chips")
    ui.multiselect("metrics")
    """
    call = Call("multiselect", field, label, help, when, required)
    options = read_choices(call, choices).as_text()
    ticked = None
    if default is not None:
        ticked = [options.find(call, "default", one) for one in call.listed("default", default)]
    schema = several(call, options.schema(), min_items, max_items, ticked)
    keys = options.keys(call, labels=labels, descriptions=descriptions)
    return call.item(schema, stands_for=options.stands_for, style=style, **keys)


def several(
    call: Call, items: dict[str, Any], low: int | None, high: int | None, default: list[Any] | None
) -> dict[str, Any]:
    """The schema of a list of picks. Picking none is an answer only where the author says so."""
    if low is None and call.required and default != []:
        low = 1
    if default is None and call.required and low == 0:
        default = []
    bounds = call.bounds(min_items=low or None, max_items=high)
    return {"type": "array", "items": items, **bounds, "default": default}


@dataclasses.dataclass(frozen=True)
class ChoiceList:
    """Distinct choices, and the labels and descriptions that came with them, by position."""

    values: list[Choice]
    labels: list[str]
    descriptions: list[str]
    stands_for: dict[str, Choice] = dataclasses.field(default_factory=dict)
    #: The caller's own object behind each value, unless it is the value.
    objects: list[Any] = dataclasses.field(default_factory=list)

    def typed(self) -> "ChoiceList":
        """As they are if a field of one type can hold them, else as text."""
        kinds = {type(value) for value in self.values}
        return self if kinds <= {int, float} else self.as_text()

    def as_text(self) -> "ChoiceList":
        if all(type(value) is str and value for value in self.values):
            return self
        own = ["None" if v is None else scalar_text(v) or "(empty)" for v in self.values]
        texts, labels = foreign.distinct(own), self.labels
        if not v1.active():
            given = [label or text for label, text in zip(labels, own, strict=True)]
            labels = tell_apart(given, self.values)
        stands_for = dict(zip(texts, self.values, strict=True))
        return ChoiceList(
            [*texts], labels, self.descriptions, stands_for, self.objects or self.values
        )

    def usual_tones(self) -> dict[Choice, str]:
        """Green and red for the verdicts whose sense is beyond doubt."""
        return {v: tone for v in self.values if (tone := _USUAL_TONES.get(str(v).lower()))}

    def schema(self) -> dict[str, Any]:
        kinds = {type(value) for value in self.values}
        kind = "string" if str in kinds else "number" if float in kinds else "integer"
        return {"type": kind, "enum": self.values}

    def default(self, call: Call, given: object) -> Choice:
        return None if given is None else self.find(call, "default", given)

    def find(self, call: Call, argument: str, given: object) -> Choice:
        """What the field holds for the choice that the caller names."""
        # First by identity, since two objects may have one label.
        for place, one in enumerate(() if v1.active() else self.objects):
            if one is given:
                return self.values[place]
        value: Choice = text_for(choice_of(given), self.stands_for)
        if value not in self.values:
            some = ", ".join(map(repr, self.values[:8])) + (", …" if len(self.values) > 8 else "")
            raise call.error(f"{argument} has {value!r}, which is not among the choices: {some}")
        return value

    def keys(self, call: Call, **given: Mapping[Any, str] | None) -> dict[str, Any]:
        """`labels` and the like as the format keys them, the author's over the choices' own."""
        texts = [scalar_text(value) for value in self.values]
        own = {"labels": self.labels, "descriptions": self.descriptions}
        result = {}
        for name, entries in given.items():
            if entries is not None and not isinstance(entries, Mapping):
                raise call.error(f"{name} must be a dict that is keyed by choice")
            keyed = {t: e for t, e in zip(texts, own.get(name, ()), strict=False) if e and e != t}
            for choice, entry in (entries or {}).items():
                keyed[scalar_text(self.find(call, name, choice))] = entry
            result[name] = keyed or None
        return result


def read_choices(call: Call, source: Any, argument: str = "choices") -> ChoiceList:
    if type(source) in (list, tuple) and source and all(type(one) is str for one in source):
        texts: list[Choice] = list(dict.fromkeys(source))  # as most are, and a form may have many
        return ChoiceList(texts, [""] * len(texts), [""] * len(texts))
    objects: list[Any] = []
    if foreign.is_frame(source):
        rows = read_rows(call, source)
        warn_of_positions(call, rows, "id")
        entries = _from_rows(call, rows)
    elif isinstance(source, Mapping):
        objects = list(source)
        keys = map(choice_of, objects) if v1.active() else (e[0] for e in _from_objects(objects))
        entries = [
            (key, label if isinstance(label, str) else label_of(one), "")
            for key, (one, label) in zip(keys, source.items(), strict=True)
        ]
        if v1.active() and not all(isinstance(value, str) for value in source.values()):
            v1.blind_to("the values of a mapping")
    else:
        listed = call.listed(argument, source)
        if listed and all(is_row(entry) for entry in listed):
            entries = _from_rows(call, read_rows(call, listed))
        else:
            # In a column of data a gap is no choice. In a list, the author has put it there.
            gaps_count = not (foreign.is_array(source) or v1.active())
            objects = [entry for entry in listed if gaps_count or not is_missing(entry)]
            entries = _from_objects(objects)
    # A column of a table repeats its values.
    places = {(type(entry[0]) is bool, entry[0]): n for n, entry in enumerate(entries)}.values()
    if not places:
        raise call.error(f"{argument} is empty, so there is nothing to choose", "unanswerable")
    values, labels, descriptions = map(list, zip(*(entries[n] for n in places), strict=True))
    return ChoiceList(values, labels, descriptions, {}, objects and [objects[n] for n in places])


def _from_objects(entries: list[Any]) -> list[tuple[Choice, str, str]]:
    values = list(map(choice_of, entries))
    objects = [n for n, e in enumerate(entries) if values[n] is not None and scalar_of(e) is None]
    for n, name in zip(objects, foreign.distinct(str(values[n]) for n in objects), strict=True):
        values[n] = name
    named = set(objects)
    return [
        (value, label_of(e) if isinstance(e, enum.Enum | bool) and n not in named else "", "")
        for n, (value, e) in enumerate(zip(values, entries, strict=True))
    ]


def _from_rows(call: Call, rows: Rows) -> list[tuple[Choice, str, str]]:
    columns = rows.columns()
    values: list[Any] = [
        choice_of(key[0] if isinstance(key, tuple) and len(key) == 1 else key) for key in rows.keys
    ]
    if len(set(values)) < len(values):
        values = list(range(len(values)))
    if "value" in columns and "label" in columns and "id" not in columns:
        values = [choice_of(row.get("value")) for row in rows.cells]
        rows = dataclasses.replace(rows, named_by=("value",), ids=list(map(id_text, values)))
    title = "label" if "label" in columns else None
    body = "description" if "description" in columns else None
    # An option that has a description is known by that and its label, and never by its value.
    others = [] if body else [key for key in columns if key not in rows.named_by]
    shown = cards(call, rows, Places(title, body, None, others))
    return [
        (value, card["title"], card.get("body", ""))
        for value, card in zip(values, shown, strict=True)
    ]
