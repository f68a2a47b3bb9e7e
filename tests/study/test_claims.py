import pytest
from pydantic import ValidationError

from restudy.catalog.papers import Claim
from restudy.study.claims import judge

VALUE = {"kind": "value", "paper": 0.3, "tolerance": 0.1, "tolerance_reason": "planted"}
ORDERING = {"kind": "ordering"}


def claim(**fields):
    return Claim(id="A", statement="", where="", **fields)


@pytest.mark.parametrize(
    ("fields", "measured", "interval", "evidence", "outcome"),
    [
        (VALUE, 0.4, None, "paper", "agrees"),
        (VALUE, 0.41, None, "paper", "differs"),
        (VALUE, 0.35, (0.25, 0.45), "paper", "inconclusive"),
        (VALUE, 0.6, (0.5, 0.7), "paper", "differs"),
        (VALUE, 0.3, None, "real", "not comparable"),
        (VALUE | {"settings": {"k": 2}}, 0.3, None, "paper", "not comparable"),
        (VALUE | {"seed_sensitive": True}, 0.3, None, "paper", "inconclusive"),
        ({"kind": "range", "paper": [1, 2]}, 2, None, "paper", "agrees"),
        ({"kind": "range", "paper": [1, 2]}, 2.1, None, "paper", "differs"),
        ({"kind": "range", "paper": [1, None]}, 1e9, None, "paper", "agrees"),
        ({"kind": "range", "paper": [None, 1]}, 2, None, "paper", "differs"),
        ({"kind": "exact", "paper": [[1, "a"]]}, ((1, "a"),), None, "paper", "agrees"),
        ({"kind": "exact", "paper": [1, 2]}, [2, 1], None, "paper", "differs"),
        (ORDERING, 0.2, (0.1, 0.3), "real", "agrees"),
        (ORDERING, 0.2, (0.0, 0.3), "own", "inconclusive"),
        (ORDERING, 0.0, None, "real", "differs"),
        (ORDERING, 0.2, (0.1, 0.3), "simulated", "not comparable"),
        (ORDERING, -0.2, None, "simulated", "not comparable"),
    ],
)
def test_outcome(fields, measured, interval, evidence, outcome):
    assert judge(claim(**fields), "A", measured, interval, evidence, {"k": 1}).outcome == outcome


@pytest.mark.parametrize("change", [{"tolerance_reason": ""}, {"paper": None}, {"settings": {"seed": 1}}])
def test_a_claim_must_be_declared_in_full(change):
    with pytest.raises(ValidationError):
        claim(**VALUE | change)
