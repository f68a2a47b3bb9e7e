"""Group orders: Grasselli's protocol for agreeing what to buy, and the path serial rule for who pays what.

>>> import pandas as pd
>>> bundles = pd.DataFrame({"buyer": ["A", "B", "C", "C"], "gas": [1, 2, 2, 3], "limit": [5, 12, 15, 20]})
>>> orders = Orders.from_table(bundles)
>>> deal = Market(orders, parse_tariff("gas^2", orders.resources)).negotiate()
>>> [offer.prices.tolist() for offer in deal.rounds]
[[3.0, 11.0, 22.0], [3.0, 11.0, 11.0]]
"""

from restudy.methods.markets.group_orders.lies import Lie, Search, search_lies
from restudy.methods.markets.group_orders.market import Deal, Market, Round
from restudy.methods.markets.group_orders.orders import Orders, read_orders
from restudy.methods.markets.group_orders.sharing import path_serial, proportional, shapley
from restudy.methods.markets.group_orders.simulator import simulate_bundles, write_example
from restudy.methods.markets.group_orders.tariffs import parse_tariff, read_tariff, tiers

__all__ = [
    "Deal",
    "Lie",
    "Market",
    "Orders",
    "Round",
    "Search",
    "parse_tariff",
    "path_serial",
    "proportional",
    "read_orders",
    "read_tariff",
    "search_lies",
    "shapley",
    "simulate_bundles",
    "tiers",
    "write_example",
]
