"""The rankings side by side: on planted leaders, and by how much one story fills their lists."""

from dataclasses import replace

import numpy as np
import pandas as pd

from restudy.methods.language.newsmakers.events import Events
from restudy.methods.language.newsmakers.ranking import best_entities, importance
from restudy.methods.language.newsmakers.simulate import LEADERS, simulate_events

RANKINGS = {
    "Mention counts": ("mentions", 0.0),
    "Sum of products": ("sum", 0.0),
    "Product of sums": ("product", 0.0),
    "Half the penalty": ("product", 0.5),
    "The paper's": ("product", 1.0),
}


def recovery(worlds: int, *, rng: int) -> pd.DataFrame:
    """Tabulate the share of five planted leaders in each top five, by the ``articles`` about the gala."""
    rows = []
    for world in range(worlds):
        march = simulate_events(rng=[rng, world]).about("rocket").between("2024-03-01", "2024-03-31")
        planted, table = march.columns(LEADERS["rocket"]), march.table
        for size in (10, 30, 100, 300, 1000, 3000, 10_000):
            events = replace(
                march, table=table.assign(articles=table["articles"].mask(table["title"] == "A gala", size))
            )
            tops = [best_entities(events, importance(events, *how), 5) for how in RANKINGS.values()]
            rows.append((size, *(np.isin(planted, top).mean() for top in tops)))
    return pd.DataFrame(rows, columns=["articles", *RANKINGS])


def crowding(events: Events, window: str, top: int) -> pd.DataFrame:
    """For each window and ranking, find the largest share of the top entities that a single event holds."""
    rows = []
    for part in events.windows(window).values():
        if part.entities.nnz:
            tops = [best_entities(part, importance(part, *how), top) for how in RANKINGS.values()]
            rows.append([(part.entities[:, best] > 0).sum(axis=1).max() / len(best) for best in tops])
    return pd.DataFrame(rows, columns=list(RANKINGS))
