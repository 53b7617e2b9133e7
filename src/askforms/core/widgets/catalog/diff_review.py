"""The `diff-review` widget."""

from collections.abc import Iterator

from askforms.core.messages.message import say
from askforms.core.patches.naming import hunk_name, remarks, title
from askforms.core.patches.patch import Hunk
from askforms.core.schema.paths import Schema
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget, given
from askforms.core.widgets.keys import Key, text_key
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.kinds.correction import TEXT_PATHS
from askforms.core.widgets.kinds.hunks import UNNAMED, Hunks
from askforms.core.widgets.kinds.reviewed import VERDICTS
from askforms.core.widgets.rows import LayoutItem
from askforms.core.widgets.shared.tags import tag


def _fits(node: Schema) -> bool:
    return node["type"] == "object" and "properties" not in node


def _item_faults(item: LayoutItem) -> Iterator[str]:
    if {"bind", "before", "after"} & item.keys() not in ({"bind"}, {"before", "after"}):
        yield 'needs either "bind" for a patch, or "before" and "after" for two texts'


def _input(context: Context) -> Hunks:
    assert isinstance(context.input, Hunks)
    return context.input


def _view(context: Context) -> View:
    reviewed = _input(context).reviewed
    files = [
        {
            "name": file.name,
            "place": reviewed.names[file.name],
            "remarks": remarks(file),
            "hunks": [{"name": hunk_name(file, h).text(), **_hunk_view(h)} for h in file.hunks],
        }
        for file in reviewed.files
    ]
    return {"files": files, "count": len(reviewed.hunks)} | given(help=_input(context).help or None)


def _hunk_view(hunk: Hunk) -> View:
    return {
        "header": hunk.header(hunk.new_offset) if hunk.lines else "",
        "old": hunk.old_offset,
        "new": hunk.new_offset,
        "text": "\n".join(hunk.lines),
    }


def _text(context: Context) -> Text:
    lines, reviewed = [], _input(context).reviewed
    for file in reviewed.files:
        lines.append(f"{tag('diff')} {title(file)}")
        for hunk in file.hunks:
            header = hunk.header(hunk.new_offset) if hunk.lines else ""
            number = reviewed.places[file.name, hunk.index] + 1
            lines += [f"#{number} {header}".rstrip(), *hunk.lines]
    return Text([*lines, ""] if lines else [f"{tag('diff')} {say('diff.none').text()}"])


WIDGET = Widget(
    name="diff-review",
    description=(
        "Accept or reject each hunk of the bound unified diff, or of the change from the text at "
        "the path `before` to that at `after`. Answers {patch, hunks, comments}."
    ),
    since=2,
    manual="""
A [verdict for each hunk](guides/code.md#review-a-patch), and comments on lines. The answer's
`patch` holds the accepted hunks. Hunks start undecided unless there is a `default`.
""",
    keys={
        "before": Key("path", "The path of the old text, in place of `bind`."),
        "after": Key("path", "The path of the new text."),
        "name": text_key("The file's path, for two texts or a patch that names none.", UNNAMED),
        "default": Key("string", "The verdict that every hunk starts with.", choices=VERDICTS),
    },
    binds="optional",
    text_paths=TEXT_PATHS,
    item_faults=_item_faults,
    answers=(Pairing(Hunks, '"object" with no "properties"', _fits),),
    view=_view,
    text=_text,
)
