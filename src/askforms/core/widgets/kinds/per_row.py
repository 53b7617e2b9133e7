"""The kind of answer that gives each row a verdict, and perhaps a note."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from askforms.core.errors import AnswerError
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import advised, first_of, say
from askforms.core.messages.wording import count, few, short, show
from askforms.core.schema.paths import Schema
from askforms.core.schema.satisfiable import passing, why_no_value
from askforms.core.values.safe_copy import json_size
from askforms.core.values.text import cut, identity, is_scalar, json_text, scalar_text
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Namer, Parts
from askforms.core.widgets.kinds.choosing import choice_key, choice_keys
from askforms.core.widgets.kinds.lists import EveryRow
from askforms.core.widgets.kinds.marks import UNMARKED, choices_in, is_plain, mark, marks_of
from askforms.core.widgets.matching import Chooser, Names, refusal
from askforms.core.widgets.rows import LayoutItem, Option, enum_options, listed
from askforms.core.widgets.tokens import filled_pieces, split, token

#: A receipt counts the verdicts of a longer review, and shows this many rows that stand out.
MOST_EXCEPTIONS = 5
MOST_TALLIES = 20

_USUAL_VERDICTS = ["approve", "reject"]


class PerRow(EveryRow):
    """A list of `{id, verdict, note}`."""

    lines_shown = 1 + MOST_EXCEPTIONS

    def part(self, name: str) -> Schema | None:
        """The schema of one key of each entry, such as `verdict`."""
        node: Schema | None = self.schema.get("items", {}).get("properties", {}).get(name)
        return node

    @cached_property
    def verdict_schema(self) -> Schema:
        return self.part("verdict") or {}

    @cached_property
    def verdicts(self) -> tuple[Option, ...]:
        """The distinct verdicts, in the order in which the page numbers them."""
        members = {identity(member): member for member in self.verdict_schema.get("enum", [])}
        return enum_options(self.worded_item, list(members.values()))

    @property
    def worded_item(self) -> LayoutItem:
        is_usual = self.verdict_schema.get("enum") == _USUAL_VERDICTS and "labels" not in self.item
        if not is_usual or self.locale == ENGLISH:
            return self.item
        labels = {name: say(f"verdict.{name}").text(self.locale) for name in _USUAL_VERDICTS}
        return {**self.item, "labels": labels}

    @cached_property
    def fallback_verdict(self) -> Any:
        """What a row gets that a typed line or an automatic answer leaves out."""
        schema = self.verdict_schema
        return schema.get("default", next(iter(schema.get("enum", ())), None))

    def id_of(self, entry: Any) -> Any:
        return entry.get("id") if isinstance(entry, dict) else entry

    def entry_for(self, id: str) -> Any:
        return {"id": id, "verdict": self.fallback_verdict}

    def decided(self, value: object) -> dict[str, dict[str, Any]]:
        """The sound entries of a default or a draft, which may hold anything, by id."""
        known, sound = choice_keys([option.value for option in self.verdicts]), {}
        for entry in reversed(listed(value)):  # so that the first of a repeated id wins
            match entry:
                case {"id": str(id), "verdict": verdict} if (
                    id in self.places and choice_key(verdict) in known
                ):
                    sound[id] = dict(entry)
        return dict(reversed(sound.items()))

    def untouched(self) -> Any:
        """Only what the form declares is decided, unlike in `default`. Gate 3 misses the rest."""
        entries = list(self.decided(self.schema.get("default")).values())
        if "default" in self.verdict_schema:
            entries = self.completed(entries)
        offered = self.required or "default" in self.schema
        return entries if entries or (offered and not self.places) else None

    @property
    def option_schema(self) -> Schema:
        return self.part("id") or {}

    def why_unanswerable(self) -> str | None:
        if not self.places:
            return super().why_unanswerable()
        required = set(self.schema.get("items", {}).get("required", ()))
        if needed := required - {"id", "verdict", "note"}:
            return f"requires {show(min(needed))} of each row, and a review has no box for that"
        if not self._usable_verdicts():
            return "has no verdict that its schema allows"
        if "note" in required and (reason := why_no_value(self.part("note") or {})):
            return f"requires a note that {reason}"
        return super().why_unanswerable()

    def least_size(self) -> int:
        verdict = min(map(json_size, self._usable_verdicts()), default=0)
        return super().least_size() + self.fewest * (len('{"id":,"verdict":}') + verdict)

    def _usable_verdicts(self) -> list[Any]:
        return passing(self.verdict_schema, [o.value for o in self.verdicts if o.value != ""])

    @property
    def request(self) -> str:
        return "verdicts"

    def start(self) -> Any:
        # The default as it was declared, since `default` gives every row some verdict.
        held = self.to_page(self.schema.get("default", []))
        return held if self.required or "default" in self.schema or any(held["counts"]) else None

    def to_page(self, value: Any) -> Any:
        """A row that `value` leaves out has the verdict's own default, or else is undecided."""
        if not is_plain(value):
            return value
        numbers = {identity(option.value): n for n, option in enumerate(self.verdicts)}

        def number_of(verdict: object, otherwise: int) -> int:
            return numbers.get(identity(verdict), otherwise) if is_scalar(verdict) else otherwise

        usual = number_of(self.verdict_schema.get("default"), UNMARKED)
        choices, notes = [usual] * len(self.places), {}
        for row in reversed(value):  # so that the first of a repeated id wins
            if (
                isinstance(row, dict)
                and isinstance(row.get("id"), str)
                and row["id"] in self.places
            ):
                place = self.places[row["id"]]
                choices[place] = number_of(row.get("verdict"), usual)
                if row.get("verdict", "") is None:  # a draft's way to say "undecided"
                    choices[place] = UNMARKED
                notes[str(place)] = row.get("note") if self.part("note") else None
        kept = {place: note for place, note in notes.items() if isinstance(note, str) and note}
        return marks_of(choices, len(self.verdicts)) | {"notes": kept}

    def from_page(self, sent: Any) -> Any:
        """The rows that are decided."""
        if not isinstance(sent, dict):
            return sent
        marks, notes, ids = sent.get("marks"), sent.get("notes"), self.row_values or []
        if not isinstance(marks, str) or not isinstance(notes, dict) or len(marks) != len(ids):
            return sent
        verdicts = {mark(number): option.value for number, option in enumerate(self.verdicts)}
        rows = []
        for place, (name, given) in enumerate(zip(ids, marks, strict=True)):
            if given in verdicts:
                note = notes.get(str(place))
                rows.append(
                    {"id": name, "verdict": verdicts[given]} | ({"note": note} if note else {})
                )
        return rows

    def has_part(self, path: tuple[str, ...]) -> bool:
        return not path or (path[0] in self.places and path[1:] in (("verdict",), ("note",)))

    def to_parts(self, held: Any) -> Parts:
        """A verdict goes by its number, since JavaScript would round or retype it."""
        if held is None:
            return {(): None}
        if (choices := choices_in(held, len(self.places), len(self.verdicts))) is None:
            return self.to_parts(self.start())
        notes = held["notes"] if isinstance(held.get("notes"), dict) else {}
        parts: Parts = {(): True}
        for name, place in self.places.items():
            if choices[place] != UNMARKED:
                parts[name, "verdict"] = choices[place]
            if notes and (note := notes.get(str(place))):
                parts[name, "note"] = note
        return parts

    def from_parts(self, parts: Parts) -> Any:
        verdicts, rows, is_blank = [option.value for option in self.verdicts], [], True
        for name in self.places:
            number, note = parts.get((name, "verdict")), parts.get((name, "note"))
            verdict = (
                verdicts[number] if type(number) is int and 0 <= number < len(verdicts) else None
            )
            noted = {"note": note} if note and isinstance(note, str) else {}
            is_blank = is_blank and verdict is None and not noted
            # A row that is left out would get the verdict's own default.
            if verdict is not None or noted or "default" in self.verdict_schema:
                rows.append({"id": name, "verdict": verdict, **noted})
        return None if is_blank and not parts[()] else rows

    def prompt_field(self) -> PromptField:
        verdict = PromptField(
            field="verdict",
            label=say("review.verdict").text(self.locale),
            widget="select",
            type="string",
            schema=self.verdict_schema,
            options=enum_options(self.worded_item, self.verdict_schema.get("enum", [])),
            default=self.fallback_verdict,
            required=True,
        )
        parts = [verdict]
        if (note := self.part("note")) is not None:
            label = say("review.note").text(self.locale)
            parts.append(
                PromptField(field="note", label=label, widget="text", type="string", schema=note)
            )
        verdicts = tuple(option.value for option in verdict.options)
        return replace(super().prompt_field(), verdicts=verdicts, item_fields=tuple(parts))

    @classmethod
    def expected(cls, field: PromptField) -> str:
        ids = ", ".join(scalar_text(option.value) for option in field.options)
        return f"per item {'/'.join(map(scalar_text, field.verdicts))} for: {ids}"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        verdict, *_ = field.item_fields or ()
        ids = [option.value for option in field.options]
        names, verdicts, calls = Names(ids), Chooser(verdict), []
        for piece in filled_pieces(text, ","):
            typed, chosen, note = map(token, [*split(piece, ":", 2), "", ""][:3])
            if (name := names.find(typed)) is None:
                unknown = say("line.unknown-row", typed=cut(typed, 60), label=field.label)
                raise refusal(field, "enum", advised(unknown, typed, ids))
            try:
                call = {"id": name, "verdict": verdicts.choose(chosen)}
            except AnswerError as error:
                wording = say("line.in-row", row=name, problem=error.problems[0].wording)
                raise refusal(field, "enum", wording) from None
            calls.append({**call, "note": note} if note else call)
        done = {call["id"] for call in calls}
        return calls + [
            {"id": name, "verdict": verdict.default} for name in ids if name not in done
        ]

    def assumption(self, text: str | None) -> str | None:
        ids = self.row_values or []
        if text is None:
            stated: Collection[str] = (
                self.decided(self.untouched()) if "default" in self.schema else self.places
            )
        else:
            names = Names(ids)
            typed = (token(split(piece, ":", 1)[0]) for piece in filled_pieces(text, ","))
            stated = dict.fromkeys(filter(None, map(names.find, typed)))
        if not (rest := [id for id in ids if id not in stated]):
            return None
        [verdict] = enum_options(self.worded_item, [self.fallback_verdict])
        rows = few(map(show, rest), len(rest), "and", limit=20)
        left_out = f"{count(len(rest), 'row')} left out of {show(self.label)}"
        return f"The {left_out} will get {show(verdict.label)}: {rows}."

    def describe(self, value: Any, name: Namer) -> list[str]:
        """A count per verdict, then the rows that have a note or a less common verdict."""
        labels = {option.value: short(option.label) for option in self.verdicts}

        undecided, grouped = say("review.no-verdict").text(), self.locale.notation.grouped

        def line(row: dict[str, Any]) -> str:
            note = (
                f" — {scalar_text(row['note']) or json_text(row['note'])}" if "note" in row else ""
            )
            return f"{name(row.get('id', ''))}: {labels.get(row.get('verdict'), undecided)}{note}"

        if len(value) <= MOST_EXCEPTIONS:
            return list(map(line, value))
        counts = Counter(row.get("verdict") for row in value)
        [(usual, _)] = counts.most_common(1)
        tally = [f"{label}: {grouped(counts[key])}" for key, label in labels.items() if counts[key]]
        heading = " · ".join(
            [say("rows.total", count=len(value)).text(), *first_of(tally, MOST_TALLIES)]
        )
        exceptions = [row for row in value if row.get("verdict") != usual or "note" in row]
        # Numbered as they were on screen, since many rows may share a title.
        return [heading, *(f"#{self.places[row['id']] + 1} {line(row)}" for row in exceptions)]
