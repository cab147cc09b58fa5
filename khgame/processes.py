"""The pool of worker processes in which bots think and batches are played."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stderr
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class ProcessPool:
    """Its workers start when first wanted, ignore Ctrl-C, and never outlive this process."""

    def __init__(self, workers: int = 1, niceness: int = 0, *, fresh: bool = False) -> None:
        """With `fresh`, a worker is a new interpreter, which inherits no memory and so no secret."""
        self._arguments = workers, multiprocessing.get_context("spawn" if fresh else None), _begin, (niceness,)
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[..., T], *arguments: Any) -> "Future[T]":
        """Raises `BrokenExecutor` if a worker has died, until the pool is closed."""
        # A running screen has replaced stderr with something that a new process cannot inherit.
        with redirect_stderr(sys.__stderr__):
            self._executor = self._executor or ProcessPoolExecutor(*self._arguments)
            return self._executor.submit(work, *arguments)

    def close(self, wait: bool = False) -> None:
        """Stop at once, even in mid-job. Submitting again starts new workers."""
        executor, self._executor = self._executor, None
        if executor is not None:
            for worker in list((executor._processes or {}).values()):
                worker.terminate()
            executor.shutdown(wait=wait, cancel_futures=True)


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)
