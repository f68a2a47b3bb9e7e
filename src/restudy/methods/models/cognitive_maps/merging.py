"""One map from many experts' maps, and how far each expert can be trusted."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats
from restudy.methods.models.cognitive_maps.words import INFLUENCE, centroid, half_midpoints, term_nearest

Method = Literal["vote", "mean", "median", "centroid", "halves"]
Mask = NDArray[np.bool_]

# The constants of Angelis (2012), p. 56.
PENALTY = 0.9
FARTHEST = 0.2
AGREEMENT = 0.8

MAX_CONCEPTS = 1000
MAX_EDGES_TIMES_EXPERTS = 10_000_000
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Panel:
    """What a group of experts said.

    Parameters
    ----------
    ratings
        A row for each arrow that an expert drew: ``expert``, ``cause``, ``effect``, ``weight``.
    concepts
        The concepts in each expert's map, with or without arrows.
    in_words
        Whether every rating was given as a word.
    skipped
        The cells that were left out when the maps were read, and why.
    """

    ratings: pd.DataFrame
    concepts: Mapping[str, Sequence[str]]
    in_words: bool = False
    skipped: Sequence[str] = ()

    @classmethod
    def from_maps(cls, maps: Mapping[str, CognitiveMap]) -> Self:
        """Gather maps, keyed by their experts' names."""
        ratings = pd.concat(
            [fcm.edges().assign(expert=name) for name, fcm in maps.items()], ignore_index=True
        )
        return cls(ratings, {name: fcm.concepts for name, fcm in maps.items()})

    def maps(self) -> dict[str, CognitiveMap]:
        """Return each expert's own map."""
        return {
            expert: CognitiveMap.from_edges(
                rows[["cause", "effect", "weight"]].to_numpy(), self.concepts[expert]
            )
            for expert, rows in self.ratings.groupby("expert", sort=False)
        }

    def lookalikes(self) -> list[tuple[str, str]]:
        """List pairs of concepts that are spelt so alike that they may be one. Numbered ones are exempt."""
        names = sorted(
            {name for names in self.concepts.values() for name in names if not re.search(r"\d", name)}
        )
        return [
            (name, other)
            for place, name in enumerate(names)
            for other in difflib.get_close_matches(name, names[place + 1 :], cutoff=0.9)
        ]

    def table(self, omitted: Literal["abstain", "zero"] = "abstain") -> pd.DataFrame:
        """Return the ratings with a row for each arrow and a column for each expert, NaN where silent.

        With ``omitted="zero"``, an expert who has both concepts and drew no arrow rates it 0.
        """
        rows, edges = pd.MultiIndex.from_frame(self.ratings[["cause", "effect"]]).factorize()
        experts = pd.Index(list(self.concepts), name="expert")
        if len(edges) * len(experts) > MAX_EDGES_TIMES_EXPERTS:
            raise InputError(f"Arrows times experts is over the limit of {MAX_EDGES_TIMES_EXPERTS:,}.")
        votes = np.full((len(edges), len(experts)), np.nan)
        if omitted == "zero":
            causes, effects = edges.get_level_values(0), edges.get_level_values(1)
            for column, known in enumerate(self.concepts.values()):
                votes[causes.isin(known) & effects.isin(known), column] = 0
        votes[rows, experts.get_indexer(self.ratings["expert"])] = self.ratings["weight"]
        return pd.DataFrame(votes, edges.set_names(["cause", "effect"]), experts)


class Merged(NamedTuple):
    """The outcome of :func:`merge`.

    Attributes
    ----------
    map
        The merged map.
    edges
        For each arrow: its ``weight``, the number of ``ratings``, the share of them in the largest sign
        group (``agreement``), and whether that is under 80% (``contested``).
    experts
        For each expert: ``ratings``, how many were ``shared`` with someone else, how many of those were
        ``outvoted`` on sign or dropped as ``outliers``, and ``credibility``, which is 0.9 to the power of
        these two counts. As that falls with the amount said, ``accepted`` gives the share of shared
        ratings that stood.
    """

    map: CognitiveMap
    edges: pd.DataFrame
    experts: pd.DataFrame


