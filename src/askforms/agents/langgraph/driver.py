"""Run a graph to its end, resuming each interrupt by its id."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from pydantic import ValidationError

from askforms.agents.langgraph.interrupts import Asker
from askforms.agents.langgraph.progress import Progress
from askforms.agents.questions import ask_all, ask_all_async
from askforms.agents.toolbox import Forms, forms_by_id
from askforms.asking import Folder, Unattended
from askforms.core.messages.locales import find_locale
from askforms.surfaces.remote.audience import Audience, Notify, To


def run(
    graph: Any,
    input: Any,
    config: RunnableConfig,
    *,
    forms: Forms = (),
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    root: Folder | None = None,
    locale: str | None = None,
    to: To | None = None,
    notify: Notify | None = None,
    **options: Any,
) -> Any:
    """Invoke the graph, ask the person about every pause, and return its final value.

    A thread that is paused goes on from its pending asks if `input` is `None` or the same as
    before. If an ask gets no answer, the others are delivered, its error is raised, and the thread
    stays paused.

    Args:
        graph: A compiled graph with a checkpointer. `config` has its `thread_id`.
        forms: The forms that `interrupt({"form": id, "data": ...})` may name.
        agent, timeout, unattended, root, locale, to, notify: As for `ask`.
        options: Passed on to `graph.invoke`, such as `context`.

    Example::

        state = run(graph, {"table": "orders"}, {"configurable": {"thread_id": "1"}})
    """
    language, audience = find_locale(locale), Audience.of(to, notify)
    asker = Asker(graph, forms_by_id(forms), agent, timeout, unattended, root, language, audience)
    progress, saver = Progress(asker, config, options), graph.checkpointer

    async def keep(position: int, answer: Any) -> None:
        saver.put_writes(*progress.kept(position, answer))

    latest = graph.get_state(progress.thread, subgraphs=True)
    start = graph.get_state(progress.root, subgraphs=True) if progress.replays else latest
    progress.start(input, start, latest, saver.get_tuple(progress.thread))
    while True:
        outcomes = ask_all(progress.questions(), keep if progress.keeps else None)
        if used := progress.answered(outcomes):
            saver.put_writes(*used)
        try:
            output = graph.invoke(progress.input, progress.config, version="v2", **options)
        except ValidationError as error:
            progress.refused(error)
            continue
        if not progress.paused(output.interrupts, graph.get_state(progress.thread, subgraphs=True)):
            return output.value


async def run_async(
    graph: Any,
    input: Any,
    config: RunnableConfig,
    *,
    forms: Forms = (),
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    root: Folder | None = None,
    locale: str | None = None,
    to: To | None = None,
    notify: Notify | None = None,
    **options: Any,
) -> Any:
    """Like `run`, through `graph.ainvoke`.

    Example::

        state = await run_async(graph, {"table": "orders"}, {"configurable": {"thread_id": "1"}})
    """
    language, audience = find_locale(locale), Audience.of(to, notify)
    asker = Asker(graph, forms_by_id(forms), agent, timeout, unattended, root, language, audience)
    progress, saver = Progress(asker, config, options), graph.checkpointer

    async def keep(position: int, answer: Any) -> None:
        await saver.aput_writes(*progress.kept(position, answer))

    latest = await graph.aget_state(progress.thread, subgraphs=True)
    start = await graph.aget_state(progress.root, subgraphs=True) if progress.replays else latest
    progress.start(input, start, latest, await saver.aget_tuple(progress.thread))
    while True:
        outcomes = await ask_all_async(progress.questions(), keep if progress.keeps else None)
        if used := progress.answered(outcomes):
            await saver.aput_writes(*used)
        try:
            output = await graph.ainvoke(progress.input, progress.config, version="v2", **options)
        except ValidationError as error:
            progress.refused(error)
            continue
        latest = await graph.aget_state(progress.thread, subgraphs=True)
        if not progress.paused(output.interrupts, latest):
            return output.value
