"""A check of a plan against the rules, which shares no code with the planner."""

import pandas as pd

from restudy.methods.optimisation.maintenance.services import Service


def check_plan(service: Service, visits: pd.DataFrame) -> tuple[float, int]:
    """Return a plan's cost and waiting, or raise ``ValueError`` if it breaks a rule."""
    return _cost(service, visits), sum(_waiting(service, site, visits) for site in service.sites.index[1:])


def _waiting(service: Service, site: str, visits: pd.DataFrame) -> int:
    own, waiting, last, broken_since = visits[visits["site"] == site], 0, 1 - service.interval, None
    for period in range(1, service.periods + 1):
        broken_since = period if (site, period) in service.breakdowns and not broken_since else broken_since
        kinds = own["kind"][own["period"] == period].tolist()
        if (
            broken_since
            and kinds == ["repair"]
            and service.delays[0] <= period - broken_since <= service.delays[1]
        ):
            waiting, broken_since = waiting + period - broken_since, None
        elif kinds != (["service"] if not broken_since and period - last == service.interval else []):
            raise ValueError(f"{site} gets {kinds} in period {period}, against the rules")
        last = period if kinds else last
    if broken_since or (own["kind"] == "repair").sum() != [name for name, _ in service.breakdowns].count(
        site
    ):
        raise ValueError(f"{site} is left broken")
    return waiting


def _cost(service: Service, visits: pd.DataFrame) -> float:
    kilometres = pd.DataFrame(service.kilometres, service.sites.index, service.sites.index)
    depot, cost = service.sites.iloc[0], 0.0
    for (_, name), tour in visits.sort_values("start", kind="stable").groupby(["period", "technician"]):
        who, here, free = service.technicians.loc[name], depot.name, depot.earliest
        for visit in tour.itertuples():
            site, leg = service.sites.loc[visit.site], kilometres.loc[here, visit.site]
            if who.sites and visit.site not in who.sites:
                raise ValueError(f"{name} may not visit {visit.site}")
            if visit.start + 1e-6 < max(site.earliest, free + 60 * leg / service.speed):
                raise ValueError(f"{name} starts too early at {visit.site}")
            cost += leg * service.travel_cost + max(visit.start - site.latest, 0) * site.penalty
            cost += who.wage * who[visit.kind] / 60
            here, free = visit.site, visit.start + who[visit.kind]
        leg = kilometres.loc[here, depot.name]
        cost += (
            leg * service.travel_cost + max(free + 60 * leg / service.speed - depot.latest, 0) * depot.penalty
        )
    return float(cost)
