"""The ways to reach one answer from several signals, and the features and reasoner that each uses."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from restudy.errors import InputError
from restudy.methods.body.stress_cases.blend import BlendedReasoner
from restudy.methods.body.stress_cases.describe import ENTROPY
from restudy.methods.body.stress_cases.reasoner import CaseReasoner

Method = Literal["scores", "votes", "entropy", "features", "blend"]
TITLES: dict[Method, str] = {
    "scores": "Sensors' scores fused",
    "votes": "Sensors' votes fused",
    "entropy": "Joint entropy",
    "features": "All features at once",
    "blend": "Cases and regression",
}


def features_for(method: Method, features: Iterable[str]) -> list[str]:
    """Return the features that a method compares: the entropies, or all the others."""
    chosen = [name for name in features if name.startswith(f"{ENTROPY}: scale") == (method == "entropy")]
    if not chosen:
        raise InputError(f"These cases have no features for the method {method!r}. Choose another.")
    return chosen


def reasoner_for(method: Method, **settings: Any) -> CaseReasoner:
    """Return a method's reasoner, not yet fitted."""
    if method == "blend":
        return BlendedReasoner(**settings)
    return CaseReasoner(fusion="features" if method == "entropy" else method, **settings)


def parse_weights(text: str) -> str | dict[str, float]:
    """Read ``learnt``, ``equal``, or signals and features with their weights.

    >>> parse_weights("heart rate 2, temperature: slope 0.5")
    {'heart rate': 2.0, 'temperature: slope': 0.5}
    """
    if text in ("learnt", "equal"):
        return text
    pairs = [re.fullmatch(r"(.+?)[\s=]+(\d*\.?\d+)", pair.strip()) for pair in re.split("[,;]", text)]
    if not all(pairs):
        raise InputError(
            f"weights must be learnt, equal, or like 'heart rate 2, temperature 1', not {text!r}."
        )
    return {pair[1]: float(pair[2]) for pair in pairs if pair}
