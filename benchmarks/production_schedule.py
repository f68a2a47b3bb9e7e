"""The least weighted tardiness on one line, beside the time that CP-SAT takes to reach the same value."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from ortools.sat.python import cp_model

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation import scheduling
from restudy.methods.optimisation.scheduling.kernel import simulate

PEER_SECONDS = 15


def comparisons() -> Iterator[Comparison]:
    for size in (10, 20):
        quantity, weight = np.random.default_rng(0).integers(1, [[100], [10]], (2, size))
        due = np.random.default_rng(1).integers(quantity.sum() // 5, quantity.sum() * 4 // 5, size)
        orders = pd.DataFrame(
            {"order": range(size), "product": "a", "quantity": quantity, "weight": weight, "due": due}
        )
        line = pd.DataFrame({"line": ["a"], "product": "a", "rate": 60, "workers": 0})
        ours = partial(_ours, scheduling.Factory(orders, line, pd.DataFrame(0, ["a"], ["a"]), 1))
        theirs = partial(_peer, orders, ours())
        assert theirs() >= ours()
        peer = f"CP-SAT, stopped at that value or at {PEER_SECONDS} s"
        yield compare(
            "Schedule one line", f"{size} orders", peer, ours=ours, theirs=theirs, repeats=1, warm_up=False
        )


def _ours(factory: scheduling.Factory) -> int:
    design = scheduling.anneal(
        factory, [0, 0, 0, 0, 1], evaluations=5000 * len(factory.orders), heat=1000, rng=0
    )
    return int(simulate(factory.plant, design[None])[0][0, 4])


def _peer(orders: pd.DataFrame, target: int) -> float:
    model, horizon, spans, costs = cp_model.CpModel(), int(orders["quantity"].sum()), [], []
    for order in orders.itertuples():
        start, late = model.new_int_var(0, horizon - order.quantity, ""), model.new_int_var(0, horizon, "")
        spans.append(model.new_fixed_size_interval_var(start, order.quantity, ""))
        model.add(late >= start + order.quantity - order.due)
        costs.append(order.weight * late)
    model.add_no_overlap(spans)
    model.minimize(sum(costs))

    class Enough(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            if self.objective_value <= target:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PEER_SECONDS
    solver.solve(model, Enough())
    return solver.objective_value
