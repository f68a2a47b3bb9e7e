"""The compiled queue model, second by second."""

from typing import Any

import numba
import numpy as np

MIN_GREEN = 5
DECISION_SECONDS = 10
LONGEST_RED = 120
LOOK_AHEAD = 15
#: What a controller knows of a phase. The last four are the same for all of a junction's phases.
FEATURES = (
    "queued",
    "approaching",
    "queued downstream",
    "can leave in one green",
    "already green",
    "already green x can leave",
    "already green x all queued",
    "constant",
    "all queued",
    "all queued, squared",
    "all approaching",
)
OF_PHASE = 7


@numba.njit(cache=True, nogil=True)
def run(layout: Any, vehicles: Any, control: Any, chance: Any, out: Any, seconds: int) -> tuple[int, int]:
    """Fill the arrays of ``out``, and return the seconds run and the decisions logged."""
    first_turn, source, target, rate, travel, room, green, phases, clearance = layout
    depart, route, routes = vehicles
    plan, weights, exploration = control
    errors, dice = chance
    delay, finish, turn_delay, longest, logged, log, queues, crossed, shown = out
    turns, junctions = len(source), len(phases)

    # Linked lists of vehicles: one for each turn, then one outside each road.
    lists = np.full((3, turns + len(travel)), -1)
    head, tail, moving = lists[0], lists[1], lists[2]
    each = np.zeros((3, len(depart)), np.int64)
    behind, ready, leg = each[0], each[1], each[2]
    tally = np.zeros((4, max(turns, len(travel))), np.int64)
    queued, red_for, on_road, exits = tally[0], tally[1], tally[2], tally[3]
    clocks = np.zeros((4, junctions), np.int64)
    phase, clearing, green_left, cost = clocks[0], clocks[1], clocks[2], clocks[3]
    credit, ahead = np.zeros(turns), np.zeros(len(travel))
    features = np.zeros((len(green) - 1, len(FEATURES)))
    for turn in range(turns):
        exits[source[turn]] += 1
    started = done = decisions = looks = rolls = now = 0

    while now < seconds and done < len(depart):
        while started < len(depart) and depart[started] <= now:
            ready[started] = now
            _append(head, tail, behind, turns + source[routes[route[started], 0]], started)
            started += 1
        for road in range(len(travel)):
            while head[turns + road] >= 0 and on_road[road] < room[road]:
                car = head[turns + road]
                head[turns + road] = behind[car]
                turn = routes[route[car], 0]
                delay[car] += now - ready[car]
                turn_delay[turn] += now - ready[car]
                ready[car] = now + travel[road]
                on_road[road] += 1
                _append(head, tail, behind, turn, car)
                if moving[turn] < 0:
                    moving[turn] = car
            ahead[road] = 0.0
        for turn in range(turns):
            while moving[turn] >= 0 and ready[moving[turn]] <= now:
                moving[turn] = behind[moving[turn]]
                queued[turn] += 1
            ahead[source[turn]] += queued[turn] / exits[source[turn]]

        for j in range(junctions):
            if green_left[j] > 0:
                continue
            if len(plan):
                chosen = (phase[j] + (now > 0)) % phases[j]
                while plan[j, chosen] == 0:
                    chosen = (chosen + 1) % phases[j]
                green_left[j] = max(MIN_GREEN, plan[j, chosen])
            else:
                features[:] = 0.0
                all_queued = all_near = 0.0
                overdue, worst = -1, LONGEST_RED
                for turn in range(first_turn[j], first_turn[j + 1]):
                    car, count = moving[turn], 0
                    while car >= 0 and ready[car] <= now + LOOK_AHEAD:
                        car, count = behind[car], count + 1
                    seen = queued[turn] * errors[looks % len(errors)]
                    near = count * errors[(looks + 1) % len(errors)]
                    beyond = ahead[target[turn]] * errors[(looks + 2) % len(errors)]
                    looks += 3
                    all_queued, all_near = all_queued + seen, all_near + near
                    if red_for[turn] > worst:
                        overdue, worst = turn, red_for[turn]
                    for p in range(phases[j]):
                        if green[p, turn]:
                            features[p, 0] += seen
                            features[p, 1] += near
                            features[p, 2] += beyond
                            features[p, 3] += min(seen + near, rate[turn] * DECISION_SECONDS)
                chosen, best = phase[j], -np.inf
                explores = dice[rolls % len(dice)] < exploration
                for p in range(phases[j]):
                    row, stays = features[p], 1.0 * (p == phase[j])
                    row[4], row[5], row[6], row[7] = stays, stays * row[3], stays * all_queued, 1.0
                    row[8], row[9], row[10] = all_queued, all_queued * all_queued, all_near
                    value = 0.0
                    for k in range(OF_PHASE):
                        value += weights[j, k] * row[k]
                    if explores:
                        value = dice[(rolls + 1 + p) % len(dice)]
                    if value > best and (overdue < 0 or green[p, overdue]):
                        chosen, best = p, value
                rolls += 1 + phases[j]
                green_left[j] = DECISION_SECONDS
                if decisions < len(log):
                    for p in range(phases[j]):
                        for k in range(len(FEATURES)):
                            logged[decisions, p, k] = features[p, k]
                    entry = log[decisions]
                    entry[0], entry[1], entry[2], entry[3] = j, now, chosen, cost[j]
                    decisions += 1
            if chosen != phase[j] and now > 0:
                clearing[j] = clearance[j]
            phase[j] = chosen

        for j in range(junctions):
            lit = -1 if clearing[j] else phase[j]
            if clearing[j]:
                clearing[j] -= 1
            else:
                green_left[j] -= 1
            for turn in range(first_turn[j], first_turn[j + 1]):
                credit[turn] = credit[turn] + rate[turn] if green[lit, turn] else 0.0
                while queued[turn] and credit[turn] >= 1:
                    car = head[turn]
                    onward = routes[route[car], leg[car] + 1]
                    if onward >= 0 and on_road[target[turn]] >= room[target[turn]]:
                        break
                    head[turn] = behind[car]
                    queued[turn] -= 1
                    credit[turn] -= 1
                    on_road[source[turn]] -= 1
                    delay[car] += now - ready[car]
                    if now < len(crossed):
                        crossed[now, turn] += 1
                    if onward < 0:
                        finish[car] = now
                        done += 1
                        continue
                    leg[car] += 1
                    ready[car] = now + travel[target[turn]]
                    on_road[target[turn]] += 1
                    _append(head, tail, behind, onward, car)
                    if moving[onward] < 0:
                        moving[onward] = car
                credit[turn] = min(credit[turn], 0.5)  # unused green cannot be saved up
                red_for[turn] = red_for[turn] + 1 if queued[turn] and not green[lit, turn] else 0
                cost[j] += queued[turn]
                turn_delay[turn] += queued[turn]
                longest[turn] = max(longest[turn], queued[turn])
                if now < len(queues):
                    queues[now, turn], shown[now, j] = queued[turn], lit
        now += 1

    for car in range(started):
        if finish[car] < 0:
            delay[car] += max(0, now - ready[car])
    for waiting in range(turns, len(head)):
        car = head[waiting]
        while car >= 0:
            turn_delay[routes[route[car], 0]] += now - ready[car]
            car = behind[car]
    return now, decisions


@numba.njit(cache=True, nogil=True)
def _append(head: Any, tail: Any, behind: Any, line: int, car: int) -> None:
    if head[line] < 0:
        head[line] = car
    else:
        behind[tail[line]] = car
    tail[line], behind[car] = car, -1
