import shutil

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB

from restudy.errors import InputError
from restudy.methods.sound import heart_sounds as heart
from restudy.methods.sound.heart_sounds import evaluation, stack
from restudy.toolkit.frozen import freeze


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hearts")
    heart.write_example(folder)
    return folder


@pytest.fixture(scope="module")
def model(example):
    return heart.HeartModel.train(heart.read_cohort(example / "labelled"), heart.SegmentStack())


@pytest.mark.parametrize("hertz", [100, 1000, 1500])
def test_the_filter_has_butterworths_response(hertz):
    gain = heart.low_pass(np.sin(2 * np.pi * hertz * np.arange(8000) / 4000))[4000:].std() * np.sqrt(2)
    assert gain == pytest.approx((1 + np.tan(np.pi * hertz / 4000) ** 8) ** -0.5, rel=1e-3)


def test_the_louder_half_of_the_segments_is_kept():
    # Five seconds hold nine segments. In a swelling tone the last five are at or above the median.
    time = np.arange(20_000) / 4000
    segments = heart.describe_recording(time * np.sin(2 * np.pi * 100 * time))
    assert segments.starts.tolist() == [2, 2.5, 3, 3.5, 4]
    assert segments.features.shape == (5, 80)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(3, 12), st.integers(3, 12), st.integers(3, 30), st.integers(0, 99))
def test_folds_keep_people_whole_and_both_classes_in_training(healthy, sick, folds, seed):
    people = np.repeat(np.arange(healthy + sick), np.random.default_rng(seed).integers(1, 4, healthy + sick))
    splits = stack.stratified_folds(people >= healthy, people, folds, seed)
    assert len(splits) == min(folds, healthy + sick)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(people.size))
    for train, test in splits:
        assert not set(people[train]) & set(people[test])
        assert (
            min(
                len(set(people[train][people[train] < healthy])),
                len(set(people[train][people[train] >= healthy])),
            )
            >= 2
        )


def test_the_judge_learns_only_from_answers_on_unheard_people(monkeypatch):
    summarise, fit_members, heard = stack.summarise, stack._fit_members, []

    def spy_on_fit(recordings, *rest):
        heard.append({rows[0, 0] for rows in recordings})
        return fit_members(recordings, *rest)

    def spy_on_answers(members, recordings):
        assert not heard[-1] & {rows[0, 0] for rows in recordings}
        return summarise(members, recordings)

    monkeypatch.setattr(stack, "_fit_members", spy_on_fit)
    monkeypatch.setattr(stack, "summarise", spy_on_answers)
    people = np.repeat(np.arange(8), 2)
    heart.SegmentStack().fit([np.full((3, 2), float(person)) for person in people], people % 2, people)
    assert len(heard) == 4


def test_with_one_segment_each_it_is_scikit_learns_stack(monkeypatch):
    def bayes(recordings, ill, _):
        return [freeze(GaussianNB().fit(np.concatenate(recordings), ill))] * 5

    monkeypatch.setattr(stack, "_fit_members", bayes)
    ill = np.arange(40) % 3 == 0
    rows = np.random.default_rng(0).normal(ill[:, None], 1, (40, 4))
    ours = heart.SegmentStack(rng=5).fit(rows[:, None], ill).predict_proba(rows[:, None])
    folds = stack.stratified_folds(ill, np.arange(40), 3, 5)
    members = [(f"copy{n}", GaussianNB()) for n in range(15)]
    theirs = StackingClassifier(members, LogisticRegression(class_weight="balanced"), cv=folds).fit(rows, ill)
    np.testing.assert_allclose(ours, theirs.predict_proba(rows), atol=1e-6)


def test_the_judge_can_heed_the_support_vectors_alone():
    ill = np.arange(12) % 2 == 0
    recordings = np.random.default_rng(0).normal(ill[:, None, None], 0.5, (12, 6, 3))
    judge = heart.SegmentStack(judge="support-vectors").fit(recordings, ill).judge_
    chances = judge.predict_proba(np.eye(15))[:, 1]
    assert np.ptp(chances[:-1]) == 0 < chances[-1] - chances[0]


def test_summaries_are_least_greatest_and_mean():
    member = freeze(LogisticRegression().fit([[0], [1]], [False, True]))
    chances = member.predict_proba([[0.0], [4.0], [1.0]])[:, 1]
    found = stack.summarise([member], [np.array([[0.0], [4.0]]), np.array([[1.0]])])
    np.testing.assert_allclose(found, [[chances[0], chances[1], chances[:2].mean()], [chances[2]] * 3])


