"""Cross-stage partial networks (CSPNet), each beside its plain twin, with what they cost.

>>> from dataclasses import replace
>>> plain, twin = (count_costs(replace(DARKNET_53, cross_stage=c), (3, 256, 256)) for c in (False, True))
>>> round(plain.operations / 1e9, 2), round(twin.operations / 1e9, 2)
(18.57, 13.07)
"""

from restudy.methods.vision.cross_stage.costs import Costs, count_costs, narrowed
from restudy.methods.vision.cross_stage.deployment import for_inference
from restudy.methods.vision.cross_stage.designs import DARKNET_53, Design, build
from restudy.methods.vision.cross_stage.images import Pictures, read_labelled, read_pictures, write_example
from restudy.methods.vision.cross_stage.training import PictureModel, fit_pictures

__all__ = [
    "DARKNET_53",
    "Costs",
    "Design",
    "PictureModel",
    "Pictures",
    "build",
    "count_costs",
    "fit_pictures",
    "for_inference",
    "narrowed",
    "read_labelled",
    "read_pictures",
    "write_example",
]
