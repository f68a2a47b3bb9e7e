"""The thesis's method: mine each activity's habitual relations, and let the rules vote."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from restudy.methods.activity.home.log import Episode, Event
from restudy.methods.activity.home.relations import Triple, relate, triples


class Rule(NamedTuple):
    """In this activity the two sensors were neighbours ``pairs`` times, ``hits`` of them in this relation."""

    activity: str
    triple: Triple
    pairs: int
    hits: int

    @property
    def confidence(self) -> float:
        """The share of the pair's appearances that were in this relation."""
        return self.hits / self.pairs


def support(items: Collection[str], baskets: Sequence[Collection[str]]) -> float:
    """Return the share of baskets that hold all the items.

    >>> support({"tea", "milk"}, [{"tea"}, {"tea", "milk", "jam"}])
    0.5
    """
    return sum(set(items) <= set(basket) for basket in baskets) / len(baskets)


def mine_rules(
    episodes: Iterable[Episode],
    activities: Iterable[str] | None = None,
    *,
    min_count: int = 3,
    min_confidence: float = 0.8,
) -> list[Rule]:
    """Find the rules *pair of sensors implies relation* of each activity, surest first.

    Only events wholly inside an episode count, and no pair spans two episodes. Each transaction has just
    two items, the pair and the relation, so Apriori's search comes down to counting.

    Parameters
    ----------
    activities
        One for each episode, in place of its own.
    min_count, min_confidence
        The fewest hits and the lowest confidence that a rule may have, both included.
    """
    episodes = list(episodes)
    names = [episode.activity for episode in episodes] if activities is None else activities
    seen: dict[str, Counter[Triple]] = defaultdict(Counter)
    for episode, activity in zip(episodes, names, strict=True):
        seen[str(activity)].update(triples(episode.inside))
    rules = []
    for activity, counts in seen.items():
        pairs: Counter[tuple[str, ...]] = Counter()
        for triple, hits in counts.items():
            pairs[triple[:2]] += hits
        rules += [
            Rule(activity, triple, pairs[triple[:2]], hits)
            for triple, hits in counts.items()
            if hits >= min_count and hits / pairs[triple[:2]] >= min_confidence
        ]
    return sorted(rules, key=lambda rule: (rule.activity, -rule.confidence, -rule.hits, rule.triple))


def rule_table(rules: Iterable[Rule], sensor_names: Mapping[str, str]) -> pd.DataFrame:
    """Lay rules out as a table, with each one in words."""
    rows = [
        (
            rule.activity,
            *rule.triple,
            rule.pairs,
            rule.hits,
            rule.confidence,
            spell(rule.triple, sensor_names),
        )
        for rule in rules
    ]
    columns = ["activity", "later", "earlier", "relation", "pairs", "hits", "confidence", "in words"]
    return pd.DataFrame(rows, columns=columns)


def spell(triple: Triple, sensor_names: Mapping[str, str]) -> str:
    """Write a triple with its sensors' readable names."""
    later, earlier = (sensor_names.get(sensor, sensor) for sensor in triple[:2])
    return f"{later} {triple.relation} {earlier}"


class RuleEngine:
    """Rank activities as events arrive: each match of a rule raises its activity's rank by one.

    An event costs one look-up, however many rules there are.

    >>> engine = RuleEngine([Rule("tea", Triple("cup", "kettle", "DURING"), 5, 5)])
    >>> engine.rank([Event("kettle", 0, 90), Event("cup", 20, 25)])
    Counter({'tea': 1})
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._activities: dict[Triple, list[str]] = {}
        for rule in rules:
            self._activities.setdefault(rule.triple, []).append(rule.activity)
        self.reset()

    def reset(self) -> None:
        """Begin a new episode."""
        self.ranks: Counter[str] = Counter()
        self._previous: Event | None = None

    def observe(self, event: Event) -> None:
        """Take the episode's next event, and update ``ranks``."""
        if self._previous is not None:
            for activity in self._activities.get(relate(event, self._previous), ()):
                self.ranks[activity] += 1
        self._previous = event

    def rank(self, events: Iterable[Event]) -> Counter[str]:
        """Return the ranks after a whole episode."""
        self.reset()
        for event in events:
            self.observe(event)
        return self.ranks


class RuleVote(ClassifierMixin, BaseEstimator):
    """Name an episode after the activity of highest rank.

    The thesis does not say what a tie or a silent engine means. Here both go to the commoner activity,
    and :meth:`fires` tells which episodes matched any rule.
    """

    def __init__(self, min_count: int = 3, min_confidence: float = 0.8) -> None:
        self.min_count = min_count
        self.min_confidence = min_confidence

    def fit(self, episodes: Sequence[Episode], activities: Sequence[str]) -> Self:
        """Mine the rules."""
        self.rules_ = mine_rules(episodes, activities, **self.get_params())
        self.classes_, counts = np.unique(activities, return_counts=True)
        self.commonest_first_ = self.classes_[np.argsort(-counts, kind="stable")]
        return self

    def predict(self, episodes: Sequence[Episode]) -> NDArray[np.str_]:
        """Return each episode's activity."""
        return np.array(
            [max(self.commonest_first_, key=ranks.__getitem__) for ranks in self._ranks(episodes)]
        )

    def fires(self, episodes: Sequence[Episode]) -> NDArray[np.bool_]:
        """Return whether any rule matches each episode."""
        return np.array([bool(ranks) for ranks in self._ranks(episodes)])

    def _ranks(self, episodes: Sequence[Episode]) -> list[Counter[str]]:
        engine = RuleEngine(self.rules_)
        return [engine.rank(episode.inside) for episode in episodes]
