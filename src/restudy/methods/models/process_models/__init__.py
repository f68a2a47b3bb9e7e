"""Process-based modelling: find differential equations from a library of processes and measured series.

Libraries (``.pbl``), models (``.pbm``) and task files are those of ProBMoT. :func:`read_task` reads them.

>>> task = simulate_tanks(rows=500, noise=0.01, rng=0)
>>> task.space.count
9
>>> search = ModelSearch(rng=0).fit(task)
>>> search.best_.label
'FlowSQRT + OutflowSQRT'
"""

from restudy.methods.models.process_models.baselines import polynomial_narx, training_mean
from restudy.methods.models.process_models.fitting import Fit, fit_system
from restudy.methods.models.process_models.language import parse_library, parse_model
from restudy.methods.models.process_models.reader import read_task
from restudy.methods.models.process_models.scores import held_out_error, held_out_lead, rrmse
from restudy.methods.models.process_models.search import ModelSearch
from restudy.methods.models.process_models.space import ModelSpace
from restudy.methods.models.process_models.system import System
from restudy.methods.models.process_models.tanks import simulate_tanks, write_example
from restudy.methods.models.process_models.task import Series, Task
from restudy.methods.models.process_models.writer import constants_table, model_text, simulation_table

__all__ = [
    "Fit",
    "ModelSearch",
    "ModelSpace",
    "Series",
    "System",
    "Task",
    "constants_table",
    "fit_system",
    "held_out_error",
    "held_out_lead",
    "model_text",
    "parse_library",
    "parse_model",
    "polynomial_narx",
    "read_task",
    "rrmse",
    "simulate_tanks",
    "simulation_table",
    "training_mean",
    "write_example",
]
