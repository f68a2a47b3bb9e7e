"""What the engineer takes away: the table to fill in, the answer in words, and a script that repeats it."""

import pandas as pd

from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment.campaign import Campaign

_SCRIPT = '''\
"""Repeat a run's proposals from the tables beside this script."""

from dataclasses import replace
from pathlib import Path

from restudy.methods.optimisation import next_experiment as lab

here = Path(__file__).parent
settings = lab.read_settings(here / "settings.csv")
options = dict(response={response!r}, maximise={maximise})
campaign, _ = lab.read_campaign(here / "experiments.csv", settings, **options)
before = replace(campaign, designs=campaign.designs[:{rows}], results=campaign.results[:{rows}])
candidates = {candidates}
proposals = before.propose({count}, candidates=candidates, seed={seed})
print(settings.table(proposals).to_string(index=False))
'''


def script(campaign: Campaign, count: int, seed: int, *, has_candidates: bool = False) -> str:
    """Write the Python that gives the same proposals from ``settings.csv`` and ``experiments.csv``."""
    candidates = 'lab.read_candidates(here / "candidates.csv", settings)' if has_candidates else None
    return _SCRIPT.format(
        response=campaign.response,
        maximise=campaign.maximise,
        rows=len(campaign.results),
        candidates=candidates,
        count=count,
        seed=seed,
    )


def to_fill_in(campaign: Campaign, written: pd.DataFrame, proposals: Floats) -> pd.DataFrame:
    """Return the user's table, with its numbers in one style and a row without a result for each proposal."""
    longer = campaign.plus(proposals)
    table = written.reset_index(drop=True).reindex(range(len(longer.results)))
    table[campaign.settings.names] = campaign.settings.table(longer.designs)
    table[campaign.response] = pd.Series(longer.results, dtype=object).mask(
        longer.results == float("inf"), "failed"
    )
    return table


def summarise(campaign: Campaign, proposals: Floats) -> str:
    """Say what to test next, and why."""
    if not len(proposals):
        return "Every design that is allowed has been tested or is pending. Widen the bounds to go on."
    first = campaign.settings.table(proposals).astype(object).iloc[0]
    more = f" The other {len(proposals) - 1} are in `next.csv`." if len(proposals) > 1 else ""
    advice = f"Next, test **{', '.join(f'{name} = {value}' for name, value in first.items())}**.{more}"
    if campaign.model is None:
        return (
            f"{advice} The plan only spreads tests out for now: a model needs {campaign.plan_size} "
            "different designs whose results are not all the same."
        )
    guess, best = campaign.predict(proposals).iloc[0], campaign.as_result(campaign.losses[1].min())
    guess = guess.map(lambda value: float(f"{value:.4g}"))
    return (
        f"{advice} The aim is the {'highest' if campaign.maximise else 'lowest'} {campaign.response}, and "
        f"the best so far is {best:,.6g}. For this test the model expects {guess['expected']:,.10g}, "
        f"with a likely range of {guess['expected_low']:,.10g} to {guess['expected_high']:,.10g}."
    )


def remarks(campaign: Campaign) -> str:
    """Say how the table was understood."""
    results, settings = pd.Series(campaign.results), campaign.settings
    outside = int((~settings.allows(campaign.designs)).sum())
    failed = int((results == float("inf")).sum())
    notes = {
        f"The table has {len(results):,} tests, of which {results.isna().sum():,} await a result.": True,
        f"Failed tests ({failed}) count as the worst result seen.": failed,
        f"Tests outside the bounds ({outside}) still inform the model.": outside,
        f"The settings always add up to {settings.total:g}, so the proposals do too.": settings.total,
        "The results span a factor of ten, so their logarithms are modelled.": campaign.is_logarithmic,
    }
    return " ".join(note for note, holds in notes.items() if holds)
