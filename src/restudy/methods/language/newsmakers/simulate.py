"""Half a year of made-up news, with steady leaders, one huge event, and a pair whose theme changes."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.language.newsmakers.events import Event, Events
from restudy.toolkit.tables import write_table

LEADERS = {
    "rocket": ["Space agency", "Launch firm", "Flight director", "Satellite maker", "Chief astronaut"],
    "football": ["League", "City club", "National coach", "Port club", "Team captain"],
    "bank": ["Central bank", "Treasury", "Bank governor", "Savings bank", "Chief auditor"],
}
_CONCEPTS = {
    "rocket": ["orbit", "engine", "moon", "weather"],
    "football": ["goal", "transfer", "cup", "injury"],
    "bank": ["loan", "inflation", "tax", "bond"],
}
PAIR, CHANGE, HUGE_DAY = (
    ("Space agency", "Launch firm"),
    pd.Timestamp("2024-04-01"),
    pd.Timestamp("2024-03-15"),
)


def _news(count: int, huge: float, rng: Any) -> list[Event]:
    generator, events = np.random.default_rng(rng), []
    for number in range(count):
        topic = list(LEADERS)[number % 3]
        date = np.datetime64("2024-01-01") + generator.integers(182)
        names = [
            name
            for name, chance in zip(LEADERS[topic], (0.6, 0.5, 0.3, 0.25, 0.2), strict=True)
            if generator.random() < chance
        ]
        names += [f"Firm {n}" for n in generator.integers(300, size=2)]
        concepts = {topic: 1.0, _CONCEPTS[topic][generator.integers(4)]: 0.5}
        if set(PAIR) <= set(names):
            concepts["contract" if date < CHANGE else "lawsuit"] = 0.7
        scores = dict(zip(names, generator.uniform(0.3, 1, len(names)).round(2), strict=True))
        events.append(Event(date, f"Story {number + 1}", int(generator.integers(1, 11)), scores, concepts))
    guests = {f"Guest {n}": round(generator.uniform(0.3, 1), 2) for n in range(1, 21)}
    return [*events, Event(HUGE_DAY, "A gala", huge, guests, {"rocket": 1.0, "gala": 0.5})]


def simulate_events(count: int = 720, huge: float = 1000, *, rng: Any) -> Events:
    """Make small stories on three topics, and a gala of ``huge`` articles with twenty guests."""
    kinds = {
        name: "person" if n in (2, 4) else "organisation"
        for row in LEADERS.values()
        for n, name in enumerate(row)
    }
    return Events.of(_news(count, huge, rng), kinds)


def write_example(folder: Path) -> None:
    """Write generated events as a table."""
    table = pd.DataFrame(_news(360, 1000, 0))
    table["date"] = pd.to_datetime(table["date"])
    for column in ("entities", "concepts"):
        table[column] = [
            "; ".join(f"{name}: {score}" for name, score in row.items()) for row in table[column]
        ]
    write_table(table, folder / "events.csv")
