"""From what `quiz` is given to checked questions. Nothing is shown while any is broken."""

import hashlib
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from askforms.authoring.compile import checked_items
from askforms.authoring.items import Call, Item
from askforms.core import FormError, Problem, is_input
from askforms.core.limits import MAX_FORM_BYTES
from askforms.core.messages.wording import hint, kind_of
from askforms.loading.files import read_document
from askforms.loading.parsing import parse_data
from askforms.store.records import QUIZ
from askforms.teaching.quizzes.backslashes import refuse_lost_backslashes
from askforms.teaching.quizzes.keys import feedback_for, marking_for, number_in
from askforms.teaching.quizzes.marking import Marking

MAX_QUESTIONS = 500

_SETTINGS = ("options", "correct", "tolerance", "ordered", "feedback", "explain")
KEYS = ("question", "id", *_SETTINGS, "points", "tries", "shuffle")
#: What other quiz formats call them.
_USUAL = {"answer": "correct", "choices": "options", "explanation": "explain", "hint": "feedback"}


@dataclass(frozen=True, repr=False)
class Question:
    #: How errors name it.
    call: Call
    id: str | int
    #: Markdown, or displays.
    body: str | tuple[Item, ...]
    marking: Marking
    feedback: list[tuple[Any, str]]
    explain: str
    points: float
    tries: int | None
    shuffle: bool

    def fingerprint(self, by: str) -> str:
        """What a person's tries are stored under. A plot does not count: it may differ each run."""
        marking = self.marking
        options = sorted(marking.options.by_text) if marking.options else []
        right = [str(one) for one in marking.right]
        key = right if marking.kind == "order" else sorted(right)
        facts = [by, self.id, _words(self.body), marking.kind, options, key]
        return QUIZ + hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


def questions_of(given: object, defaults: Mapping[str, Any]) -> list[Question]:
    """`defaults` has `quiz`'s keywords, with `...` for a `correct` that was left out."""
    if isinstance(given, os.PathLike):
        entries = read_document(given, partial(parse_data, spelt=True), MAX_FORM_BYTES, FormError)
        return _listed(os.fspath(given), entries, defaults)
    if isinstance(given, list | tuple) and (not given or isinstance(given[0], Mapping)):
        return _listed("quiz", given, defaults)
    if isinstance(given, Mapping):
        return _listed("quiz", [given], defaults)
    call = Call("quiz", name="quiz(…)")
    if defaults["correct"] is ... and str(given).lower().endswith((".yaml", ".yml", ".json")):
        raise call.error(f"text is a question. To read a file, pass Path({given!r})")
    return [_question(call, {**defaults, "question": given}, defaults)]


def _listed(source: str, entries: object, defaults: Mapping[str, Any]) -> list[Question]:
    whole = Call("quiz", name=source)
    if not isinstance(entries, list | tuple) or not entries:
        found = "an empty list" if entries in ([], ()) else kind_of(entries)
        raise whole.error(
            f'a quiz is a list of questions, and this is {found}. In YAML, start each with "- '
            'question:"'
        )
    if len(entries) > MAX_QUESTIONS:
        raise whole.error(f"there are {len(entries):,} questions, and the limit is {MAX_QUESTIONS}")
    questions: list[Question] = []
    problems: list[Problem] = []
    for number, entry in enumerate(entries, 1):
        call = Call("quiz", name=f"{source}, question {number}{_called(entry)}")
        try:
            questions.append(_question(call, entry, defaults))
        except FormError as error:
            problems += error.problems
    seen: Counter[str | int] = Counter()
    for question in questions:
        seen[question.id] += 1
        if seen[question.id] == 2:
            repeat = "an earlier question has the same id or text. Give each an id of its own"
            problems += question.call.error(repeat).problems
    if problems:
        raise FormError(problems)
    return questions


