import os
import threading
import time

import psutil
import pytest
from distributed import Client

from askforms import AskError, AskTimeout, Declined, NobodyThere, ask
from askforms.agents.dask import connect
from askforms.agents.dask.mirror import Mirror
from askforms.core.files.uploads import held
from askforms.surfaces.select import providers
from support import dask_tasks as tasks
from support.person import PATIENCE, is_away, person
from support.reacting import places
from support.uploading import Uploader


@pytest.fixture(scope="module")
def cluster():
    with tasks.local_cluster(workers=2) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster) as client:
        connect(client)
        yield client


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_100_asks_wait_on_two_threads_and_each_gets_its_own_answer(client):
    connect(client)  # a second call must not show every form twice
    with person() as shown:
        futures = client.map(tasks.count, range(100))
        pending = [shown.next() for _ in futures]
        assert client.submit(abs, -1).result(PATIENCE) == 1
        for one in reversed(pending):
            assert one.submit({"count": 10**30 + int(one.ask.title.split()[1])}) == []
        assert client.gather(futures) == [10**30 + n for n in range(100)]
    assert len(shown.seen) == 100 and {one.status for one in pending} == {"answered"}
    until(lambda: not any(client.run(tasks.open_asks).values()))


@pytest.mark.parametrize("task", [tasks.two_in_a_coroutine, tasks.two_in_a_loop])
def test_async_asks_free_their_slot_too(client, task):
    with person() as shown:
        futures = client.map(task, range(4))
        for one in [shown.next() for _ in range(8)]:
            one.submit({"count": int(one.ask.title.split()[1])})
        assert client.gather(futures) == [[n, -n] for n in range(4)]


@pytest.mark.parametrize("task", [tasks.from_a_thread, tasks.after_seceding])
def test_other_ways_to_ask_in_a_task(client, task):
    with person({"count": 3}):
        assert client.submit(task).result(PATIENCE) == 3


def test_a_blocking_ask_in_a_coroutine_names_the_fix(client):
    with pytest.raises(RuntimeError, match="await ask_async"):
        client.submit(tasks.blocks_the_loop).result(PATIENCE)


def test_a_live_form_is_refused_but_has_its_automatic_answer(client):
    with pytest.raises(NobodyThere, match=r"ui\.live cannot be sent from a Dask worker"):
        client.submit(ask, places()).result(PATIENCE)
    assert client.submit(ask, places(), unattended="auto").result(PATIENCE)["city"] == "Paris"


def test_the_cluster_listens_on_loopback_only(client):
    processes = map(psutil.Process, [os.getpid(), *client.run(os.getpid).values()])
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_files_come_along(client):
    with person() as shown:
        future = client.submit(tasks.with_files)
        pending = shown.next()
        assert [pending.ask.read_file(i) for i in range(2)] == tasks.FILES
        pending.submit({"count": 2})
        assert future.result(PATIENCE) == 2


def test_uploaded_files_go_on_to_the_worker(client):
    large = os.urandom(17 * 2**20)
    with person() as shown:
        future = client.submit(tasks.uploaded)
        tab = Uploader(shown.next())
        entries = [tab.send("a.bin", large)]
        assert tab.submit(files=entries) == ["Add another"]
        entries.append(tab.send("a.bin", b""))
        here = {held.by_id(entry["id"])["path"] for entry in entries}
        assert tab.submit(files=entries) == []
        names, contents, paths = zip(*future.result(PATIENCE), strict=True)
    assert (names, contents) == (("a.bin", "a.bin"), (large, b""))
    assert here.isdisjoint(paths)
    until(lambda: not any(map(os.path.exists, here)))


def test_the_workers_validators_refuse_and_the_form_stays_open(client):
    with person() as shown:
        future = client.submit(tasks.span)
        pending = shown.next()
        assert [p.message for p in pending.submit({"low": 5, "high": 1})] == ["Low is above high"]
        assert [p.message for p in pending.submit({"low": 5, "high": 13})] == ["Unlucky"]
        assert pending.status == "open"
        assert pending.submit({"low": 1, "high": 5}) == []
        assert future.result(PATIENCE) == tasks.Span(low=1, high=5)


