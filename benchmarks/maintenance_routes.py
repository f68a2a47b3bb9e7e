"""One period's best tours, beside CP-SAT on the same model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from ortools.sat.python import cp_model

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation import maintenance

_FINE = 1000  # CP-SAT counts in whole numbers, so in thousandths


def comparisons() -> Iterator[Comparison]:
    for sites in (4, 7):
        service = replace(maintenance.simulate_service(sites=sites, rng=0), breakdowns=[], periods=1)
        ours, theirs = partial(_ours, service), partial(_peer, service)
        assert abs(ours() - theirs()) < 0.05
        yield compare(
            "Route a period exactly",
            f"{sites} sites",
            "CP-SAT",
            ours=ours,
            theirs=theirs,
            repeats=1,
            warm_up=False,
        )


def _ours(service: maintenance.Service) -> float:
    return maintenance.Planner(service, rng=0).front()[0].cost


def _peer(service: maintenance.Service) -> float:
    model, legs = cp_model.CpModel(), (service.kilometres * _FINE).round().astype(int).tolist()
    sites, places = list(service.sites.itertuples()), range(len(service.sites))
    starts = [model.new_int_var(site.earliest * _FINE, 2000 * _FINE, "") for site in sites]
    lates = [model.new_int_var(0, 2000 * _FINE, "") for _ in sites]
    skips, costs = [[model.new_bool_var("") for _ in sites] for _ in range(len(service.technicians))], []
    for who, skipped in zip(service.technicians.itertuples(), skips, strict=True):
        arcs = [(here, there, model.new_bool_var("")) for here, there in permutations(places, 2)]
        model.add_circuit([*arcs, *((place, place, skipped[place]) for place in places)])
        for here, there, used in arcs:
            costs.append(
                (legs[here][there] + bool(there) * round(who.service * who.wage / 60 * _FINE)) * used
            )
            if there:
                ready = starts[here] + bool(here) * who.service * _FINE + legs[here][there]
                model.add(starts[there] >= ready).only_enforce_if(used)
    for place in places[1:]:
        model.add_exactly_one(~skipped[place] for skipped in skips)
        model.add(lates[place] >= starts[place] - sites[place].latest * _FINE)
    model.minimize(sum(costs) + sum(late * site.penalty for late, site in zip(lates, sites, strict=True)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    return solver.objective_value / _FINE
