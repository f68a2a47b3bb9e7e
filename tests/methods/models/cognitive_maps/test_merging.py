import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.methods.models.cognitive_maps import (
    CognitiveMap,
    Panel,
    held_out_errors,
    merge,
    merging_trials,
    term_named,
)


def panel_of(*weights):
    ratings = pd.DataFrame(
        {"expert": list("ABCDEFGH"[: len(weights)]), "cause": "i", "effect": "j", "weight": weights}
    )
    return Panel(ratings, {expert: ["i", "j"] for expert in ratings["expert"]})


def test_the_vote_by_hand():
    merged = merge(panel_of(0.5, 0.6, 0.4, 1.0, -0.5), "vote")
    assert merged.map.weights[0, 1] == pytest.approx(0.5)
    assert merged.experts["outvoted"].tolist() == [0, 0, 0, 0, 1]
    assert merged.experts["credibility"].tolist() == [1, 1, 1, 0.9, 0.9]
    assert not merged.edges["contested"][0]
    assert merge(panel_of(0.5, 0.6, 0.4, -0.5)).edges["contested"][0]


@pytest.mark.parametrize("weights", [(0.9, -0.3), (0.1, 0.9), (0.25, 0.5, 0.75)])
def test_a_tie_drops_nobody(weights):
    merged = merge(panel_of(*weights), "vote")
    assert merged.map.weights[0, 1] == pytest.approx(np.mean(weights))
    assert (merged.experts["credibility"] == 1).all()


@pytest.mark.parametrize(("method", "expected"), [("centroid", 2 / 3), ("halves", 3.375 / 5)])
def test_the_five_experts_of_the_thesis(method, expected):
    merged = merge(panel_of(0.5, 0.75, 1, -0.75, 0), method)
    assert merged.map.weights[0, 1] == pytest.approx(expected)
    assert merged.experts["outvoted"].tolist() == [0, 0, 0, 1, 1]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-20, 20).map(lambda n: n / 20), min_size=1, max_size=8),
    st.sampled_from(["vote", "mean", "median", "centroid", "halves"]),
)
def test_no_method_favours_a_sign_or_a_place_in_the_queue(weights, method):
    forwards, mirrored = merge(panel_of(*weights), method), merge(panel_of(*-np.array(weights[::-1])), method)
    assert forwards.map.weights[0, 1] == pytest.approx(-mirrored.map.weights[0, 1], abs=1e-8)
    assert forwards.experts["credibility"].tolist() == mirrored.experts["credibility"].tolist()[::-1]


def test_silence_counts_as_zero_only_from_those_who_had_both_concepts():
    maps = {
        "drew it": CognitiveMap.from_edges([("a", "b", 0.8)]),
        "saw none": CognitiveMap.from_edges([("b", "a", 0.2)]),
        "elsewhere": CognitiveMap.from_edges([("a", "c", 0.5)]),
    }
    panel = Panel.from_maps(maps)
    assert merge(panel, "mean").map.weights[0, 1] == 0.8
    assert merge(panel, "mean", omitted="zero").map.weights[0, 1] == 0.4


def test_planted_bad_experts_are_found_and_do_little_harm():
    trials = merging_trials(10, rng=0).mean()
    assert trials["unmasked"] >= 0.9
    assert max(trials["vote"], trials["median"]) < 0.7 * trials["mean"]


def test_an_expert_is_predicted_from_the_others_alone():
    errors = held_out_errors(panel_of(0.2, 0.2, 0.2, 0.8)).set_index("expert")
    assert errors["mean"].tolist() == pytest.approx([0.2, 0.2, 0.2, 0.6])
    assert held_out_errors(panel_of(0.2, 0.2, 0.8)).empty


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("-strong", "negative strong"),
        ("− Very-Strong", "negative very strong"),
        ("weak (negative)", "negative weak"),
        ("positively_medium", "positive medium"),
        ("H+", "positive strong"),
        ("none", "zero"),
        ("not strong", None),
        ("very weak", None),
        ("negative positive weak", None),
        ("-", None),
    ],
)
def test_words_as_people_type_them(text, term):
    assert term_named(text) == term
