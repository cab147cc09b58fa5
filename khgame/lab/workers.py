"""Where a batch is played: in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import islice
from threading import Thread
from typing import Any, TypeVar

from khgame.engine.errors import KhgameError

T = TypeVar("T")

#: Games handed out ahead for each worker, so that one long game holds nobody up.
_AHEAD = 16
_PATIENCE = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _begin() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""

    def follow() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Callable[..., Any], int]]:
    pool = ProcessPoolExecutor(jobs, initializer=_begin)
    try:
        yield pool.submit, jobs
    except BrokenExecutor:
        raise KhgameError("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from None
    finally:
        # A searching bot's game takes minutes, and Ctrl-C should not wait for it.
        workers = list((pool._processes or {}).values())
        for worker in workers:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    try:
        from distributed import Client
    except ImportError:
        raise KhgameError("--scheduler needs Dask: pip install 'khgame[cluster]'") from None
    dask: Any = Client
    try:
        client = dask(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as cause:
        raise KhgameError(f"No Dask scheduler answers at {address}: {cause}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise KhgameError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            yield partial(client.submit, pure=False), sum(client.nthreads().values())
        except Exception as cause:  # a game's own crash never comes this way, so it is the cluster's
            raise KhgameError(f"The cluster failed ({cause!r:.200}). Has each worker this same khgame?") from None


def in_order(
    work: Callable[[int], T], seeds: Iterable[int], jobs: int = 1, scheduler: str | None = None
) -> Generator[T, None, None]:
    """`work` for each seed. Keeping the order means that a batch cut short does not favour quick games."""
    if jobs == 1 and scheduler is None:
        yield from map(work, seeds)
        return
    waiting = iter(seeds)
    with _processes(jobs) if scheduler is None else _cluster(scheduler) as (submit, workers):
        running: deque[Future[T]] = deque(submit(work, seed) for seed in islice(waiting, _AHEAD * workers))
        while running:
            done = running.popleft().result()
            running.extend(submit(work, seed) for seed in islice(waiting, 1))
            yield done
