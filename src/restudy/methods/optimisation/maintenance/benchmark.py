"""Published cases of one period's routing, with hard windows, loads and limits on who may serve whom."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.optimisation.maintenance.routing import Round, route
from restudy.toolkit.progress import progress

# A price for each unit beyond a hard limit, high enough that no good answer pays it.
_HARD = 100.0


def read_case(file: Path) -> tuple[Round, list[list[int]], float]:
    """Read a case in VRPLIB's format, with its best known tours and their published length."""
    head, *parts = re.split(r"(\w+)_SECTION", file.read_text().replace("EOF", ""))
    rows = {
        name: [list(map(float, line.split()[1:])) for line in body.strip().splitlines()]
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }
    points, windows = np.array(rows["NODE_COORD"]), np.array(rows["TIME_WINDOW"]).T.copy()
    allowed = [np.isin(np.arange(len(points)) + 1, [1, *own]) for own in rows["VEHICLES_ALLOWED_CLIENTS"]]
    hours = float(head.partition("MAX_DURATION:")[2].split()[0])
    case = Round(
        np.linalg.norm(points[:, None] - points, axis=2).round(3),
        1.0,
        windows[0],
        windows[1],
        np.full(len(points), _HARD),
        np.where(allowed, np.ravel(rows["SERVICE_TIME"]), -1),
        np.zeros(len(allowed)),
        np.ravel(rows["DEMAND"]),
        np.array([[load, hours, _HARD] for (load,) in rows["CAPACITY"]]),
    )
    *tours, cost = (
        line.partition(":")[2].split() for line in file.with_suffix(".sol").read_text().strip().splitlines()
    )
    return case, [list(map(int, tour)) for tour in tours], float(cost[0]) / 1000


def checked_length(case: Round, tours: list[list[int]]) -> float:
    """Return the tours' length, or infinity if they break a limit. It shares no code with the search."""
    if sorted(place for tour in tours for place in tour) != list(range(1, len(case.loads))):
        return np.inf
    length = 0.0
    for who, tour in enumerate(tours):
        legs = list(zip([0, *tour], [*tour, 0], strict=True))
        leave = case.latest[0]  # the latest start that keeps every window, found backwards
        for here, there in reversed(legs):
            leave = min(case.latest[here], leave - case.distances[here, there] - case.work[who, here])
        clock = leave = max(leave, case.earliest[0])
        for here, there in legs:
            clock = max(clock + case.work[who, here] + case.distances[here, there], case.earliest[there])
            length += (
                case.distances[here, there]
                if clock <= case.latest[there] + 1e-6 and case.work[who, there] >= 0
                else np.inf
            )
        if clock - leave > case.limits[who, 1] + 1e-6 or case.loads[tour].sum() > case.limits[who, 0]:
            return np.inf
    return float(length)


def solve_cases(folder: Path, *, iterations: int, rng: int) -> pd.DataFrame:
    """Tabulate each case's published length, our check of it, and the lengths that we reach."""
    rows = []
    for file in progress(sorted(folder.rglob("*.vrp")), label="Routing", unit="case"):
        case, tours, published = read_case(file)
        ours = checked_length(case, route(case, iterations=iterations, rng=rng)[1])
        first = checked_length(case, route(case, iterations=iterations // 100, rng=rng)[1])
        rows.append((file.stem, len(case.loads) - 1, published, checked_length(case, tours), first, ours))
    return pd.DataFrame(rows, columns=["case", "sites", "best known", "rechecked", "quick search", "ours"])
