from dataclasses import replace

import numpy as np
import pytest
import soundfile
import soxr
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from restudy.errors import InputError
from restudy.methods.sound import speech_emotion as speech
from restudy.methods.sound.speech_emotion import evaluation, network, voice

MEDIAN_PITCH, JITTER = -13, -7


@pytest.fixture(scope="module")
def corpus():
    return speech.simulate_corpus(5, rng=0)


@pytest.fixture(scope="module")
def model(corpus):
    return speech.EmotionModel.train(corpus, speech.logistic_regression())


def tone(hertz, wobble=0.0):
    steps = np.repeat(np.random.default_rng(0).normal(1, wobble, 100), 160)
    phase = 2 * np.pi * np.cumsum(hertz * steps) / 16000
    return sum(np.sin(k * phase) / k for k in range(1, 8))


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.floats(80, 400))
def test_pitch_and_jitter_of_tones_are_recovered(hertz):
    steady, shaky = (speech.describe_utterance(tone(hertz, wobble))[7200] for wobble in (0, 0.02))
    assert steady[MEDIAN_PITCH] == pytest.approx(12 * np.log2(hertz / 100), abs=0.1)
    assert shaky[JITTER] > 3 * steady[JITTER]


def test_volume_changes_no_feature():
    sound = speech.simulate_voice("anger", rng=0)
    loud, quiet = (speech.describe_utterance(gain * sound)[7200] for gain in (1, 0.01))
    np.testing.assert_allclose(quiet, loud, atol=0.05)


def test_guesses_are_scikit_learns_with_one_speaker_left_out(corpus):
    classifier, folds = speech.logistic_regression(), LeaveOneGroupOut()
    expected = cross_val_predict(classifier, corpus.features, corpus.labels, groups=corpus.speakers, cv=folds)
    assert (speech.cross_predict(corpus, classifier) == expected).all()
    assert np.mean(expected == corpus.labels) > 0.8


def test_shuffled_labels_score_at_chance(corpus):
    sham = replace(
        corpus, clips=corpus.clips.assign(label=np.random.default_rng(0).permutation(corpus.labels))
    )
    assert np.mean(speech.cross_predict(sham, speech.logistic_regression()) == sham.labels) < 0.42


def test_selection_and_stopping_never_see_the_scored_speaker(corpus, monkeypatch):
    seen = []
    monkeypatch.setattr(evaluation, "select_features", lambda rows, *_: seen.append(rows) or [0, 1])
    evaluation.selection_trial(corpus, (1,))

    class Spy:
        stopping_accuracy_ = 1.0

        def fit(self, rows, *_):
            seen.append(rows)

        def predict(self, rows):
            return "anger"

    evaluation.network_trial(corpus, Spy())
    for rows, speaker in zip(seen, sorted(set(corpus.speakers)) * 2, strict=True):
        np.testing.assert_array_equal(rows, corpus.features[corpus.speakers != speaker])


