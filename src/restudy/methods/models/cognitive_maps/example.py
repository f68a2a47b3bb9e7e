"""A small invented clinic, as files to start from. It is an illustration, not medical knowledge."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.models import fuzzy
from restudy.methods.models.cognitive_maps.maps import CognitiveMap
from restudy.methods.models.cognitive_maps.simulate import simulate_panel
from restudy.methods.models.cognitive_maps.words import term_nearest
from restudy.toolkit.tables import write_table

_FINDINGS = ["fever", "cough", "sneezing", "itchy eyes", "aches"]
_DIAGNOSES = ["flu", "cold", "hay fever"]
_ARROWS = [
    ("fever", "aches", 0.5),
    ("fever", "flu", 0.9),
    ("fever", "hay fever", -0.8),
    ("aches", "flu", 0.7),
    ("cough", "flu", 0.4),
    ("cough", "cold", 0.8),
    ("sneezing", "cold", 0.6),
    ("sneezing", "hay fever", 0.6),
    ("sneezing", "flu", -0.3),
    ("itchy eyes", "hay fever", 0.9),
    ("itchy eyes", "cold", -0.4),
]
_TEXTS = {
    "scenarios.csv": "scenario,concept,value\nfeverish,fever,1\nsummer,itchy eyes,1\nsummer,fever,0\n",
    "targets.csv": "concept,low,high\nflu,0.8,0.85\n",
}


def example_map() -> CognitiveMap:
    """Return an invented map in which five findings point to flu, a cold or hay fever."""
    return CognitiveMap.from_edges(_ARROWS, _FINDINGS + _DIAGNOSES)


def write_example(folder: Path) -> None:
    """Write five simulated experts' maps in three layouts, cases, scenarios, targets and a controller."""
    generator = np.random.default_rng(0)
    truth = example_map()
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    for number, (expert, fcm) in enumerate(simulate_panel(truth, careful=3, rng=generator).maps().items()):
        edges = fcm.edges().round(2)
        words = edges.assign(weight=edges["weight"].map(term_nearest))
        layouts = [fcm.matrix().round(2).reset_index(), edges, words]
        write_table(layouts[number % 3], folder / "maps" / f"{expert.replace(' ', '-')}.csv")
    signs = truth.weights[: len(_FINDINGS), len(_FINDINGS) :].T
    illnesses = generator.integers(len(_DIAGNOSES), size=124)
    levels = generator.normal(0.25 + 0.6 * signs[illnesses], 0.25).clip(0, 1).round(1)
    cases = pd.DataFrame(levels, columns=_FINDINGS).assign(diagnosis=np.array(_DIAGNOSES)[illnesses])
    cases.insert(0, "case", [f"P{number:03}" for number in range(1, len(cases) + 1)])
    write_table(cases[:120], folder / "cases.csv")
    write_table(cases[120:].drop(columns="diagnosis"), folder / "new-cases.csv")
    for name, text in _TEXTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    fuzzy.write_example(folder)
