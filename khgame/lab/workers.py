"""Shares out a batch: in this process, on this machine's cores, or on a Dask cluster."""

import logging
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, TypeVar

from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.processes import ProcessPool

T = TypeVar("T")

#: Games handed out ahead for each worker, so that one long game holds nobody up.
_AHEAD = 16
#: How long a cluster may be silent, or have no worker, in seconds. A worker that is restarted is back well within it.
CLUSTER_TIMEOUT = 10.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@frozen
class _Pool:
    submit: Callable[..., Any]
    #: Waits for what `submit` returned.
    result: Callable[[Any], Any]
    workers: int


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    pool = ProcessPool(jobs)
    try:
        yield _Pool(pool.submit, Future.result, jobs)
    except BrokenExecutor:
        raise KhgameError("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from None
    finally:
        pool.close(wait=True)


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise KhgameError("--scheduler needs Dask: pip install 'khgame[cluster]'") from None
    dask: Any = Client
    # Dask logs a lost connection with tracebacks, and what they mean is said below in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    try:
        client = dask(address, timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as cause:
        raise KhgameError(f"No Dask scheduler answers at {address}: {cause}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
        except TimeoutError:
            raise KhgameError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            threads = _threads(client, address)
            yield _Pool(partial(client.submit, pure=False), partial(_wait, client, address), max(threads, 1))
        except KhgameError:
            raise
        except Exception as cause:  # a game's own crash never comes this way, so it is the cluster's
            _threads(client, address)
            raise KhgameError(f"The cluster failed ({cause!r:.200}). Has each worker this same khgame?") from None
    finally:
        with suppress(OSError):
            client.close(timeout=CLUSTER_TIMEOUT)


def _threads(client: Any, address: str) -> int:
    """How many games the cluster can play at once. Raises if its scheduler has gone."""
    with suppress(OSError, CancelledError):
        if client.status == "running" and (scheduler := client.scheduler) is not None:
            return sum(client.sync(scheduler.ncores, callback_timeout=CLUSTER_TIMEOUT).values())
    raise KhgameError(f"The Dask scheduler at {address} has stopped answering.")


def _wait(client: Any, address: str, future: Any) -> Any:
    """Dask itself would wait for ever for another worker to join."""
    had_workers = monotonic()
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=CLUSTER_TIMEOUT / 5)
        if _threads(client, address):
            had_workers = monotonic()
        elif monotonic() > had_workers + CLUSTER_TIMEOUT:
            raise KhgameError(f"The Dask scheduler at {address} has lost its last worker.")


def in_order(
    work: Callable[[int], T], seeds: Iterable[int], jobs: int = 1, scheduler: str | None = None
) -> Generator[T, None, None]:
    """`work` for each seed. Keeping the order means that a batch cut short does not favour quick games."""
    if jobs == 1 and scheduler is None:
        yield from map(work, seeds)
        return
    waiting = iter(seeds)
    with _processes(jobs) if scheduler is None else _cluster(scheduler) as pool:
        running = deque(pool.submit(work, seed) for seed in islice(waiting, _AHEAD * pool.workers))
        while running:
            yield pool.result(running.popleft())
            running.extend(pool.submit(work, seed) for seed in islice(waiting, 1))
