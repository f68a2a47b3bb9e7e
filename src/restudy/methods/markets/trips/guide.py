"""The questions that a catalogue answers: what is where, what is alike, and what to see next."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from restudy.errors import InputError, nearest
from restudy.methods.markets.trips.catalogue import Catalogue
from restudy.methods.markets.trips.fields import in_all_languages
from restudy.methods.markets.trips.geography import (
    Area,
    TravelTable,
    great_circle,
    metres_from,
    travel_seconds,
)
from restudy.methods.markets.trips.recommend import NextSight
from restudy.methods.markets.trips.text import TextIndex, plain_words, terms
from restudy.toolkit.tables import refuse_rows

NEAR_METRES = 2000
#: Every sight is scored for every visitor, so their product is what takes time.
MAX_VISITORS_TIMES_SIGHTS = 200_000_000


class Guide:
    """A catalogue with its areas, visit log and travel times, ready to be asked.

    Answers are rows of ``places``, whose index numbers the sights. A sight is named by its name in any
    language or by its id, or as ``Name, Town`` where towns share the name.

    Parameters
    ----------
    visits
        A table of ``visitor`` and ``sight`` in the order of time, as from :func:`read_visits`.
    mode
        ``foot``, ``bicycle`` or ``car``.
    travel
        Measured times for that mode. Without them, a trip is 1.3 times the straight line at a steady speed.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        areas: Sequence[Area] = (),
        visits: pd.DataFrame | None = None,
        *,
        mode: str = "foot",
        travel: TravelTable | None = None,
    ) -> None:
        if not catalogue.values():
            raise InputError("The catalogue is empty. Import some sights first.")
        self.places, self.areas, self.mode, self.travel = catalogue.table(), list(areas), mode, travel
        self.points = self.places[["longitude", "latitude"]].to_numpy()
        #: The sights that each visitor has seen, in the order of first visits.
        self.histories = {} if visits is None else self._histories(visits)
        seen = [sight for history in self.histories.values() for sight in history]
        self.places["visitors"] = np.bincount(np.array(seen, dtype=int), minlength=len(self.places))

    def number(self, name: str) -> int:
        """Return the number of the one sight with this name or id."""
        numbers = self.sights_by_name.get(plain_words(name), [])
        if not numbers:
            raise InputError(
                f"No sight is called {name!r}. Did you mean {nearest(name, self.places['name'])!r}?"
            )
        if len(numbers) > 1:
            rows = self.places.loc[numbers[:5]]
            shared = rows["town"].duplicated(keep=False) | (rows["town"] == "")
            choices = (rows["name"] + ", " + rows["town"]).mask(shared, rows["key"])
            raise InputError(
                f"{len(numbers)} sights are called {name!r}. Choose one, as: {' or '.join(choices)}."
            )
        return numbers[0]

    def locate(self, name: str) -> shapely.Geometry:
        """Return the shape of an area, the middle of a town's sights, or the point of a sight."""
        key = plain_words(name)
        if key in self.areas_by_name:
            return self.areas_by_name[key]
        numbers = self.towns_by_name.get(key) or [self.number(name)]
        return shapely.Point(np.median(self.points[numbers], axis=0))

    def find(
        self,
        text: str = "",
        *,
        inside: str = "",
        near: str = "",
        metres: float = NEAR_METRES,
        minutes: float | None = None,
        mode: str = "",
    ) -> pd.DataFrame:
        """Return the sights that match all that is given: the closest first, or else the best match.

        ``text`` is sought in Slovene, English and German, in any inflection. ``inside`` is an area or a town.
        ``near`` is an area, town or sight, with a limit in ``metres``, or in ``minutes`` by ``mode``.
        """
        if text.strip():
            found = self.places.loc[self._index.search(text)]
        else:
            found = self.places.sort_values(["visitors", "rating"], ascending=False, kind="stable")
        if inside:
            found = found[self._inside(inside)[found.index]]
        if near:
            shape = self.locate(near)
            gaps = metres_from(shape, self.points[found.index])
            if minutes is None:
                close = gaps <= metres
            elif self.travel and shape.geom_type == "Point" and mode in ("", self.mode):
                close = (
                    self.seconds(shapely.get_coordinates(shape), self.points[found.index])[0] <= 60 * minutes
                )
            else:
                close = travel_seconds(gaps, mode or self.mode) <= 60 * minutes
            found = found.assign(metres=gaps.round())[close].sort_values("metres", kind="stable")
        return found

    def similar(self, name: str, *, by: str = "description") -> pd.DataFrame:
        """Rank the sights that are like one, by their ``description`` or by their ``visitors``."""
        number = self.number(name)
        if by not in ("description", "visitors"):
            raise InputError(f"Sights are compared by description or by visitors, not by {by!r}.")
        if by == "visitors":
            likeness = self._recommender.together_.similarity_[[number]].toarray()[0]
        else:
            likeness = (self._descriptions @ self._descriptions[number].T).toarray()[:, 0]
        alike = self.places.assign(likeness=likeness.round(6)).drop(number)
        return alike[alike["likeness"] > 0].sort_values("likeness", ascending=False, kind="stable")

    def recommend(self, seen: Sequence[str] = ()) -> pd.DataFrame:
        """Rank the other sights for someone who has seen these. A newcomer gets the most visited."""
        history = list(dict.fromkeys(map(self.number, seen)))
        if not history:
            return self.find()
        return self.places.loc[self._recommender.recommend([history], len(self.places))[0]]

    def suggestions(self, count: int = 5) -> pd.DataFrame:
        """Return the best unseen sights for every visitor in the log."""
        lists = self._recommender.recommend(list(self.histories.values()), count)
        names = self.places["name"].tolist()
        rows = [
            (visitor, rank, names[sight])
            for visitor, best in zip(self.histories, lists, strict=True)
            for rank, sight in enumerate(best, 1)
        ]
        return pd.DataFrame(rows, columns=["visitor", "rank", "sight"])

    def seconds(self, origins: NDArray[np.float64], targets: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the whole seconds of travel from each point to each other."""
        if self.travel:
            return self.travel.between(origins, targets).round()
        return travel_seconds(great_circle(origins[:, None], targets), self.mode).round()

    @cached_property
    def sights_by_name(self) -> dict[tuple[str, ...], list[int]]:
        """The sights that answer to the plain words of each name, id or key."""
        columns = [self.places[field] for field in in_all_languages("name") if field in self.places]
        by_name: dict[tuple[str, ...], list[int]] = {}
        for number, (town, keys, *names) in enumerate(
            zip(self.places["town"], self.places["keys"], *columns, strict=True)
        ):
            ids = [key.partition(":")[2] for key in keys]
            for label in set(
                map(plain_words, [*names, *(f"{name} {town}" for name in names if name), *keys, *ids])
            ):
                by_name.setdefault(label, []).append(number)
        by_name.pop((), None)
        return by_name

    @cached_property
    def towns_by_name(self) -> dict[tuple[str, ...], list[int]]:
        """The sights that are filed under each town."""
        by_name: dict[tuple[str, ...], list[int]] = {}
        for number, town in self.places["towns"].explode().dropna().items():
            by_name.setdefault(plain_words(town), []).append(number)
        return by_name

    @cached_property
    def areas_by_name(self) -> dict[tuple[str, ...], shapely.Geometry]:
        """The shape of each area."""
        return {plain_words(area.name): area.shape for area in self.areas}

    def _inside(self, name: str) -> NDArray[np.bool_]:
        key = plain_words(name)
        if key in self.areas_by_name:
            return shapely.intersects_xy(self.areas_by_name[key], *self.points.T)
        if key not in self.towns_by_name:
            known = [area.name for area in self.areas] + [
                town for town in self.places["town"].unique() if town
            ]
            advice = f"Did you mean {nearest(name, known)!r}?" if known else "Give borders as regions."
            raise InputError(f"No area or town is called {name!r}. {advice}")
        return self.places.index.isin(self.towns_by_name[key])

    def _histories(self, visits: pd.DataFrame) -> dict[str, list[int]]:
        if (visitors := visits["visitor"].nunique()) * len(self.places) > MAX_VISITORS_TIMES_SIGHTS:
            raise InputError(
                f"{visitors:,} visitors times {len(self.places):,} sights is over the limit of "
                f"{MAX_VISITORS_TIMES_SIGHTS:,}. Take one region or one season at a time."
            )
        numbers = {}
        for name in visits["sight"].unique():
            try:
                numbers[name] = self.number(str(name))
            except InputError as error:
                refuse_rows(visits, visits["sight"] == name, str(error).rstrip(".?"))
        histories: dict[str, dict[int, None]] = {}
        for visitor, name in zip(visits["visitor"], visits["sight"], strict=True):
            histories.setdefault(visitor, {})[numbers[name]] = None
        return {visitor: list(history) for visitor, history in histories.items()}

    def _text(self, *fields: str) -> list[str]:
        columns = self.places.filter([name for field in fields for name in in_all_languages(field)])
        return [" ".join(row) for row in columns.to_numpy()]

    @cached_property
    def _index(self) -> TextIndex:
        return TextIndex(self._text("name", "category", "subcategory", "keywords"), self._text("description"))

    @cached_property
    def _descriptions(self) -> NDArray[np.float64]:
        texts = self._text("name", "category", "subcategory", "keywords", "description")
        return TfidfVectorizer(analyzer=terms, sublinear_tf=True).fit_transform(texts)

    @cached_property
    def _recommender(self) -> NextSight:
        return NextSight().fit(list(self.histories.values()), self.points)
