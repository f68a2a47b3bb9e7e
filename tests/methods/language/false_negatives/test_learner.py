import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from restudy.errors import InputError
from restudy.methods.language import false_negatives as fn
from restudy.methods.language.false_negatives import evaluation, policy

CLEAN = fn.simulate_sentences(1000, rng=0)
TEST = fn.simulate_sentences(300, rng=1)
SPOILT = CLEAN.assign(label=fn.plant_false_negatives(CLEAN["label"], 0.5, rng=0))


def test_cleaning_recovers_the_planted_truth_and_edits_only_na_rows():
    said, learners = evaluation.compare_cleaners(SPOILT, TEST, CLEAN["label"], epochs=4, rng=0)
    f1 = {name: fn.micro_f1(TEST["label"], labels) for name, labels in said.items()}
    assert min(f1["H-FND"], f1["Weigh by suspicion"]) > f1["No cleaning"] + 0.15
    assert learners["H-FND"].hidden_ == pytest.approx(0.5, abs=0.1)
    related = SPOILT["label"] != fn.NONE
    for learner in learners.values():
        assert (learner.labels_ == SPOILT["label"])[related].all()
    # The truth and the test rows serve only the references and the scores.
    _, blind = evaluation.compare_cleaners(SPOILT, TEST[:1], epochs=4, rng=0)
    assert np.array_equal(blind["H-FND"].model_.weights, learners["H-FND"].model_.weights)


def test_clean_labels_are_left_alone_and_the_model_is_saved(tmp_path):
    learner = fn.RelationLearner(rng=0).fit(CLEAN)
    assert (learner.edits_["action"] == "keep").mean() > 0.95
    learner.model_.save(tmp_path / "model.json")
    assert (fn.RelationModel.load(tmp_path).predict(TEST) == learner.predict(TEST)).all()


def test_reinforcement_follows_its_reward():
    generator = np.random.default_rng(0)
    chooser = policy.Policy(generator.normal(size=(20, 4)), np.full(20, 0.65))
    before = chooser.chances()[0][:, 2].mean()
    for _ in range(200):
        action, relation = chooser.choose(generator)
        chooser.reinforce(action, relation, 0.3 * (np.mean(action == 2) - chooser.chances()[0][:, 2].mean()))
    assert before < 0.55 and chooser.chances()[0][:, 2].mean() > 0.8


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from(["NA", "a", "b"])] * 2)))
def test_scores_agree_with_scikit_learn(pairs):
    true, said = zip(*pairs, ("a", "a"), ("b", "NA"), strict=True)
    assert fn.micro_f1(true, said) == pytest.approx(f1_score(true, said, labels=["a", "b"], average="micro"))
    assert fn.official_f1(true, said) == pytest.approx(
        f1_score(true, said, labels=["a", "b"], average="macro")
    )


@pytest.mark.parametrize(
    ("name", "content", "marked"),
    [
        (
            "a.csv",
            "\ufefftext;subject;object;relation\nČaj je v čajniku.;čaj;čajnik;NA\n;;;",
            "<e1>Čaj</e1> je v <e2>čajnik</e2>u.",
        ),
        ("a.csv", "sentence,head,tail,label\n茶在壶里,壶,茶,no_relation", "<e2>茶</e2>在<e1>壶</e1>里"),
        (
            "a.csv",
            "sentence,head_start,head_end,tail_start,tail_end,label\nthé et été,0,3,7,10,None",
            "<e1>thé</e1> et <e2>été</e2>",
        ),
        ("a.txt", '1\t"<e1>a</e1> b <e2>c</e2>"\r\nOther\r\nComment:\r\n', "<e1>a</e1> b <e2>c</e2>"),
    ],
)
def test_layouts(tmp_path, name, content, marked):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert fn.read_sentences(tmp_path / name)[["sentence", "label"]].values.tolist() == [[marked, fn.NONE]]


@pytest.mark.parametrize("sentence", ["no marks", "<e1>a</e1> alone", "<e1>a <e2>b</e1> c</e2>"])
def test_bad_marks_name_their_row(tmp_path, sentence):
    (tmp_path / "a.csv").write_text(f"sentence,label\n{sentence},NA\n")
    with pytest.raises(InputError, match="row 2"):
        fn.read_sentences(tmp_path / "a.csv")


@pytest.mark.parametrize(("label", "message"), [("NA", "nothing to learn"), ("Cause", "nothing to clean")])
def test_one_kind_of_label_is_refused(label, message):
    with pytest.raises(InputError, match=message):
        fn.RelationLearner(rng=0).fit(CLEAN.assign(label=label))


def test_a_very_long_sentence_is_learnt_from():
    table = SPOILT[:30].copy()
    table.loc[0, "sentence"] = "<e1>a</e1> " + "word " * 100_000 + "<e2>b</e2>"
    assert len(fn.RelationLearner("hfnd", 2, rng=0).fit(table).predict(table)) == 30
