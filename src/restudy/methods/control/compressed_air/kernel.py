"""The compiled loop: each second the agents decide, and then the air flows."""

from typing import Any

import numba
import numpy as np

ATMOSPHERE = 1.0
CRITICAL_RATIO = 0.3
HORIZON = 3
BAND = 0.2
RANDOM, THRESHOLDS, FORESTS = range(3)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def flow(conductance: float, upstream: float, downstream: float) -> float:
    """Return litres of free air a second by ISO 6358, between pressures above the atmosphere."""
    high, low = max(upstream, downstream) + ATMOSPHERE, min(upstream, downstream) + ATMOSPHERE
    unchoked = max(0.0, (low / high - CRITICAL_RATIO) / (1 - CRITICAL_RATIO))
    size = conductance * high * np.sqrt(max(0.0, 1 - unchoked * unchoked))
    return size if upstream > downstream else -size


@numba.njit(cache=True, nogil=True, error_model="numpy")
def predict(feature: Any, number: Any, row: Any) -> float:
    """Return the mean of a forest's trees for one row."""
    total = 0.0
    for tree in range(len(feature)):
        node = 1
        while feature[tree, node] >= 0:
            node = 2 * node + (row[feature[tree, node]] > number[tree, node])
        total += number[tree, node]
    return total / len(feature)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def describe(row: Any, action: float, own: Any, heard: Any, said: Any, said_until: Any, target: int) -> None:
    """Fill ``row`` with all that an agent knows, to predict its sensors for the second ``target``."""
    row[0], at = action, 1
    for first in range(len(own)):
        for second in range(first, len(own)):
            row[at] = own[first] - (own[second] if second > first else 0.0)
            at += 1
    for channel in range(len(heard)):
        if heard[channel]:
            # A message that does not reach as far as the target gives its last prediction.
            last = min(target, said_until[channel])
            row[at], row[at + 1] = said[last, channel], said[last, channel] - said[max(0, last - 1), channel]
            row[at + 2] = last == target
            at += 3


@numba.njit(cache=True, nogil=True, error_model="numpy")
def advance(
    air: Any, agents: Any, forests: Any, chance: Any, log: Any, mode: int, start: int, stop: int
) -> None:
    """Run from ``start`` to ``stop``. A *channel* is one sensor of one agent."""
    litres, safety, ends, strength, outlets, broken, substeps = air
    first_channel, vessel_of, goals, hears = agents
    feature, number = forests
    noise, horizons, coins, explores = chance
    pressure, actions, rows, said, said_until, decides_at, balance = log
    plans, own = np.zeros((3, HORIZON + 1, len(vessel_of))), np.zeros(len(vessel_of))
    row = np.zeros(rows.shape[2])
    for now in range(start, stop):
        for channel in range(len(own)):
            own[channel] = pressure[now, vessel_of[channel]] + noise[now, vessel_of[channel]]
        for agent in range(len(ends)):
            low, high = first_channel[agent], first_channel[agent + 1]
            action = actions[max(0, now - 1), agent]
            if mode == THRESHOLDS:
                excess = 0.0
                for channel in range(low, high):
                    excess += (own[channel] - goals[channel]) / (high - low)
                action = 1 if excess < -BAND else 0 if excess > BAND else action
            elif now >= decides_at[agent]:
                action = coins[now, agent]
                if mode == FORESTS:
                    lead = 0.0
                    for option in range(2):
                        for channel in range(low, high):
                            plans[option, 0, channel] = own[channel]
                        for step in range(horizons[now, agent]):
                            state = plans[option, step, low:high]
                            describe(row, 1.0 * option, state, hears[agent], said, said_until, now + step + 1)
                            for channel in range(low, high):
                                value = state[channel - low] + predict(feature[channel], number[channel], row)
                                plans[option, step + 1, channel] = value
                                lead += (1 - 2 * option) * (value - goals[channel]) * (value - goals[channel])
                    if not explores[now, agent] and abs(lead) > 1e-12:
                        action = 1 if lead > 0 else 0
            actions[now, agent] = action
            describe(rows[agent, now], 1.0 * action, own[low:high], hears[agent], said, said_until, now + 1)
        # Messages go out once all have decided, so the order of the agents does not matter.
        for agent in range(len(ends)):
            if now >= decides_at[agent]:
                decides_at[agent] = now + horizons[now, agent]
                for channel in range(first_channel[agent], first_channel[agent + 1]):
                    if mode == FORESTS:
                        said_until[channel] = decides_at[agent]
                        for step in range(horizons[now, agent] + 1):
                            said[now + step, channel] = plans[actions[now, agent], step, channel]

        after = pressure[now + 1]
        for vessel in range(len(litres)):
            after[vessel] = pressure[now, vessel]
        for _ in range(substeps):
            for agent in range(len(ends)):
                a, b = ends[agent, 0], ends[agent, 1]
                if not actions[now, agent] or broken[now] == agent:
                    continue
                if a < 0:
                    moved = strength[agent] / substeps
                    balance[0] += moved
                else:
                    # Never more than levels the two, or the pressures would swing about each other.
                    level = abs(after[a] - after[b]) / (1 / litres[a] + 1 / litres[b])
                    moved = max(-level, min(level, flow(strength[agent], after[a], after[b]) / substeps))
                    after[a] -= moved / litres[a]
                after[b] += moved / litres[b]
            for vessel in range(len(litres)):
                lost = flow(outlets[now, vessel], after[vessel], 0.0) / substeps
                left = max(0.0, min(safety[vessel], after[vessel] - lost / litres[vessel]))
                balance[1] += (after[vessel] - left) * litres[vessel]
                after[vessel] = left
