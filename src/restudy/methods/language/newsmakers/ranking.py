"""How important each entity is within a set of events."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from restudy.methods.language.newsmakers.events import Events
from restudy.toolkit.text import best_columns


def shared_events(entities: csr_array) -> csr_array:
    """Count the events that each two entities share. The diagonal counts each one's own."""
    held = (entities > 0).astype(np.int32)
    return held.T.tocsr() @ held


def importance(events: Events, formula: str = "product", strength: float = 1.0) -> NDArray[np.float64]:
    """Score every entity, then let each take its score, in equal parts, from those it shares an event with.

    Parameters
    ----------
    formula
        ``product`` is the paper's: the sum of an entity's scores times the sum of its events' articles.
        ``sum`` adds up score times articles, and ``mentions`` counts events.
    strength
        The share of the penalty that is applied. The paper's is 1.
    """
    held, articles = (events.entities > 0).astype(float), events.table["articles"].to_numpy(float)
    if formula == "product":
        initial = events.entities.sum(axis=0) * (articles @ held)
    else:
        initial = {"sum": articles @ events.entities, "mentions": held.sum(axis=0)}[formula]
    if not strength:
        return np.asarray(initial)
    linked = shared_events(events.entities)
    linked.data[:] = 1
    part = initial / np.maximum(np.diff(linked.indptr) - 1, 1)
    return np.asarray(initial - strength * (linked @ part - part))


def best_entities(events: Events, scores: NDArray[np.float64], top: int) -> NDArray[Any]:
    """Return the columns of the highest scores, among the entities that these events mention."""
    present = np.unique(events.entities.indices)
    return present[best_columns(scores[present] / abs(scores).max(initial=1e-9), top)]


def leaders(events: Events, top: int = 10, formula: str = "product", strength: float = 1.0) -> pd.DataFrame:
    """Tabulate the ``top`` entities with their kind, importance and number of events."""
    scores = importance(events, formula, strength)
    best = best_entities(events, scores, top)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(best) + 1),
            "entity": events.names[best],
            "kind": events.kinds[best],
            "importance": scores[best],
            "events": np.bincount(events.entities.indices, minlength=len(scores))[best],
        }
    )


def timeline(
    events: Events, window: str, top: int = 10, formula: str = "product", strength: float = 1.0
) -> pd.DataFrame:
    """Tabulate the leaders of each window, and whether each is ``new`` since the last window with events."""
    tables = []
    before: set[str] = set()
    for start, part in events.windows(window).items():
        table = leaders(part, top, formula, strength)
        table.insert(0, "window", start)
        tables.append(table.assign(new=~table["entity"].isin(before)))
        before = set(table["entity"])
    return pd.concat(tables, ignore_index=True)
