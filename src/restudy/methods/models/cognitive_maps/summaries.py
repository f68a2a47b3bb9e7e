"""What a user should be told about their maps, in sentences."""

import pandas as pd

from restudy.methods.models.cognitive_maps.merging import AGREEMENT, Merged, Panel

MOST_NOTES = 10


def describe_merge(merged: Merged) -> str:
    """Say how large the map is, and where its experts disagree."""
    size = f"{_count(len(merged.map.concepts), 'concept')} and {_count(len(merged.edges), 'arrow')}"
    experts = merged.experts["ratings"].gt(0).sum()
    if experts == 1:
        return f"The map has {size}."
    contested = merged.edges[merged.edges["contested"]]
    opening = f"The maps of {experts} experts merge into one of {size}."
    if contested.empty:
        return f"{opening} No arrow's sign is contested."
    busiest = contested.loc[contested["ratings"].idxmax()]
    return (
        f"{opening} On {_count(len(contested), 'arrow')}, such as "
        f"`{busiest['cause']} → {busiest['effect']}`, under {AGREEMENT:.0%} agree on the sign."
    )


def describe_reading(panel: Panel) -> list[str]:
    """List what was left out of the maps, and names that may be misspelt."""
    speakers = set(panel.ratings["expert"])
    notes = [f"Left out: {problem}." for problem in panel.skipped]
    notes += [f"Left out: the map `{name}` has no arrows." for name in panel.concepts if name not in speakers]
    notes += [f"Check the spelling: `{one}` and `{other}` count as two." for one, other in panel.lookalikes()]
    more = [f"There are {len(notes) - MOST_NOTES} more such notes."] if len(notes) > MOST_NOTES else []
    return notes[:MOST_NOTES] + more


def describe_rest(rest: pd.DataFrame) -> str:
    """Say whether a table from :func:`steady_state` shows one steady state, several or none."""
    ending, spread = rest["ending"].iloc[0], (rest["highest"] - rest["lowest"]).max()
    if ending != "steady":
        return f"The map does not come to rest ({ending}), so there are no changes. Try a lower steepness."
    if spread > 0.001:
        return f"The map's end depends on its start, by up to {spread:.2f}. Changes are for a start of 0.5."
    return "The map comes to the same rest from every start that was tried."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
