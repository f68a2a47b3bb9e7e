"""``restudy run`` and ``restudy sweep``: the engine's work, with reports, in the user's folder."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from restudy.catalog.chapters import find_chapter
from restudy.catalog.hashes import digest
from restudy.catalog.places import unused_run_folder
from restudy.engine import folders
from restudy.engine.local import LocalRunner
from restudy.engine.runs import Planner
from restudy.errors import InputError, RunError
from restudy.publish.report import REPORT_FILE, run_files


def run(
    slug: str, settings: dict[str, Any], out: Path | None, *, timeout: float | None, use_cache: bool
) -> str:
    """Run one chapter into a folder. Return its answer, and where the rest is."""
    chapter = find_chapter(slug)
    request = Planner(chapter, timeout).request(settings)
    folders.require_replaceable(out or unused_run_folder(slug), request)
    with LocalRunner(request.code.packages, jobs=1, use_cache=use_cache, show_progress=True) as runner:
        result = runner.submit(request).result()
    files = run_files(chapter, result)
    while True:
        folder = out or unused_run_folder(slug)
        with suppress(FileExistsError):
            folders.write_run(folder, request, files, replace=out is not None)
            break
    others = ", ".join(name for name in sorted(files) if name != REPORT_FILE)
    origin = " (from the cache)" if result.cached else ""
    answer = result.record.answer.replace("**", "")
    return f"{answer}\n\nReport: {folder / REPORT_FILE}{origin}\nBeside it: {others}".lstrip()


def sweep(slug: str, settings: dict[str, Any], out: Path | None, **how: Any) -> str:
    """Run a grid into a folder. Return where the summary is, or raise if any run failed."""
    from restudy.engine import sweeps
    from restudy.engine.settings import read_grid
    from restudy.publish.sweep_report import summary_files

    chapter = find_chapter(slug)
    grid = read_grid(chapter, settings)
    # Named by its grid, so that the same command finds a killed sweep again.
    folder = out or Path("runs", f"{slug}-sweep-{digest(list(grid.items()))[:8]}")
    summary = sweeps.sweep(chapter, grid, folder, run_files=run_files, summary_files=summary_files, **how)
    total, failures = len(summary.rows), summary.failures
    where = f"Report: {folder / REPORT_FILE}\nTable: {folder / 'summary.csv'}"
    if not failures:
        return f"All {total:,} runs are done.\n{where}"
    first = min(failures)
    if len(failures) == total and all(isinstance(failure, InputError) for failure in failures.values()):
        raise failures[first]
    raise RunError(
        f"{len(failures):,} of {total:,} runs failed. The first, {first}: {failures[first]}\n{where}"
    )
