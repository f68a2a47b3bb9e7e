"""A made-up service company."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.optimisation.maintenance.services import Service


def simulate_service(
    *,
    sites: int = 6,
    periods: int = 10,
    interval: int = 3,
    delays: tuple[int, int] = (1, 2),
    rng: int | list[int],
) -> Service:
    """Scatter sites and breakdowns, with three technicians of whom the faster cost more."""
    generator = np.random.default_rng(rng)
    opens = 480 + 30 * generator.integers(0, 8, sites)
    places = pd.DataFrame(
        generator.integers(-40, 41, (sites, 2)), [f"Site {n + 1}" for n in range(sites)], ["x", "y"]
    )
    places = places.assign(earliest=opens, latest=opens + 30 * generator.integers(4, 9, sites), penalty=0.5)
    depot = pd.DataFrame({"x": 0, "y": 0, "earliest": 450, "latest": 1200, "penalty": 0.5}, ["Depot"])
    crew = {"wage": [24, 34, 54], "service": [45, 35, 25], "repair": [110, 80, 55], "sites": [[], [], []]}
    breakdowns = []
    for site in places.index:
        period = 1 + int(generator.integers(1, periods))
        while period + delays[0] <= periods:
            breakdowns.append((site, period))
            period += delays[1] + int(generator.integers(2, periods + 2))
    technicians = pd.DataFrame(crew, ["Junior", "Senior", "Expert"])
    return Service(pd.concat([depot, places]), technicians, breakdowns, periods, interval, delays)


def write_example(folder: Path) -> None:
    """Write the three tables of a company into ``company/``."""
    service, folder = simulate_service(rng=0), folder / "company"
    folder.mkdir()
    clocks = {
        name: [f"{m // 60}:{m % 60:02}" for m in service.sites[name]] for name in ("earliest", "latest")
    }
    service.sites.assign(**clocks).to_csv(folder / "sites.csv", index_label="site")
    service.technicians.drop(columns="sites").to_csv(folder / "technicians.csv", index_label="technician")
    pd.DataFrame(service.breakdowns, columns=["site", "period"]).to_csv(
        folder / "breakdowns.csv", index=False
    )
