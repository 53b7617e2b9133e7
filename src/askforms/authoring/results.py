"""A shape and the caller's `check`, as the `check` and `finish` of one open ask."""

import copy
from collections.abc import Mapping
from typing import Any

from askforms.answer import Answer
from askforms.authoring.shapes import Refused, Shape
from askforms.checking import Check, read_messages
from askforms.core.messages.message import Message
from askforms.tracebacks import masked_error


class ResultReader:
    """Makes the result before the form closes, so that a refusal can keep the form open."""

    def __init__(self, shape: Shape, check: Check | None) -> None:
        self._shape = shape
        self._check = check
        self._accepted: list[tuple[Answer, Any]] = []

    def check(self, answer: Answer) -> dict[str, str | Message]:
        def mask(text: str) -> str:
            return self._shape.masked(text, answer)

        try:
            messages = self._messages(answer)
        except Exception as raised:
            if not answer._secrets:
                raise
            # The shape knows secrets that no field holds, such as one that was left as it was.
            error = masked_error(raised, mask)
        else:
            return {
                field: mask(said) if isinstance(said, str) else said.masked(mask)
                for field, said in messages.items()
            }
        raise error  # Out here, so that a stand-in does not have the original as its context.

    def _messages(self, answer: Answer) -> Mapping[str, str | Message]:
        try:
            result = self._shape.read(copy.deepcopy(answer))
            # A result of its own, so that a check cannot change what the caller gets.
            said = self._check(self._shape.read(copy.deepcopy(answer))) if self._check else None
        except Refused as refusal:
            return refusal.messages
        messages: dict[str, str | Message] = {}
        for name, message in read_messages(said).items():
            field = self._shape.field_for(name, answer)
            messages[field] = f"{messages[field]} {message}" if field in messages else message
        if not messages:
            self._accepted.append((answer, result))
        return messages

    def finish(self, answer: Answer) -> Any:
        # Not read again: a validator that looks at the clock might now refuse what it accepted.
        # Two threads can both pass `check`, though only one of them settles the ask.
        return next(
            result
            for given, result in self._accepted
            if given == answer and given.source == answer.source
        )
