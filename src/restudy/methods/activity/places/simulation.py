"""A simulated person whose habits are known, so that the best possible forecast is known too."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.activity.places.predictors import DAY
from restudy.methods.activity.places.stays import EARTH_RADIUS
from restudy.toolkit.tables import write_table

_FIRST_MORNING = 1_709_539_200.0  # 4 March 2024, 08:00 UTC
_TRAVEL, _BETWEEN_FIXES = 600.0, 300.0


def simulate_visits(
    count: int,
    *,
    places: int = 6,
    order: int = 2,
    by_hour: float = 0.0,
    change_at: int | None = None,
    rng: int | np.random.Generator,
) -> pd.DataFrame:
    """Draw visits from a Markov chain. The column ``best`` holds what a forecaster who knew it would say.

    ``by_hour`` is how strongly each place draws at its own time of day. At visit ``change_at`` the person
    takes up new habits.
    """
    generator = np.random.default_rng(rng)
    habits = generator.dirichlet(np.full(places, 0.3), size=(2, *[places] * order)) + 1e-3
    favourite_hours = generator.random(places)
    route, rows, now = [n % places for n in range(order)], [], _FIRST_MORNING
    for number in range(count):
        weights = habits[(int(number >= (change_at or count)), *route[-order:])]
        weights = weights * np.exp(by_hour * np.cos(2 * np.pi * (now / DAY - favourite_hours)))
        weights[route[-1]] = 0
        route.append(generator.choice(places, p=weights / weights.sum()))
        start = now + _TRAVEL
        now = start + round(1800 + generator.gamma(2, 6000))
        rows.append((start, now, now, route[-1], weights.argmax()))
    return pd.DataFrame(rows, columns=["start", "end", "clock", "place", "best"])


def simulate_trace(visits: pd.DataFrame, *, rng: int | np.random.Generator) -> pd.DataFrame:
    """Follow visits with a phone: a fix every five minutes, 15 m of noise, some wild fixes, and some gaps."""
    generator = np.random.default_rng(rng)
    # Places lie on a spiral, some hundreds of metres apart.
    spots = 400 * np.sqrt(visits["place"].to_numpy()) * np.exp(2.4j * visits["place"].to_numpy())
    times = np.arange(visits["start"].iloc[0], visits["end"].iloc[-1], _BETWEEN_FIXES)
    where = np.interp(times, visits[["start", "end"]].to_numpy().ravel(), spots.repeat(2))
    accuracy = np.where(generator.random(len(times)) < 0.02, 500.0, 15.0)
    where += accuracy * (generator.normal(size=(len(times), 2)) @ [1, 1j])
    degrees = np.degrees(1 / EARTH_RADIUS)
    fixes = {
        "latitude": 38 + where.imag * degrees,
        "longitude": 23.7 + where.real * degrees / np.cos(np.radians(38)),
    }
    trace = pd.DataFrame({"time": times, "clock": times, **fixes, "accuracy": accuracy}).round(6)
    switched_on = (generator.random(len(times) // 36 + 1) > 0.02).repeat(36)[: len(times)]
    return trace[switched_on].reset_index(drop=True)


def simulate_people(
    people: int = 6, *, visits: int = 250, rng: int | np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Return the traces of people with habits of place and hour. The first changes them halfway."""
    generator = np.random.default_rng(rng)
    traces = {}
    for person in range(people):
        change_at = None if person else visits // 2
        route = simulate_visits(visits, places=8, order=1, by_hour=1.5, change_at=change_at, rng=generator)
        traces[f"P{person + 1}"] = simulate_trace(route, rng=generator)
    return traces


def write_example(folder: Path) -> None:
    """Write six weeks of one person's fixes, the next days as GPX with one detour, and a Wi-Fi log."""
    folder.mkdir(parents=True, exist_ok=True)
    visits = simulate_visits(260, places=8, order=1, by_hour=1.5, rng=0)
    visits.loc[250, "place"] = 30
    trace = simulate_trace(visits, rng=0).drop(columns="clock")
    known = trace["time"] < visits["start"][240]
    trace["time"] = pd.to_datetime(trace["time"], unit="s").dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    write_table(trace[known], folder / "history.csv")
    points = "".join(
        f'<trkpt lat="{fix.latitude}" lon="{fix.longitude}"><time>{fix.time}</time></trkpt>\n'
        for fix in trace[~known & (trace["accuracy"] < 100)].itertuples()
    )
    head = '<gpx version="1.1" creator="restudy" xmlns="http://www.topografix.com/GPX/1/1">'
    (folder / "new-days.gpx").write_text(
        f"{head}<trk><trkseg>\n{points}</trkseg></trk></gpx>\n", encoding="utf-8"
    )
    log = {
        "time": visits["start"].astype(int),
        "user": "P1",
        "access_point": "AP-" + visits["place"].astype(str),
    }
    write_table(pd.DataFrame(log), folder / "wifi.csv")
