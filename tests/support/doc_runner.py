"""Run the samples of one Markdown page, in order: `python -m support.doc_runner PAGE`.

Each `python` block runs. A comment on the line before a block adds to that:
`<!-- answers: [...] -->` answers its asks, and `<!-- file: NAME -->` saves it instead.
"""

import ast
import asyncio
import contextlib
import inspect
import json
import re
import sys
import textwrap
from pathlib import Path

BLOCK = re.compile(
    r"(?:^ *<!-- (?P<kind>answers|file): (?P<note>[^\n]*) -->\n+)?"
    r"^ *```(?P<language>\w*)[^\n]*\n(?P<body>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)


def samples(page):
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        if block["kind"] == "file" or block["language"] == "python":
            yield block, text.count("\n", 0, block.start("body"))


def run(page):
    from askforms.testing import answering

    namespace = {"__name__": "__main__"}
    with asyncio.Runner() as loop:
        for block, line in samples(page):
            body = textwrap.dedent(block["body"])
            if block["kind"] == "file":
                Path(block["note"]).parent.mkdir(parents=True, exist_ok=True)
                Path(block["note"]).write_text(body, encoding="utf-8")
                continue
            code = compile("\n" * line + body, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            scripted = block["kind"] == "answers"
            with answering(*json.loads(block["note"])) if scripted else contextlib.nullcontext():
                if inspect.iscoroutine(result := eval(code, namespace)):
                    loop.run(result)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
