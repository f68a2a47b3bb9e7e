"""Forecast children's height, weight and fitness as adults. Research code for groups, not a medical device.

>>> grown = Cohort.from_table(simulate_children(200, growing=0, rng=0))
>>> pupils = Cohort.from_table(simulate_children(5, growing=1, rng=1))
>>> forecasts = GrowthForecaster(["height"]).fit(grown).predict(pupils)
>>> len(forecasts), bool(forecasts["forecast"].between(forecasts["low"], forecasts["high"]).all())
(5, True)
"""

from restudy.methods.body.growth.cohort import Cohort
from restudy.methods.body.growth.evaluation import Trial
from restudy.methods.body.growth.forecaster import GrowthForecaster, GrowthModel
from restudy.methods.body.growth.reader import read_cohort
from restudy.methods.body.growth.risk import bmi_risk, rank_risk, summarise_groups
from restudy.methods.body.growth.simulate import simulate_children, write_example

__all__ = [
    "Cohort",
    "GrowthForecaster",
    "GrowthModel",
    "Trial",
    "bmi_risk",
    "rank_risk",
    "read_cohort",
    "simulate_children",
    "summarise_groups",
    "write_example",
]
