"""Learn relations from sentences in which many true relations are labelled "no relation" (H-FND).

>>> sentences = simulate_sentences(600, rng=0)
>>> spoilt = sentences.assign(label=plant_false_negatives(sentences["label"], 0.5, rng=0))
>>> learner = RelationLearner(method="rule", rng=0).fit(spoilt)
>>> sorted(set(learner.edits_["action"]))
['discard', 'keep', 'revise']
>>> bool((learner.predict(sentences) == sentences["label"]).mean() > 0.8)
True
"""

from restudy.methods.language.false_negatives.classifier import NONE, RelationModel
from restudy.methods.language.false_negatives.evaluation import micro_f1, official_f1
from restudy.methods.language.false_negatives.learner import RelationLearner
from restudy.methods.language.false_negatives.reader import read_sentences
from restudy.methods.language.false_negatives.simulate import (
    plant_false_negatives,
    simulate_sentences,
    write_example,
)

__all__ = [
    "NONE",
    "RelationLearner",
    "RelationModel",
    "micro_f1",
    "official_f1",
    "plant_false_negatives",
    "read_sentences",
    "simulate_sentences",
    "write_example",
]
