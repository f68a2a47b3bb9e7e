"""Choosing a script, beside the same lazy greedy loop on Python's sets."""

import heapq
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import Comparison, compare
from restudy.methods.sound import reading_script as reading


def comparisons() -> Iterator[Comparison]:
    for size, budget in [(2_000, 100), (100_000, 1_000)]:
        phones = reading.transcribe(reading.simulate_sentences(size, rng=0), reading.letters).phones
        ours, theirs = partial(_ours, phones, budget), partial(_with_sets, phones, budget)
        assert ours() == theirs()
        size_text, peer = f"{budget:,} of {len(phones):,} sentences", "lazy greedy on Python sets"
        yield compare("Choose a script", size_text, peer, ours=ours, theirs=theirs, repeats=1, warm_up=False)


def _ours(phones: list[str], budget: int) -> list[int]:
    units = reading.Units(phones)
    return reading.choose_script(units, sentences=budget, weights=units.sizes > 0).tolist()


def _with_sets(phones: list[str], budget: int) -> list[int]:
    framed = [f"#{sentence}#" for sentence in phones]
    held = [{s[at : at + n] for n in (2, 3, 4) for at in range(len(s) - n + 1)} for s in framed]
    heap = sorted((-len(units) / len(phones[n]), n) for n, units in enumerate(held))
    heard: set[str] = set()
    script = []
    while len(script) < budget:
        n = heapq.heappop(heap)[1]
        held[n] = held[n] - heard
        entry = (-len(held[n]) / len(phones[n]), n)
        if entry <= heap[0]:
            script.append(n)
            heard |= held[n]
        else:
            heapq.heappush(heap, entry)
    return script
