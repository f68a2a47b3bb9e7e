"""A chapter over a grid of settings: one folder for each run, taken up again after a kill."""

import itertools
import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from sys import intern
from typing import Any

from filelock import FileLock, Timeout

from restudy.catalog.chapters import Chapter
from restudy.catalog.hashes import hash_path
from restudy.catalog.records import Record
from restudy.engine import folders
from restudy.engine.batches import run_all
from restudy.engine.cluster import ClusterRunner
from restudy.engine.local import LocalRunner
from restudy.engine.runs import Failure, Planner, Request, Result
from restudy.errors import InputError

STATE_FILE = "sweep.json"


@dataclass
class Summary:
    """What a sweep keeps of its runs: a row of numbers for each, and counts of outcomes."""

    chapter: Chapter
    grid: dict[str, list[Any]]
    rows: list[dict[str, Any]] = field(default_factory=list)
    failures: dict[str, Failure] = field(default_factory=dict)
    results: dict[str, None] = field(default_factory=dict)
    #: For each claim, how many runs gave each pair of outcome and evidence.
    outcomes: dict[str, Counter[tuple[str, str]]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, run: str, request: Request, outcome: Record | Failure) -> None:
        row = {"run": run} | {name: request.parameters[name] for name in self.grid}
        if isinstance(outcome, Record):
            row |= {"status": "ok", "evidence": outcome.evidence}
            results = {"headline": outcome.headline.value} if outcome.headline else {}
            for name, value in (results | outcome.results).items():
                column = f"result {name}" if name in row or name == "error" else name
                self.results[column] = None
                row[column] = value
            for claim in outcome.claims:
                row[f"claim {claim.id}"] = claim.outcome
                self.outcomes[claim.id][claim.outcome, claim.evidence] += 1
        else:
            self.failures[run] = outcome
            row |= {"status": "failed", "error": str(outcome).partition("\n")[0]}
        # One copy of each name and word for all rows.
        self.rows.append({intern(k): intern(v) if isinstance(v, str) else v for k, v in row.items()})


def sweep(
    chapter: Chapter,
    grid: dict[str, list[Any]],
    folder: Path,
    *,
    run_files: Callable[[Chapter, Result], Mapping[str, bytes]],
    summary_files: Callable[[Summary], Mapping[str, bytes]],
    jobs: int | None = None,
    scheduler: str | None = None,
    use_cache: bool = True,
    timeout: float | None = None,
) -> Summary:
    """Run every combination that ``folder`` does not yet hold, and write the summary."""
    planner = Planner(chapter, timeout)
    summary = Summary(chapter, grid)
    total = math.prod(map(len, grid.values()))

    def requests() -> Iterator[tuple[str, Request]]:
        for number, values in enumerate(itertools.product(*grid.values()), 1):
            yield f"run-{number:0{len(str(total))}}", planner.request(dict(zip(grid, values, strict=True)))

    runner: LocalRunner | ClusterRunner
    if scheduler:
        runner = ClusterRunner(scheduler, jobs=jobs, use_cache=use_cache)
    else:
        runner = LocalRunner(planner.code.packages, jobs=jobs, use_cache=use_cache)
    with runner, _claimed(folder, {"chapter": chapter.slug, "grid": grid}) as state:
        # Without the cache a finished sweep is run afresh, but a killed one is still taken up.
        afresh = not use_cache and state["finished"]
        kept = set()
        for name, request in requests():
            if not afresh and folders.holds_run(folder / name, request):
                kept.add(name)
                summary.add(name, request, Record.read(folder / name))
            else:
                folders.remove_run(folder / name, request)
        _save_state(folder, state | {"finished": False})
        missing = (named for named in requests() if named[0] not in kept)
        for name, request, outcome in run_all(runner, missing, total - len(kept)):
            if isinstance(outcome, Result):
                folders.write_run(folder / name, request, run_files(chapter, outcome))
            summary.add(name, request, outcome.record if isinstance(outcome, Result) else outcome)
        summary.rows.sort(key=lambda row: row["run"])
        files = summary_files(summary)
        # Noted first, so that after a kill both the old and the new files are known as ours.
        state["written"] = [*state["written"][-len(files) :], *folders.checksums(files).values()]
        _save_state(folder, state | {"finished": False})
        for name, content in files.items():
            _replace(folder / name, content)
        _save_state(folder, state | {"finished": not summary.failures})
    return summary


@contextmanager
def _claimed(folder: Path, identity: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Hold a folder that is new, empty or this very sweep's, and give its state."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        state = _read_state(folder, identity)
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another sweep is running in {folder}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}. Choose another --out.") from None
    with lock:
        folders.remove_abandoned(folder, "run-*")
        yield state


def _read_state(folder: Path, identity: dict[str, Any]) -> dict[str, Any]:
    if all(path.name.startswith(".") for path in folder.iterdir()):
        return {"format": 1, **identity, "finished": False, "written": []}
    try:
        state = json.loads((folder / STATE_FILE).read_bytes())
        is_this_sweep = all(state[name] == value for name, value in identity.items())
    except (OSError, ValueError, KeyError, TypeError):
        is_this_sweep = False
    if not is_this_sweep:
        raise InputError(f"{folder} holds another sweep, or other files. Choose another --out.")
    for file in (folder / "summary.csv", folder / "report.html"):
        if file.exists() and hash_path(file) not in state["written"]:
            raise InputError(f"{file} has been changed since the sweep wrote it. Move it away first.")
    return state


def _save_state(folder: Path, state: dict[str, Any]) -> None:
    _replace(folder / STATE_FILE, json.dumps(state, indent=1).encode())


def _replace(file: Path, content: bytes) -> None:
    staged = file.with_name(f".{file.name}.partial")
    staged.write_bytes(content)
    staged.replace(file)
