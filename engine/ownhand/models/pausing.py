"""Makes a job of a library's loop, which calls back at each step but cannot be a generator."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Semaphore, Thread

from ownhand.errors import Cancelled
from ownhand.jobs import Job, T


def pausing(work: Callable[[Callable[[], None]], T]) -> Job[T]:
    """The job pauses whenever `work` calls its argument, and closing it raises there.

    `work` has a thread only to hold its place: the two threads never run at once.
    """
    resumed, paused, is_closed = Semaphore(0), Semaphore(0), Event()
    outcome: Future[T] = Future()

    def pause() -> None:
        paused.release()
        resumed.acquire()
        if is_closed.is_set():
            raise Cancelled("The job was closed.")

    def carry_out() -> None:
        try:
            outcome.set_result(work(pause))
        except BaseException as error:
            outcome.set_exception(error)
        paused.release()

    (thread := Thread(target=carry_out, daemon=True)).start()
    try:
        while paused.acquire() and not outcome.done():
            yield 0.0
            resumed.release()
    finally:
        is_closed.set()
        resumed.release()
        thread.join()
    return outcome.result()
