"""Execute one request with papermill, and say plainly where it failed."""

import json
import logging
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from papermill.engines import papermill_engines
from papermill.parameterize import parameterize_notebook

from restudy.catalog.chapters import code_cells, has_tag
from restudy.catalog.places import OUTPUT_VARIABLE, cache_folder, mirror_folder
from restudy.catalog.records import RECORD_FILE, Record
from restudy.engine.cache import compiled_folder
from restudy.engine.kernels import Kernel
from restudy.engine.relay import ProgressRelay, without_bars
from restudy.engine.runs import NOTEBOOK_FILE, Request, Result
from restudy.engine.warm import ForkServer
from restudy.errors import InputError, RunError

START_SECONDS = 180
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
logging.getLogger("papermill").setLevel(logging.CRITICAL)  # failures are reported once, by us


def execute(
    request: Request,
    *,
    server: ForkServer | None,
    threads: int,
    cancelled: Callable[[], bool],
    show_progress: bool = False,
) -> Result:
    """Run a request in a fresh kernel: forked from ``server``, or an ordinary one without it."""
    notebook = _parameterised(request)
    request.code.pin_bytecode()
    parent = server.folder if server else None
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as scratch:
        output = Path(scratch, "output")
        kernel = Kernel(Path(scratch), _variables(request, output), server, threads)
        with _Watchdog(kernel, notebook, request.timeout, cancelled) as watchdog:
            try:
                papermill_engines.execute_notebook_with_engine(
                    None,
                    notebook,
                    kernel_name="python3",
                    km=kernel,
                    progress_bar=show_progress and sys.stderr.isatty(),
                    stderr_file=ProgressRelay() if show_progress else None,
                    start_timeout=START_SECONDS,
                    iopub_timeout=60,
                    record_timing=False,
                    store_widget_state=False,
                )
            except (RuntimeError, OSError) as error:  # a dead kernel is a RuntimeError
                problem = watchdog.reason or f"lost its kernel ({error})"
                raise RunError(f"{_where(request, notebook)} {problem}.") from None
            finally:
                kernel.close()
        _raise_cell_error(request, notebook)
        for cell in notebook.cells:
            cell.outputs = without_bars(cell.outputs)
        if not (output / RECORD_FILE).exists():
            raise RunError(f"{_where(request, notebook)} was the last, and study.finish() was never called.")
        files = {file.name: file.read_bytes() for file in sorted(output.iterdir())}
    record = Record.model_validate_json(files[RECORD_FILE])
    record.parameters |= {name: request.parameters[name] for name in request.copies}
    return Result(
        files | {RECORD_FILE: record.to_json().encode(), NOTEBOOK_FILE: json.dumps(notebook).encode()}
    )


def _parameterised(request: Request) -> Any:
    content = request.chapter.notebook()
    content["cells"] = code_cells(content)
    content["metadata"]["papermill"] = {}
    for cell in content["cells"]:
        cell["outputs"] = []
        cell["metadata"] = {"tags": ["parameters"] if has_tag(cell, "parameters") else []}
    return parameterize_notebook(nbformat.from_dict(content), request.parameters | request.copies)


def _variables(request: Request, output: Path) -> dict[str, str]:
    # The kernel works in a scratch folder, so every path that it is given is absolute.
    return {
        OUTPUT_VARIABLE: str(output),
        "RESTUDY_CACHE": str(cache_folder()),
        "RESTUDY_DATA_MIRROR": str(mirror_folder() or ""),
        "NUMBA_CACHE_DIR": str(compiled_folder(request.code.compiled_digest)),
        "IPYTHONDIR": str(output.with_name("ipython")),  # the user's start-up files must not touch results
    }


class _Watchdog:
    """Kills the kernel when the run's time is up, or when nobody wants it any more."""

    def __init__(self, kernel: Kernel, notebook: Any, timeout: float | None, cancelled: Callable[[], bool]):
        self.reason = ""
        self._notebook = notebook
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(kernel, timeout, cancelled), daemon=True)

    def __enter__(self) -> "_Watchdog":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()

    def _watch(self, kernel: Kernel, timeout: float | None, cancelled: Callable[[], bool]) -> None:
        started = time.monotonic()
        while not self._finished.wait(0.1):
            if not _has_started(self._notebook.cells[0]):
                started = time.monotonic()  # the limit is on the chapter, not on a busy machine's start-up
            if timeout is not None and time.monotonic() - started > timeout:
                self.reason = f"was still running at the time limit of {timeout:g} s"
            elif cancelled():
                self.reason = "was cancelled"
            if self.reason:
                kernel.kill()


def _raise_cell_error(request: Request, notebook: Any) -> None:
    for cell in notebook.cells:
        for error in (output for output in cell.outputs if output.output_type == "error"):
            if error.traceback == [f"InputError: {error.evalue}"]:
                raise InputError(error.evalue)
            where = _where(request, notebook)
            if error.ename == "SystemExit":
                raise RunError(f"{where} exited before study.finish().")
            trace = _COLOURS.sub("", "\n".join(error.traceback))
            raise RunError(f"{where} raised {error.ename}: {error.evalue}\n{trace}")


def _has_started(cell: Any) -> bool:
    return bool(cell.metadata.get("papermill", {}).get("start_time"))


def _where(request: Request, notebook: Any) -> str:
    """Name the last cell that was started, counting the chapter's own code cells from 1."""
    cells = [cell for cell in notebook.cells if not has_tag(cell, "injected-parameters")]
    started = [cell for cell in cells if _has_started(cell)]
    if not started:
        return f"{request.chapter.slug}, before its first cell,"
    first_line = started[-1].source.strip().partition("\n")[0][:60]
    return f"{request.chapter.slug}, code cell {len(started)} ({first_line}),"
