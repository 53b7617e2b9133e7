"""What an ask returns."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from askforms.core.values.text import MASK as MASK

__all__ = ["Answer"]

Source = Literal["person", "auto", "remembered", "script"]


class Answer(dict[str, Any]):
    """The accepted values, as a dict. `source` says how they were given.

    `by` names the person who gave them in the inbox, or is `None` where nobody signed in by name.

    >>> from askforms import ask, testing, ui
    >>> with testing.answering({"epochs": 12}):
    ...     answer = ask([ui.number("epochs")])
    >>> answer, answer.source
    ({'epochs': 12}, 'script')
    """

    by: str | None = None  # also for an answer that an earlier release pickled

    def __init__(
        self,
        values: Mapping[str, Any],
        *,
        form: str,
        version: int,
        source: Source,
        secrets: Collection[str] = (),
        by: str | None = None,
    ) -> None:
        super().__init__(values)
        self.source: Source = source
        self.by = by
        self._form = form
        self._version = version
        self._secrets = frozenset(secrets)

    def payload(self) -> dict[str, Any]:
        """The answer as the format writes it: `{form, version, values}`."""
        return {"form": self._form, "version": self._version, "values": dict(self)}

    def __repr__(self) -> str:
        return repr({key: MASK if key in self._secrets else value for key, value in self.items()})
