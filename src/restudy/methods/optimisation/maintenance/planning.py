"""Whole plans. Once each repair has its period, the calendar follows and the periods are routed apart."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.optimisation.maintenance.routing import MAX_EXACT, Round, route
from restudy.methods.optimisation.maintenance.services import Service
from restudy.toolkit.progress import progress

MAX_CALENDARS = 5000
Repairs = tuple[int, ...]
#: A period's visits, as a site's number and whether it is a repair.
Visits = tuple[tuple[int, bool], ...]


class Plan(NamedTuple):
    """A plan's cost, its periods of waiting in all, and a row for each visit."""

    cost: float
    waiting: int
    visits: pd.DataFrame


class Planner:
    """Plans one service, and remembers the best tours for each set of visits.

    Attributes
    ----------
    is_exact
        Whether :meth:`front` tries every calendar and every tour. Otherwise ``effort`` sets its search.
    """

    def __init__(self, service: Service, *, effort: float = 1, rng: int) -> None:
        self.service, self._effort, self._rng = service, effort, rng
        self._tours: dict[Visits, tuple[float, list[list[int]]]] = {}
        self._sites = [service.sites.index.get_loc(site) for site, _ in service.breakdowns]
        self._windows = service.sites[["earliest", "latest", "penalty"]].to_numpy(float).T
        self._crew = service.technicians[["service", "repair", "wage"]].to_numpy(float)
        calendars = math.prod(map(len, service.repair_periods))
        self.is_exact = calendars <= MAX_CALENDARS and len(service.sites) <= MAX_EXACT + 1

    def front(self) -> list[Plan]:
        """Return the cheapest plan for each waiting time at which waiting longer saves anything."""
        options = self.service.repair_periods
        if self.is_exact:
            tried = list(product(*options))
        else:
            tried = [self.at_once(), self.piggyback(), *self._delay_one_by_one()]
        ranked = sorted((sum(repairs), round(self._cost(repairs), 6), repairs) for repairs in tried)
        least = np.minimum.accumulate([np.inf, *(cost for _, cost, _ in ranked)])
        return [
            self.plan(repairs) for (_, cost, repairs), bar in zip(ranked, least, strict=False) if cost < bar
        ]

    def at_once(self) -> Repairs:
        """Repair everything as early as is allowed."""
        return tuple(options[0] for options in self.service.repair_periods)

    def piggyback(self) -> Repairs:
        """With no foresight of breakdowns: repair when another visit is due anyway, or when time runs out."""
        repairs = [options[-1] for options in self.service.repair_periods]
        for period in range(1, self.service.periods + 1):
            if self._calendar(tuple(repairs))[period - 1]:
                repairs = [
                    min(when, period) if period in options else when
                    for when, options in zip(repairs, self.service.repair_periods, strict=True)
                ]
        return tuple(repairs)

    def plan(self, repairs: Repairs) -> Plan:
        """Spell out the plan in which each breakdown is repaired in the given period."""
        service, rows = self.service, []
        for period, visits in enumerate(self._calendar(repairs), 1):
            for who, tour in enumerate(self._route(visits)[1]):
                here, clock = 0, self._windows[0, 0]
                for site, is_repair in (visits[place - 1] for place in tour):
                    start = max(
                        clock + 60 * service.kilometres[here, site] / service.speed, self._windows[0, site]
                    )
                    here, clock = site, start + self._crew[who, int(is_repair)]
                    kind = "repair" if is_repair else "service"
                    rows.append(
                        (
                            period,
                            service.technicians.index[who],
                            service.sites.index[site],
                            kind,
                            start,
                            clock,
                        )
                    )
        waiting = sum(repairs) - sum(period for _, period in service.breakdowns)
        return Plan(
            self._cost(repairs),
            waiting,
            pd.DataFrame(rows, columns=["period", "technician", "site", "kind", "start", "end"]),
        )

    def _calendar(self, repairs: Repairs) -> list[Visits]:
        broken = {
            (site, period): when
            for site, (_, period), when in zip(self._sites, self.service.breakdowns, repairs, strict=True)
        }
        due, calendar = dict.fromkeys(range(1, len(self.service.sites)), (1, False)), []
        for period in range(1, self.service.periods + 1):
            due |= {site: (when, True) for (site, since), when in broken.items() if since == period}
            calendar.append(
                tuple((site, is_repair) for site, (when, is_repair) in due.items() if when == period)
            )
            due |= {site: (period + self.service.interval, False) for site, _ in calendar[-1]}
        return calendar

    def _cost(self, repairs: Repairs) -> float:
        return float(sum(self._route(visits)[0] for visits in self._calendar(repairs)))

    def _route(self, visits: Visits) -> tuple[float, list[list[int]]]:
        if visits not in self._tours:
            service, places = self.service, [0, *(site for site, _ in visits)]
            work = np.where(
                service.may_visit[:, places], self._crew[:, [0, *(int(kind) for _, kind in visits)]], -1
            )
            work[:, 0] = 0
            arrays = (
                *self._windows[:, places],
                work,
                self._crew[:, 2] / 60,
                np.zeros(len(places)),
                np.zeros((len(work), 3)),
            )
            distances, pace = (
                service.kilometres[np.ix_(places, places)] * service.travel_cost,
                60 / service.speed / service.travel_cost,
            )
            period = Round(distances, pace, *map(np.ascontiguousarray, arrays))
            self._tours[visits] = route(
                period, iterations=round(self._effort * (60 + 4 * len(visits))), rng=self._rng
            )
        return self._tours[visits]

    def _delay_one_by_one(self) -> list[Repairs]:
        """From the least waiting on, keep putting off a repair that saves much for each period of waiting.

        As in a lazy greedy choice, only the most promising few are costed again in each round.
        """
        options, path = self.service.repair_periods, [self.at_once()]
        promise = {(n, when): -np.inf for n, own in enumerate(options) for when in own[1:]}
        for _ in progress(range(len(promise)), label="Planning", unit="repair"):
            now, cost, trials = path[-1], self._cost(path[-1]), {}
            promise = {(n, when): value for (n, when), value in promise.items() if when > now[n]}
            for n, when in sorted(promise, key=promise.__getitem__)[
                : None if len(path) == 1 else math.ceil(4 * self._effort)
            ]:
                trials[n, when] = (*now[:n], when, *now[n + 1 :])
                promise[n, when] = round((self._cost(trials[n, when]) - cost) / (when - now[n]), 6)
            if trials:
                path.append(trials[min(trials, key=promise.__getitem__)])
        return path


def weighted_choice(points: Sequence[tuple[float, float]], alpha: float) -> int:
    """Pick the pair of cost and waiting whose sum is least under weights ``alpha`` and ``1 - alpha``."""
    values = np.array(points, dtype=float)
    scaled = (values - values.min(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-9)
    return int((scaled @ [alpha, 1 - alpha]).round(9).argmin())
