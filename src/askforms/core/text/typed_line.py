"""Typed answers: turning text into values. Gate 3 judges them afterwards."""

from dataclasses import replace
from typing import Any, Self

from askforms.core.envelope import Ask
from askforms.core.errors import AnswerError, Problem
from askforms.core.gates.answer_check import Collected
from askforms.core.gates.automatic import with_defaults
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_LINE_PROBLEMS, limit_text
from askforms.core.messages.message import advised, say
from askforms.core.text.fields import kind_of_field, prompt_fields
from askforms.core.values.text import cut, trim
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.matching import Names
from askforms.core.widgets.tokens import filled_pieces, split, token


def coerce_input(field: PromptField, text: str | None) -> Any:
    """The value that `text` gives one field, or `None` if it is blank. Raises `AnswerError`.

    A secret is taken exactly as it is typed.

    >>> field = PromptField(field="n", label="Epochs", widget="number", type="integer", schema={})
    >>> coerce_input(field, " 12 ")
    12
    """
    return (text or None) if field.secret else _convert(field, text or "")


def _convert(field: PromptField, text: str) -> Any:
    return kind_of_field(field).parse(field, text) if trim(text) else None


def parse_answer_line(
    line: str, ask: Ask, bare_field: str | None = None, *, exact: bool = False
) -> Collected:
    """The values of a line like `method=mean | window=6`. Defaults are not filled in.

    A line with no `=` answers `bare_field`, or the only field. The format reads `1e-999` as 0;
    `exact` refuses such a number, as every surface of askforms does.

    >>> schema = {"type": "object", "properties": {"go": {"type": "boolean"}}}
    >>> layout = [{"widget": "toggle", "field": "go"}]
    >>> ask = Ask.from_dict({"answerSchema": schema, "layout": layout})
    >>> parse_answer_line("go=yes", ask).values
    {'go': True}
    """
    if not isinstance(line, str):
        return Collected({}, [Problem("", "parse", "The answer must be a line of text")])
    if len(line) > MAX_ANSWER_BYTES:
        wording = say("answer.too-big", limit=limit_text(MAX_ANSWER_BYTES))
        return Collected({}, [Problem.of((), "too-big", wording)])
    reader = _LineReader(ask, exact).read(line, bare_field)
    return Collected(reader.values, reader.problems)


def assumptions(line: str, ask: Ask) -> list[str]:
    """What a line decides without saying so, to tell the person who typed it before it counts."""
    reader = _LineReader(ask, exact=True).read(line)
    if reader.problems:
        return []
    inputs = map(ask.inputs.__getitem__, with_defaults(ask, reader.values))
    return [note for entry in inputs if (note := entry.assumption(reader.texts.get(entry.field)))]


class _LineReader:
    def __init__(self, ask: Ask, exact: bool) -> None:
        self.values: dict[str, Any] = {}
        self.texts: dict[str, str] = {}
        self.problems: list[Problem] = []
        self._fields = {f.field: replace(f, may_round=not exact) for f in prompt_fields(ask)}
        self._names = Names(self._fields)
        # A secret with a bare | or = in it falls into pieces, which must not be quoted back.
        self._discreet = bool(ask.secret_fields)

    def read(self, line: str, bare_field: str | None = None) -> Self:
        if len(split(line := trim(line), "=", 1)) > 1:
            for position, piece in enumerate(filled_pieces(line, "|"), 1):
                if len(self.problems) < MAX_LINE_PROBLEMS:
                    self._read_pair(position, piece)
        elif line:
            self._read_bare(line, bare_field)
        return self

    def _read_bare(self, line: str, wanted: str | None) -> None:
        name = self._names.find(wanted) if isinstance(wanted, str) else None
        if name is None and len(self._fields) == 1:
            [name] = self._fields
        if name is None:
            example = " | ".join(f"{name}=…" for name in list(self._fields)[:3])
            wording = say("line.name-fields", example=example) if example else say("line.no-fields")
            self.problems.append(Problem.of((), "parse", wording))
        else:
            self._read(name, line)

    def _read_pair(self, position: int, piece: str) -> None:
        left, *right = split(piece, "=", 1)
        typed = token(left)
        shown = say("name.typed", typed=cut(typed, 60))
        if self._discreet:
            shown = say("name.part", number=position)
        if not right:
            self.problems.append(Problem.of((), "parse", say("line.no-value", name=shown)))
        elif (name := self._names.find(typed)) is None:
            wording = advised(say("line.unknown-field", name=shown), typed, self._fields)
            at = () if self._discreet else (typed,)
            self.problems.append(Problem.of(at, "unknown-field", wording))
        elif name in self.values:
            wording = say("line.repeated-field", field=name)
            self.problems.append(Problem.of((name,), "duplicate-field", wording))
        else:
            self._read(name, right[0])

    def _read(self, name: str, entry: str) -> None:
        try:
            if (value := _convert(self._fields[name], entry)) is not None:
                self.values[name], self.texts[name] = value, entry
        except AnswerError as error:
            self.problems += error.problems
