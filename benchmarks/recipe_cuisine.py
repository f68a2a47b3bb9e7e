"""The paper's model, naive Bayes on Porter stems, beside the usual pipeline of scikit-learn."""

from collections.abc import Iterator
from functools import cache, partial

import snowballstemmer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from benchmarks.timing import Comparison, compare
from restudy.methods.language import cuisine
from restudy.methods.language.cuisine.cookbook import bayes
from restudy.toolkit.text import STOP_WORDS


def comparisons() -> Iterator[Comparison]:
    stem, split = cache(snowballstemmer.stemmer("porter").stemWord), TfidfVectorizer().build_analyzer()
    stems = TfidfVectorizer(
        sublinear_tf=True, analyzer=lambda one: [stem(w) for w in split(one) if w not in STOP_WORDS]
    )
    models = bayes(), make_pipeline(stems, MultinomialNB())
    for size in (1000, 12_000):
        recipes = cuisine.simulate_recipes(size, rng=0)
        texts = cuisine.recipe_text(recipes)
        ours, theirs = (partial(model.fit, texts, recipes["cuisine"]) for model in models)
        yield compare(
            "Learn cuisines from stems", f"{size:,} recipes", "scikit-learn", ours=ours, theirs=theirs
        )
        assert (models[0].predict(texts) == models[1].predict(texts)).all()
