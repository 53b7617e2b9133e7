"""What the shortcuts share: a form of one item under a question, and asking it."""

from collections.abc import Callable
from typing import Any, TypeVar

from askforms.asking import AskOptions, ask
from askforms.authoring.builders.displays import callout
from askforms.authoring.compile import MAX_TITLE, compile_items
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Call, Item
from askforms.authoring.shapes import Shape
from askforms.authoring.source import compiled_by
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.messages.message import say

Compiler = TypeVar("Compiler", bound=Callable[..., Compiled])


def form_of(shortcut: str) -> Callable[[Compiler], Compiler]:
    """Name the function that compiles a shortcut. It takes `question`, `titled` and the rest.

    A remembered answer knows its question by this name and the function's arguments. So rename no
    parameter, and give a new one a default. `titled` says that the caller gave a title as well.
    """

    def named(compiler: Compiler) -> Compiler:
        compiler.__name__ = shortcut
        return compiler

    return named


def ask_question(
    compiler: Callable[..., Compiled], keywords: AskOptions, question: str, /, **arguments: Any
) -> Any:
    if strangers := keywords.keys() - AskOptions.__annotations__.keys():
        name = compiler.__name__
        raise TypeError(f"{name}() got an unexpected keyword argument {min(strangers)!r}")
    titled = bool(keywords.get("title"))
    with speaking(find_locale(keywords.get("locale"))):
        compiled = compiled_by(compiler, question, titled, **arguments)
    return ask(compiled, **keywords)


def shortcut_call(name: str, widget: str, field: str, label: str, question: str) -> Call:
    """`label` is a key of the tables of sentences."""
    call = Call(widget, field, say(label).text(), required=True, name=f"{name}(…)")
    if not isinstance(question, str) or not question.strip():
        raise call.error("the first argument is the question, as text")
    return call


def question_form(question: str, titled: bool, item: Item, shape: Shape) -> Compiled:
    """The question's first line is the title. What does not fit there stands above the item."""
    question, items = question.strip(), [item]
    title = question.partition("\n")[0].strip()
    if len(title.encode("utf-16-le", "surrogatepass")) > 2 * MAX_TITLE:
        title = title[: MAX_TITLE // 2 - 1].rstrip() + "…"
    if titled or not question.startswith(title):
        items.insert(0, callout(question))
    elif rest := question.removeprefix(title).strip():
        items.insert(0, callout(rest))
    return compile_items(items, title=title, shape=shape)
