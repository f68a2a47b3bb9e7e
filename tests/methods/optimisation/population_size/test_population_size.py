import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.optimisation import evolution
from restudy.methods.optimisation import population_size as sizing
from restudy.methods.optimisation.population_size import experiment, subproblems

seeds = given(st.integers(0, 10_000))
quick = settings(max_examples=25, derandomize=True, deadline=None)


@quick
@seeds
def test_the_elitist_tournament_hands_the_same_wins_to_the_fittest(seed):
    plain, elitist = (
        subproblems.choose_mates(4, mating, np.random.default_rng(seed))
        for mating in ("tournament", "elitist")
    )
    for before, after in zip(plain, elitist, strict=True):
        wins = sorted(np.bincount(before, minlength=10), reverse=True)
        assert np.bincount(after, minlength=10).tolist() == wins


@quick
@seeds
def test_ranking_all_groups_at_once_equals_ranking_each_alone(seed):
    generator = np.random.default_rng(seed)
    points, group = generator.integers(1025, size=(40, 2)) / 1024, np.arange(40) % 4
    violations = np.maximum(generator.normal(0.5, size=(40, 2)), 0)
    together = subproblems.constraint_ranking(points, violations, group)
    for rows in np.arange(40).reshape(10, 4).T:
        fronts = evolution.pareto_ranks(points[rows])
        broken = (violations[rows] > 0).sum(axis=1)
        measures = [list(broken), *map(list, violations[rows].T)]
        if not broken.all():
            measures.append(list(zip(fronts, -evolution.crowding(points[rows], fronts), strict=True)))
        assert together[rows].tolist() == [sum(o < m[i] for m in measures for o in m) for i in range(10)]


def test_designs_built_to_be_optimal_lie_on_the_known_lines():
    mw1 = np.append(0.3, (0.5 + np.arange(1, 15) / 30) ** (1 / 13))
    mw3 = [0.3]
    for _ in range(14):
        mw3.append(1 - (mw3[-1] - 0.5) ** 2)
    for name, design, second in [("MW1", mw1, 1 - 0.85 * 0.3), ("MW3", mw3, 0.7)]:
        scores = sizing.benchmark(name).problem.evaluate(np.array([design])).objectives
        assert scores[0] == pytest.approx([0.3, second])


def test_the_example_gives_brakes_that_an_independent_check_accepts(tmp_path):
    sizing.write_example(tmp_path)
    task, _ = sizing.pilot(evolution.read_formulas(tmp_path / "problem.txt"), 40, 20, rng=0)
    found = sizing.race(task, [40], generations=20, runs=1, rng=0)
    inner, outer, force, surfaces = found.front.designs.T
    assert (outer - inner >= 20).all() and (force <= 0.4 * np.pi * (outer**2 - inner**2) + 1e-9).all()
    assert set(surfaces) <= set(range(2, 12))
    assert (np.diff(found.front.objectives, axis=0) * [1, -1] > 0).all()
    assert all((np.diff(curves) > -1e-12).all() and curves.max() <= 1 for curves in found.quality.values())


def test_an_impossible_constraint_is_named(tmp_path):
    (tmp_path / "p.txt").write_text("a from 0 to 1\nminimise a\nmaximise 2 * a\na >= 3")
    with pytest.raises(InputError, match="misses `a >= 3` by 2"):
        sizing.pilot(evolution.read_formulas(tmp_path / "p.txt"), 20, 20, rng=0)


def test_runs_that_fall_short_are_counted():
    curves = np.array([[0, 0.95, 0.96], [0, 0, 0], [0, 0.5, 0.92]])
    runs = sizing.Race({("Elitist", 100): curves}, None).runs(0.9)
    row = sizing.costs(runs, workers=40).iloc[0]
    assert row[["runs", "reached", "generations", "evaluations", "rounds"]].tolist() == [3, 2, 3, 300, 9]
    summary = pd.DataFrame([{"benchmark": "A", "seed": 1} | experiment.as_results(runs[:1])])
    assert experiment.from_summary(summary)["A"][["size", "final", "generations"]].values.tolist() == [
        [100, 0.96, 2]
    ]
