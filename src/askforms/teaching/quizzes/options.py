"""The options of a question, each known by its text."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from typing import Any, Self

from askforms.authoring.items import Call, label_of
from askforms.authoring.shapes import Shape, speller
from askforms.authoring.values.plain import scalar_of
from askforms.core.messages.wording import hint
from askforms.loading.spelling import SpeltNumber


@dataclasses.dataclass(frozen=True)
class Options(Shape):
    """As a shape, it lets a script answer with the options themselves."""

    by_text: dict[str, Any]

    @classmethod
    def of(cls, call: Call, given: object) -> Self:
        """From a list, or from a mapping of each option to its text."""
        objects = call.listed("options", given)
        shown = list(given.values()) if isinstance(given, Mapping) else objects
        for number, one in enumerate(shown, 1):
            if one is None or isinstance(one, dict) or not text_of(one):
                raise call.error(
                    f"option {number} has no text. In YAML, put an option in quotes if it has a "
                    "colon, or is a word such as null"
                )
        texts = list(map(text_of, shown))
        if len(texts) < 2:
            raise call.error("options needs at least two. For a typed answer, leave options out")
        [(text, times)] = Counter(texts).most_common(1)
        if times > 1:
            raise call.error(f"{times} options read {text!r}. Make each one different")
        return cls(dict(zip(texts, objects, strict=True)))

    def find(self, option: object) -> str | None:
        """The text of `option`. A file may write the option 2 as "2", and a key always so."""
        if isinstance(option, float) and self.by_text.get(text_of(option)) == option:
            return text_of(option)  # 3.1 and 3.10 may both be there
        if isinstance(text := speller(self.by_text)(option), str) and text in self.by_text:
            return text
        if scalar_of(option) is None:
            return None
        written = _written(option)
        return next((text for text, one in self.by_text.items() if _written(one) == written), None)

    def need(self, call: Call, name: str, option: object) -> str:
        """`find`, for an argument that must be an option."""
        if (text := self.find(option)) is not None:
            return text
        advice = hint(text_of(option), self.by_text, "Use")
        if type(option) is int:
            advice = f" Give the option itself, and not its position.{advice}"
        elif isinstance(option, str) and option.partition(",")[0].strip() in self.by_text:
            advice = " In YAML, put an option in quotes if it has a comma."
        raise call.error(f"{name} has {option!r}, which is not one of the options.{advice}")

    def stored(self, text: str) -> Any:
        """The option as the store keeps it."""
        scalar = scalar_of(option := self.by_text[text])
        return text if scalar is None or isinstance(option, SpeltNumber) else scalar

    def flatten(self, values: Any) -> Any:
        def spelt(given: Any) -> Any:
            text = self.find(given)
            if text is None and isinstance(given, list | tuple):
                return list(map(spelt, given))
            return given if text is None else text

        return {field: spelt(given) for field, given in values.items()}


def text_of(option: Any) -> str:
    """What an option is called. One that can write itself as TeX, as SymPy's can, does."""
    if isinstance(option, SpeltNumber):
        return str(option)
    latex = getattr(type(option), "_repr_latex_", None)
    return ((latex and latex(option)) or label_of(option)).strip()


def _written(option: object) -> str:
    return text_of(option).lower() if isinstance(option, bool) else text_of(option)
