"""The kinds of question: how each is asked, and how an answer is marked.

An answer is as the form holds it, so an option is its text.
"""

import dataclasses
import inspect
import random
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from askforms.authoring.builders.choices import multiselect, select
from askforms.authoring.builders.inputs import number, text
from askforms.authoring.builders.row_inputs import rank
from askforms.authoring.items import Item
from askforms.core.messages.message import say
from askforms.teaching.quizzes.options import Options

Kind = Literal["one", "several", "order", "number", "text"]
FIELD = "answer"

#: Of a float that was computed, such as 0.1 + 0.2, the last digits are noise.
_NOISE = Fraction(1, 10**12)
_MOST_SHUFFLES = 100
#: What phones and East Asian keyboards type in place of ASCII.
_AS_TYPED = str.maketrans("‘’“”„–−", '\'\'"""--') | {0xFEE0 + c: c for c in range(0x21, 0x7F)}


@dataclass(frozen=True, repr=False)
class Marking:
    kind: Kind
    options: Options | None = None
    #: The right options, or the numbers or texts of which any is right.
    right: tuple[Any, ...] = ()
    tolerance: float = 0
    #: The caller's own marking, in place of `right`.
    function: Callable[[Any], object] | None = None

    def credit(self, answer: Any) -> float:
        """1 for a right answer. Among several choices, each wrong tick cancels a right one."""
        if self.function is not None:
            verdict = self.function(self.given(answer))
            # Either would count as right, though a text is more likely to say what is wrong.
            if isinstance(verdict, str) or inspect.isawaitable(verdict):
                raise TypeError("quiz: the function that marks must return True or False.")
            return float(bool(verdict))
        if self.kind == "several":
            hits = len(set(answer) & set(self.right))
            return max(0, hits - (len(answer) - hits)) / len(self.right)
        if self.kind == "order":
            return float(tuple(answer) == self.right)
        return float(any(self.matches(answer, right) for right in self.right))

    def matches(self, answer: Any, wanted: Any) -> bool:
        """Whether `answer` is, or among several choices has, what a key or some feedback names."""
        if self.kind == "number":
            noise = _NOISE * abs(_exact(wanted)) if isinstance(wanted, float) else 0
            return abs(_exact(answer) - _exact(wanted)) <= _exact(self.tolerance) + noise
        if self.kind == "text":
            return _folded(answer) == _folded(wanted)
        return bool(wanted in answer if self.kind == "several" else answer == wanted)

    def given(self, answer: Any) -> Any:
        """The answer as the caller knows it."""
        return self._each(answer, self.options.by_text.__getitem__) if self.options else answer

    def stored(self, answer: Any) -> Any:
        """The answer as JSON. Ticks are in the teacher's order, so that they can be counted."""
        if self.options is None:
            return answer
        if self.kind == "several":
            answer = [text for text in self.options.by_text if text in answer]
        return self._each(answer, self.options.stored)

    def recalled(self, stored: Any) -> Any:
        """The inverse of `stored`. It raises `KeyError` for what is no option."""
        if self.options is None:
            return stored
        texts = {repr(self.options.stored(text)): text for text in self.options.by_text}
        return self._each(stored, lambda one: texts[repr(one)])

    def offered(self, shuffle: bool, seed: str) -> list[str]:
        """The options in the order to show them, which is never the solved one."""
        texts = list(self.options.by_text) if self.options else []
        chance = random.Random(None if shuffle else seed)
        if shuffle:
            chance.shuffle(texts)
        for _ in range(_MOST_SHUFFLES):
            if not self._is_solved(texts):
                break
            texts.sort()  # or whoever knows the seed could undo the shuffle
            chance.shuffle(texts)
        return texts

    def _is_solved(self, texts: list[str]) -> bool:
        return self.kind == "order" and self.credit(texts) == 1

    def item(self, offered: list[str]) -> Item:
        """The input. It knows nothing of the right answer."""
        label = say("quiz.order" if self.kind == "order" else "quiz.answer").text()
        builders: dict[Kind, Callable[..., Item]] = {
            "one": partial(select, choices=offered, style="cards"),
            "several": partial(multiselect, choices=offered, help=say("quiz.several").text()),
            "order": partial(rank, rows=offered),
            "number": number,
            "text": text,
        }
        return dataclasses.replace(builders[self.kind](FIELD, label=label), shape=self.options)

    def _each(self, answer: Any, convert: Callable[[Any], Any]) -> Any:
        parts: Iterable[Any] = answer
        return convert(answer) if self.kind == "one" else list(map(convert, parts))


def _exact(number: Any) -> Fraction:
    """A float as the decimal that it is written as, so that 1.1 is within 0.1 of 1."""
    return Fraction(Decimal(repr(number))) if isinstance(number, float) else Fraction(number)


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).translate(_AS_TYPED).casefold().split())
