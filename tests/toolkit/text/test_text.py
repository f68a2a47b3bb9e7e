import json
import math
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from restudy.errors import InputError
from restudy.toolkit import text

quick = settings(max_examples=60, deadline=None, derandomize=True)
RNG = np.random.default_rng(0)
POOLS = {"t": "čaj thé tea leaf cup", "w": "vino wine grape glass", "b": "pivo beer hops malt"}
LABELS = RNG.choice(list(POOLS), 120)
TEXTS = [text.mix_words({POOLS[label]: 1, " ".join(POOLS.values()): 2}, 7, RNG) for label in LABELS]


def test_words_in_many_scripts():
    assert text.words("\ufeffC\u030cEZ_most हिन्दी 2型") == ["čez", "most", "हिन्दी", "2", "型"]


@quick
@given(st.text(st.characters(max_codepoint=127)))
def test_the_short_cut_for_ascii_gives_the_same_words(ascii):
    assert [*text.words(ascii), "é"] == text.words(ascii + " é")


def test_weights_are_those_of_scikit_learn():
    features, _ = text.TextFeatures.fit(TEXTS[:3])
    oracle = TfidfVectorizer(sublinear_tf=True).fit(TEXTS[:3])
    columns = [oracle.vocabulary_[name] for name in features.names]
    assert features.transform(TEXTS).toarray() == pytest.approx(oracle.transform(TEXTS).toarray()[:, columns])


def test_both_linear_models_are_those_of_scikit_learn():
    _, rows = text.TextFeatures.fit(TEXTS)
    weights, intercepts = text.fit_svms(rows, LABELS[:, None] == np.unique(LABELS), tolerance=1e-4)
    oracle = LinearSVC(tol=1e-8).fit(rows.toarray(), LABELS)
    assert rows @ weights + intercepts == pytest.approx(oracle.decision_function(rows), abs=2e-3)
    bayes = text.TextClassifier(["words"], "bayes").fit(TEXTS, LABELS).decision_function(TEXTS)
    assert bayes == pytest.approx(MultinomialNB().fit(rows, LABELS).predict_joint_log_proba(rows))


def test_a_saved_model_takes_chinese_empty_and_very_long_texts(tmp_path):
    model = text.TextClassifier(["words", "pairs", "letters"]).fit([*TEXTS, "我喝绿茶"], [*LABELS, "t"])
    model.model_.save(tmp_path / "model.json")
    loaded = text.TextModel.load(tmp_path)
    assert loaded.suggest(["绿茶", "", "wine " * 200_000, "?"])["best"].tolist() == ["t", "", "w", ""]
    assert loaded.suggest([""])["best"].tolist() == [""]


@quick
@given(st.integers(0, 10_000), st.integers(1, 12))
def test_search_equals_bm25_worked_out_in_full(seed, k):
    rng = np.random.default_rng(seed)
    documents = [list(map(str, rng.zipf(1.3, rng.integers(12)) % 60)) for _ in range(300)]
    query = set(map(str, rng.zipf(1.2, 5) % 60))
    mean = np.mean([len(document) for document in documents])
    holders = {word: sum(word in document for document in documents) for word in query}

    def weight(word, document):
        n, tf = holders[word], document.count(word)
        return (
            math.log(1 + (300 - n + 0.5) / (n + 0.5)) * tf / (tf + 1.5 * (0.25 + 0.75 * len(document) / mean))
        )

    scores = np.array([sum(weight(word, document) for word in query) for document in documents])
    index = text.SearchIndex(map(" ".join, documents))
    for _ in range(2):
        hits = index.search(" ".join(query), k)
        assert hits.scores == pytest.approx(np.sort(scores[scores > 0])[::-1][:k], rel=1e-5)
        assert hits.scores == pytest.approx(scores[hits.rows], rel=1e-5)


def test_a_query_is_only_words():
    index = text.SearchIndex(["", "Čaj in kava", "绿茶", "not tea"])
    assert sorted(index.search('"caj* NOT (茶').rows) == [1, 2, 3]
    assert index.holding_all("kava caj").tolist() == [1]
    assert not len(index.search('""').rows) and not len(text.SearchIndex([""]).search("a").rows)


@quick
@given(st.integers(0, 10_000))
def test_repeats_and_translations_never_straddle_a_split(seed):
    rng = np.random.default_rng(seed)
    originals = [" ".join(map(str, rng.integers(5000, size=20))) for _ in range(20)]
    texts = [*originals, *(f"Once more: {story}" for story in originals), "prevod", ""]
    groups = text.duplicate_groups(texts, same=[*range(40), 3, 41])
    assert groups.tolist() == [*range(20), *range(20), 3, 20]
    for train, test in text.stratified_folds(groups % 2, groups, held_out=2, rng=seed):
        assert not set(groups[train]) & set(groups[test]) and len(set(groups[test])) in (8, 9)


def test_scores():
    said = np.roll(LABELS, 1)
    assert text.macro_f1(LABELS, said, rng=0).value == pytest.approx(f1_score(LABELS, said, average="macro"))
    assert text.coverage_curve([0, 1], [0.1, 0.9]).to_numpy().tolist() == [[0.5, 1], [1, 0.5]]


def test_taxonomies():
    tree = text.Taxonomy.from_positions({"A": "a", "B": "b", "A.1": "x", "B.1": "x", "A.1.1": "y"})
    assert tree.roll_up(["x"]) == ["a", "b", "x"] and tree.roll_up(["y"]) == ["a", "x", "y"]
    with pytest.raises(InputError, match="circle"):
        text.Taxonomy.from_parents({"a": ["b"], "b": ["a"]})


RECORDS = [{"Body": 'Čaj, "thé"\n茶', "label": "A"}, {"Body": None, "label": "a"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORDS, indent=1)),
        ("a.json", json.dumps({"data": RECORDS})),
        ("a.json", "\r\n".join(map(json.dumps, RECORDS))),
        ("a.csv", 'text;category\n"Čaj, ""thé""\n茶";A\n;a\n'),
    ],
)
def test_every_layout_reads_alike(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8-sig")
    assert text.read_texts(tmp_path / name).to_numpy().tolist() == [['Čaj, "thé"\n茶', "A"], ["", "A"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[" * 60 + "]" * 60, "nested"),
        ("[" * 10**5, "nested"),
        ("{}\n{]", "line 2"),
        ('[{"a": 1}]', "no field"),
    ],
    ids=["deep", "endless", "broken", "other fields"],
)
def test_bad_json_is_refused(tmp_path, content, cause):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        text.read_texts(tmp_path / "a.json")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match=r"restudy\[pretrained\]"):
        text.load_pretrained("any")


def test_texts_from_one_template_do_not_chain_into_one_group():
    texts = [f"dear customer your order {number % 50} is on its way" for number in range(100)]
    assert text.duplicate_groups(texts).tolist() == [*range(50), *range(50)]