def _called(entry: object) -> str:
    name = entry.get("id", entry.get("question")) if isinstance(entry, Mapping) else None
    return f" ({' '.join(str(name).split())[:40]!r})" if isinstance(name, str | int | float) else ""


def _question(call: Call, entry: object, defaults: Mapping[str, Any]) -> Question:
    if not isinstance(entry, Mapping):
        raise call.error(f"it must have keys such as question and correct, not be {kind_of(entry)}")
    for name in entry:
        if name not in KEYS:
            advice = (
                f' Did you mean "{_USUAL[name]}"?' if name in _USUAL else hint(name, KEYS, "Use")
            )
            raise call.error(f"{name!r} is not a key of a question.{advice}")
    keys = {**defaults, **entry}
    refuse_lost_backslashes(call, keys)
    body = _body(call, keys.get("question"))
    if keys["correct"] is ... or keys["correct"] is None:
        raise call.error("correct is missing. Give the right answer, or a function that marks one")
    tolerance, points, tries = _numbers(call, keys)
    for name in ("ordered", "shuffle"):
        if not isinstance(keys[name], bool):
            raise call.error(f"{name} must be true or false, and not {keys[name]!r:.40}")
    if not isinstance(explain := keys["explain"] or "", str):
        raise call.error("explain must be text. In YAML, put it in quotes")
    if isinstance(id := keys.get("id", _words(body)), float):
        id = str(id)  # such as 2.10, the tenth of week 2
    if type(id) not in (str, int) or not str(id).strip():
        raise call.error("it needs an id, which is a text or a number")
    marking = marking_for(call, keys["correct"], keys["options"], tolerance, keys["ordered"])
    if entry.get("tolerance") and marking.kind != "number":
        raise call.error("tolerance needs a number as correct, and no options")
    if entry.get("ordered") and marking.kind != "order":
        raise call.error("ordered needs the options, in the right order, as correct")
    feedback = feedback_for(call, marking, keys["feedback"])
    return Question(call, id, body, marking, feedback, explain, points, tries, keys["shuffle"])


def _numbers(call: Call, keys: Mapping[str, Any]) -> tuple[float, float, int | None]:
    tolerance, points, tries = (number_in(keys[name]) for name in ("tolerance", "points", "tries"))
    for name, number in (("tolerance", tolerance), ("points", points)):
        if number is None or number < 0:
            raise call.error(f"{name} must be a number, 0 or more, and not {keys[name]!r:.40}")
    if keys["tries"] is not None and not (isinstance(tries, int) and tries > 0):
        raise call.error("tries must be a whole number from 1, or be left out for any number")
    return tolerance, points if isinstance(points, int) else float(points), tries


def _body(call: Call, given: Any) -> str | tuple[Item, ...]:
    if isinstance(given, str) and given.strip():
        return given.strip()
    if given is None or (isinstance(given, str | list | tuple) and not given):
        raise call.error("question is missing or empty. Write the question's text there")
    if not isinstance(given, Item | list | tuple):
        raise call.error(
            "question must be text, or a list of ui displays. In YAML, put a text with a colon in "
            "quotes"
        )
    items = checked_items(call, given)
    if inputs := [item for item in _within(items) if is_input(item.keys)]:
        raise call.error(f"{inputs[0]} is an input, and a question holds only displays")
    return items


def _within(items: tuple[Item, ...]) -> list[Item]:
    return [one for item in items for one in (item, *_within(sum(item.sections, ())))]


def _words(body: str | tuple[Item, ...]) -> str:
    """The text of a question. Of displays, that is their Markdown and their labels."""
    if isinstance(body, str):
        return body
    texts = [
        text
        for item in _within(body)
        for text in (*map(item.keys.get, ("label", "title", "text", "caption")), *_texts(item))
    ]
    return "\n".join(text.strip() for text in texts if isinstance(text, str)) or "Question"


def _texts(item: Item) -> list[object]:
    return [bound.value for bound in item.bound.values() if bound.schema == {"type": "string"}]
