from dataclasses import replace
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.optimisation import maintenance
from restudy.methods.optimisation.maintenance import routing

SERVICE = maintenance.simulate_service(rng=0)


def enumerated_front(service):
    sites, crew = service.sites.to_dict("index"), service.technicians.to_dict("records")

    def tour_cost(who, stops):
        here, clock, cost = sites["Depot"], sites["Depot"]["earliest"], 0
        for name, kind in [*stops, ("Depot", None)]:
            there = sites[name]
            leg = round(np.hypot(here["x"] - there["x"], here["y"] - there["y"]), 3)
            start, work = max(clock + leg, there["earliest"]), who.get(kind, 0)
            cost += leg + max(start - there["latest"], 0) * there["penalty"] + work * who["wage"] / 60
            here, clock = there, start + work
        return cost

    @cache
    def period_cost(visits):
        return min(
            sum(
                tour_cost(who, [v for v, n in zip(order, owners, strict=True) if n == k])
                for k, who in enumerate(crew)
            )
            for order in permutations(visits)
            for owners in product(range(3), repeat=len(visits))
        )

    best = {}
    for delays in product((1, 2), repeat=len(service.breakdowns)):
        visits = [[] for _ in range(20)]
        for name in list(sites)[1:]:
            period = 1
            for (site, broke), delay in zip(service.breakdowns, delays, strict=True):
                if site == name:
                    for due in range(period, broke, 3):
                        visits[due].append((name, "service"))
                    visits[broke + delay].append((name, "repair"))
                    period = broke + delay + 3
            for due in range(period, service.periods + 1, 3):
                visits[due].append((name, "service"))
        if not any(visits[service.periods + 1 :]):
            best[sum(delays)] = min(best.get(sum(delays), 1e9), sum(period_cost(tuple(v)) for v in visits))
    return [
        (cost, wait)
        for wait, cost in sorted(best.items())
        if all(cost < c - 1e-6 for w, c in best.items() if w < wait)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_the_front_is_that_of_enumeration(seed):
    service = maintenance.simulate_service(sites=3, periods=8, rng=seed)
    np.testing.assert_allclose(
        [p[:2] for p in maintenance.Planner(service, rng=0).front()], enumerated_front(service)
    )


@settings(max_examples=6)
@given(st.integers(1, 12), st.integers(1, 4), st.integers(0, 2), st.integers(0, 99))
def test_the_checker_confirms_every_plan(sites, interval, least, seed):
    service = maintenance.simulate_service(
        sites=sites, periods=6, interval=interval, delays=(least, 2), rng=seed
    )
    crew = service.technicians.assign(sites=[["Site 1"], [], []])
    planner = maintenance.Planner(replace(service, technicians=crew, speed=40, travel_cost=0.3), rng=0)
    for plan in [*planner.front()[:2], planner.plan(planner.piggyback())]:
        assert maintenance.check_plan(planner.service, plan.visits) == pytest.approx(plan[:2])


def test_the_search_reaches_the_exact_tours(monkeypatch):
    exact = maintenance.Planner(SERVICE, rng=0).front()[0].cost
    monkeypatch.setattr(routing, "MAX_EXACT", 0)
    assert maintenance.Planner(SERVICE, rng=0).front()[0].cost == pytest.approx(exact)


@pytest.mark.parametrize(
    "fault", [lambda v: v[1:], lambda v: v.assign(start=0), lambda v: v[v["kind"] != "repair"]]
)
def test_the_checker_refuses_a_broken_plan(fault):
    with pytest.raises(ValueError, match=r"against the rules|too early|left broken"):
        maintenance.check_plan(SERVICE, fault(maintenance.Planner(SERVICE, rng=0).front()[0].visits))


TABLES = {
    "sites": "Name;Lat;Lon;Opens;Closes\nMill;46,1;14,5;9:00;11:30\nDEPOT;46,0;14,5;;\n",
    "technicians": "technician,wage,service,repair,sites\nOne,30,20,60,mill\n",
    "breakdowns": "site,period\nMILL,4\n",
}


def read(folder, **changed):
    for name, text in (TABLES | changed).items():
        (folder / f"{name}.csv").write_text(text)
    return maintenance.read_service(*(folder / f"{name}.csv" for name in TABLES), periods=6)


def test_a_plan_by_hand(tmp_path):
    (plan,) = maintenance.Planner(read(tmp_path), rng=0).front()
    assert plan.visits[["period", "kind", "start"]].to_numpy().tolist() == [
        [1, "service", 540],
        [5, "repair", 540],
    ]
    assert plan.cost == pytest.approx(4 * 11.119 + 10 + 30)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("breakdowns", "4", "6", "Mill in period 6 cannot be repaired"),
        ("sites", "11:30", "8:30", "window of Mill"),
        ("sites", "DEPOT", "Barn;46;14;;\nDEPOT", "No technician may visit Barn"),
    ],
)
def test_an_impossible_case_is_refused_by_name(name, old, new, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, **{name: TABLES[name].replace(old, new)})
