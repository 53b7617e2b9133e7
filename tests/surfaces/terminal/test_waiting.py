import asyncio
import io
import re
import signal
import sys
import termios

import pexpect
import pytest

from askforms import AskTimeout, NobodyThere, ask, ask_async, ui
from askforms.opening import open_ask
from askforms.surfaces.terminal import TerminalSurface
from support.plain_forms import VERDICT, form_of, item
from support.terminals import PROMPT_CLOSES, PROMPT_OPENS, in_thread, running

NAME = form_of(item("text", "name"))
PRELUDE = "import asyncio, askforms; from support.plain_forms import VERDICT as F\n"


def answer_each_with_its_title(person, count):
    for _ in range(count):
        person.type(re.search(r"Ask \d", person.prompt())[0])


def echoes(person):
    return bool(termios.tcgetattr(person.child.child_fd)[3] & termios.ECHO)


@pytest.mark.parametrize("auto", [False, True])
def test_input_that_is_no_terminal_is_nobody(auto):
    pending, screen = open_ask(VERDICT), io.StringIO()
    pending.auto = auto
    TerminalSurface(keyboard=io.StringIO("approve\n"), screen=screen).wait(pending)
    if auto:
        assert pending.answer.source == "auto"
        assert re.fullmatch(r"Ship it\?: .*automatic answer.*\n", screen.getvalue())
    else:
        assert isinstance(pending.error, NobodyThere)


def test_timeout_ends_the_prompt_and_restores_the_terminal(person):
    with pytest.raises(AskTimeout):
        ask(VERDICT, timeout=0.2)
    assert echoes(person)
    assert ask(VERDICT, timeout=0.1, unattended="auto").source == "auto"
    person.sees("automatic answer")


@pytest.mark.parametrize(
    ("first", "typed"),
    [
        (ui.select("rows", ["keep", "drop"], default="drop"), "keep"),
        (ui.text("tag", default="v1", required=False), ":skip"),
        (ui.text("token", secret=True, required=False), "hunter2"),
    ],
)
def test_end_of_input_never_puts_the_automatic_answer_over_an_entry(person, first, typed):
    answer = in_thread(ask, [first, ui.number("n", default=1)], unattended="auto")
    person.type(typed)
    person.press("\x04")
    assert isinstance(answer.exception(), NobodyThere)


def test_threads_take_turns(person):
    answers = [in_thread(ask, NAME, title=f"Ask {n}") for n in range(5)]
    answer_each_with_its_title(person, 5)
    assert [answer.result()["name"] for answer in answers] == [f"Ask {n}" for n in range(5)]


def test_ask_times_out_while_it_waits_for_its_turn(person):
    first = in_thread(ask, NAME)
    person.prompt()
    with pytest.raises(AskTimeout):
        ask(NAME, timeout=0.1)
    person.type("mine")
    assert first.result() == {"name": "mine"}


def test_tasks_and_a_blocking_ask_share_one_event_loop(person):
    async def main():
        tasks = [asyncio.create_task(ask_async(NAME, title=f"Ask {n}")) for n in range(3)]
        await asyncio.sleep(0)
        last = ask(NAME, title="Ask 3")
        return [*await asyncio.gather(*tasks), last]

    answers = in_thread(asyncio.run, main())
    person.type("0", "1", "2", "3")
    assert [answer["name"] for answer in answers.result()] == ["0", "1", "2", "3"]


def test_cancelled_task_gives_the_terminal_back(person):
    async def main():
        task = asyncio.create_task(ask_async(NAME))
        await asyncio.to_thread(person.prompt)
        assert not echoes(person)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    assert echoes(person)


def test_check_can_ask_in_its_turn(person):
    def check(values):
        return None if ask(NAME, title="Once more") == values else "They differ"

    answer = in_thread(ask, NAME, check=check)
    person.type("a", "b", "a", "a")
    assert answer.result() == {"name": "a"}


@pytest.mark.parametrize(
    "call",
    [
        "askforms.ask(F)",
        "asyncio.run(both())",
        "list(ThreadPoolExecutor().map(askforms.ask, [F, F]))",
    ],
)
def test_ctrl_c_interrupts_the_program(call):
    script = f"""{PRELUDE}from concurrent.futures import ThreadPoolExecutor
async def both(): await asyncio.gather(askforms.ask_async(F), askforms.ask_async(F))
try: {call}
except KeyboardInterrupt: print("stopped")"""
    with running("-c", script) as person:
        person.press("\x03")
        person.sees("stopped")
        person.child.expect(pexpect.EOF)
        assert "Traceback" not in person.raw


def test_exit_with_an_ask_open_in_a_daemon_thread_restores_the_terminal():
    script = f"""{PRELUDE}import signal, threading
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
threading.Thread(target=askforms.ask, args=[F], daemon=True).start()
signal.sigwait([signal.SIGUSR1])"""
    with running("-c", script) as person:
        person.prompt()
        person.child.kill(signal.SIGUSR1)
        person.sees(PROMPT_CLOSES)


def test_background_job_is_nobody():
    script = f"{PRELUDE}askforms.ask(F)"
    with running("-mc", '"$0" -c "$1" & wait', sys.executable, script, program="bash") as person:
        person.sees("runs in the background")
        assert PROMPT_OPENS not in person.raw


def test_terminal_ipython(tmp_path):
    flags = ["--no-banner", "--colors=nocolor", f"--ipython-dir={tmp_path}", "-i", "-c", PRELUDE]
    with running("-m", "IPython", "--HistoryManager.enabled=False", *flags) as person:
        for call, budget in (("askforms.ask(F)", 4), ("await askforms.ask_async(F)", 5)):
            person.type(f"print(({call})['budget'] * 1111)")
            assert "Ship it?" in person.prompt()
            person.type("approve", str(budget))
            person.sees(str(budget * 1111))
