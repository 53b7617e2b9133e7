"""What the kernels of the tests import: a small form, and every way to ask it."""

import asyncio
import functools
import os
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import askforms

#: Each calling style, as source with a slot for the arguments of `get`.
STYLES = {
    "sync": "get({})",
    "async": "(await get_async({}))",
    "sync_in_async_cell": "(await asyncio.sleep(0) or get({}))",
    "sync_in_task": "(await asyncio.gather(tool({})))[0]",
    "thread_result": "in_pool({})",
    "thread_await": "(await asyncio.to_thread(get, {}))",
    "loop_in_thread": "in_loop({})",
}
SETUP = "from support.callers import *"


def form(title):
    return {
        "version": 1,
        "title": title,
        "data": {"type": "object", "properties": {}},
        "example": {},
        "answer": {
            "type": "object",
            "required": ["name"],
            "properties": {"name": {"type": "string", "maxLength": 20, "default": "unnamed"}},
        },
        "layout": [{"widget": "text", "field": "name", "label": "Name"}],
    }


def refuse_bad(values):
    return {"name": "Choose another name"} if values["name"] == "bad" else None


def get(title, **options):
    return askforms.ask(form(title), **{"check": refuse_bad, **options})["name"]


async def get_async(title, **options):
    return (await askforms.ask_async(form(title), **{"check": refuse_bad, **options}))["name"]


async def tool(title, **options):
    return get(title, **options)


def in_thread(function):
    with ThreadPoolExecutor() as pool:
        return pool.submit(function).result()


def in_pool(title, **options):
    return in_thread(functools.partial(get, title, **options))


def in_loop(title, **options):
    return in_thread(lambda: asyncio.run(get_async(title, **options)))


def button_that_notes_its_end(ends, **options):
    import ipywidgets

    def on_click(_):
        try:
            get(threading.current_thread().name, **options)
        except BaseException as error:
            ends.append(type(error).__name__)
            raise

    button = ipywidgets.Button(description="Go")
    button.on_click(on_click)
    return button


def hold(name):
    """Block until the test creates the file `name`."""
    while not Path(name).exists():
        time.sleep(0.01)
    Path(name).unlink()


def traces():
    """All that a wait could leave behind in the kernel."""
    shell = sys.modules["IPython"].get_ipython()
    receiver = shell.kernel.shell_stream._recv_callback
    # These stay once started: workers of `to_thread`, subshells, and pyzmq's collector.
    lasting = ("asyncio_", "subshell-", "GarbageCollectorThread")
    threads = [t.name for t in threading.enumerate() if not any(n in repr(t) for n in lasting)]
    return {
        "comms": sorted(shell.kernel.comm_manager.comms),
        "threads": sorted(threads),
        "files": sorted(os.listdir(tempfile.gettempdir())),  # noqa: PTH208
        "hooks": {event: len(hooks) for event, hooks in shell.events.callbacks.items()},
        "receiver": type(receiver).__name__,
        "sigint": signal.getsignal(signal.SIGINT).__name__,
        "sigint when idle": repr(shell.kernel.saved_sigint_handler),
    }
