"""The thesis's own experiments on the two MIT flats, done the way that it did them."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from restudy.methods.activity.home.log import Episode, Home
from restudy.methods.activity.home.relations import Triple, triples
from restudy.methods.activity.home.rules import Rule
from restudy.methods.activity.home.scoring import (
    BAYES,
    LOGISTIC,
    TREE,
    class_rates,
    guess_episodes,
    hits,
    recognisers,
)
from restudy.toolkit.splits import Split, split_by_time

# The thesis's 13 and 9 activities are exactly those that each flat's diary has this often.
FEWEST_EPISODES = 8


def on_training_data(home: Home) -> pd.DataFrame:
    """Name the very episodes that were learnt from, undated ones included, as its Tables 4 and 5 do."""
    episodes = home.labelled + home.undated
    everything = np.arange(len(episodes))
    methods = {name: recognisers()[name] for name in (BAYES, TREE)}
    return guess_episodes(episodes, methods, [Split(everything, everything)])


def learning_curve(home: Home, shares: Sequence[float]) -> pd.DataFrame:
    """Train on the earliest share of a diary and score on the rest, for each share.

    Besides each method's accuracy, ``mean rate`` is the tree's true-positive rate averaged over activities.
    """
    episodes = home.labelled
    methods = {name: recognisers()[name] for name in (BAYES, TREE, LOGISTIC)}
    rows = {}
    for share in shares:
        split = split_by_time([episode.start for episode in episodes], train_share=share)
        guesses = guess_episodes(episodes, methods, [split])
        rows[share] = {
            **hits(guesses).mean(),
            "mean rate": class_rates(guesses, TREE)["true positive"].mean(),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("training share")


def compare_rules(
    printed: pd.DataFrame, mined: Sequence[Rule], sensor_names: Mapping[str, str]
) -> pd.DataFrame:
    """Set printed rules (``later, earlier, relation, pairs, hits``) beside mined ones, leaving out none."""
    theirs = {Triple(*map(str, row[:3])): f"{row.hits} of {row.pairs}" for row in printed.itertuples(False)}
    ours = {rule.triple: f"{rule.hits} of {rule.pairs}" for rule in mined}
    rows = [
        (
            str(one),
            " / ".join(dict.fromkeys(sensor_names[s] for s in one[:2])),
            theirs.get(one, "none"),
            ours.get(one, "none"),
        )
        for one in theirs | ours
    ]
    return pd.DataFrame(rows, columns=["rule", "sensors", "in the thesis", "mined here"])


def find_sample(episodes: Sequence[Episode], sample: Sequence[Triple]) -> tuple[Episode, int]:
    """Find the episode with the longest unbroken run of the sample's triples, and the length of that run.

    Pairs of one sensor with itself are passed over, as they are in the thesis's sample.
    """

    def run(episode: Episode) -> int:
        found = [triple for triple in triples(episode.inside) if triple.later != triple.earlier]
        return SequenceMatcher(None, found, sample, autojunk=False).find_longest_match().size

    best = max(episodes, key=run)
    return best, run(best)
