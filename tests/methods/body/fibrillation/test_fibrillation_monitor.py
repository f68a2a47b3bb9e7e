from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.body import fibrillation
from restudy.methods.body.fibrillation import FibrillationMonitor, episodes_of, find_rhythms, simulate_rhythm
from restudy.methods.body.fibrillation.evaluation import tally
from restudy.methods.body.fibrillation.findings import in_words
from restudy.methods.body.fibrillation.monitor import EpisodeJoiner
from restudy.methods.body.heartbeats import Beats, HeartRecord
from restudy.toolkit.signals import Span
from restudy.toolkit.streams import detect

EPISODES = [(200, 320), (600, 800)]
quick = settings(max_examples=25, deadline=None, derandomize=True)


def patient(episodes=EPISODES, rng=0, **options):
    rhythm = simulate_rhythm(1000, episodes, rng=rng, **options)
    return HeartRecord(f"P{rng}", f"P{rng}", Beats.at(rhythm.times), 0, 1000, rhythm.spans)


TIMES = patient().beats.times


def test_planted_episodes_come_back():
    assert episodes_of(find_rhythms(patient())) == pytest.approx(np.array(EPISODES), abs=15)


@pytest.mark.parametrize("share", [0.1, 0.5], ids=["frequent", "every other beat"])
def test_early_beats_are_not_fibrillation(share):
    assert not len(episodes_of(find_rhythms(patient([], extra_share=share))))


def test_a_short_run_is_no_episode():
    assert not len(episodes_of([Span(0, 29, "AF")]))
    assert not len(episodes_of(find_rhythms(patient([(300, 315)]))))
    cut_short = FibrillationMonitor()
    assert cut_short.feed(Beats.at(TIMES[(TIMES > 200) & (TIMES < 229)] - 200)) == []
    assert "fibrillation" not in [span.label for span in cut_short.finish(29)]
    for steps, label in ((5, "other rhythm"), (6, "fibrillation")):
        assert list(detect(EpisodeJoiner(), [[9] * steps])) == [Span(0, 5 * steps, label)]


def test_a_gap_is_unreadable_and_never_normal():
    record = replace(patient(), beats=Beats.at(TIMES[(TIMES < 400) | (TIMES > 500)]))
    (gap,) = (span for span in find_rhythms(record) if span.label == "unreadable" and 0 < span.start < 900)
    assert gap[:2] == pytest.approx((400, 500), abs=5)
    dead = replace(record, beats=Beats.at([]))
    assert find_rhythms(dead) == [Span(0, 1000, "unreadable")]
    assert "None of" in in_words(fibrillation.summary_table([dead], [find_rhythms(dead)], 3), 3)


@quick
@given(st.lists(st.integers(0, TIMES.size), max_size=12))
def test_chunks_give_the_whole_answer(cuts):
    streamed = detect(FibrillationMonitor(), map(Beats.at, np.split(TIMES, sorted(cuts))))
    assert list(streamed) == list(detect(FibrillationMonitor(), [Beats.at(TIMES)]))


@quick
@given(st.integers(1, TIMES.size))
def test_later_beats_never_change_an_earlier_span(cut):
    early = FibrillationMonitor().feed(Beats.at(TIMES[:cut]))
    changed = Beats.at(np.append(TIMES[:cut], TIMES[cut - 1] + patient([(0, 500)]).beats.times))
    assert list(detect(FibrillationMonitor(), [changed]))[: len(early)] == early


def test_beats_out_of_order_are_refused():
    with pytest.raises(InputError, match="in order"):
        list(detect(FibrillationMonitor(), [Beats.at([5, 6]), Beats.at([1, 2])]))


def test_the_features_equal_a_plain_version():
    rr = np.diff(TIMES)[(TIMES[1:] > 235) & (TIMES[1:] <= 265)].round(5)

    def upper(values, part=2):
        return np.sort(np.abs(values))[len(values) // part]

    usual = upper(rr)
    sizes = [
        upper(np.diff(rr)),
        upper(np.diff(rr), 4),
        min(upper(rr[k:] - rr[:-k]) for k in (2, 3, 4)),
        upper(rr - usual),
    ]
    alike = np.triu(np.abs(rr[:, None] - rr) < 0.0413 * usual, 1)
    once, twice = alike[:-1, :-1].sum(), (alike[:-1, :-1] & alike[1:, 1:]).sum()
    pairs = (rr.size - 1) * (rr.size - 2) / 2
    plain = [*(np.array(sizes) / usual + 0.02), (once + 1) / (pairs + 1), (twice + 1) / (once + 5), usual]
    assert fibrillation.describe_rhythm(Beats.at(TIMES), np.array([250.0]))[0] == pytest.approx(np.log(plain))


def test_a_tally_by_hand_leaves_unlabelled_time_out():
    record = replace(patient(), rhythms=(Span(0, 100, "AF"), Span(100, 500, "N"), Span(500, 540, "AF")))
    said = [Span(50, 110, "fibrillation"), Span(300, 340, "fibrillation"), Span(700, 900, "fibrillation")]
    counts = tally([record], [said]).iloc[0]
    names = ["fibrillating", "found", "other", "cleared", "episodes", "caught", "false_episodes"]
    assert counts[names].tolist() == [140, 50, 400, 350, 2, 1, 1]


def test_a_persons_own_labels_never_reach_their_timeline(tmp_path):
    people = [patient(rng=number) for number in range(3)]
    model, timelines = fibrillation.learn_and_test(people)
    mislabelled = replace(people[0], rhythms=(Span(0, 1000, "AF"),))
    other_model, other_timelines = fibrillation.learn_and_test([mislabelled, *people[1:]])
    assert other_timelines[0] == timelines[0]
    assert other_model != model
    model.save(tmp_path / "model.json")
    assert fibrillation.RhythmModel.load(tmp_path) == model
    with pytest.raises(InputError, match="Learning needs"):
        fibrillation.learn_and_test([patient([], rng=number) for number in range(2)])


def test_the_chance_of_catching_equals_trying_every_phase():
    episodes = np.array([[100, 400], [3500, 3900], [9000, 9030]])
    checks = np.add.outer(np.arange(3600), 3600 * np.arange(-1, 4))[..., None]
    met = ((checks + 10 >= episodes[:, 0]) & (checks < episodes[:, 1])).any(axis=(1, 2))
    assert fibrillation.chance_of_catching(episodes, 24) == pytest.approx(met.mean())


def test_markers_use_only_the_calm_before_an_onset():
    record = patient([(400, 500), (600, 700)], extra_share=0)
    markers = fibrillation.markers_before_onset([record], [record.rhythms])
    assert markers["onset"].tolist() == [400]
    assert markers["sdnn_ms"][0] == pytest.approx(
        1000 * np.diff(record.beats.between(0, 400).times).std(ddof=1)
    )
