"""Topics, and what the events that two entities share are about."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.language.newsmakers.events import Events
from restudy.methods.language.newsmakers.ranking import shared_events
from restudy.toolkit.names import fold
from restudy.toolkit.text import best_columns, unit_rows

NO_TOPIC = "no concepts"
_EVENTS_PER_TOPIC = 20


def _top_concepts(events: Events, count: int) -> NDArray[Any]:
    totals = events.concepts.sum(axis=0)
    used = np.flatnonzero(totals)
    return used[best_columns(totals[used], count)]


def theme(events: Events) -> str:
    """Name a set of events by its three weightiest concepts."""
    return ", ".join(events.terms[_top_concepts(events, 3)])


def find_topics(events: Events, count: int, *, rng: int) -> NDArray[Any]:
    """Name each event's topic, by k-means on its concepts. There is at most one topic for 20 events."""
    from sklearn.cluster import MiniBatchKMeans

    topics = np.full(len(events), NO_TOPIC, dtype=object)
    filled = np.flatnonzero(np.diff(events.concepts.indptr))
    if len(filled):
        means = MiniBatchKMeans(
            max(1, min(count, len(filled) // _EVENTS_PER_TOPIC)), n_init=5, random_state=rng
        )
        clusters = means.fit_predict(unit_rows(events.concepts[filled]))
        for rows in (filled[clusters == cluster] for cluster in np.unique(clusters)):
            topics[rows] = theme(events[rows])
    return topics


def select(events: Events, topics: NDArray[Any], word: str, start: str, end: str) -> Events:
    """Keep a period of the topics with this word in their name or, if none has it, of that concept."""
    if word:
        named = {topic for topic in set(topics) if fold(word) in (fold(topic), *fold(topic).split(", "))}
        events = events[np.flatnonzero([topic in named for topic in topics])] if named else events.about(word)
    chosen = events.between(start, end)
    if not chosen.entities.nnz:
        first, last = events.table["date"].agg(["min", "max"])
        raise InputError(
            f"No event of this period names anyone. The events run from {first:%Y-%m-%d} to {last:%Y-%m-%d}."
        )
    return chosen


def links(events: Events, names: Sequence[str]) -> pd.DataFrame:
    """Tabulate the pairs of these entities that share events, and what those are ``about``."""
    names = list(names)
    held = events.entities[:, events.columns(names)]
    counts, members, rows = shared_events(held).toarray(), held.T.tocsr(), []
    for a, b in combinations(range(len(names)), 2):
        if counts[a, b]:
            shared = events[np.intersect1d(members[[a]].indices, members[[b]].indices)]
            rows.append(
                (names[a], names[b], counts[a, b], round(shared.table["articles"].sum()), theme(shared))
            )
    table = pd.DataFrame(rows, columns=["first", "second", "events", "articles", "about"])
    return table.sort_values("events", ascending=False, kind="stable", ignore_index=True)


def top_events(events: Events) -> pd.DataFrame:
    """Sort events by how typical they are: by the totals, over all of them, of the concepts that each has."""
    weights = (events.concepts > 0) @ events.concepts.sum(axis=0)
    return events.table.assign(weight=weights.round(6)).sort_values("weight", ascending=False, kind="stable")


def concept_stream(events: Events, window: str, count: int = 6) -> pd.DataFrame:
    """Total the scores of the main concepts (columns) in each window that has events (rows)."""
    best, windows = _top_concepts(events, count), events.windows(window)
    totals = [part.concepts.sum(axis=0)[best] for part in windows.values()]
    return pd.DataFrame(totals, index=list(windows), columns=events.terms[best])
