"""Edit a text in the person's own editor."""

import os
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path

from askforms.core.files.decoding import decode
from askforms.core.messages.message import say
from askforms.core.patches.endings import endings, for_editor, from_editor
from askforms.surfaces.terminal.console import Console

_USUAL = ("notepad",) if sys.platform == "win32" else ("editor", "nano", "vi")
#: An editor that is done sooner has handed the file to a window of its own.
_HASTY_SECONDS = 1


def edit_text(console: Console, text: str, *, suffix: str = ".txt") -> str | None:
    """`text` as the person leaves it in `$VISUAL` or `$EDITOR`, which goes by the file's `suffix`.

    `None` if the editor fails or is aborted, and the person has then been told. Whatever it saved
    stays on disk, as it does when the ask ends meanwhile, which raises `Settled`.
    """
    handed, file = for_editor(text).encode(), None
    try:
        if not (command := _command()):
            console.refuse(say("editor.none").text())
            return None
        file = Path(tempfile.mkdtemp(prefix="askforms-"), f"text{suffix}")
        file.write_bytes(handed)
        started = time.monotonic()
        if status := console.run([*command, str(file)]):
            console.refuse(say("editor.aborted", status=status).text())
            return None
        saved = file.read_bytes()
        shutil.rmtree(file.parent, ignore_errors=True)
    except (OSError, ValueError) as error:  # The latter is for a quote that is not closed.
        console.refuse(say("editor.failed", reason=str(error)).text())
        return None
    finally:
        if file is not None:
            _keep_if_changed(console, file, handed)
    console.drop_unread_keys()
    if saved != handed:
        return _taken(console, text, saved)
    if time.monotonic() - started < _HASTY_SECONDS:
        console.say(("aside", say("editor.hasty").text()))
    return text


def _command() -> list[str]:
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not named:
        return [found for name in _USUAL if (found := shutil.which(name))][:1]
    if found := shutil.which(named):  # a path with spaces and no quotes
        return [found]
    # On Windows a backslash is part of a path, and only `which` finds a program such as code.cmd.
    words = shlex.split(named.replace("\\", "\\\\") if sys.platform == "win32" else named)
    program = str(Path(words[0]).expanduser()) if words[0].startswith("~/") else words[0]
    return [shutil.which(program) or program, *words[1:]]


def _taken(console: Console, text: str, saved: bytes) -> str:
    decoded = decode(saved)
    edited = from_editor(text, decoded.text)
    if decoded.notice:
        console.say(("warn", decoded.notice))
    if endings(decoded.text) and not endings(edited) <= endings(decoded.text):
        console.say(("aside", say("editor.endings").text()))
    return edited


def _keep_if_changed(console: Console, file: Path, handed: bytes) -> None:
    """An editor that is stopped may leave its work in another file, as nano and Vim do."""
    try:
        changed = [one for one in sorted(file.parent.iterdir()) if one.read_bytes() != handed]
    except OSError:
        return
    if changed:
        console.say(("warn", say("editor.kept", path=str(changed[-1])).text()))
    else:
        shutil.rmtree(file.parent, ignore_errors=True)
