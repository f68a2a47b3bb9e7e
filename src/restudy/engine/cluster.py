"""Run requests on Dask workers, which share no disk with the client."""

import tempfile
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from restudy.catalog.chapters import find_chapter
from restudy.catalog.hashes import files_below
from restudy.engine.local import LocalRunner
from restudy.engine.runs import Planner, Request, Result
from restudy.errors import InputError, RunError

MAX_INPUT_BYTES = 1_000_000_000
CONNECT_SECONDS = 20
IDLE_SECONDS = 3

# An input's own name, and the content of its files by their paths from the folder that holds it.
Parcel = tuple[str, dict[str, bytes]]


class ClusterRunner:
    """Sends each of the user's files to the workers once, and gets each run's files back as its result."""

    def __init__(self, address: str, *, jobs: int | None, use_cache: bool) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask. Install restudy with its extra `cluster`.") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(
                f"No Dask scheduler answers at {address}. Start it, or mend the address."
            ) from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise InputError(f"The scheduler has no workers. Start one: dask worker {address}") from None
        self.jobs = jobs or sum(self._client.nthreads().values())
        self._executor = self._client.get_executor(pure=False)
        self._use_cache = use_cache
        self._parcels: dict[str, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()

    def submit(self, request: Request) -> Future[Result]:
        paths = {name: request.parameters[name] for name in request.inputs}
        for path in set(paths.values()) - set(self._parcels):
            [self._parcels[path]] = self._client.scatter([_pack(Path(path))], broadcast=True, hash=False)
        return self._executor.submit(
            _run_on_worker,
            {
                "slug": request.chapter.slug,
                "parameters": request.parameters,
                "code": request.code.digest,
                "timeout": request.timeout,
                "use_cache": self._use_cache,
            },
            {name: self._parcels[path] for name, path in paths.items()},
        )


def _pack(path: Path) -> Parcel:
    files = files_below(path) if path.is_dir() else [path]
    if sum(file.stat().st_size for file in files) > MAX_INPUT_BYTES:
        raise InputError(f"{path} is over the {MAX_INPUT_BYTES // 10**6} MB that are sent to workers.")
    name = path.resolve().name if path.is_dir() else path.name
    return name, {Path(name, file.relative_to(path)).as_posix(): file.read_bytes() for file in files}


def _run_on_worker(task: dict[str, Any], parcels: dict[str, Parcel]) -> Result:
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    planner = Planner(find_chapter(task["slug"]), task["timeout"])
    if planner.code.digest != task["code"]:
        raise RunError(
            f"The worker {worker.address} has another version of {task['slug']}. Install the same."
        )
    with tempfile.TemporaryDirectory(dir=worker.local_directory) as scratch:
        copies = {role: _unpack(parcel, Path(scratch, role)) for role, parcel in parcels.items()}
        request = planner.request(task["parameters"] | copies)
        request = replace(request, parameters=task["parameters"], copies=copies)
        with _SharedRunner.borrow(planner.code.packages, worker.state.nthreads, task["use_cache"]) as runner:
            return runner.run(request, cancelled=lambda: state.state == "cancelled")


def _unpack(parcel: Parcel, folder: Path) -> str:
    name, files = parcel
    for relative, content in files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_bytes(content)
    if not files:
        (folder / name).mkdir(parents=True)
    return str((folder / name).absolute())


class _SharedRunner:
    """A worker's runner, which stays warm between tasks and closes when they stop coming."""

    _lock = threading.Lock()
    _open: ClassVar[dict[bool, "_SharedRunner"]] = {}

    def __init__(self, runner: LocalRunner) -> None:
        self.runner = runner
        self.loans = 0

    @classmethod
    @contextmanager
    def borrow(cls, packages: Iterable[str], jobs: int, use_cache: bool) -> Iterator[LocalRunner]:
        with cls._lock:
            if use_cache not in cls._open:
                cls._open[use_cache] = cls(LocalRunner(packages, jobs=jobs, use_cache=use_cache))
            cls._open[use_cache].loans += 1
        try:
            yield cls._open[use_cache].runner
        finally:
            timer = threading.Timer(IDLE_SECONDS, cls._give_back, [use_cache])
            timer.daemon = True
            timer.start()

    @classmethod
    def _give_back(cls, use_cache: bool) -> None:
        with cls._lock:
            cls._open[use_cache].loans -= 1
            if not cls._open[use_cache].loans:
                cls._open.pop(use_cache).runner.close()
