import random

import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from restudy.methods.activity.home import C45, NaiveBayes

# From Weka 3.6.14 at its defaults, on counts_table: seed, training rows, J48's leaves, and then
# what J48 and NaiveBayes predict for the 60 rows that follow.
WEKA = [
    (
        1,
        40,
        6,
        "323211223230232112323332322123202311222121122332032203301231",
        "023210223230232102303032322120202111222100022331132100300210",
    ),
    (
        2,
        150,
        12,
        "120333122012303123213101013201110201130302113110331320232111",
        "120330122012003123213102013201110201130302113100032320202111",
    ),
    (
        3,
        400,
        20,
        "110130313112231332211322202211203012222110223223113020311123",
        "120330313312231332201322202203203012222110223223113020311123",
    ),
    (
        4,
        1500,
        42,
        "021122200023123231221103231331302322203233133223123232103321",
        "021122200323123211121103231331302321103233133223013232103121",
    ),
]


def counts_table(seed, rows):
    """Noisy counts of four classes. Python's own generator gives the same ones on every version."""
    draw = random.Random(seed).random
    rates = [[draw() ** 2 for _ in range(8)] for _ in range(4)]
    y = [int(4 * draw()) for _ in range(rows)]
    return np.array([[sum(draw() < rate / 2 for _ in range(5)) for rate in rates[k]] for k in y]), np.array(y)


@pytest.mark.parametrize(
    ("seed", "rows", "leaves", "by_tree", "by_bayes"), WEKA, ids=[row[1] for row in WEKA]
)
def test_both_classifiers_answer_as_weka_does(seed, rows, leaves, by_tree, by_bayes):
    X, y = counts_table(seed, rows + 60)
    tree, bayes = C45().fit(X[:rows], y[:rows]), NaiveBayes().fit(X[:rows], y[:rows])
    assert tree.n_leaves_ == leaves
    assert "".join(map(str, tree.predict(X[rows:]))) == by_tree
    assert "".join(map(str, bayes.predict(X[rows:]))) == by_bayes


def test_the_tree_cuts_at_a_value_that_occurs():
    tree = C45().fit([[0], [1], [1], [9], [9], [10]], list("aaabbb"))
    assert tree.predict([[1], [2]]).tolist() == ["a", "b"]


@parametrize_with_checks([C45(), NaiveBayes()])
def test_they_are_scikit_learn_estimators(estimator, check):
    check(estimator)
