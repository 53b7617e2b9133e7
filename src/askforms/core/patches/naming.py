"""How a patch's files and hunks are put into words, on every surface."""

from askforms.core.messages.message import Message, say
from askforms.core.patches.patch import File, Hunk


def remarks(file: File) -> list[str]:
    """What becomes of a file, besides the changes to its lines."""
    said: list[Message] = []
    if file.old is None or file.new is None:
        said.append(say("diff.new") if file.new else say("diff.deleted"))
    elif file.old != file.new:
        said.append(say("diff.copied" if file.is_copy else "diff.renamed", path=file.old))
    if file.modes:
        said.append(say("diff.mode", old=file.modes[0], new=file.modes[1]))
    if file.is_binary:
        said.append(say("diff.no-content") if file.lacks_content else say("diff.binary"))
    return [message.text() for message in said]


def title(file: File) -> str:
    said = remarks(file)
    return f"{file.name} ({'; '.join(said)})" if said else file.name


def hunk_name(file: File, hunk: Hunk) -> Message:
    """For the person, who counts from 1."""
    if hunk.index == 0 and not hunk.lines:
        return say("diff.whole", file=file.name)
    return say("diff.hunk", number=hunk.index + 1, file=file.name)
