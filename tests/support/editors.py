"""Programs that stand in for a person in an editor."""

import shlex
import sys


def editor(folder, body):
    """A value for `$EDITOR`. `body` is Python, with the `file` and its bytes as `text`."""
    script = folder / "my editor.py"
    script.write_text(
        "import pathlib, sys, time\n"
        f"file = pathlib.Path(sys.argv[1])\ntext = file.read_bytes()\n{body}\n"
    )
    return shlex.join([sys.executable, "-I", "-S", str(script)])


def replacing(folder, old, new):
    return editor(folder, f"file.write_bytes(text.replace({old.encode()!r}, {new.encode()!r}))")