def test_an_error_in_check_closes_the_form_and_reaches_the_task(client):
    with person() as shown:
        future = client.submit(tasks.count, 1, check=tasks.broken_check)
        pending = shown.next()
        assert pending.submit({"count": 1})
    assert pending.status == "closed"
    assert isinstance(future.exception(PATIENCE), ZeroDivisionError)


def test_a_worker_remembers_an_answer(client, tmp_path):
    client.run(tasks.keep_answers_in, tmp_path / "answers.jsonl")
    with person({"count": 9}) as shown:
        for _ in range(2):
            assert client.submit(tasks.count, 1, remember="k", pure=False).result(PATIENCE) == 9
    assert len(shown.seen) == 1


def test_a_decline_reaches_the_task(client):
    with person(lambda pending: pending.decline("Not mine")), pytest.raises(Declined) as caught:
        client.submit(tasks.count, 2).result(PATIENCE)
    assert caught.value.reason == "Not mine"


def test_stop_in_the_notebook_ends_the_wait_and_spares_the_worker(client):
    with person(lambda pending: pending.close(KeyboardInterrupt())):
        assert type(client.submit(tasks.count, 3).exception(PATIENCE)) is AskError


def test_a_timeout_holds_on_both_sides(client):
    with person() as shown:
        with pytest.raises(AskTimeout):
            client.submit(tasks.count, 4, timeout=0.3).result(PATIENCE)
        assert client.submit(tasks.count, 4, timeout=0.3, unattended="auto").result(PATIENCE) == 0
        assert all(pending.join(PATIENCE) for pending in shown.seen)
        future = client.submit(tasks.count, 5, timeout=600)
        while (pending := shown.next()).ask.title != "Batch 5":
            pass
        assert 400 < pending.time_left() <= 600
        future.cancel()


def test_with_nobody_in_the_notebook_the_task_decides(client):
    with person(is_away, is_away) as shown:
        with pytest.raises(NobodyThere, match="the test says so"):
            client.submit(tasks.count, 6).result(PATIENCE)
        assert client.submit(tasks.count, 6, unattended="auto").result(PATIENCE) == 0
    assert shown.seen[1].join(PATIENCE) and shown.seen[1].answer.source == "auto"


@pytest.mark.parametrize("task", [tasks.count, tasks.two_in_a_coroutine])
def test_a_cancelled_task_closes_its_form(client, task):
    with person() as shown:
        future = client.submit(task, 7, pure=False)
        pending = shown.next()
        future.cancel()
        assert pending.join(PATIENCE)
    assert "cancelled" in str(pending.error)
    assert pending.submit({"count": 1})
    until(lambda: not any(client.run(tasks.open_asks).values()))


def test_a_closed_client_leaves_no_task_waiting(cluster):
    with Client(cluster) as other, person() as shown:
        with Client(cluster) as client:
            connect(client)
            future = other.submit(tasks.count, 8)
            pending = shown.next()
        assert pending.join(PATIENCE) and pending.status == "closed"
        assert isinstance(future.exception(PATIENCE), NobodyThere)
        with pytest.raises(NobodyThere, match="connect"):
            other.submit(tasks.count, 9).result(PATIENCE)


def test_an_ask_goes_to_the_client_that_wants_its_result(cluster, client):
    with Client(cluster) as newer, person() as shown:
        connect(newer)
        future = client.submit(abs, client.submit(tasks.count, 10))
        pending = shown.next()
        newer.close()
        assert pending.submit({"count": -4}) == []
        assert future.result(PATIENCE) == 4


