"""Run many requests, a few at a time. One failure does not stop the others."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Protocol

from restudy.catalog.chapters import Chapter
from restudy.engine.local import LocalRunner
from restudy.engine.runs import Failure, Planner, Request, Result
from restudy.errors import InputError, RunError

# The book's own runs take seconds, so one that passes this has hung.
BOOK_TIMEOUT_SECONDS = 900


class Runner(Protocol):
    jobs: int

    def submit(self, request: Request) -> Future[Result]: ...


def run_all(
    runner: Runner, requests: Iterable[tuple[str, Request]], total: int
) -> Iterator[tuple[str, Request, Result | Failure]]:
    """Yield each named request as it ends. Few are under way at once, so memory stays flat."""
    from tqdm import tqdm

    waiting = iter(requests)
    running: dict[Future[Result], tuple[str, Request]] = {}
    ended = 0
    with tqdm(total=total, unit="run", disable=None, leave=False) as bar:
        while True:
            for name, request in islice(waiting, 2 * runner.jobs - len(running)):
                running[runner.submit(request)] = name, request
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                name, request = running.pop(future)
                outcome = _outcome(request, future)
                ended += 1
                bar.update()
                if bar.disable:
                    print(f"[{ended}/{total}] {name}: {_state(outcome)}", file=sys.stderr, flush=True)
                yield name, request, outcome


def run_chapters(
    chapters: Sequence[Chapter],
    data: str,
    *,
    jobs: int | None = None,
    threads: int | None = None,
    use_cache: bool = True,
    rerun: bool = False,
    timeout: float | None = None,
) -> dict[Chapter, Result | Failure]:
    """Run each chapter with its default settings on one kind of data."""
    requests = {
        chapter.slug: Planner(chapter, timeout or BOOK_TIMEOUT_SECONDS).request(
            {"data": chapter.best_data(data)}
        )
        for chapter in chapters
    }
    packages = [name for request in requests.values() for name in request.code.packages]
    with LocalRunner(packages, jobs=jobs, threads=threads, use_cache=use_cache, rerun=rerun) as runner:
        ended = {slug: outcome for slug, _, outcome in run_all(runner, requests.items(), len(requests))}
    return {chapter: ended[chapter.slug] for chapter in chapters}


def combine_failures(outcomes: Iterable[Result | Failure]) -> Failure | None:
    """Join the failures into one, which is a refusal only if all of them are."""
    failures = [outcome for outcome in outcomes if not isinstance(outcome, Result)]
    if not failures:
        return None
    if all(isinstance(failure, InputError) for failure in failures):
        return failures[0]
    return RunError("\n\n".join(dict.fromkeys(map(str, failures))))


def _outcome(request: Request, future: Future[Result]) -> Result | Failure:
    try:
        return future.result()
    except (RunError, InputError) as failure:
        return type(failure)(str(failure))  # without the traceback, whose frames hold a whole notebook
    except Exception as error:  # a lost worker, for one
        return RunError(f"{request.chapter.slug} could not be run: {type(error).__name__}: {error}")


def _state(outcome: Result | Failure) -> str:
    if isinstance(outcome, Result):
        return "cached" if outcome.cached else "done"
    return "failed"
