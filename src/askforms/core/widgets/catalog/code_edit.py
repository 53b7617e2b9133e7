"""The `code-edit` widget."""

from askforms.core.patches.changes import changed_lines
from askforms.core.values.text import trim
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget, given
from askforms.core.widgets.keys import NAME, Key, text_key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.source import Source
from askforms.core.widgets.shared.languages import extension_of
from askforms.core.widgets.shared.tags import tag


def _view(context: Context) -> View:
    entry, lang, name = context.input, context.setting("lang"), context.setting("name")
    assert isinstance(entry, Source)
    syntax = extension_of(lang, name)
    named = given(name=name or None, lang=lang or None, help=entry.help or None)
    return named | given(syntax=syntax, before=entry.before)


def _text(context: Context) -> Text | None:
    entry = context.input
    assert isinstance(entry, Source)
    if not isinstance(text := entry.default(), str):
        return None
    lines = [trim(f"{tag('code')} {context.setting('name')}"), text, ""]
    if entry.before is not None and (changes := changed_lines(entry.before, text)):
        lines += [tag("diff"), *changes, ""]
    return Text(lines)


WIDGET = Widget(
    name="code-edit",
    description="An editor for code or any text, which starts from the bound text.",
    since=2,
    manual="""
A [code editor](guides/code.md#edit-code), which starts from `bind` or else from the field's
default. Line endings and tabs stay as they are. Blank or emptied text is an answer.
""",
    keys={
        "lang": text_key("The language to highlight it as."),
        "name": NAME,
        "before": Key("path", "The path of an earlier text, against which changes are marked."),
    },
    aliases=("editor", "code-editor"),
    binds="optional",
    text_paths=("bind", "before"),
    answers=of_type(Source, "string"),
    view=_view,
    module="code-editor",
    text=_text,
)
