import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.methods.games import tennis
from restudy.methods.games.tennis.simulator import example_point

# Opponent at (-1, -12), player from (1, 8) to (4, 12), bounce at (1, 4), landing at (-4.5, -5).
WORKED = {
    "opponent.depth": 12,
    "opponent.distance.from.center": 1,
    "same.side": False,
    "player.depth": 8,
    "player.distance.from.center": 1,
    "player.impact.depth": 12,
    "player.impact.distance.from.center": 4,
    "player.distance.travelled": 5,
    "previous.distance.from.sideline": 3.115,
    "previous.depth": 7.885,
    "previous.speed": 24,
    "previous.time.to.net": 0.75,
    "distance.from.sideline": 0.385,
    "outside.sideline": True,
    "depth": 6.885,
    "outside.baseline": False,
}


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "inside sideline": -0.385,
        "inside baseline": 6.885,
        "landing from centre": 4.5,
        "landing from net": 5,
        "bounce from centre": 1,
        "bounce from net": 4,
        "contact inside sideline": 0.115,
        "contact inside baseline": -0.115,
        "sideways run": 3,
        "bounce to contact": math.sqrt(73),
        "player to bounce": 4,
        "incoming speed": 16,
        "time available": 1.25,
        "running speed": 4,
        "shot angle": math.degrees(math.atan(0.5)),
        "incoming angle": math.degrees(math.atan(5 / 24)),
    }.items(),
)
def test_features_of_a_point_worked_on_paper(name, value):
    assert tennis.make_features(example_point().assign(**WORKED))[name].item() == pytest.approx(
        value, abs=1e-5
    )


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(-4, -0.1) | st.floats(0.1, 4), st.floats(0.1, 5), st.floats(-4, -0.1) | st.floats(0.1, 4))
def test_the_sides_of_the_court_are_recovered(start, contact, opponent):
    tracking = {
        "player.distance.from.center": abs(start),
        "player.impact.distance.from.center": contact,
        "player.distance.travelled": math.hypot(contact - start, 4),
        "opponent.distance.from.center": abs(opponent),
        "same.side": start * opponent > 0,
    }
    at = tennis.positions(example_point().assign(**WORKED | tracking))
    assert (at.start.real.item(), at.opponent.real.item()) == (start, opponent)


def test_pairs_of_numbers_and_of_categories():
    point = example_point().assign(rally=6, serve=2, hitpoint="V", gender="mens", depth=0.0)
    row = tennis.make_features(point, ["pairs", "categories"]).iloc[0]
    kinds = ["sum", "difference", "product", "ratio", "mean", "deviation"]
    expected = [8, 4, 12, 3, 4, np.std([6, 2], ddof=1)]
    assert [row[f"{kind} of rally and serve"] for kind in kinds] == pytest.approx(expected)
    assert row.index.str.contains(" of ").sum() == 918 and np.isfinite(row).all()
    assert row[row.index.str.match("hitpoint . and gender")].nlargest(2).tolist() == [1, 0]
    assert row["hitpoint V and gender mens"] == 1 and row["odd rally"] == 0
