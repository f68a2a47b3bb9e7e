"""Rule mining beside mlxtend's Apriori, and the rule engine beside CLIPS, from which Jess derives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import clips
import pandas as pd
from mlxtend.frequent_patterns import apriori
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.timing import Comparison, compare
from restudy.methods.activity.home import (
    Episode,
    Event,
    Rule,
    RuleEngine,
    Triple,
    mine_rules,
    simulate_home,
    triples,
)


def apriori_rules(episodes: Sequence[Episode], min_count: int = 3, min_confidence: float = 0.8) -> set[Rule]:
    """Mine each activity's rules from mlxtend's frequent item sets."""
    baskets = defaultdict(list)
    for episode in episodes:
        for later, earlier, relation in triples(episode.inside):
            baskets[episode.activity].append([f"{later}|{earlier}", relation])
    rules = set()
    for activity, transactions in baskets.items():
        encoder, size = TransactionEncoder(), len(transactions)
        table = pd.DataFrame(encoder.fit_transform(transactions), columns=encoder.columns_)
        frequent = apriori(table, min_support=min(1, (min_count - 0.5) / size), use_colnames=True, max_len=2)
        counts = dict(
            zip(frequent["itemsets"], (frequent["support"] * size).round().astype(int), strict=True)
        )
        for items, hits in counts.items():
            if len(items) == 2 and hits >= min_count:
                relation, pair = sorted(items, key=lambda item: "|" in item)
                if hits / (pairs := counts[frozenset([pair])]) >= min_confidence:
                    rules.add(Rule(activity, Triple(*pair.split("|"), relation), pairs, hits))
    return rules


class ClipsEngine:
    """The same rules as CLIPS productions, each of which adds one to its activity's global counter."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.clips = clips.Environment()
        self.clips.build("(deftemplate triple (slot place) (slot later) (slot earlier) (slot relation))")
        activities = sorted({rule.activity for rule in rules})
        for number in range(len(activities)):
            self.clips.build(f"(defglobal ?*rank{number}* = 0)")
        for number, (activity, (later, earlier, relation), *_) in enumerate(rules):
            rank = f"?*rank{activities.index(activity)}*"
            pattern = f'(triple (later "{later}") (earlier "{earlier}") (relation "{relation}"))'
            self.clips.build(f"(defrule rule{number} {pattern} => (bind {rank} (+ {rank} 1)))")
        self.template = self.clips.find_template("triple")
        self.counters = {name: self.clips.find_global(f"rank{n}") for n, name in enumerate(activities)}

    def rank(self, events: Iterable[Event]) -> Counter[str]:
        self.clips.reset()
        for place, triple in enumerate(triples(events)):
            self.template.assert_fact(place=place, **triple._asdict())
        self.clips.run()
        return +Counter({name: counter.value for name, counter in self.counters.items()})


def _compare_on(days: int) -> Iterator[Comparison]:
    episodes = simulate_home(days, rng=0).episodes
    rules = mine_rules(episodes)
    assert set(rules) == apriori_rules(episodes)
    yield compare(
        "Mine temporal rules",
        f"{len(episodes):,} episodes",
        "mlxtend",
        ours=lambda: mine_rules(episodes),
        theirs=lambda: apriori_rules(episodes),
    )
    streams = [episode.inside for episode in episodes]
    ours, theirs = RuleEngine(rules), ClipsEngine(rules)
    assert list(map(ours.rank, streams)) == list(map(theirs.rank, streams))
    yield compare(
        "Rank activities by rules",
        f"{len(rules)} rules, {sum(map(len, streams)):,} events",
        "clipspy",
        ours=lambda: list(map(ours.rank, streams)),
        theirs=lambda: list(map(theirs.rank, streams)),
    )


def comparisons() -> Iterator[Comparison]:
    for days in (14, 365):
        yield from _compare_on(days)
