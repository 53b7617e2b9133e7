"""An opened ask together with how its ending reads to a framework; and asking several at once."""

import asyncio
import contextvars
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from askforms.asking import Unattended, wait_for, wait_for_async
from askforms.core import AskError
from askforms.pending import Pending

T = TypeVar("T")


def reraise(error: AskError) -> Any:
    raise error


@dataclass(frozen=True)
class Question(Generic[T]):
    """`read` translates the answer. `otherwise` translates the lack of one, or raises."""

    pending: Pending
    read: Callable[[Any], T]
    otherwise: Callable[[AskError], T] = reraise
    timeout: float | None = None
    unattended: Unattended | None = None

    def ask(self) -> T:
        try:
            answer = wait_for(self.pending, timeout=self.timeout, unattended=self.unattended)
        except AskError as error:
            return self.otherwise(error)
        return self.read(answer)

    async def ask_async(self) -> T:
        try:
            answer = await wait_for_async(
                self.pending, timeout=self.timeout, unattended=self.unattended
            )
        except AskError as error:
            return self.otherwise(error)
        return self.read(answer)


async def ask_all_async(questions: Sequence[Question[T]]) -> list[T | AskError]:
    """Show all at once. One that gets no answer leaves its error in the list, and the rest open."""

    async def outcome(question: Question[T]) -> T | AskError:
        try:
            return await question.ask_async()
        except AskError as error:
            return error

    tasks = [asyncio.create_task(outcome(question)) for question in questions]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def ask_all(questions: Sequence[Question[T]]) -> list[T | AskError]:
    """`ask_all_async`, blocking."""
    if len(questions) == 1:
        try:
            return [questions[0].ask()]
        except AskError as error:
            return [error]
    # On a thread, since a notebook's own event loop is already running.
    with ThreadPoolExecutor(1, "askforms-questions") as pool:
        context = contextvars.copy_context()
        try:
            return pool.submit(lambda: context.run(asyncio.run, ask_all_async(questions))).result()
        except BaseException:
            for question in questions:
                question.pending.close()
            raise


def every(outcomes: Sequence[T | AskError]) -> list[T]:
    """The outcomes, if none of them is an error. Otherwise the first error is raised."""
    return [reraise(outcome) if isinstance(outcome, AskError) else outcome for outcome in outcomes]