def test_no_answer_or_secret_stays_in_the_scheduler(cluster, client):
    with person({"user": "marker-user", "token": "marker-token"}) as shown:
        assert client.submit(tasks.token_length).result(PATIENCE) == 12
    assert shown.seen[0].join(PATIENCE)
    assert shown.seen[0].answer["user"] == "marker-user"
    assert "marker-token" not in shown.seen[0].answer.values()
    scheduler = cluster.scheduler
    streams = [*scheduler.client_comms.values(), *scheduler.stream_comms.values()]
    kept = [client.get_events(), client.get_scheduler_logs(), client.get_worker_logs()]
    kept += [list(stream.recent_message_log) for stream in streams]
    assert "token_length" in repr(kept) and "marker-" not in repr(kept)


@pytest.mark.parametrize("leave", ["killed", "retired"])
def test_a_lost_worker_closes_its_form_and_another_asks_again(cluster, client, leave):
    with person() as shown:
        future = client.submit(tasks.naming_the_worker, pure=False)
        first = shown.next()
        address, pid = first.ask.agent.split()
        if leave == "killed":
            os.kill(int(pid), 9)
        else:
            client.retire_workers([address])
        assert first.join(PATIENCE) and "has gone" in str(first.error)
        shown.next().submit({"count": 1})
        assert future.result(PATIENCE) == 1


def test_workers_in_this_process_relay_their_tasks_and_nothing_else():
    # The person comes first, so that the worker's surface is the first to be offered each ask.
    with person({"count": 1}, {"count": 2}) as shown:
        with tasks.local_cluster(workers=1, processes=False) as cluster, Client(cluster) as client:
            connect(client)
            assert [client.submit(tasks.count, 12).result(PATIENCE), tasks.count(13)] == [1, 2]
        until(lambda: len(providers) == 1)
    assert [isinstance(pending, Mirror) for pending in shown.seen] == [True, False]


def test_closing_the_cluster_closes_its_forms_and_ends_the_thread():
    before = set(threading.enumerate())
    with person() as shown:
        with tasks.local_cluster(workers=1) as cluster, Client(cluster) as client:
            connect(client)
            future = client.submit(tasks.count, 14)
            pending = shown.next()
        assert pending.join(PATIENCE) and pending.status == "closed" and future.cancelled()
    until(lambda: not [t for t in set(threading.enumerate()) - before if "askforms" in t.name])


def test_a_worker_that_joins_later_can_ask(cluster, client):
    before = set(client.nthreads())
    cluster.scale(len(cluster.workers) + 1)
    until(lambda: set(client.nthreads()) - before)
    with person({"count": 5}):
        late = set(client.nthreads()) - before
        assert client.submit(tasks.count, 11, workers=late).result(PATIENCE) == 5


def test_a_worker_takes_no_automatic_answer_over_what_was_entered(client):
    with person() as shown:
        future = client.submit(tasks.count, 8, timeout=600, unattended="auto")
        pending = shown.next()
        pending.keep_draft({"count": 5})
        until(lambda: any(client.run(tasks.has_entries).values()))
        pending.give_up(NobodyThere("The page has gone."))
        with pytest.raises(NobodyThere, match="a person has entered"):
            future.result(PATIENCE)


def test_steps_are_checked_in_the_notebook_and_the_button_keeps_its_name(client):
    with person() as shown:
        future = client.submit(tasks.in_steps)
        page = Uploader(shown.next())
        assert page.session.view()["submit"] == "Start"
        [problem] = page.request("check", {"answer": {"n": {"typed": "6"}}})["problems"]
        assert problem["code"] == "max"
        assert page.submit(n={"typed": "5"}) == []
        assert future.result(PATIENCE) == {"n": 5}


def test_an_embedded_display_arrives_as_text_and_an_embedded_input_reaches_nobody(client):
    with person({"ok": True}) as shown:
        assert client.submit(tasks.embedding, None).result(PATIENCE) == {"ok": True}
        with pytest.raises(NobodyThere, match="is an embedded widget"):
            client.submit(tasks.embedding, "note").result(PATIENCE)
    (seen,) = shown.seen
    assert seen.ask.data == {"embed": "From afar"}
