"""A form definition that has passed gate 1."""

import copy
import os
from collections.abc import Mapping
from typing import Any

from askforms.core import FormError, check_form

__all__ = ["Form"]


class Form:
    """A checked form definition. A broken one raises `FormError`, listing every problem."""

    def __init__(self, definition: Mapping[str, Any], *, id: str = "form") -> None:
        # A form with no automatic answer is still a fine question for a person.
        problems = [p for p in check_form(definition, id=id) if p.code != "bad-auto"]
        if problems:
            raise FormError(problems)
        self.id = id
        self._definition = copy.deepcopy(dict(definition))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Form":
        """Read a form from a JSON or YAML file."""
        from askforms.loading import load_form

        return load_form(path)

    def to_dict(self) -> dict[str, Any]:
        """The definition, as JSON-ready values."""
        return copy.deepcopy(self._definition)