def merge(
    panel: Panel, method: Method | None = None, *, omitted: Literal["abstain", "zero"] = "abstain"
) -> Merged:
    """Merge experts' maps, matching concepts by name.

    Parameters
    ----------
    method
        ``vote`` is Angelis's procedure: keep the largest sign group, then drop the rating farthest from
        the mean while it is over 0.2 away, and average the rest. ``centroid`` and ``halves`` are his two
        ways with words, also on the largest sign group. ``mean`` and ``median`` use every rating.
        A tie between groups, or between outliers on opposite sides, drops nobody.
        The default is ``centroid`` for a panel that spoke in words, and otherwise ``median``.
    omitted
        Whether an arrow that an expert left out is an abstention or a rating of zero.
    """
    concepts = list(dict.fromkeys(name for names in panel.concepts.values() for name in names))
    if len(concepts) > MAX_CONCEPTS:
        raise InputError(f"The maps hold {len(concepts):,} concepts, and the limit is {MAX_CONCEPTS:,}.")
    method = method or ("centroid" if panel.in_words else "median")
    table = panel.table(omitted)
    votes = table.to_numpy()
    rated = ~np.isnan(votes)
    majority, agreement = sign_majority(votes)
    # Neighbouring words are 0.25 apart, so the thesis does not look for outliers among them.
    kept = majority if method in ("centroid", "halves") else _without_outliers(votes, majority)
    edges = table.index.to_frame(index=False).assign(
        weight=combine(votes, method),
        ratings=rated.sum(axis=1),
        agreement=agreement,
        contested=agreement < AGREEMENT - _ROUNDING,
    )
    experts = pd.DataFrame(
        {
            "expert": table.columns,
            "ratings": rated.sum(axis=0),
            "shared": rated[rated.sum(axis=1) > 1].sum(axis=0),
            "outvoted": (rated & ~majority).sum(axis=0),
            "outliers": (majority & ~kept).sum(axis=0),
        }
    )
    faults = experts["outvoted"] + experts["outliers"]
    experts = experts.assign(credibility=PENALTY**faults, accepted=1 - faults / experts["shared"])
    fcm = CognitiveMap.from_edges(edges[["cause", "effect", "weight"]].to_numpy(), concepts)
    return Merged(fcm, edges, experts)


def combine(votes: Floats, method: Method) -> Floats:
    """Reduce each row of ratings, in which NaN is silence, to one weight. See :func:`merge`."""
    if method in ("mean", "median"):
        return np.nanmean(votes, axis=1) if method == "mean" else np.nanmedian(votes, axis=1)
    majority, _ = sign_majority(votes)
    if method == "vote":
        return np.mean(votes, axis=1, where=_without_outliers(votes, majority))
    if method not in ("centroid", "halves"):
        raise InputError(f"{method!r} is not a way to merge: vote, mean, median, centroid or halves.")
    terms = [tuple(sorted(map(term_nearest, row[keep]))) for row, keep in zip(votes, majority, strict=True)]
    return np.array([_from_words(chosen, method) for chosen in terms])


@cache
def _from_words(terms: tuple[str, ...], method: Method) -> float:
    sets = [INFLUENCE[term] for term in terms]
    # Rounded, so that sets that balance give exactly no arrow.
    return round(centroid(set(sets)) if method == "centroid" else float(np.mean(half_midpoints(sets))), 9)


def sign_majority(votes: Floats) -> tuple[Mask, Floats]:
    """Mark each row's largest group of ratings (positive, negative or zero), and give its share."""
    groups = np.sign(votes) == np.array([-1, 0, 1])[:, None, None]
    sizes = groups.sum(axis=2)
    largest = sizes == sizes.max(axis=0)
    return (groups & largest[:, :, None]).any(axis=0), sizes.max(axis=0) / sizes.sum(axis=0)


def _without_outliers(votes: Floats, kept: Mask) -> Mask:
    kept = kept.copy()
    rows = np.arange(len(votes))
    while rows.size:
        offsets = np.where(
            kept[rows], votes[rows] - np.mean(votes[rows], axis=1, where=kept[rows])[:, None], 0
        )
        above, below = offsets.max(axis=1), -offsets.min(axis=1)
        farthest = np.maximum(above, below)
        drops = (farthest > FARTHEST + _ROUNDING) & (np.abs(above - below) > _ROUNDING)
        rows = rows[drops]
        kept[rows] &= np.abs(offsets[drops]) < farthest[drops, None] - _ROUNDING
    return kept
