"""Weighing every assistant's offer by the paper's five measures, beside textdistance."""

from collections.abc import Iterator

import numpy as np
import textdistance

from benchmarks.timing import Comparison, compare
from restudy.methods.language import assistants
from restudy.methods.language.assistants.wording import likeness

MEASURES = [
    textdistance.Jaccard(external=False),
    textdistance.Sorensen(external=False),
    textdistance.bag,
    textdistance.Overlap(external=False),
    textdistance.Overlap(qval=None, external=False),
]


def race(size: int) -> Comparison:
    faq, questions = assistants.simulate_towns(questions=size, rng=0)
    asked, society = list(questions["question"]), assistants.Society(faq, language="sl")
    answers, partners = list(society.faq["answer"]), society.offers(asked).entry

    def ours() -> np.ndarray:
        return np.array(list(likeness(asked, answers, partners).values()))

    def theirs() -> list:
        pairs = list(zip(asked, partners, strict=True))
        return [
            [[m.normalized_similarity(q, answers[at]) for at in row] for q, row in pairs] for m in MEASURES
        ]

    assert np.allclose(ours(), theirs(), atol=1e-12)
    return compare(
        "Weigh 200 assistants' answers",
        f"{size} questions",
        "textdistance",
        ours=ours,
        theirs=theirs,
        repeats=1,
        warm_up=False,
    )


def comparisons() -> Iterator[Comparison]:
    yield race(5)
    yield race(100)
