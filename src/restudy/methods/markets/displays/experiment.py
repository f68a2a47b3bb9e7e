"""Compare the methods over many groups, and across social weights and group sizes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.markets.displays.baselines import BASELINES
from restudy.methods.markets.displays.group import Display, Group, Seed
from restudy.methods.markets.displays.planner import METHODS, Plan, choose_display
from restudy.methods.markets.displays.programs import relax
from restudy.methods.markets.displays.shop import Shop
from restudy.toolkit.intervals import Estimate, bootstrap, mean_interval

OF_PAPER = ("avg", "avg-d")
WEIGHTS = (0.1, 0.25, 0.5, 0.75, 0.9)
SIZES = (4, 8, 12, 25, 50)


def compare_methods(groups: Iterable[Group], methods: Sequence[str], *, rng: Seed) -> pd.DataFrame:
    """Measure each method on each group. The rows are groups, and the columns are (measure, method)."""
    generator, rows = np.random.default_rng(rng), []
    for group in groups:
        # Each group has its own seed, so that one rounded differently does not shift the draws of the rest.
        relaxed, seed = relax(group), int(generator.integers(2**32))
        displays = {method: choose_display(group, relaxed, method, rng=seed) for method in methods}
        rows.append(_measure(group, displays, relaxed.bound))
    return _table(rows)


def beside_baselines(plans: Iterable[Plan], method: str) -> pd.DataFrame:
    """Measure plans that ``method`` made, and the baselines on their groups, as ``compare_methods`` does."""
    rows = []
    for plan in plans:
        shown = {name: baseline(plan.group) for name, baseline in BASELINES.items()}
        rows.append(_measure(plan.group, shown | {method: plan.display}, plan.bound))
    return _table(rows)


def _measure(group: Group, displays: Mapping[str, Display], bound: float) -> dict[tuple[str, str], float]:
    measures = {method: Plan(group, display, bound).measures for method, display in displays.items()}
    return {(name, method): value for method in measures for name, value in measures[method].items()}


def _table(rows: list[dict[tuple[str, str], float]]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=pd.MultiIndex.from_tuples(list(rows[0])))


def shares_of_bound(results: pd.DataFrame, *, rng: int) -> dict[str, Estimate]:
    """Estimate each method's score as a percentage of the bound."""
    return {METHODS[m]: mean_interval(100 * s, rng=rng) for m, s in results["share_of_bound"].items()}


def lead(results: pd.DataFrame, method: str, *, rng: int) -> Estimate:
    """Estimate by what share a method beats the personal lists or the group list, whichever does better.

    ``method`` may also be ``bound``, which gives the most that any method could lead by.
    """
    scores = results["score"].assign(bound=results["bound", "personal"])
    rival = scores[["personal", "group"]].mean().idxmax()
    total, theirs = scores[method].to_numpy(), scores[rival].to_numpy()
    return bootstrap(
        lambda rows: total[rows].sum() / (theirs[rows].sum() or np.nan) - 1, scores.index, rng=rng
    )


def balance(results: pd.DataFrame, *, rng: int) -> Estimate:
    """Estimate AVG's lesser gain: in taste over the group list, or in company over personal lists.

    Both are shares of the bound.
    """
    gains = [
        results[part, "avg"] - results[part, m] for part, m in (("personal", "group"), ("social", "personal"))
    ]
    return min(mean_interval((gain / results["bound", "avg"]).fillna(0), rng=rng) for gain in gains)


def sweep(shop: Shop, groups: int, size: int, *, rng: int, **rules: Any) -> pd.DataFrame:
    """Vary the social weight and then the group size, and sum up each setting in a row."""
    settings = [("weight", weight, size, weight) for weight in WEIGHTS]
    settings += [("size", people, people, rules["social_weight"]) for people in SIZES]
    rows = []
    for varied, value, people, weight in settings:
        walks = shop.walks(people, groups, rng=rng)
        drawn = (shop.group(members, **rules | {"social_weight": weight}) for members in walks)
        results = compare_methods(drawn, (*BASELINES, *OF_PAPER), rng=rng)
        leads, mean = {m: lead(results, m, rng=rng) for m in (*OF_PAPER, "bound")}, results.mean()
        row = {"varied": varied, "value": value} | {m: estimate.value for m, estimate in leads.items()}
        row |= {"low": leads["avg-d"].low, "high": leads["avg-d"].high}
        row["social_part"] = mean["social", "avg"] / mean["score", "avg"]
        row["views_shared_avg-d"] = mean["views_shared", "avg-d"]
        rows.append(row | {name: mean[name, "avg"] for name in ("views_shared", "friends_who_meet")})
    return pd.DataFrame(rows)
