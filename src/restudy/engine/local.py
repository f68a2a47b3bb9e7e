"""Run requests on this machine: from the cache where it has them, otherwise in fresh kernels."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from restudy.catalog.hashes import digest
from restudy.engine import cache, warm
from restudy.engine.runs import Request, Result
from restudy.errors import RunError

# Packages that are slow to import and known to survive a fork. Others are left to the kernel.
_FORK_SAFE = {
    *("numpy", "scipy", "pandas", "sklearn", "matplotlib", "seaborn", "numba", "networkx"),
    *("pydantic", "yaml", "platformdirs", "charset_normalizer", "pooch"),
}
# A chapter may need this only for some inputs, so a single run does not wait for it.
_FOR_BATCHES = {"torch"}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _thread_share(jobs: int) -> int:
    """Give each run its share of the cores, or fewer threads if the user has asked for that."""
    share, asked = max(1, cores() // jobs), os.environ.get("OMP_NUM_THREADS", "")
    return min(share, int(asked) or share) if asked.isdecimal() else share


class LocalRunner:
    """Runs up to ``jobs`` requests at once. Each is a process of its own; the threads here only wait."""

    def __init__(
        self,
        packages: Iterable[str],
        *,
        jobs: int | None = None,
        threads: int | None = None,
        use_cache: bool = True,
        rerun: bool = False,
        show_progress: bool = False,
    ) -> None:
        self.jobs = jobs or cores()
        self._threads = threads or _thread_share(self.jobs)
        safe = _FORK_SAFE | (_FOR_BATCHES if self.jobs > 1 else set())
        self._preload = sorted(name for name in set(packages) if name.partition(".")[0] in safe)
        self._use_cache = use_cache
        self._rerun = rerun  # results are kept for others, but never looked up
        self._show_progress = show_progress
        self._pool = ThreadPoolExecutor(self.jobs)
        self._server: warm.ForkServer | None = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        cache.limit_bytes()  # a bad setting is refused before any work

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancel what still runs, and leave no process behind."""
        self._closing.set()
        self._pool.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            if self._server:
                self._server.close()
                self._server = None
        self._pool.shutdown()

    def submit(self, request: Request) -> Future[Result]:
        return self._pool.submit(self.run, request, self._closing.is_set)

    def run(self, request: Request, cancelled: Callable[[], bool]) -> Result:
        # The order of a parallel sum, and so its last digit, depends on the number of threads.
        key = f"{request.chapter.slug}-{digest([request.fingerprint, self._threads])}"
        if self._use_cache and not self._rerun and (files := cache.load(key)):
            return Result(files, cached=True)
        server = self._running_server()
        from restudy.engine.execute import execute

        result = execute(
            request,
            server=server,
            threads=self._threads,
            cancelled=cancelled,
            show_progress=self._show_progress,
        )
        if self._use_cache and request.is_current():
            cache.store(key, result.files)
        return result

    def _running_server(self) -> warm.ForkServer | None:
        with self._lock:
            if self._closing.is_set():
                raise RunError("The run was cancelled.")
            if self._server and not self._server.is_alive:
                self._server.close()
                self._server = None
            if warm.AVAILABLE and not self._server:
                self._server = warm.ForkServer(self._preload, self._threads)
            return self._server
