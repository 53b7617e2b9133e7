"""Seeded rounds that mix callers and endings. ASKFORMS_TEST_ROUNDS=500 gives the long run."""

import os
import random

import pytest

from support.callers import STYLES
from support.front import VIEW
from support.kernels import NEWEST
from support.matrix import STOPPED, name

ROUNDS = int(os.environ.get("ASKFORMS_TEST_ROUNDS", "20"))
HELPERS = """
def outcome(call):
    try: return call()
    except askforms.AskError as error: return type(error).__name__
async def outcome_async(call):
    try: return await call
    except askforms.AskError as error: return type(error).__name__
def in_threads(asks):
    with ThreadPoolExecutor(len(asks)) as pool:
        return list(pool.map(lambda ask: outcome(lambda: get(**ask)), asks))
async def in_tasks(asks):
    return await asyncio.gather(*(outcome_async(get_async(**ask)) for ask in asks))
async def in_both(asks):
    calls = [get_async(**a) if n % 2 else asyncio.to_thread(get, **a) for n, a in enumerate(asks)]
    return await asyncio.gather(*map(outcome_async, calls))
"""
AT_ONCE = [
    "in_threads({})",
    "await in_tasks({})",
    "await in_both({})",
    "in_thread(lambda: asyncio.run(in_tasks({})))",
]


@pytest.mark.timeout(180 + 3 * ROUNDS)
def test_no_hang_and_no_lost_or_crossed_answer(front):
    front.do(HELPERS)
    for seed in range(ROUNDS):
        try:
            play(front, random.Random(seed))
        except Exception as error:
            error.add_note(f"In round {seed}")
            raise
        front.forget()


def play(front, rng):
    subshell, at_once, stop = rng.random() < 0.5, rng.random() < 0.4, rng.random() < 0.2
    front.use_subshell(subshell and front.version == NEWEST)
    ends, asks = {}, []
    for number in range(rng.randint(2, 6) if at_once else rng.randint(1, 3)):
        title = f"t{number}"
        ends[title] = rng.choice([f"{title}-{rng.randrange(999)}"] * 3 + ["Declined", "AskTimeout"])
        timeout = rng.random() / 20 if ends[title] == "AskTimeout" else None
        asks.append({"title": title, "timeout": timeout})
    cell, queued = front.run(source(rng, asks, at_once)), front.run("print('queued')")

    by_hand = [title for title, end in ends.items() if end != "AskTimeout"]
    if at_once:
        rng.shuffle(by_hand)
    stop_at = rng.choice(by_hand) if stop and by_hand else None
    for title in by_hand:
        for _ in range(rng.randrange(3)):
            form = front.form(title)
            # A form that has just been folded into a queue can no longer reply.
            assert form.submit(name(rng.choice(["bad", "x" * 21]))) or form.is_closed
        form = front.form(title)
        if title == stop_at:
            front.interrupt()
            break
        form.decline() if ends[title] == "Declined" else form.submit(name(ends[title]))

    if stop_at:
        assert cell.finish().error in STOPPED
        assert queued.finish().status == "aborted"
    else:
        assert cell.finish().text == str(list(ends.values())), cell.traceback
        assert queued.finish().text == "queued"
    front.until(lambda: not front.models, "every comm to close")
    assert not any(VIEW in data for data in cell.outputs)


def source(rng, asks, at_once):
    if at_once:
        return f"print({rng.choice(AT_ONCE).format(asks)})"
    lines = ["got = []"]
    for ask in asks:
        call = rng.choice(list(STYLES.values())).format(
            f"{ask['title']!r}, timeout={ask['timeout']}"
        )
        lines.append(f"try: got.append({call})")
        lines.append("except askforms.AskError as error: got.append(type(error).__name__)")
    return "\n".join([*lines, "print(got)"])