def test_selection_finds_the_planted_columns():
    labels = np.arange(300) % 3
    features = np.random.default_rng(0).normal(size=(300, 30))
    features[:, 7] += 2 * (labels == 1)  # the middle class, which a correlation with the number would miss
    features[:, 20] += 2 * (labels == 2)
    features[:, 3] = 0.01 * labels  # telling, but below the paper's least variance
    chosen = speech.select_features(features, labels, np.arange(300) // 50)
    assert set(chosen[:2]) == {7, 20}
    assert 3 not in chosen and len(chosen) < 8


def test_saliency_is_the_exact_hessians_where_the_error_is_zero():
    generator = np.random.default_rng(0)
    layers = [
        (generator.normal(size=size), generator.normal(size=size[1])) for size in ((3, 4), (4, 4), (4, 3))
    ]
    inputs = generator.normal(size=(6, 3))

    def outputs(*weights):
        values = torch.tensor(inputs)
        for number, (matrix, (_, bias)) in enumerate(zip(weights, layers, strict=True)):
            values = (values.relu() if number else values) @ matrix + torch.tensor(bias)
        return values.softmax(dim=1)

    weights = tuple(torch.tensor(matrix) for matrix, _ in layers)
    targets = outputs(*weights)
    hessian = torch.autograd.functional.hessian(
        lambda *w: ((outputs(*w) - targets) ** 2).sum(1).mean(), weights
    )
    for n, found in enumerate(network.saliencies(layers, inputs)):
        curvature = torch.einsum("ijij->ij", hessian[n][n]).numpy()
        np.testing.assert_allclose(found, layers[n][0] ** 2 * curvature / 2, atol=1e-12)


def test_the_network_learns_is_pruned_and_is_frozen(corpus):
    new = corpus.speakers == "S1"
    full = speech.EmotionNetwork().fit(corpus.features[~new], corpus.labels[~new], corpus.speakers[~new])
    small = full.pruned(0.6)
    assert [weights.shape for weights, _ in full.layers_] == [(130, 70), (70, 30), (30, 4)]
    assert [weights.shape for weights, _ in small.layers_] == [(130, 28), (28, 12), (12, 4)]
    assert small.score(corpus.features[new], corpus.labels[new]) > 0.7
    np.testing.assert_allclose(
        small.frozen().predict_proba(corpus.features), small.predict_proba(corpus.features)
    )


@pytest.mark.parametrize("mood", ["anger", "sadness"])
def test_rate_format_and_bandwidth_do_not_change_the_answer(model, tmp_path, mood):
    sound = speech.simulate_voice(mood, speaker=1, rng=1)
    for name, rate in (
        ("a.wav", 16000),
        ("b.flac", 96000),
        ("c.mp3", 44100),
        ("d.ogg", 48000),
        ("e.wav", 8000),
        ("f.wav", 4000),
    ):
        soundfile.write(tmp_path / name, np.tile(soxr.resample(sound, 16000, rate), (2, 1)).T, rate)
    soundfile.write(tmp_path / "g.wav", soxr.resample(soxr.resample(sound, 16000, 8000), 8000, 48000), 48000)
    model.save(tmp_path / "model.json")
    answers, _ = speech.EmotionModel.load(tmp_path).label(tmp_path)
    assert answers["label"].tolist() == [mood] * 7
    assert answers["heard_to_hz"].tolist() == [7200] * 4 + [3600, 1800, 3600]
    assert answers[f"p_{mood}"][0] == pytest.approx(answers[f"p_{mood}"][1], abs=0.01)


def test_bandwidth_and_volume_cannot_give_a_class_away(tmp_path):
    for number in range(40):
        sound, kind = (
            speech.simulate_voice("anger", speaker=number // 10, rng=number),
            ("studio", "phone")[number % 2],
        )
        if kind == "phone":
            sound = soxr.resample(soxr.resample(sound, 16000, 8000), 8000, 16000) / 10
        (tmp_path / kind).mkdir(exist_ok=True)
        soundfile.write(tmp_path / kind / f"S{number // 10}_{number}.wav", sound, 16000)
    rigged = speech.read_corpus(tmp_path)
    assert "only up to 3600 Hz" in rigged.in_words()
    assert np.mean(evaluation.baselines(rigged)["Volume, length and bandwidth"] == rigged.labels) == 1
    assert np.mean(speech.cross_predict(rigged, speech.logistic_regression()) == rigged.labels) < 0.7


def test_a_long_recording_is_followed_piece_by_piece(model, tmp_path):
    angry, sad = (speech.simulate_voice(mood, syllables=90, rng=0)[:192_000] for mood in ("anger", "sadness"))
    sound = np.concatenate([angry, np.zeros(64_000, np.float32), sad])
    soundfile.write(tmp_path / "talk.wav", sound, 16000)
    _, pieces = model.label(tmp_path / "talk.wav")
    assert pieces["start"].tolist() == [0, 4, 8, 16, 20, 24]
    assert pieces["label"].tolist() == ["anger"] * 3 + ["sadness"] * 3
    whole, chopped = (voice.describe_stream(np.array_split(sound, count)) for count in (1, 37))
    np.testing.assert_array_equal(whole.features[3600], chopped.features[3600])


def test_useless_recordings_get_a_reason_and_no_label(model, tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.1, 16000)
    sounds = (np.zeros(16000), noise, noise[:1000], speech.simulate_voice("anger", rng=0))
    for name, sound in zip("abcd", sounds, strict=True):
        soundfile.write(tmp_path / f"{name}.wav", sound, 16000)
    answers, _ = model.label(tmp_path)
    assert answers["label"].tolist() == ["", "", "", "anger"]
    for problem, word in zip(answers["problem"], ("silent", "No voice", "shorter"), strict=False):
        assert word in problem


def test_corpora_pool_into_quadrants(tmp_path):
    names = (
        "03a01Wa",
        "03a01La",
        "03-01-06-01-02-01-03",
        "03-01-08-01-02-01-03",
        "1001_DFA_SAD_XX",
        "OAF_back_angry",
    )
    for name in names:
        soundfile.write(tmp_path / f"{name}.wav", tone(120) / 4, 16000)
    pooled = speech.read_corpus(tmp_path, quadrants=True)
    assert sorted(zip(pooled.speakers, pooled.labels, strict=True)) == [
        ("CREMA-D 1001", "sad"),
        ("Emo-DB 03", "sad"),
        ("Emo-DB 03", "upset"),
        ("RAVDESS 03", "upset"),
        ("TESS OAF", "upset"),
    ]
    assert pooled.left_out["file"].tolist() == ["03-01-08-01-02-01-03.wav"]


def test_one_class_is_refused_and_a_class_missing_from_a_fold_is_only_missed(corpus):
    with pytest.raises(InputError, match="1 different labels"):
        replace(corpus, clips=corpus.clips.assign(label="anger"))
    lonely = replace(
        corpus, clips=corpus.clips.assign(label=np.where(corpus.speakers == "S1", "rare", "usual"))
    )
    guesses = speech.cross_predict(lonely, speech.logistic_regression())
    assert set(guesses[corpus.speakers == "S1"]) == {"usual"}
