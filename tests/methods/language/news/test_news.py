import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cross_decomposition import CCA
from sklearn.metrics import f1_score, roc_auc_score

from restudy.errors import InputError
from restudy.methods.language import news
from restudy.methods.language.news import bridge, evaluation, features, topics
from restudy.toolkit.text import Taxonomy

DESK = news.simulate_desk(120, rng=3)
BRIDGE = news.Bridge(space=news.SharedSpace.fit(DESK.parallel))
ARTICLES = BRIDGE.annotate(DESK.articles)


def test_kernel_cca_finds_the_direction_that_scikit_learn_does():
    rng = np.random.default_rng(0)
    hidden = rng.normal(size=(80, 1))
    views = [hidden * rng.normal(size=4) + rng.normal(size=(80, 4)) for _ in range(2)]
    views = [view - view.mean(axis=0) for view in views]
    ours = views[0] @ views[0].T @ bridge.kernel_cca([view @ view.T for view in views], 1, 1e-3)[0]
    assert abs(np.corrcoef(ours.T, CCA(1, tol=1e-12).fit(*views).transform(views[0]).T)[0, 1]) > 0.9999


def test_concept_weights_by_hand():
    articles = pd.DataFrame({"concepts": [[("a", 0.5), ("a", 0.25), ("b", 0.25)], [("b", 1.0)], []]})
    rarity = features.ArticleFeatures.fit(articles, ["concepts"])[0].rarity
    for weighted, share in ((True, 3 / 4), (False, 2 / 3)):
        row = features.concept_rows(articles, rarity, weighted=weighted).toarray()[0]
        assert row == pytest.approx([share * math.log(4), (1 - share) * math.log(2.5)])


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 1000))
def test_scores_thresholds_and_ancestors(seed):
    rng, names = np.random.default_rng(seed), sorted(DESK.taxonomy.paths)
    scores, truth = rng.normal(-1, size=(40, 9)).round(1), rng.random((40, 9)) < 0.4
    chosen, table = (
        topics.decide(scores, names, DESK.taxonomy)[1],
        evaluation.quality(scores, truth, names, DESK.taxonomy),
    )
    assert all(DESK.taxonomy.roll_up(np.array(names)[row]) == list(np.array(names)[row]) for row in chosen)
    assert table["auc"][0] == pytest.approx(roc_auc_score(truth[:, 0], scores[:, 0]))
    assert table["f1"][0] == pytest.approx(f1_score(truth[:, 0], chosen[:, 0]))
    cuts = [topics.best_thresholds(scores, truth)[0], *scores[:, 0]]
    f1 = [
        2 * (truth[:, 0] & (said := scores[:, 0] > cut)).sum() / (said.sum() + truth[:, 0].sum())
        for cut in cuts
    ]
    assert f1[0] == max(f1)


def test_a_saved_model_crosses_languages(tmp_path):
    news.TopicModel.fit(ARTICLES[::2], ["shared"], taxonomy=DESK.taxonomy, bridge=BRIDGE).save(
        tmp_path / "model.json"
    )
    model = news.TopicModel.load(tmp_path)
    assert evaluation.transfer(model, ARTICLES[::2], ARTICLES[1::2])["auc"].mean() > 0.85
    new = pd.DataFrame({"id": ["a", "b"], "text": ["vélo étape maillot " * 20_000, ""], "concepts": [[], []]})
    assert model.assign(model.bridge.annotate(new))["path"].tolist() == ["sport", "sport > cycling"]


def test_translations_never_reach_the_test():
    # Random topics can be told only by having seen the same story.
    rng = np.random.default_rng(0)
    stories = [(str(n), [str(rng.integers(2))], [(str(n), 1.0)]) for n in range(60)]
    rows = [(f"{side}{story[0]}", side, *story) for story in stories for side in "xy"]
    articles = pd.DataFrame(rows, columns=["text", "language", "story", "topics", "concepts"])
    table = evaluation.grid(articles, {"Concepts": ["svm"]}, taxonomy=Taxonomy(), sources=["x"], rng=0)
    assert table["auc"].max() < 0.7


def test_readers(tmp_path):
    levels = {"Level1/NewsCode": "m:1", "Level2/NewsCode": math.nan}
    iptc = {
        "m:1": {"Name (en-GB)": "sport", **levels},
        "m:2": {"Name (en-GB)": "judo", **levels, "Level2/NewsCode": "m:2"},
    }
    (tmp_path / "iptc.json").write_text(json.dumps(iptc))
    taxonomy, meanings = news.read_taxonomy(tmp_path / "iptc.json")
    (tmp_path / "a.csv").write_text("text,topics,concepts\nLa Côte,m:2; Sport,Q1:0.5; Q2\n", "utf-8-sig")
    found = (
        news.Bridge(lexicon={"la cote": "Q3"})
        .annotate(news.read_articles(tmp_path / "a.csv", meanings))
        .iloc[0]
    )
    assert taxonomy.path("judo") == "sport > judo" and found["topics"] == ["judo", "sport"]
    assert found["concepts"] == [("Q1", 0.5), ("Q2", 1), ("Q3", 1)]
    (tmp_path / "a.csv").write_text("text,topics\na,judo\nb,jdo\n")
    with pytest.raises(InputError, match=r"row 3.*'judo'"):
        news.read_articles(tmp_path / "a.csv", meanings)
    (tmp_path / "a.csv").write_text("topic,parent\na,b\nb,a\n")
    with pytest.raises(InputError, match="circle"):
        news.read_taxonomy(tmp_path / "a.csv")
    with pytest.raises(InputError, match="No topic can be learnt"):
        topics.common_topics(ARTICLES[:3], taxonomy, 5)
