"""Dated events as sparse tables of entities and concepts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from restudy.errors import InputError, nearest
from restudy.toolkit.names import fold, plain, usual_spellings
from restudy.toolkit.tables import CellError, parse_datetimes

MAX_ENTITIES = 1000
PUBLISHERS = (
    *("AFP", "Agence France-Presse", "Al Jazeera", "AP", "Associated Press", "BBC", "BBC News", "Bloomberg"),
    *("CNN", "Fox News", "Getty Images", "Guardian", "The Guardian", "New York Times", "The New York Times"),
    *("Reuters", "STA", "Washington Post", "The Washington Post", "Wikinews", "Xinhua"),
)
_PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


class Event(NamedTuple):
    """A story or a single article. Its entities and its abstract concepts each have a score of relevance."""

    date: Any
    title: str
    articles: float
    entities: Mapping[str, float]
    concepts: Mapping[str, float]


@dataclass(frozen=True)
class Events:
    """A ``table`` of date, title and articles, with a row of ``entities`` and of ``concepts`` for each event.

    The entities' scores are weighted by their rarity (idf) among all the events that were first given.
    """

    table: pd.DataFrame
    entities: csr_array
    names: NDArray[Any]
    kinds: NDArray[Any]
    concepts: csr_array
    terms: NDArray[Any]

    @classmethod
    def of(
        cls,
        events: Sequence[Event],
        kinds: Mapping[str, str] | None = None,
        ignore: Iterable[str] = PUBLISHERS,
    ) -> Self:
        """Gather events, without the entities in ``ignore``. ``kinds`` tells people from organisations."""
        entities, names = _matrix([event.entities for event in events], set(map(fold, ignore)))
        idf = np.log((1 + len(events)) / (1 + np.bincount(entities.indices))) + 1
        entities.data *= idf[entities.indices]
        table = pd.DataFrame([event[:3] for event in events], columns=["date", "title", "articles"])
        table["date"] = pd.to_datetime(table["date"])
        known = {fold(name): kind for name, kind in (kinds or {}).items()}
        kind = np.array([known.get(fold(name), "name") for name in names], dtype=object)
        return cls(table, entities, names, kind, *_matrix([event.concepts for event in events], set()))

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        return replace(
            self, table=self.table.iloc[rows], entities=self.entities[rows], concepts=self.concepts[rows]
        )

    def between(self, start: str = "", end: str = "") -> Self:
        """Keep the events from one day to another, both included. An empty text leaves that end open."""
        try:
            first, last = parse_datetimes([start, end])
        except CellError as error:
            raise InputError(f"The start or end of the period: {error}.") from None
        days = self.table["date"].dt.normalize().to_numpy()
        return self[np.flatnonzero(~(days < first) & ~(days > last))]

    def about(self, concept: str) -> Self:
        """Keep the events that have this concept."""
        return self[np.flatnonzero(self.concepts[:, [_place(concept, self.terms, "concept")]].sum(axis=1))]

    def mentioning(self, *names: str) -> Self:
        """Keep the events that mention all of these entities."""
        held = self.entities[:, self.columns(names)] > 0
        return self[np.flatnonzero(held.sum(axis=1) == len(names))]

    def columns(self, names: Iterable[str]) -> list[int]:
        """Find entities by name, whatever their letter case and accents."""
        return [_place(name, self.names, "entity") for name in names]

    def windows(self, length: str) -> dict[pd.Timestamp, Self]:
        """Part the events by ``day``, ``week``, ``month``, ``quarter`` or ``year``, if they hold any."""
        starts = self.table["date"].dt.to_period(_PERIODS[length]).dt.start_time
        return {start: self[rows] for start, rows in sorted(starts.groupby(starts).indices.items())}


def _matrix(rows: Sequence[Mapping[str, float]], ignored: set[str]) -> tuple[csr_array, NDArray[Any]]:
    usual = usual_spellings(name for row in rows for name in row)
    names = sorted(name for name in set(usual.values()) if name and fold(name) not in ignored)
    column = {name: at for at, name in enumerate(names)}
    cells = [
        (n, column[usual[name]], score)
        for n, row in enumerate(rows)
        for name, score in row.items()
        if score > 0 and usual[name] in column
    ]
    places = np.array(cells, dtype=float).reshape(-1, 3)
    matrix = csr_array((places[:, 2], tuple(places[:, :2].T.astype(np.int32))), shape=(len(rows), len(names)))
    return matrix, np.array(names, dtype=object)


def _place(name: str, known: NDArray[Any], what: str) -> int:
    if len(exact := np.flatnonzero(known == name)):
        return int(exact[0])
    bare = [plain(fold(other)) for other in known]
    if plain(fold(name)) not in bare:
        advice = f" Did you mean {nearest(name, list(known))!r}?" if bare else ""
        raise InputError(f"No event has the {what} {name!r}.{advice}")
    return bare.index(plain(fold(name)))
