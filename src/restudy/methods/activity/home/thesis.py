"""The thesis's own experiments on the two MIT flats, done the way that it did them."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from restudy.methods.activity.home.log import Episode, Home
from restudy.methods.activity.home.relations import Triple, triples
from restudy.methods.activity.home.scoring import (
    BAYES,
    TREE,
    guess_episodes,
    hits,
    recognisers,
)
from restudy.toolkit.intervals import Estimate, Seed, paired_difference
from restudy.toolkit.splits import Split, split_by_time

# The thesis's 13 and 9 activities are exactly those that each flat's diary has this often.
FEWEST_EPISODES = 8


def as_in_thesis(flats: Sequence[Home]) -> list[Home]:
    """Number the two flats, and keep only the activities that the thesis studies."""
    return [replace(flat.common(FEWEST_EPISODES), name=f"flat {n}") for n, flat in enumerate(flats, 1)]


def on_training_data(home: Home) -> pd.DataFrame:
    """Name the very episodes that were learnt from, undated ones included, as its Tables 4 and 5 do."""
    episodes = home.labelled + home.undated
    everything = np.arange(len(episodes))
    methods = {name: recognisers()[name] for name in (BAYES, TREE)}
    return guess_episodes(episodes, methods, [Split(everything, everything)])


def in_time_order(home: Home, train_share: float) -> pd.DataFrame:
    """Learn from the earliest share of a diary, and name the rest."""
    split = split_by_time([episode.start for episode in home.labelled], train_share=train_share)
    return guess_episodes(home.labelled, recognisers(), [split])


def gain_from_more_data(home: Home, less: float, more: float, *, rng: Seed) -> Estimate:
    """Return how much more accurate the tree is with the larger share of a diary to learn from.

    Both trees learn from the earliest episodes, and are scored on those that neither has seen.
    """
    episodes = home.labelled
    short, long = (split_by_time([e.start for e in episodes], train_share=share) for share in (less, more))
    before, after = (
        guess_episodes(episodes, {TREE: recognisers()[TREE]}, [Split(split.train, long.test)])
        for split in (short, long)
    )
    return paired_difference(hits(after)[TREE], hits(before)[TREE], groups=after["day"], rng=rng)


def find_sample(episodes: Sequence[Episode], sample: Sequence[Triple]) -> tuple[Episode, int]:
    """Find the episode with the longest unbroken run of the sample's triples, and the length of that run.

    Pairs of one sensor with itself are passed over, as they are in the thesis's sample.
    """

    def run(episode: Episode) -> int:
        found = [triple for triple in triples(episode.inside) if triple.later != triple.earlier]
        return SequenceMatcher(None, found, sample, autojunk=False).find_longest_match().size

    best = max(episodes, key=run)
    return best, run(best)
