"""Crop and land-cover maps from one Sentinel-2 image, after Koprivec, Čerin and Kenda.

>>> bands, classes = simulate_scene(40, rng=0)
>>> scene = Scene(Raster(bands))
>>> samples = labelled_pixels(scene, Labels(Raster(classes)), rng=0)
>>> model = fit_map_model(samples, "forest", rng=0)
>>> classify(scene, model).shape
(40, 40)
"""

from restudy.methods.vision.land_cover.classifiers import MapModel, classify, fit_map_model
from restudy.methods.vision.land_cover.evaluation import cross_predict, f1_score, spatial_folds
from restudy.methods.vision.land_cover.labels import Labels, Samples, labelled_pixels, read_labels
from restudy.methods.vision.land_cover.rasters import Raster, open_raster, write_map
from restudy.methods.vision.land_cover.scenes import Scene, open_scene, vegetation_indices
from restudy.methods.vision.land_cover.simulator import simulate_scene, write_example

__all__ = [
    "Labels",
    "MapModel",
    "Raster",
    "Samples",
    "Scene",
    "classify",
    "cross_predict",
    "f1_score",
    "fit_map_model",
    "labelled_pixels",
    "open_raster",
    "open_scene",
    "read_labels",
    "simulate_scene",
    "spatial_folds",
    "vegetation_indices",
    "write_example",
    "write_map",
]
