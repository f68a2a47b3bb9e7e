"""Evaluation beside DEXiPy, and jRule beside its pseudo-code, since no other library makes such rules."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd
from dexipy.parse import read_dexi_from_string

from benchmarks.timing import Comparison, compare
from restudy.methods.models import dex
from restudy.methods.models.dex.boxes import slices


def comparisons() -> Iterator[Comparison]:
    yield _evaluation(100)
    yield _evaluation(10_000)
    yield _rules((3, 4, 4))
    yield _rules((3, 4, 4, 6, 6))


def _evaluation(count: int) -> Comparison:
    text = dex.simulate_dxi(39, rng=0)
    model, peer = dex.parse_dxi(text), read_dexi_from_string(text)
    generator = np.random.default_rng(0)
    places = pd.DataFrame({a.name: generator.integers(len(a.scale.words), size=count) for a in model.inputs})
    codes, records = 2**places, places.to_dict("records")
    expected = pd.DataFrame(peer.evaluate(records[:500]))
    np.testing.assert_array_equal(model.evaluate(codes)[expected.columns][:500], 2**expected)
    return compare(
        "Evaluate a DEX model of 39 inputs",
        f"{count:,} alternatives",
        "DEXiPy",
        ours=lambda: model.evaluate(codes),
        theirs=lambda: peer.evaluate(records, in_place=True),
        repeats=1 if count > 1000 else 3,
        warm_up=False,
        aim=10,
    )


def _rules(shape: tuple[int, ...]) -> Comparison:
    table = dex.monotone_table(shape, 4, rng=0)
    assert dex.jrule(table) == _as_printed(table)
    job, size = "Restate a decision table with jRule", f"{table.size:,} rows"
    return compare(
        job,
        size,
        "The pseudo-code, on NumPy",
        ours=lambda: dex.jrule(table),
        theirs=lambda: _as_printed(table),
    )


def _as_printed(table: np.ndarray) -> list[dex.Rule]:
    rules = []
    for output in np.unique(table):
        cells, covered = table == output, table != output
        rows = np.argwhere(cells)
        floor = rows.min(axis=0)
        for high in map(tuple, rows[::-1].tolist()):
            if not covered[high]:
                odometer = itertools.product(*(range(a, b + 1) for a, b in zip(floor, high, strict=True)))
                low = next(low for low in odometer if cells[slices(low, high)].all())
                covered[slices(low, high)] = True
                rules.append(dex.Rule(output, low, high))
    return sorted(rules)
