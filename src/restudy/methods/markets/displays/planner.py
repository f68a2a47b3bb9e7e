"""The whole job: choose a display by any method, and lay it out as tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.markets.displays.baselines import BASELINES
from restudy.methods.markets.displays.group import DIGITS, Display, Group, Seed
from restudy.methods.markets.displays.ordering import Tags, order_slots
from restudy.methods.markets.displays.programs import Relaxation, exact_display, relax
from restudy.methods.markets.displays.rounding import round_at_random, round_greedily
from restudy.methods.markets.displays.search import improve
from restudy.methods.markets.displays.shop import Shop
from restudy.toolkit.intervals import Estimate

#: Each method's name in a call, and in a table.
METHODS = {
    "personal": "Personal lists",
    "group": "Group list",
    "community": "Community lists",
    "avg": "AVG",
    "avg-d": "AVG-D",
    "search": "AVG-D and search",
    "exact": "Integer program",
}


@dataclass(frozen=True, eq=False)
class Plan:
    """A ``display`` for a ``group``, and a ``bound`` that no display of any of its items can beat."""

    group: Group
    display: Display
    bound: float

    @property
    def measures(self) -> dict[str, float]:
        """The score, its parts, and its share of the bound.

        ``views_shared`` is the share of slots, over all friendships, in which the two see the same item, and
        ``friends_who_meet`` the share of friendships with at least one such slot.
        """
        score, shared = self.group.score(self.display), self.group.shared(self.display)
        return {
            "score": score.total,
            "personal": score.personal,
            "social": score.social,
            "bound": self.bound,
            "share_of_bound": score.total / self.bound if self.bound else 1.0,
            "views_shared": float(shared.mean()) if shared.size else np.nan,
            "friends_who_meet": float(shared.any(axis=1).mean()) if shared.size else np.nan,
        }

    def views(self) -> pd.DataFrame:
        """List what each person sees in each slot, their taste for it, and how many friends see it too."""
        group = self.group
        person, slot = np.indices(self.display.shape).reshape(2, -1)
        item = self.display.ravel()
        company = group.adjacency[person] & (self.display.T[slot] == item[:, None])
        return pd.DataFrame(
            {
                "user": np.array(group.people)[person],
                "slot": slot + 1,
                "item": [group.items[number] for number in item],
                "taste": group.taste[person, item],
                "friends_watching": company.sum(axis=1),
            }
        )

    def subgroups(self) -> pd.DataFrame:
        """List who sees each item in each slot."""
        viewers = self.views().groupby(["slot", "item"], sort=False)["user"]
        table = viewers.agg(people="size", members="; ".join).reset_index()
        return table.sort_values(["slot", "people"], ascending=[True, False], ignore_index=True)


def plan_display(group: Group, method: str = "search", *, tags: Tags | None = None, rng: Seed) -> Plan:
    """Choose what everyone sees, and order the slots so that subgroups and related items stay together.

    Parameters
    ----------
    method
        ``avg`` and ``avg-d`` are the paper's. ``search`` improves on the best of AVG-D and the baselines.
        ``exact`` solves the integer program. The baselines are ``personal``, ``group`` and ``community``.
    tags
        The set of tags of each named item.
    """
    relaxed = relax(group)
    display = choose_display(group, relaxed, method, rng=rng)
    return Plan(group, order_slots(group, display, tags or {}), relaxed.bound)


def choose_display(group: Group, relaxed: Relaxation, method: str, *, rng: Seed) -> Display:
    """Run one method on a group whose relaxation is solved."""
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if method in BASELINES:
        return BASELINES[method](group)
    if method == "exact":
        return exact_display(group)
    if method == "avg":
        return round_at_random(group, relaxed.shares, rng=rng)
    rounded = round_greedily(group, relaxed.shares)
    if method == "avg-d" or np.isclose(group.score(rounded).total, relaxed.bound, rtol=1e-7, atol=0):
        return rounded
    starts = [rounded, *(baseline(group) for baseline in BASELINES.values())]
    return improve(group, max(starts, key=lambda start: round(group.score(start).total, DIGITS)), rng=rng)


def stack(plans: Mapping[str, Plan], table: Callable[[Plan], pd.DataFrame]) -> pd.DataFrame:
    """Join one kind of table from the plans of several named groups."""
    tables = {name: table(plan) for name, plan in plans.items()}
    return pd.concat(tables, names=["group"]).reset_index("group").reset_index(drop=True)


def summarise(plans: Mapping[str, Plan], shares: Mapping[str, Estimate], method: str, shop: Shop) -> str:
    """Say in a few sentences what was planned, how good it is, and who was left out."""
    groups = [plan.group for plan in plans.values()]
    people = sum(group.size for group in groups)
    mine, personal, common = (shares[METHODS[name]].value for name in (method, "personal", "group"))
    text = (
        f"Every slot is filled for {people:,} {'person' if people == 1 else 'people'} "
        f"{'in one group' if len(groups) == 1 else f'in {len(groups):,} groups'}. The score is "
        f"**{mine:.1f}%** of a bound that no display can beat, against {personal:.1f}% for personal lists "
        f"and {common:.1f}% for one list for all."
    )
    if not any(len(group.friends) for group in groups):
        text += " Nobody has a friend in their group, so only taste counts."
    if shop.strangers:
        names = ", ".join(shop.strangers[:3]) + (", …" if len(shop.strangers) > 3 else "")
        text += f" Friends with no preferences were left out: {len(shop.strangers):,} ({names})."
    return text
