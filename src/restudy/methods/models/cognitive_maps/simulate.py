"""Maps with a known truth, and experts who report them imperfectly."""

import numpy as np

from restudy.methods.models.cognitive_maps.maps import CognitiveMap
from restudy.methods.models.cognitive_maps.merging import Panel


def random_map(concepts: int = 12, *, density: float = 0.25, rng: int | np.random.Generator) -> CognitiveMap:
    """Draw a sparse map with no self-loops. Arrows have either sign and a size from 0.2 to 0.9."""
    generator, shape = np.random.default_rng(rng), (concepts, concepts)
    present = (generator.random(shape) < density) & ~np.eye(concepts, dtype=bool)
    weights = generator.choice([-1, 1], shape) * generator.uniform(0.2, 0.9, shape)
    return CognitiveMap([f"C{number}" for number in range(1, concepts + 1)], np.where(present, weights, 0))


def simulate_panel(
    truth: CognitiveMap, *, careful: int = 5, noise: float = 0.15, rng: int | np.random.Generator
) -> Panel:
    """Simulate experts who each draw about 80% of the true arrows.

    Beside the ``careful`` ones, whose error has the standard deviation ``noise``, there is a ``careless``
    expert with four times as much, and a ``contrary`` one who reverses every sign.
    """
    generator, shape = np.random.default_rng(rng), truth.weights.shape
    habits = {f"expert {number}": (1, noise) for number in range(1, careful + 1)}
    maps = {}
    for name, (sign, spread) in (habits | {"careless": (1, 4 * noise), "contrary": (-1, noise)}).items():
        drawn = (truth.weights != 0) & (generator.random(shape) < 0.8)
        weights = np.clip(sign * truth.weights + generator.normal(0, spread, shape), -1, 1)
        maps[name] = CognitiveMap(truth.concepts, np.where(drawn, weights, 0))
    return Panel.from_maps(maps)
