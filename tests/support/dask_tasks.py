"""Tasks that ask, in a module that Dask's worker processes can import."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from distributed import LocalCluster, get_worker, secede
from pydantic import BaseModel, model_validator

from askforms import ask, ask_async, ui
from support.agent_forms import LOGIN, form, record

FILES = [b"first\n", b"second\n" * 100_000]
COUNT = form(
    "count",
    record({"a": {"type": "file"}, "b": {"type": "file"}}),
    record({"count": {"type": "integer"}}, ["count"]),
    [
        {"widget": "code", "bind": "data.a"},
        {"widget": "code", "bind": "data.b"},
        {"widget": "number", "field": "count", "label": "Count"},
    ],
    {},
)


def local_cluster(workers, processes=True):
    """Worker processes on loopback. With no address given, Dask would still serve HTTP on all."""
    return LocalCluster(
        n_workers=workers,
        processes=processes,
        protocol="tcp://",
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def count(n, **options):
    return ask(COUNT, title=f"Batch {n}", **options)["count"]


async def two_in_a_coroutine(n):
    answers = await asyncio.gather(*(ask_async(COUNT, title=f"Batch {i}") for i in (n, -n)))
    return [answer["count"] for answer in answers]


def two_in_a_loop(n):
    return asyncio.run(two_in_a_coroutine(n))


def from_a_thread():
    with ThreadPoolExecutor() as pool:
        return pool.submit(count, 0).result()


def after_seceding():
    secede()
    return count(0)


async def blocks_the_loop():
    return count(0)


def with_files():
    return ask(COUNT, {"a": FILES[0], "b": FILES[1]}, title="Files")["count"]


def with_a_picture(n):
    from PIL import Image

    tile = ui.image(Image.new("RGB", (40, 40), "teal"), caption="Tile")
    return ask([tile, ui.number("count")], title=f"Picture {n}")["count"]


class Span(BaseModel):
    low: int
    high: int

    @model_validator(mode="after")
    def in_order(self):
        if self.low > self.high:
            raise ValueError("Low is above high")
        return self


def span():
    return ask(Span, check=lambda span: "Unlucky" if dict(span)["high"] == 13 else None)


def broken_check(values):
    return 1 / 0


def token_length():
    return len(ask(LOGIN)["token"])


def naming_the_worker():
    return count(0, agent=f"{get_worker().address} {os.getpid()}")


def keep_answers_in(path):
    os.environ["ASKFORMS_ANSWERS"] = str(path)


def open_asks(dask_worker):
    return len(dask_worker.state.long_running) + len(dask_worker.plugins["askforms"]._open)


def has_entries(dask_worker):
    return any(entry[0].has_entries() for entry in dask_worker.plugins["askforms"]._open.values())


def uploaded():
    """The name, content and path of each file."""

    def check(values):
        return None if len(values["files"]) > 1 else "Add another"

    files = ask([ui.upload("files", many=True)], check=check)["files"]
    return [(file["name"], Path(file["path"]).read_bytes(), file["path"]) for file in files]


def in_steps():
    return dict(ask(ui.steps({"Size": ui.number("n", maximum=5)}), submit="Start"))


def embedding(field):
    from ipywidgets import HTML

    return ask([ui.embed(HTML("<b>From afar</b>"), field=field), ui.toggle("ok")])
