"""What every benchmark shares: time our code and a peer in turn, in one run."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """One row of the benchmark table. Times are median seconds."""

    job: str
    size: str
    peer: str
    our_seconds: float
    peer_seconds: float
    aim: float = 2


def compare(
    job: str,
    size: str,
    peer: str,
    *,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    repeats: int = 3,
    aim: float = 2,
    warm_up: bool = True,
) -> Comparison:
    """Alternate the two, so that a drift in the machine's speed falls on both."""
    if warm_up:
        ours(), theirs()
    pairs = [(_seconds(ours), _seconds(theirs)) for _ in range(repeats)]
    our_seconds, peer_seconds = map(statistics.median, zip(*pairs, strict=True))
    return Comparison(job, size, peer, our_seconds, peer_seconds, aim)


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
