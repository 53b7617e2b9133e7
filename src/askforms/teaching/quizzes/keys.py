"""Read `correct` and its neighbours, which together decide the kind of question."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from askforms.authoring.items import Call
from askforms.authoring.values.plain import scalar_of
from askforms.core.messages.message import say
from askforms.teaching.quizzes.marking import Marking
from askforms.teaching.quizzes.options import Options


def marking_for(
    call: Call, correct: Any, options: object, tolerance: float, ordered: bool
) -> Marking:
    """`tolerance` and `ordered` count only where they can, since they may be a file's defaults."""
    if options is None and isinstance(scalar_of(correct), bool):
        options = {True: say("quiz.true").text(), False: say("quiz.false").text()}
    elif options is None and ordered and _is_list(correct):
        options = correct = call.listed("correct", correct)
    if options is not None:
        return _among(call, Options.of(call, options), correct, ordered)
    if callable(correct):
        return Marking("number" if _takes_a_number(correct) else "text", function=correct)
    right = call.listed("correct", correct) if _is_list(correct) else [correct]
    numbers = tuple(map(number_in, right))
    if right and None not in numbers:
        return Marking("number", right=numbers, tolerance=tolerance)
    # YAML reads the 4 of [four, 4] as a number.
    texts = tuple("" if scalar_of(one) is None else str(one) for one in right)
    if not any(isinstance(one, str) for one in right) or not all(map(str.strip, texts)):
        raise call.error(
            "without options, correct must be a finite number, a text, a list of texts or a "
            f"function, and not {correct!r:.60}"
        )
    return Marking("text", right=texts)


def feedback_for(call: Call, marking: Marking, feedback: object) -> list[tuple[Any, str]]:
    """Each remark, after the answer that earns it. `None` stands for any wrong answer."""
    if feedback is None or isinstance(feedback, str):
        return [(None, feedback)] if feedback else []
    if not isinstance(feedback, Mapping) or not all(isinstance(t, str) for t in feedback.values()):
        raise call.error(
            "feedback must be a text, or give a text for each wrong answer. In YAML, put a text in "
            "quotes if it has a comma or a colon"
        )
    if marking.kind == "order":
        raise call.error("feedback on an order must be one text, which any wrong order gets")
    return [(_answer_named(call, marking, key), text) for key, text in feedback.items()]


def number_in(value: object) -> Any:
    """`value` as a finite number, or `None`."""
    number = value if isinstance(value, Decimal | Fraction) else scalar_of(value)
    if isinstance(number, bool | str | None):
        return None
    return number if isinstance(number, int) or math.isfinite(number) else None


def _among(call: Call, options: Options, correct: Any, ordered: bool) -> Marking:
    text = options.find(correct)
    if text is None and callable(correct):
        return Marking("order" if ordered else "one", options, function=correct)
    if text is not None or not _is_list(correct):
        return Marking("one", options, (options.need(call, "correct", correct),))
    right = tuple(options.need(call, "correct", one) for one in call.listed("correct", correct))
    if not right or len(set(right)) < len(right):
        raise call.error("correct must list at least one of the options, and none twice")
    if ordered and (missing := [text for text in options.by_text if text not in right]):
        raise call.error(f"an order must have every option, and correct lacks {missing[0]!r}")
    return Marking("order" if ordered else "several", options, right)


def _answer_named(call: Call, marking: Marking, key: Any) -> Any:
    if marking.options is not None:
        return marking.options.need(call, "feedback", key)
    if marking.kind == "text":
        return str(key)
    try:
        number = number_in(float(key) if isinstance(key, str) else key)
    except ValueError:
        number = None
    if number is None:
        raise call.error(f"feedback has {key!r}, but the answer to this question is a number")
    return number


def _is_list(value: object) -> bool:
    is_one = isinstance(value, str | bytes | Mapping) or scalar_of(value) is not None
    return isinstance(value, Iterable) and not is_one


def _takes_a_number(function: Callable[..., object]) -> bool:
    try:
        first = next(iter(inspect.signature(function).parameters.values()))
    except (StopIteration, TypeError, ValueError):
        return False
    return first.annotation in (int, float, "int", "float")
