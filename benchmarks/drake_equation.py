"""The Drake equation's chance of N < 1, beside squigglepy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import squigglepy as sq

from benchmarks.timing import Comparison, compare
from restudy.methods.models.uncertain_products import drake, galaxy


def comparisons() -> Iterator[Comparison]:
    sq.set_seed(0)
    for size in (10_000, 1_000_000):
        ours, theirs = partial(_sampled, size), partial(_peer, size)
        assert abs(ours() - theirs()) < 3 / np.sqrt(size)
        yield compare("Sample the Drake equation", f"{size:,} draws", "squigglepy", ours=ours, theirs=theirs)
    assert abs(_convolved() - theirs()) < 2e-3
    size = "convolution, against 1,000,000 draws"
    yield compare("The chance of an empty galaxy", size, "squigglepy", ours=_convolved, theirs=theirs)


def _sampled(size: int) -> float:
    return (galaxy().sample(size, rng=0) < 0).mean()


def _convolved() -> float:
    return galaxy().distribution.chance_below(1)


def _peer(size: int) -> float:
    # The peer works in logarithms too, which is its fastest way and spares it from overflow.
    six = sum(sq.uniform(*np.log(ends)) @ size for ends in drake.TABLE_1.values())
    volume, time = (sq.uniform(*np.log(ends)) @ size for ends in [(1e-35, 1e15), (1e7, 1e10)])
    expected = np.exp(np.clip(sq.norm(mean=0, sd=drake.SIGMA) @ size + volume + time, -700, 700))
    return (six + np.log(-np.expm1(-expected)) < 0).mean()
