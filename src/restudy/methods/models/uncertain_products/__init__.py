"""Estimates that multiply uncertain factors, such as the Drake equation, carried through as distributions.

Two shares, each anywhere from 0 to 1, multiply to less than a quarter more often than not:

>>> product = Product([Factor(name, "uniform", {"low": 0, "high": 1}) for name in ("first", "second")])
>>> from_decades(product.point_estimate())
'0.25'
>>> round(product.distribution.chance_below(0.25), 3)
0.597
"""

from restudy.methods.models.uncertain_products.drake import galaxy, toy_galaxy, write_example
from restudy.methods.models.uncertain_products.factors import Factor
from restudy.methods.models.uncertain_products.laws import Distribution
from restudy.methods.models.uncertain_products.product import Product, from_decades
from restudy.methods.models.uncertain_products.reader import read_factors

__all__ = [
    "Distribution",
    "Factor",
    "Product",
    "from_decades",
    "galaxy",
    "read_factors",
    "toy_galaxy",
    "write_example",
]
