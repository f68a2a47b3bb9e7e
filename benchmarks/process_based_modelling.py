"""Simulating and fitting the tank models, beside SciPy's solver inside SciPy's differential evolution."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import differential_evolution

from benchmarks.timing import Comparison, compare
from restudy.methods.models.process_models import Series, System, fit_system, simulate_tanks, tanks

# Three constants are held, so that there is one right answer and the peer reaches it within seconds.
SOUGHT = ("tank1.ca", "tank2.ca")
RANGE = (0.5, 5.0)


def comparisons() -> Iterator[Comparison]:
    yield _simulation(rows=100, sets=1, aim=2)
    yield _simulation(rows=1000, sets=32, aim=20)
    yield _fit(rows=150)


def _peer(series: Series, rows: int) -> Callable[[dict[str, float]], np.ndarray]:
    time, voltage = series.time[:rows], series.inputs["pump1.v"][:rows]

    def simulate(values: dict[str, float]) -> np.ndarray:
        upper_area, upper_hole, lower_area, lower_hole, pump = (values[name] for name in tanks.PRINTED)

        def rates(t: float, levels: np.ndarray) -> tuple[float, float]:
            flow = 4.429 * upper_hole * max(levels[0], 0) ** 0.5
            out = 4.429 * lower_hole * max(levels[1], 0) ** 0.5
            return (pump * np.interp(t, time, voltage) - flow) / upper_area, (flow - out) / lower_area

        return solve_ivp(rates, time[[0, -1]], [0.20508, 0.38086], "LSODA", time, rtol=1e-5, atol=1e-5).y[1]

    return simulate


def _simulation(rows: int, sets: int, aim: float) -> Comparison:
    task = simulate_tanks(rows=rows)
    system, series = System(task, tanks.PHYSICAL), task.series[0]
    values = np.random.default_rng(0).uniform(0.8, 1.2, (sets, 5)) * list(tanks.PRINTED.values())
    peer = _peer(series, rows)

    def ours() -> np.ndarray:
        return system.run(series, values, substeps=4)[:, 0].T

    def theirs() -> np.ndarray:
        return np.array([peer(dict(zip(tanks.PRINTED, row, strict=True))) for row in values])

    np.testing.assert_allclose(ours(), theirs(), rtol=2e-3, atol=1e-2)
    size = f"{rows:,} rows, {sets} set{'s' * (sets > 1)} of constants"
    return compare("Simulate two tanks", size, "solve_ivp", ours=ours, theirs=theirs, aim=aim, warm_up=False)


def _fit(rows: int) -> Comparison:
    task = simulate_tanks(rows=rows)
    space = tanks.tank_space()
    for name, value in tanks.PRINTED.items():
        space.constants[name] = {"range": RANGE} if name in SOUGHT else {"value": value}
    task, observed = replace(task, space=space), task.observed(0)[:, 0]
    peer = _peer(task.series[0], len(observed))

    def ours() -> list[float]:
        return list(fit_system(System(task, tanks.PHYSICAL)).values.values())

    def error(point: np.ndarray) -> float:
        return np.mean((peer(tanks.PRINTED | dict(zip(SOUGHT, point, strict=True))) - observed) ** 2)

    def theirs() -> np.ndarray:
        return differential_evolution(error, [RANGE] * 2, popsize=16, polish=False, seed=0).x

    np.testing.assert_allclose(ours(), theirs(), rtol=0.01)
    size, name = f"{len(observed)} rows, 2 constants", "differential_evolution with solve_ivp"
    return compare("Fit a tank model", size, name, ours=ours, theirs=theirs, aim=20, repeats=1, warm_up=False)
