"""The one place where a claim is judged."""

import json
import math
from collections.abc import Mapping
from typing import Any

from restudy.catalog.markup import value_text
from restudy.catalog.papers import Claim, Evidence
from restudy.catalog.records import Outcome, Verdict

Interval = tuple[float, float]
# A measurement on the very edge of a tolerance is inside it, whatever binary fractions say.
_ROUNDING = 1e-12


def judge(
    claim: Claim,
    part: str,
    measured: Any,
    interval: Interval | None,
    evidence: Evidence,
    parameters: Mapping[str, Any],
) -> Verdict:
    """Judge one claim, or one cell of it, against what was measured."""
    paper = dict(claim.parts())[part]
    # Through JSON, tuples and arrays become the lists that the paper file holds.
    measured = json.loads(json.dumps(measured, default=lambda array: array.tolist(), allow_nan=False))
    note = _why_not_comparable(claim, evidence, parameters)
    outcome: Outcome = "not comparable" if note else _compare(claim, paper, measured, interval)
    if outcome == "inconclusive":
        note = "The 95% interval holds values that agree and values that differ."
    elif not note and _flips_with_seed(claim, part):
        outcome, note = "inconclusive", "The verdict changes with the seed."
    return Verdict(
        id=part,
        paper=paper,
        measured=measured,
        outcome=outcome,
        evidence=evidence,
        interval=interval,
        note=note,
    )


def _flips_with_seed(claim: Claim, part: str) -> bool:
    if isinstance(claim.seed_sensitive, bool):
        return claim.seed_sensitive
    return part.removeprefix(claim.id + ".") in claim.seed_sensitive


def _why_not_comparable(claim: Claim, evidence: Evidence, parameters: Mapping[str, Any]) -> str:
    changed = [
        f"{name} is {value_text(parameters[name])} in place of {value_text(value)}"
        for name, value in claim.settings.items()
        if parameters[name] != value
    ]
    if changed:
        return f"The claim is made for other settings: {'; '.join(changed)}."
    if evidence == "simulated":
        return "Measured on our own simulator, which can neither confirm nor refute the paper."
    if evidence != "paper" and claim.kind != "ordering":
        return "Measured on other data than the paper's, which can test only orderings."
    return ""


def _compare(claim: Claim, paper: Any, measured: Any, interval: Interval | None) -> Outcome:
    if claim.kind == "exact":
        return "agrees" if measured == paper else "differs"
    if claim.kind == "ordering":
        least, most = _ROUNDING, math.inf
    else:
        least, most = paper if claim.kind == "range" else (paper, paper)
        slack = (claim.tolerance or 0) + _ROUNDING * max(abs(least or 0), abs(most or 0))
        least, most = (
            -math.inf if least is None else least - slack,
            math.inf if most is None else most + slack,
        )
    low, high = interval or (measured, measured)
    if least <= low and high <= most:
        return "agrees"
    return "differs" if high < least or low > most else "inconclusive"
