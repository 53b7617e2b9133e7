"""Offer forms to a model as tools."""

import copy
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from askforms.agents import own_form
from askforms.agents.arguments import read_data, read_object
from askforms.agents.questions import Question
from askforms.agents.tool_specs import SHAPES, Api, FormTool
from askforms.agents.uploaded_texts import texts_of
from askforms.answer import MASK
from askforms.asking import Folder, Unattended
from askforms.checking import Check
from askforms.core import AskError, DataError, FormError, Problem
from askforms.core.gates.versions import layout_of
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.widgets.layout import all_items
from askforms.errors import AskTimeout, Declined
from askforms.form import Form, load_forms
from askforms.opening import open_ask
from askforms.pending import Pending
from askforms.surfaces.remote.audience import ANYONE, Audience, Notify, To

__all__ = ["Toolbox"]

Forms = Form | Iterable[Form] | Mapping[str, Form | Mapping[str, Any]] | Folder
Result = dict[str, Any]


class Toolbox:
    """Forms as tools, for any model API. A tool has its form's id as its name.

    Args:
        forms: A `Form`, several, a dict of id to form or definition, or the path of a form set.
        write_forms: Also offer `write_form`, with which the model writes a form of its own.
        checks: A `check` for any of the forms, by id.
        on_answer: Called with each `Answer` before the model gets it. Only this sees a secret,
            which is masked for the model, so a form with one needs it.
        agent, timeout, unattended, root, locale, to, notify: As for `ask`.

    >>> from askforms import Form, testing
    >>> approve = Form({
    ...     "version": 1, "title": "Go ahead?", "example": {"plan": "Drop 3 rows"},
    ...     "data": {"type": "object", "properties": {"plan": {"type": "string"}}},
    ...     "answer": {"type": "object", "properties": {"go": {"type": "boolean"}}},
    ...     "layout": [
    ...         {"widget": "markdown", "bind": "data.plan"}, {"widget": "toggle", "field": "go"},
    ...     ],
    ... }, id="approve")
    >>> with testing.answering({"go": True}):
    ...     Toolbox([approve]).call("approve", '{"plan": "Merge the duplicates"}')
    {'form': 'approve', 'version': 1, 'values': {'go': True}}
    """

    _locale: str | None = None  # as an earlier release pickled it
    _audience = ANYONE

    def __init__(
        self,
        forms: Forms = (),
        *,
        write_forms: bool = False,
        checks: Mapping[str, Check] | None = None,
        on_answer: Callable[[Any], object] | None = None,
        agent: str | None = None,
        timeout: float | None = None,
        unattended: Unattended | None = None,
        root: Folder | None = None,
        locale: str | None = None,
        to: To | None = None,
        notify: Notify | None = None,
    ) -> None:
        self._forms = forms_by_id(forms)
        self._checks = dict(checks or {})
        self._on_answer = on_answer
        self._agent, self._root = agent, root
        self._locale = locale and find_locale(locale).tag
        self._audience = Audience.of(to, notify)
        self._timeout, self._unattended = timeout, unattended
        self._tools = {id: _describe(id, form) for id, form in self._forms.items()}
        if write_forms:
            self._tools[own_form.NAME] = FormTool(
                own_form.NAME, own_form.description(), own_form.PARAMETERS, {}
            )
        if unknown := [id for id in self._checks if id not in self._forms]:
            raise ValueError(f"checks names {unknown}, but the forms are {list(self._forms)}.")
        for id, form in self._forms.items():
            if on_answer is None and _has_secret(form):
                raise ValueError(
                    f"The form {id!r} asks for a secret, which the model never gets. "
                    "Pass on_answer= to receive it in your own code."
                )

    def specs(self, api: Api) -> list[dict[str, Any]]:
        """The tools as that API wants them. `"openai"` is Chat Completions.

        `"portable"` is `{name, description, parameters}`, for a framework that may call any API.
        """
        if api not in SHAPES:
            raise ValueError(f"api must be one of {', '.join(map(repr, SHAPES))}, not {api!r}.")
        return [SHAPES[api](tool) for tool in self._tools.values()]

    def call(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> Result:
        """Ask, and return `{form, version, values}` or `{error, message, ...}` for the model.

        `error` is `"declined"`, `"timeout"`, `"refused"` or `"unknown-tool"`.
        """
        question = self._open(name, arguments)
        return question.ask() if isinstance(question, Question) else question

    async def call_async(
        self, name: str, arguments: Mapping[str, Any] | str | None = None
    ) -> Result:
        """Like `call`, but other tasks keep running."""
        question = self._open(name, arguments)
        return await question.ask_async() if isinstance(question, Question) else question

    def _open(self, name: str, arguments: object) -> Question[Result] | Result:
        if not isinstance(name, str) or name not in self._tools:
            message = f"There is no tool {name!r}. The tools are: {', '.join(self._tools)}."
            return {"error": "unknown-tool", "message": message}
        problems: list[Problem] = []
        data = read_object({} if arguments is None else arguments, "arguments", problems)
        if problems:
            return _refused(problems)
        try:
            if name == own_form.NAME:
                with speaking(find_locale(self._locale)):
                    form, data = own_form.read_own_form(data)
            else:
                form = self._forms[name]
                data = read_data(form.to_dict()["data"], data, "data", problems)
            check = self._checks.get(name)
            pending = open_ask(
                form, data, agent=self._agent, check=check, root=self._root, locale=self._locale
            )
        except (FormError, DataError) as error:
            return _refused([*problems, *error.problems])
        if problems:
            pending.ask.discard()
            return _refused(problems)

        return Question(
            pending,
            lambda answer: self._result(name, form, pending, answer),
            _unanswered,
            self._timeout,
            self._unattended,
            self._audience,
        )

    def _result(self, name: str, form: Form, pending: Pending, answer: Any) -> Result:
        # The form's own fields, as described to the model: `answer` may be a pydantic model.
        fields = pending.answer
        assert fields is not None
        values = copy.deepcopy(pending.ask.concealed(fields, MASK))
        result = {"form": form.id, "version": pending.ask.version, "values": values}
        if name == own_form.NAME:
            result |= texts_of(values)
        if fields.source == "auto":
            result["note"] = "Nobody answered. These are the form's automatic values."
        if self._on_answer is not None:
            self._on_answer(answer)
        return result


def forms_by_id(forms: Forms) -> dict[str, Form]:
    """Any of the ways to give several forms, as a dict."""
    if isinstance(forms, str | os.PathLike):
        return load_forms(forms)
    if isinstance(forms, Mapping):
        if isinstance(forms.get("layout"), list):
            raise TypeError('This is one definition. Give it an id: {"its-id": definition}.')
        return {id: _named(form, id) for id, form in forms.items()}
    found: dict[str, Form] = {}
    for form in [forms] if isinstance(forms, Form) else forms:
        if not isinstance(form, Form):
            raise TypeError(f"Expected a Form, not {form!r:.80}. Use Form(definition, id=...).")
        if form.id in found:
            raise ValueError(f"Two forms have the id {form.id!r}. Pass a dict of id to form.")
        found[form.id] = form
    return found


def _named(form: Form | Mapping[str, Any], id: str) -> Form:
    if not isinstance(form, Form):
        return Form(form, id=id)
    named = copy.copy(form)  # a form made from a model keeps that model's validators
    named.id = Form(form.to_dict(), id=id).id
    return named


def _describe(id: str, form: Form) -> FormTool:
    definition = form.to_dict()
    lines = [
        f"Show the person the form {json.dumps(definition['title'], ensure_ascii=False)} and wait "
        "for their answer. The arguments are what the form shows.",
        "Returns {form, version, values}, or {error, message} if there is no answer.",
        f"Schema of values: {json.dumps(definition['answer'], ensure_ascii=False)}",
    ]
    return FormTool(id, "\n".join(lines), definition["data"], definition["example"])


def _has_secret(form: Form) -> bool:
    return any(item.get("secret") for item in all_items(layout_of(form.to_dict())))


def _refused(problems: Iterable[Problem]) -> Result:
    return {
        "error": "refused",
        "message": "The person has seen nothing yet. Mend every problem and call the tool again.",
        "problems": [{"path": p.path, "code": p.code, "message": p.message} for p in problems],
    }


def _unanswered(error: AskError) -> Result:
    if isinstance(error, Declined):
        message = "The person declined to answer. Do not ask the same thing again."
        return {"error": "declined", "message": message, "reason": error.reason}
    # With unattended="auto", a timeout is the cause of a refused automatic answer.
    if isinstance(error, AskTimeout) or isinstance(error.__cause__, AskTimeout):
        return {"error": "timeout", "message": "The person did not answer in time."}
    raise error
