"""Results as the tables and sentences that the chapter shows."""

from collections.abc import Mapping

import pandas as pd

from restudy.methods.control.compressed_air.experiment import CHANCE, RULE, Comparison
from restudy.methods.control.compressed_air.plant import Plant
from restudy.toolkit.intervals import Estimate

_CLAIMS = {
    "C1": "Each drop is smaller (bar)",
    "C2": "Alike after the first fault (bar)",
    "C3": "A and B recover more slowly (s)",
    "C4.improves": "Robustness improves",
    "C4.alike": "Robustness is alike",
    "C5.rises": "Resilience rises in C, D, E (1/s)",
    "C5.falls": "Resilience falls in A, B (1/s)",
    "C6": "All pairs add nothing (s)",
}


def recommended(errors: Mapping[str, Estimate]) -> str:
    """Name the agents with the smallest error."""
    return min((name for name in errors if name not in (RULE, CHANCE)), key=lambda name: errors[name].value)


def traces(plant: Plant, comparison: Comparison) -> pd.DataFrame:
    """Return each scheme's pressures in its first run."""
    columns = [f"{name} (bar)" for name in plant.vessels]
    runs = {
        name: pd.DataFrame(run.pressure.round(3), columns=columns) for name, run in comparison.first.items()
    }
    return pd.concat(runs, names=["scheme", "time"]).reset_index()


def margin_table(margins: Mapping[str, Estimate]) -> pd.DataFrame:
    """List each claim's margin, and whether it held."""
    rows = [(f"{id[:2]}: {_CLAIMS[id]}", *margin, _verdict(*margin[1:])) for id, margin in margins.items()]
    return pd.DataFrame(rows, columns=["claim", "margin", "from", "to", "in our plant"])


def verdicts_by_tank(sweep: pd.DataFrame) -> pd.DataFrame:
    """Say whether each claim held in each row of a sweep over ``tank``."""
    table = pd.DataFrame({"claim": [f"{id[:2]}: {words.split(' (')[0]}" for id, words in _CLAIMS.items()]})
    for _, run in sweep.iterrows():
        table[f"{run['tank']:.0f} litres"] = [_verdict(run[f"{id}_low"], run[f"{id}_high"]) for id in _CLAIMS]
    return table


def rule_in_sweep(sweep: pd.DataFrame) -> str:
    """Say how often a scheme had a smaller error than the pressure switches, over the rows of a sweep."""
    wins = sweep.filter(regex="^[a-e]_").lt(sweep["two_thresholds"], axis=0).to_numpy()
    return f"In pressure error, agents beat the switches in {wins.sum()} of {wins.size} plant-scheme pairs."


def of_schemes(errors: Mapping[str, Estimate]) -> str:
    """Say how the best agents compare with pressure switches."""
    best = recommended(errors)
    return (
        f"The agents that did best in these runs ({best}) hold the consumers' pressure to within "
        f"**{errors[best].value:.2f} bar** of its goal, against **{errors[RULE].value:.2f} bar** for plain "
        "pressure switches."
    )


def of_log(scored: pd.DataFrame) -> str:
    """Sum up the faults of a pressure log."""
    seen = scored.loc[~scored["censored"], "recovery_s"]
    speed = f", in **{seen.mean():.0f} s** on average" if len(seen) else ""
    return (
        f"At the worst moment of a fault, **{scored['robustness'].mean():.0%}** of the pressure was left on "
        f"average. The log shows a recovery from {len(seen)} of {len(scored)} faults{speed}."
    )


def _verdict(low: float, high: float) -> str:
    return "held" if low > 0 else "did not hold" if high < 0 else "unclear"
