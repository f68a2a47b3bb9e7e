import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.home_activities import ClipsEngine, apriori_rules
from restudy.methods.activity.home import (
    Episode,
    Event,
    Label,
    RuleEngine,
    RuleVote,
    Triple,
    cut_episodes,
    mine_rules,
    relate,
    support,
)

# Allen's definitions, each stated on its own, for y against x.
ALLEN = {
    "AFTER": lambda y, x: y.on > x.off,
    "METBY": lambda y, x: y.on == x.off,
    "DURING": lambda y, x: x.on < y.on and y.off < x.off,
    "FINISHES": lambda y, x: x.on < y.on and y.off == x.off,
    "OVERLAPBY": lambda y, x: x.on < y.on < x.off < y.off,
    "STARTS": lambda y, x: x.on == y.on and y.off < x.off,
    "EQUALS": lambda y, x: x.on == y.on and y.off == x.off,
    "STARTEDBY": lambda y, x: x.on == y.on and y.off > x.off,
}
events = st.builds(
    lambda sensor, on, length: Event(sensor, on, on + length),
    st.sampled_from("abc"),
    st.integers(0, 6),
    st.integers(1, 5),
)


def episode(activity, *events):
    return Episode(activity, 0, 100, tuple(Event(*event) for event in events))


@settings(derandomize=True, deadline=None)
@given(events, events)
def test_exactly_one_of_allens_definitions_holds_and_it_is_the_one_named(one, other):
    earlier, later = sorted([one, other], key=lambda event: event.on)
    assert [relate(later, earlier).relation] == [
        name for name, holds in ALLEN.items() if holds(later, earlier)
    ]


def test_the_examples_printed_in_the_thesis():
    assert str(relate(Event("109", 15939, 18176), Event("137", 13624, 19148))) == "109 DURING 137"
    baskets = ["bread milk", "bread butter beer eggs", "milk butter beer coke", "bread milk butter beer"]
    baskets.append("bread milk butter coke")
    assert support({"milk", "bread", "butter"}, [basket.split() for basket in baskets]) == 2 / 5


def test_events_out_of_order_are_refused():
    with pytest.raises(ValueError, match="in order"):
        relate(Event("a", 0, 1), Event("b", 5, 6))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(events, min_size=1, max_size=12), st.integers(0, 12), st.integers(0, 4))
def test_an_episode_gets_every_event_that_touches_it(log, start, length):
    log = sorted((Event(sensor, 40 * on, 40 * off) for sensor, on, off in log), key=lambda event: event.on)
    start, end = 35 * start, 35 * (start + length)
    (cut,) = cut_episodes(log, [Label("x", start, end)])
    assert list(cut.events) == [event for event in log if event.on <= end + 30 and event.off >= start - 30]


def test_both_thresholds_are_inclusive():
    after, during = episode("tea", ("a", 1, 2), ("b", 3, 4)), episode("tea", ("a", 1, 9), ("b", 3, 4))
    assert mine_rules([after] * 4 + [during], min_count=4) == [("tea", Triple("b", "a", "AFTER"), 5, 4)]
    assert mine_rules([after] * 4 + [during], min_count=5) == mine_rules([after] * 3 + [during]) == []


def test_no_pair_spans_two_episodes_or_uses_an_event_that_sticks_out():
    assert mine_rules([episode("tea", ("a", 1, 2))] * 9) == []
    assert mine_rules([episode("tea", ("a", 1, 2), ("b", 3, 101))] * 9) == []


@pytest.mark.parametrize(("min_count", "min_confidence"), [(3, 0.8), (2, 0.45)])
def test_rules_are_those_of_mlxtends_apriori(fortnight, min_count, min_confidence):
    rules = mine_rules(fortnight.episodes, min_count=min_count, min_confidence=min_confidence)
    assert len(rules) > 30
    assert set(rules) == apriori_rules(fortnight.episodes, min_count, min_confidence)


def test_ranks_are_those_of_clips(fortnight):
    rules = mine_rules(fortnight.episodes)
    ours, theirs = RuleEngine(rules), ClipsEngine(rules)
    ranks = [ours.rank(one.inside) for one in fortnight.episodes]
    assert sum(map(len, ranks)) > 100
    assert ranks == [theirs.rank(one.inside) for one in fortnight.episodes]


def test_the_top_rank_wins_and_silence_goes_to_the_commonest_activity():
    tea, wash = episode("tea", ("a", 1, 2), ("b", 3, 4)), episode("wash", ("c", 1, 2), ("d", 3, 4))
    vote = RuleVote().fit([tea] * 3 + [wash] * 4, ["tea"] * 3 + ["wash"] * 4)
    unseen = [tea, episode("", ("e", 1, 2)), episode("")]
    assert vote.predict(unseen).tolist() == ["tea", "wash", "wash"]
    assert vote.fires(unseen).tolist() == [True, False, False]
