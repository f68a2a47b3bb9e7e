"""Fixed plans: Webster's formula, and a check of any plan against the demand."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.control.signals.kernel import MIN_GREEN
from restudy.methods.control.signals.network import Demand, Integers, Network

LONGEST_CYCLE = 180


def webster_plan(network: Network, demand: Demand) -> Integers:
    """Work out each junction's seconds of green for the busiest hour, by Webster's formula.

    The cycle is (1.5 L + 5) / (1 - Y), where L is the time lost to clearance and Y the share of time that
    the flows need, and the phases share the rest by need. Where phases overlap, the smallest set of them
    that serves every used turn is taken. Near or over capacity the cycle stops at 180 s.
    """
    peak = demand.busiest_hour()
    need = peak.vehicles_by_turn(network) / peak.seconds / network.rate
    matters = (demand.vehicles_by_turn(network) > 0) & network.green[:-1].any(axis=0)
    plan = np.zeros_like(network.plan)
    for junction, phases in enumerate(network.phases):
        turns = np.arange(len(need))[network.turns_of(junction)]
        turns = turns[matters[turns] & ~network.green[[*range(phases), -1]][:, turns].all(axis=0)]
        serves = network.green[:phases, turns]
        options = [(_shares(serves[chosen], need[turns]), chosen) for chosen in _smallest_covers(serves)]
        shares, chosen = min(options, key=lambda option: round(option[0].sum(), 9))
        lost = len(chosen) * network.clearance[junction]
        cycle = min(LONGEST_CYCLE, (1.5 * lost + 5) / max(1e-9, 1 - shares.sum()))
        plan[junction, chosen] = np.maximum(MIN_GREEN, np.round((cycle - lost) * shares / shares.sum()))
    return plan


def saturation(network: Network, demand: Demand, plan: Integers) -> NDArray[np.float64]:
    """Return each turn's vehicles in the busiest hour, as a share of what the plan can let through.

    Above 1 the plan is infeasible: the queue grows for as long as that flow lasts.
    """
    peak, open_share = demand.busiest_hour(), np.zeros(len(network.turns))
    for junction, greens in enumerate(plan):
        used = np.count_nonzero(greens)
        seconds = np.append(greens, used * network.clearance[junction] if used > 1 else 0)
        turns = network.turns_of(junction)
        open_share[turns] = seconds @ network.green[:, turns] / seconds.sum()
    return peak.vehicles_by_turn(network) / np.maximum(1e-9, open_share * network.rate * peak.seconds)


def plan_table(network: Network, plan: Integers) -> pd.DataFrame:
    """List a plan's phases beside the present ones."""
    rows = []
    for junction, name in enumerate(network.junctions):
        turns = network.turns_of(junction)
        for phase in range(network.phases[junction]):
            lit = "; ".join(np.array(network.turns[turns])[network.green[phase, turns]])
            seconds = network.plan[junction, phase], plan[junction, phase], network.clearance[junction]
            rows.append((name, phase + 1, *seconds, lit))
    columns = ["junction", "phase", "present_green_s", "green_s", "clearance_s", "green_turns"]
    return pd.DataFrame(rows, columns=columns)


def _smallest_covers(serves: NDArray[np.bool_]) -> list[list[int]]:
    for size in range(1, len(serves)):
        sets = map(list, combinations(range(len(serves)), size))
        if covers := [chosen for chosen in sets if serves[chosen].any(axis=0).all()]:
            return covers
    return [list(range(len(serves)))]


def _shares(serves: NDArray[np.bool_], need: NDArray[Any]) -> NDArray[Any]:
    """Find the least share of time for each phase that gives every turn its need."""
    from scipy.optimize import linprog

    alone = serves.sum(axis=0) == 1
    own = (serves[:, alone] * need[alone]).max(axis=1, initial=1e-6)
    if (own @ serves >= need).all():
        return own
    # Time that several phases could give goes to the busiest, so the answer is unique.
    price = 1 + 1e-4 * np.argsort(np.argsort(-own, kind="stable"))
    return linprog(price, -1.0 * serves.T, -need, bounds=(1e-6, None)).x
