"""An opened ask together with how its ending reads to a framework; and asking several at once."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from askforms.asking import Unattended, wait_for, wait_for_async
from askforms.core import AskError
from askforms.pending import Pending
from askforms.surfaces.remote.audience import ANYONE, Audience

T = TypeVar("T")


def reraise(error: AskError) -> Any:
    raise error


@dataclass
class Question(Generic[T]):
    """`read` translates the answer. `otherwise` translates the lack of one, or raises.

    `read` may return a further question, which is then asked. With `ask_async` it may be async.
    """

    pending: Pending
    read: Callable[[Any], "T | Question[T] | Awaitable[T | Question[T]]"]
    otherwise: Callable[[AskError], T] = reraise
    timeout: float | None = None
    unattended: Unattended | None = None
    audience: Audience = ANYONE
    _further: "Question[T] | None" = field(default=None, init=False)
    _closed_by: BaseException | None = field(default=None, init=False)

    def ask(self) -> T:
        try:
            answer = wait_for(
                self.pending,
                timeout=self.timeout,
                unattended=self.unattended,
                audience=self.audience,
            )
        except AskError as error:
            return self.otherwise(error)
        result = self.read(answer)
        return self._follow(result).ask() if isinstance(result, Question) else cast(T, result)

    async def ask_async(self) -> T:
        try:
            answer = await wait_for_async(
                self.pending,
                timeout=self.timeout,
                unattended=self.unattended,
                audience=self.audience,
            )
        except AskError as error:
            return self.otherwise(error)
        result = self.read(answer)
        if isinstance(result, Awaitable):
            result = await result
        return await self._follow(result).ask_async() if isinstance(result, Question) else result

    def close(self, error: BaseException) -> None:
        """End it from any thread. An answer that has been given is still read."""
        self._closed_by = error
        self.pending.close(error)
        if self._further is not None:
            self._further.close(error)

    def _follow(self, further: "Question[T]") -> "Question[T]":
        self._further = further
        if self._closed_by is not None:
            further.close(self._closed_by)
        return further


async def ask_all_async(
    questions: Sequence[Question[T]], each: Callable[[int, T], Awaitable[None]] | None = None
) -> list[T | AskError]:
    """Show all at once. One that gets no answer leaves its error in the list, and the rest open.

    `each` gets every answer with its question's position as it comes, even just before a Stop.
    """

    async def outcome(position: int, question: Question[T]) -> T | AskError:
        try:
            answer = await question.ask_async()
        except AskError as error:
            return error
        if each is not None:
            await each(position, answer)
        return answer

    tasks = [asyncio.create_task(outcome(*numbered)) for numbered in enumerate(questions)]
    try:
        # Not `gather`, which would pass a cancellation on to a task that holds an answer.
        for finished in asyncio.as_completed(tasks):
            await finished
    except BaseException:
        _close(questions)
        await asyncio.gather(*tasks, return_exceptions=True)
        raise
    return [task.result() for task in tasks]


def ask_all(
    questions: Sequence[Question[T]], each: Callable[[int, T], Awaitable[None]] | None = None
) -> list[T | AskError]:
    """`ask_all_async`, blocking."""
    if not questions:
        return []
    if len(questions) == 1 and each is None:
        try:
            return [questions[0].ask()]
        except AskError as error:
            return [error]
    # On a thread, since a notebook's own event loop is already running.
    with ThreadPoolExecutor(1, "askforms-questions") as pool:
        context = contextvars.copy_context()
        try:
            asking = pool.submit(lambda: context.run(asyncio.run, ask_all_async(questions, each)))
            return asking.result()
        except BaseException:
            _close(questions)
            raise


def _close(questions: Sequence[Question[T]]) -> None:
    # Not an `AskError`, which an approval could read as a decision.
    for question in questions:
        question.close(asyncio.CancelledError())


def every(outcomes: Sequence[T | AskError]) -> list[T]:
    """The outcomes, if none of them is an error. Otherwise the first error is raised."""
    return [reraise(outcome) if isinstance(outcome, AskError) else outcome for outcome in outcomes]
