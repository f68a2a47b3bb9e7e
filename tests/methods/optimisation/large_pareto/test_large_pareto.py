import math
import subprocess
import sys
from itertools import count, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.optimisation import large_pareto as large
from restudy.methods.optimisation.evolution import Problem, hypervolume
from restudy.methods.optimisation.large_pareto import searches

BASES = {
    "s": lambda y: sum(v * v for v in y),
    "m": lambda y: max(map(abs, y)),
    "r": lambda y: sum(100 * (a * a - b) ** 2 + (a - 1) ** 2 for a, b in pairwise(y)),
    "t": lambda y: sum(v * v - 10 * math.cos(math.tau * v) + 10 for v in y),
    "g": lambda y: BASES["s"](y) / 4000 - math.prod(math.cos(v / i**0.5) for i, v in enumerate(y, 1)) + 1,
    "a": lambda y: (
        20
        + math.e
        - 20 * math.exp(-0.2 * (BASES["s"](y) / len(y)) ** 0.5)
        - math.exp(sum(math.cos(math.tau * v) for v in y) / len(y))
    ),
}


def plain_lsmop(number, design):
    size, x = len(design), design[0] / 1000
    link = [i / size if number < 5 else math.cos(math.pi * i / 2 / size) for i in range(1, size + 1)]
    y, g = [(1 + u) * v - 10 * x for u, v in zip(link, design, strict=True)][1:], []
    for base, share in zip(
        ["ss", "gm", "tr", "ag", "ss", "rm", "ar", "gs", "sa"][number - 1], (0.342, 0.8551), strict=True
    ):
        length = int(share / 1.1971 * (size - 1) / 5)
        g.append(sum(BASES[base](y[k * length : (k + 1) * length]) for k in range(5)) / (5 * length))
        y = y[5 * length :]
    if number == 9:
        return x, 2 * (2 + sum(g)) - x * (1 + math.sin(3 * math.pi * x))
    if number < 5:
        return (1 + g[0]) * x, (1 + g[1]) * (1 - x)
    return (1 + sum(g)) * math.cos(math.pi * x / 2), (1 + g[1]) * math.sin(math.pi * x / 2)


@pytest.mark.parametrize("number", range(1, 10))
@settings(max_examples=4, derandomize=True, deadline=None)
@given(seed=st.integers(0, 999))
def test_whole_and_updated_scores_equal_a_plain_loop(number, seed):
    function = large.Lsmop(number, 200)
    design, other = function.space.sample(2, np.random.default_rng(seed))
    places = np.array([0, 1, 77, 150, 199])
    changed = np.where(np.arange(200) == places[:, None], other, design)
    expected = [plain_lsmop(number, row.tolist()) for row in changed]
    assert np.allclose(function(changed), expected, rtol=1e-10, atol=1e-9)
    assert np.allclose(function.neighbours(design, places, other[places]), expected, rtol=1e-10, atol=1e-9)


def test_the_hybrid_gives_valid_trade_offs_that_beat_chance_with_or_without_the_shortcut():
    function = large.Lsmop(5, 200)
    fast, slow = Problem(function, function.space), Problem(lambda x: function(x), function.space)
    front, same = (large.spend(large.hybrid(problem, rng=0), 3000).front() for problem in (fast, slow))
    assert (front.designs == same.designs).all() and np.allclose(function(front.designs), front.objectives)
    assert front.designs.min() >= 0 and front.designs[:, 1:].max() <= 10
    assert (np.diff(front.objectives, axis=0) * [1, -1] > 0).all()
    chance = large.spend(large.best_of_random(fast, rng=0), 3000).front()
    assert hypervolume(front.objectives, [40, 40]) > hypervolume(chance.objectives, [40, 40])


def test_a_search_stops_when_it_stalls_or_runs_out_of_time(monkeypatch):
    flat = Problem(lambda x: np.ones((len(x), 2)), large.Integers([0, 0], 9))
    assert len(list(large.hybrid(flat, neighbours=0, patience=5, rng=0))) == 7
    monkeypatch.setattr(searches.time, "perf_counter", count().__next__)
    assert large.spend(((step, 1) for step in count(1)), 100, seconds=7) == 7


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_fifty_thousand_variables_fit_in_a_gigabyte():
    script = (
        "from restudy.methods.optimisation.large_pareto.experiment import peak_gigabytes as p; "
        "p(50_000, 20, 50); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 1_000_000


def test_prices_come_close_to_linear_programming_with_plans_that_are_feasible():
    plan = large.simulate_plan(300, rng=1)
    items, front = plan.items, large.spend(large.by_prices(plan, rng=0), 1000).front()
    for amounts, scores in zip(front.designs, front.objectives, strict=True):
        assert (items["low"] <= amounts).all() and (amounts <= items["high"]).all()
        assert items["hours"] @ amounts <= 0.55 * items["hours"] @ items["high"]
        assert scores == pytest.approx([-items["margin"] @ amounts, items["failure"] @ amounts])
    exact = large.linear_front(plan, 100)
    share = hypervolume(front.objectives, exact.max(axis=0)) / hypervolume(exact, exact.max(axis=0))
    assert 0.93 < share < 1.01


@pytest.mark.parametrize(("row", "message"), [("5,2,1", "row 3.*low is above"), ("0,2,", "row 3.*is empty")])
def test_a_bad_item_is_named(tmp_path, row, message):
    (tmp_path / "items.csv").write_text(f"Min,Max,Unit Price\n0,3,2\n{row}\n")
    (tmp_path / "p.txt").write_text("maximise sum(unit_price * x)\nminimise sum(x)")
    with pytest.raises(InputError, match=message):
        large.read_plan(tmp_path / "items.csv", tmp_path / "p.txt")