def test_auc_matches_scikit_learn_with_ties():
    generator = np.random.default_rng(0)
    ill, chances = generator.random(60) < 0.4, generator.random(60).round(1)
    assert evaluation.area_under_curve(ill, chances) == pytest.approx(roc_auc_score(ill, chances))


def test_a_planted_third_sound_is_found_in_strangers():
    cohort = heart.simulate_cohort(rng=1)
    assert roc_auc_score(cohort.recordings["ill"], heart.cross_predict(cohort, folds=3, rng=0)["Stack"]) > 0.9


def test_meaningless_labels_fool_only_the_split_by_recording():
    sham = heart.simulate_cohort(40, takes=3, third_sound=0, rng=1)
    by_person, by_file = (
        evaluation.auc(sham, heart.cross_predict(sham, by=by, folds=3, rng=0)["Stack"], rng=0)
        for by in ("person", "file")
    )
    assert by_person.low < 0.5 < by_person.high
    assert by_file.low > 0.65


def test_rate_volume_and_format_do_not_change_the_answer(model, tmp_path):
    sound = heart.simulate_heart(third_sound=0.7, person=1, rng=0)
    soundfile.write(tmp_path / "plain.wav", sound, 4000)
    soundfile.write(tmp_path / "quiet.wav", sound / 10, 4000)
    for name, rate in (("a.wav", 2000), ("b.flac", 96000), ("c.ogg", 22050), ("d.mp3", 44100)):
        soundfile.write(tmp_path / name, np.tile(soxr.resample(sound, 4000, rate), (2, 1)).T, rate)
    model.save(tmp_path / "model.json")
    answers = heart.HeartModel.load(tmp_path).label(tmp_path)
    assert answers["label"].tolist() == ["ill"] * 6
    assert np.ptp(answers["probability_ill"]) < 0.05


def test_a_quiet_files_rounding_does_not_fill_the_empty_bands():
    muffled = soxr.resample(soxr.resample(heart.simulate_heart(rng=0), 4000, 600), 600, 4000)
    quiet = np.round(muffled / muffled.std() * 0.01 * 2**15) / 2**15
    loud, faint = (heart.describe_recording(sound).features for sound in (muffled, quiet))
    np.testing.assert_allclose(faint[:, 6:12], loud[:, 6:12], atol=0.01)


def test_useless_recordings_get_a_reason_and_no_label(model, example, tmp_path):
    shutil.copy(example / "new" / "visit1.flac", tmp_path / "e.flac")
    noise = np.random.default_rng(0).normal(0, 0.1, 3000)
    for name, samples, rate in (("a", np.zeros(8000), 4000), ("b", noise, 4000), ("c", noise, 1500)):
        soundfile.write(tmp_path / f"{name}.wav", samples, rate)
    (tmp_path / "d.wav").touch()
    answers = model.label(tmp_path)
    assert answers["label"].tolist() == ["", "", "", "", "healthy"]
    for problem, word in zip(answers["problem"], ("silent", "1 s", "1500", "empty"), strict=False):
        assert word in problem


def test_labels_that_cannot_train_a_stack_are_refused(example, tmp_path):
    text, labels = (example / "labelled" / "labels.csv").read_text(), tmp_path / "labels.csv"
    labels.write_text(text.replace("ill", "healthy"))
    with pytest.raises(InputError, match="12 healthy and 0 ill"):
        heart.read_cohort(example / "labelled", labels)
    labels.write_text(text.replace("healthy", "zdrav"))
    with pytest.raises(InputError, match="known to mean healthy"):
        heart.read_cohort(example / "labelled", labels)
    labels.write_text(text.replace("healthy", "zdrav").replace("zdrav", "ill", 1))
    assert (
        "1 of the people have both"
        in heart.read_cohort(example / "labelled", labels, healthy="Zdrav").in_words()
    )


def test_a_confound_is_named(example, tmp_path):
    rows = [
        f"P{n:02}_{take},P{n:02},{1 - n % 2},{'ward' if n % 2 == 0 else 'lab'}"
        for n in range(1, 13)
        for take in (1, 2)
    ]
    (tmp_path / "labels.csv").write_text("\n".join(["file,person,label,site", *rows]))
    cohort = heart.read_cohort(example / "labelled", tmp_path / "labels.csv")
    scores = heart.score(cohort, heart.cross_predict(cohort, folds=3, rng=0), rng=0)
    assert "site alone can reach **1.00**" in evaluation.confound_warning(scores["AUC"])
