"""The public `Form`, and the functions that make one."""

import copy
import dataclasses
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar, overload

from askforms.answer import Answer
from askforms.authoring.deferring import with_notes
from askforms.authoring.definition import BaseForm, Definition, Result_co
from askforms.authoring.items import Call, Item
from askforms.authoring.source import compiled_by, items_form
from askforms.core import Ask, prepare, project_form
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.render.escape import escape_controls

__all__ = ["Form", "form", "load_forms"]

Model = TypeVar("Model")


class Form(BaseForm[Result_co]):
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

    def __init__(self: "Form[Answer]", definition: Mapping[str, Any], *, id: str = "form") -> None:
        self._definition = Definition.checked(definition, id)

    @classmethod
    def _of(cls, definition: Definition) -> Self:
        form = cls.__new__(cls)
        form._definition = definition
        return form

    @property
    def id(self) -> str:
        """The name that the form's answers carry."""
        return self._definition.id

    @id.setter
    def id(self, id: str) -> None:
        self._definition = dataclasses.replace(self._definition, id=id)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Form[Answer]":
        """Read a form from a JSON or YAML file."""
        from askforms.loading import load_definition

        return Form._of(load_definition(path))

    # Every class is callable too, and the first overload is the one that is meant.
    @overload
    @classmethod
    def from_model(  # type: ignore[overload-overlap]
        cls, model: type[Model], *, title: str | None = None, id: str = "form"
    ) -> "Form[Model]": ...
    @overload
    @classmethod
    def from_model(
        cls, model: Callable[..., Any], *, title: str | None = None, id: str = "form"
    ) -> "Form[Answer]": ...
    @classmethod
    def from_model(
        cls, model: Callable[..., Any], *, title: str | None = None, id: str = "form"
    ) -> "Form[Any]":
        """The form for a pydantic model class, a dataclass, a `TypedDict` or a function.

        Asking it returns an instance, or the function's keyword arguments.

        >>> from pydantic import BaseModel
        >>> class TrainingRun(BaseModel):
        ...     epochs: int = 10
        >>> Form.from_model(TrainingRun)
        <Form 'form': 'Training run', asks for epochs>
        """
        from askforms.authoring.schemas.forms import Origin

        with speaking(ENGLISH):  # An ask in another language compiles it again.
            return Form._of(Origin.of_model(model, title, id).compile(None).definition)

    @classmethod
    def from_schema(
        cls, schema: Mapping[str, Any], *, title: str | None = None, id: str = "form"
    ) -> "Form[Answer]":
        """The form for a JSON Schema. Asking it returns an `Answer` that is valid under it.

        >>> Form.from_schema({"title": "Port", "properties": {"port": {"type": "integer"}}})
        <Form 'form': 'Port', asks for port>
        """
        from askforms.authoring.schemas.forms import Origin

        with speaking(ENGLISH):  # An ask in another language compiles it again.
            return Form._of(Origin.of_schema(schema, title, id).compile(None).definition)

    def to_dict(self) -> dict[str, Any]:
        """The definition, as JSON-ready values. A form with `ui.live` has none."""
        for item in self._definition.live.values():
            raise Call("live", name=item.call).error(
                "this part is a function, which a form file cannot hold. Pass the form to ask() "
                "as it is, or use when= in its place"
            )
        return copy.deepcopy(self._definition.content)

    def to_schema(self, data: object = None) -> dict[str, Any]:
        """A standard JSON Schema (2020-12) of the answers that it accepts, conditions included.

        Its description lists the rules that it cannot state. `data` defaults to the `example`.

        >>> from askforms import ui
        >>> ui.form([ui.select("size", [1, 2])])[0].to_schema()["properties"]
        {'size': {'title': 'Size', 'enum': [1, 2]}}
        """
        from askforms.handover.schema.answers import to_schema

        with speaking(ENGLISH):
            return to_schema(self._definition, data)

    def to_python(self, data: object = None) -> str:
        """Source code that builds the same question from `ui` items, as the variable `form`.

        Comments say what those cannot. `data` defaults to the form's `example`.

        >>> from askforms import ui
        >>> print(ui.form([ui.toggle("dry_run")], title="Deploy")[0].to_python(), end="")
        from askforms import ui
        <BLANKLINE>
        form = ui.form([ui.toggle("dry_run")], title="Deploy")
        """
        from askforms.handover.python.forms import to_python

        with speaking(ENGLISH):
            return to_python(self._definition, data)

    def to_html(self, data: object = None) -> str:
        """One page with the form's real controls, which needs no Python and no network.

        It checks nothing, and Submit shows the values. `data` defaults to the form's `example`.

        >>> from askforms import examples
        >>> Form.load(examples.path("slider")).to_html().startswith("<!doctype html>")
        True
        """
        from askforms.handover.html.preview import to_html

        return to_html(self._definition, data, [os.curdir])

    def __eq__(self, other: object) -> bool:
        return self._definition == other._definition if isinstance(other, Form) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._definition.content["title"])

    def __repr__(self) -> str:
        content = self._definition.content
        fields = list(content["answer"]["properties"])
        named = ", ".join(fields[:6]) + (f" and {len(fields) - 6} more" if fields[6:] else "")
        return f"<Form {self.id!r}: {content['title']!r}, asks for {named or 'nothing'}>"

    def __getstate__(self) -> dict[str, Any]:
        # A model's shape is made again from the model, so that its classes are free to change.
        own = self._definition
        shape = None if own.origin else own.shape
        state = {"id": own.id, "_definition": own.content, "_shape": shape, "_origin": own.origin}
        return vars(self) | state | ({"_live": (own.live, own.items)} if own.live else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        id, content, shape, origin = map(vars(self).pop, ("id", "_definition", "_shape", "_origin"))
        made = origin.compile(None).definition if origin else Definition(id, content, shape)
        live, items = vars(self).pop("_live", ({}, ()))
        self._definition = dataclasses.replace(made, id=id, live=live, items=items)

    def _example(self) -> Ask:
        """The form on its own example, whose files need not exist."""
        content, origin = self._definition.content, self._definition.origin
        # A model's example is only a sample of the entries that its lists start with.
        data = origin.compile(None).data if origin and content["example"] else content["example"]
        if self._definition.live:  # Its functions need data that an example does not have.
            content = {**content, "layout": with_notes(content["layout"], self._definition.live)}
        return prepare(content, data, id=self.id, snapshot=False)

    def _repr_mimebundle_(self, **options: object) -> Any:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if not (hasattr(shell, "kernel") or "marimo" in sys.modules):
            return {"text/plain": escape_controls(project_form(self._example()))}
        from askforms.ask_widget import preview

        return preview(self._example())._repr_mimebundle_(**options)


def form(
    items: Iterable[Item], *, title: str | None = None, id: str = "form", version: int = 1
) -> tuple[Form[Answer], dict[str, Any]]:
    """The ordinary form that `items` stand for, and its data. `ask` takes the pair as it is.

    >>> from askforms import ui
    >>> definition, data = form([ui.markdown("Hello"), ui.text("name")], title="Greeting")
    >>> definition.to_dict()["layout"][0], data
    ({'widget': 'markdown', 'bind': 'data.markdown'}, {'markdown': 'Hello'})
    """
    compiled = compiled_by(items_form, items, title, id, version)
    return Form._of(compiled.definition), compiled.data


def load_forms(path: str | os.PathLike[str]) -> dict[str, Form[Answer]]:
    """The forms of a `{"forms": {id: form}}` file, by id. A file of one form gives just that.

    If any is broken, a `FormError` lists the problems of them all.

    >>> from askforms import examples
    >>> list(load_forms(examples.path("slider")))
    ['slider']
    """
    from askforms.loading import load_definitions

    return {id: Form._of(definition) for id, definition in load_definitions(path).items()}
