import threading
from dataclasses import dataclass, field

import pytest

from ownhand_desktop.requests import Request
from ownhand_desktop.worker import Worker


@dataclass
class Endless(Request):
    priority, lane = 2, "long"
    started: threading.Event = field(default_factory=threading.Event)
    closed: threading.Event = field(default_factory=threading.Event)

    def job(self, backend, checkpoint):
        self.started.set()
        try:
            while True:
                checkpoint(0.5)
        finally:
            self.closed.set()


@dataclass
class Call(Request):
    priority = 1
    work: object

    def job(self, backend, checkpoint):
        return self.work()


class Background(Endless):
    priority = 4


class Saving(Call):
    priority, is_saving = 3, True


@pytest.fixture
def worker(qapp):
    running = Worker()
    yield running
    running.stop()


def test_background_work_gives_way_to_a_request_and_then_begins_again(worker, wait):
    long, threads = Background(), []
    worker.submit(long)
    wait(long.started.is_set)
    long.started.clear()
    worker.submit(
        Call(threading.get_ident), lambda ran: threads.extend([ran, threading.get_ident()])
    )
    wait(lambda: threads)
    assert threads[0] != threads[1] == threading.get_ident()
    assert long.closed.is_set()
    wait(long.started.is_set)


def test_a_job_that_the_user_asked_for_is_never_begun_again(worker, wait):
    long, results, shares = Endless(), [], []
    ticket = worker.submit(long, progress=lambda percent, _: shares.append(percent))
    wait(long.started.is_set)
    worker.submit(Call(lambda: "next"), results.append)
    wait(lambda: shares == [50])
    assert not long.closed.wait(0.05) and not results
    worker.cancel(ticket)
    wait(lambda: results)


def test_a_new_request_cancels_the_stale_one_of_its_lane(worker, wait):
    first, second = Endless(), Endless()
    worker.submit(first)
    wait(first.started.is_set)
    worker.submit(second)
    wait(second.started.is_set)
    assert first.closed.is_set() and not second.closed.is_set()


def test_a_result_that_is_cancelled_on_its_way_never_arrives(worker, wait):
    finished, results = threading.Event(), []
    ticket = worker.submit(Call(finished.set), lambda _: results.append("stale"))
    finished.wait()
    worker.cancel(ticket)
    worker.submit(Call(lambda: "fresh"), results.append)
    wait(lambda: results)
    assert results == ["fresh"]


def test_a_fault_is_reported_without_its_text_and_the_worker_lives(worker, wait, caplog):
    secret, outcomes = "private" + " words", []
    worker.submit(Call(lambda: int(secret)), failed=outcomes.append)
    worker.submit(Call(lambda: "alive"), outcomes.append)
    wait(lambda: len(outcomes) == 2)
    assert "ValueError" in str(outcomes[0]) and "ValueError" in caplog.text
    assert secret not in str(outcomes[0]) + caplog.text and outcomes[1] == "alive"


def test_stopping_finishes_what_is_being_saved(worker):
    saved = threading.Event()
    worker.submit(Endless())
    worker.submit(Saving(saved.set))
    worker.stop()
    assert saved.is_set()
