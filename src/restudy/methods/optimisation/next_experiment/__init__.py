"""Which costly experiment to run next, from a table of the tests so far.

>>> import numpy as np
>>> settings = Settings((Setting("degrees", 100, 200, step=10),))
>>> tested = np.array([[100.0], [120], [140], [180], [200]])
>>> campaign = Campaign(settings, tested, results=np.array([2, 5, 8, 8, 5.0]))
>>> settings.table(campaign.propose())
   degrees
0      160
"""

from restudy.methods.optimisation.next_experiment.campaign import Campaign
from restudy.methods.optimisation.next_experiment.reader import read_campaign, read_candidates, read_settings
from restudy.methods.optimisation.next_experiment.settings import Setting, Settings
from restudy.methods.optimisation.next_experiment.simulate import write_example

__all__ = [
    "Campaign",
    "Setting",
    "Settings",
    "read_campaign",
    "read_candidates",
    "read_settings",
    "write_example",
]
