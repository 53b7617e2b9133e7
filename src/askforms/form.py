"""A form definition that has passed gate 1."""

import copy
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from askforms.core import FormError, check_form, prepare, project_form

if TYPE_CHECKING:
    from askforms.authoring.schema_forms import Origin
    from askforms.authoring.shapes import Shape

__all__ = ["Form"]


class Form:
    """A checked form definition. A broken one raises `FormError`, listing every problem.

    Left as the value of a notebook cell, a form previews itself with its `example`.

    >>> Form({
    ...     "version": 1, "title": "Name the run", "example": {},
    ...     "data": {"type": "object", "properties": {}},
    ...     "answer": {"type": "object", "properties": {"name": {"type": "string"}}},
    ...     "layout": [{"widget": "text", "field": "name"}],
    ... }, id="name-run")
    <Form 'name-run': 'Name the run', asks for name>
    """

    def __init__(self, definition: Mapping[str, Any], *, id: str = "form") -> None:
        plain = dict(definition) if isinstance(definition, Mapping) else definition
        # A form with no automatic answer is still a fine question for a person.
        problems = [p for p in check_form(plain, id=id) if p.code != "bad-auto"]
        if problems:
            error = FormError(problems)
            if isinstance(plain, dict) and "layout" not in plain and "properties" in plain:
                error.add_note("This looks like a JSON Schema. Use Form.from_schema(schema).")
            raise error
        self.id = id
        self._definition = copy.deepcopy(plain)
        #: What callers get in place of the flat fields.
        self._shape: Shape | None = None
        #: The model or schema behind the form, which makes it again for other starting values.
        self._origin: Origin | None = None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Form":
        """Read a form from a JSON or YAML file."""
        from askforms.loading import load_form

        return load_form(path)

    @classmethod
    def from_model(cls, model: type, *, title: str | None = None, id: str = "form") -> "Form":
        """The form for a pydantic model class. Asking it returns an instance.

        >>> from pydantic import BaseModel
        >>> class TrainingRun(BaseModel):
        ...     epochs: int = 10
        >>> Form.from_model(TrainingRun)
        <Form 'form': 'Training run', asks for epochs>
        """
        from askforms.authoring.schema_forms import Origin

        return Origin.of_model(model, title, id).compile(None).form

    @classmethod
    def from_schema(
        cls, schema: Mapping[str, Any], *, title: str | None = None, id: str = "form"
    ) -> "Form":
        """The form for a JSON Schema. Asking it returns an `Answer` that is valid under it.

        >>> Form.from_schema({"title": "Port", "properties": {"port": {"type": "integer"}}})
        <Form 'form': 'Port', asks for port>
        """
        from askforms.authoring.schema_forms import Origin

        return Origin.of_schema(schema, title, id).compile(None).form

    def to_dict(self) -> dict[str, Any]:
        """The definition, as JSON-ready values."""
        return copy.deepcopy(self._definition)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Form):
            return NotImplemented
        mine = (self.id, self._definition, self._shape, self._origin)
        return mine == (other.id, other._definition, other._shape, other._origin)

    def __hash__(self) -> int:
        return hash(self._definition["title"])

    def __repr__(self) -> str:
        fields = list(self._definition["answer"]["properties"])
        named = ", ".join(fields[:6]) + (f" and {len(fields) - 6} more" if fields[6:] else "")
        return f"<Form {self.id!r}: {self._definition['title']!r}, asks for {named or 'nothing'}>"

    def _repr_mimebundle_(self, **options: object) -> Any:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel") or "marimo" in sys.modules:
            from askforms.surfaces.notebook.widget import preview

            return preview(self)._repr_mimebundle_(**options)
        from askforms.harmless import harmless

        ask = prepare(self._definition, self._definition["example"], id=self.id, snapshot=False)
        return {"text/plain": harmless(project_form(ask))}
