"""Choose what each of a group of friends sees in each slot of a shared virtual shop.

A display is an array of people by slots that holds item numbers. Here two friends have different favourites,
and do best to look at their common second choice together.

>>> pair = Group(taste=[[1.0, 0.8, 0.0], [0.0, 0.8, 1.0]], friends=[(0, 1)], slots=1)
>>> plan = plan_display(pair, rng=0)
>>> plan.display.tolist()
[[1], [1]]
>>> pair.score(plan.display), round(plan.bound, 6)
(Score(personal=0.8, social=0.8), 1.6)
>>> pair.score(personal_lists(pair)).total
1.0
"""

from restudy.methods.markets.displays.baselines import community_lists, group_list, personal_lists
from restudy.methods.markets.displays.group import Group, Score
from restudy.methods.markets.displays.ordering import order_slots
from restudy.methods.markets.displays.planner import Plan, plan_display
from restudy.methods.markets.displays.programs import Relaxation, exact_display, relax
from restudy.methods.markets.displays.reader import read_groups, read_shop
from restudy.methods.markets.displays.rounding import round_at_random, round_greedily
from restudy.methods.markets.displays.search import improve
from restudy.methods.markets.displays.shop import Shop
from restudy.methods.markets.displays.simulator import (
    furniture_trip,
    planted_cliques,
    simulate_tables,
    write_example,
)

__all__ = [
    "Group",
    "Plan",
    "Relaxation",
    "Score",
    "Shop",
    "community_lists",
    "exact_display",
    "furniture_trip",
    "group_list",
    "improve",
    "order_slots",
    "personal_lists",
    "plan_display",
    "planted_cliques",
    "read_groups",
    "read_shop",
    "relax",
    "round_at_random",
    "round_greedily",
    "simulate_tables",
    "write_example",
]
