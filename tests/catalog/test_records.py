import pytest

from restudy.catalog.records import Record, Verdict


def record(score=0.5, **fields):
    return Record(chapter="toy", parameters={}, evidence="paper", results={"score": score}, **fields)


@pytest.mark.parametrize(
    ("score", "tolerances", "moved"),
    [
        (0.5 + 1e-8, {}, False),
        (0.50001, {}, True),
        (0.51, {"score": 0.02}, False),
        (0.53, {"score": 0.02}, True),
    ],
)
def test_a_result_may_move_within_its_tolerance(score, tolerances, moved):
    assert bool(record(score).moved_from(record(tolerances=tolerances))) is moved


@pytest.mark.parametrize(
    "fields",
    [
        {"intervals": {"score": (0.4, 0.6)}},
        {"tables": {"small": {"x": [1.0]}}},
        {"scores": {"": {"Ours": (0.5, None, None)}}},
        {"claims": [Verdict(id="A", paper=1, measured=1, outcome="agrees", evidence="paper")]},
    ],
)
def test_anything_that_appears_or_vanishes_has_moved(fields):
    assert record(**fields).moved_from(record()) and record().moved_from(record(**fields))
    assert not record(**fields).moved_from(Record.model_validate_json(record(**fields).to_json()))
