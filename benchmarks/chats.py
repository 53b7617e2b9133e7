"""How the time to show a chat grows with its length."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.results import Comparison, in_turns
from benchmarks.session import IMPORTS, clear, new_notebooks

SETUP = f"""{IMPORTS}
import ipywidgets
def conversation(count):
    def exchange(n):
        call = {{"id": f"c{{n}}", "name": "trips", "args": {{"dock": n}}}}
        yield {{"role": "user", "content": f"How busy was dock {{n}} last week?"}}
        yield {{"role": "assistant", "tool_calls": [call]}}
        yield {{"role": "tool", "tool_call_id": f"c{{n}}", "content": "412, 388, 305, " * 10}}
        yield {{"role": "assistant", "content": f"Dock {{n}} had **412** trips a day. " * 10}}
    return [message for n in range(count // 4) for message in exchange(n)]
chats = {{count: conversation(count) for count in (20, 2000)}}
"""


def chatting() -> Iterator[Comparison]:
    with new_notebooks() as new_notebook, new_notebook(setup=SETUP) as nb:

        def show(count: int) -> float:
            start = time.perf_counter()
            nb.start(f"ask([ui.chat(chats[{count}])])")
            nb.form().get_by_text("How busy was dock 0").wait_for()
            took = time.perf_counter() - start
            nb.interrupt()
            nb.wait_done()
            clear(nb)
            return took * 1000

        timed = in_turns({"few": partial(show, 20), "many": partial(show, 2000)}, rounds=7)
    work = "`ui.chat` of 2,000 messages, from running the cell to the first message"
    yield Comparison(work, timed["many"], "20 messages", timed["few"], 3)
