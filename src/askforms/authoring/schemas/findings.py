"""What a model or a JSON Schema finds wrong with a nested value, and how a field says it."""

from typing import NamedTuple

from askforms.core.messages.message import Message, field_name, say
from askforms.core.values.safe_copy import Location

#: The last step of a path that means a dict's key, and not its value. pydantic has it so.
KEY = "[key]"

_MOST_SAID = 3


class Finding(NamedTuple):
    """A place in the value, and what is asked of it. The field that holds it gives the name."""

    path: Location
    wording: Message

    @property
    def own_text(self) -> str | None:
        """The sentence, if a validator wrote its own."""
        return self.wording.params["text"] if self.wording.key == "own" else None

    def about(self, label: str, rest: Location) -> Message:
        """The message beside the field `label`, within whose value `rest` leads to the place."""
        name, rest = field_name(label), tuple(step for step in rest if step != KEY)
        for step in rest:
            inner = say("entry", number=step + 1) if isinstance(step, int) else step
            name = say("name.within", outer=name, step=inner)
        if (text := self.own_text) is None:
            return self.wording.about(name)
        if rest:
            return say("own.within", name=name, text=text)
        return say(
            "own.predicate" if text.startswith("must ") else "own.sentence", name=name, text=text
        )


def together(messages: list[Message]) -> Message:
    """What one field says of its findings: the first few, and a count of the rest."""
    if len(messages) == 1:
        return messages[0]
    said, rest = messages[:_MOST_SAID], messages[_MOST_SAID:]
    more = [say("sentences.more", count=len(rest))] if rest else []
    return say("sentences", sentences=(*said, *more))
