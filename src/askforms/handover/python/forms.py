"""A whole form as source code."""

from askforms.authoring.compile import DEFAULT_TITLE
from askforms.authoring.definition import Definition
from askforms.authoring.schemas.nested import Nested
from askforms.core.messages.locales import ENGLISH
from askforms.handover.python.calls import calls_of
from askforms.handover.python.module import Module
from askforms.handover.python.source import Called
from askforms.handover.subject import with_data

_FLAT = (
    "This has the controls of a form that was drawn from a {0}. Its answer has a key for each "
    "control, with what was entered there: the {0} no longer checks, converts or nests it."
)


def to_python(definition: Definition, data: object) -> str:
    compiled, module = with_data(definition, data), Module()
    content, shape = compiled.definition.content, compiled.definition.shape
    own = {"title": content["title"], "id": definition.id, "version": content["version"]}
    usual = {"title": DEFAULT_TITLE.text(ENGLISH), "id": "form", "version": 1}
    keywords = {name: value for name, value in own.items() if value != usual[name]}
    form = Called("ui.form", [calls_of(compiled, module)], keywords)
    if isinstance(shape, Nested):
        form.comments.append(_FLAT.format("JSON Schema" if shape.model is None else "model"))
    return module.text(form)
