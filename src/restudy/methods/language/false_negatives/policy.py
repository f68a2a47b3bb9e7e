"""What to do with a "no relation" row: keep it, discard it, or revise it, and to which relation.

Class 0 is "no relation" throughout, and the code -1 marks a discarded row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, log_softmax, softmax

from restudy.toolkit.text import best_columns

ACTIONS = ("keep", "discard", "revise")
KEEP_BELOW, REVISE_ABOVE = 0.35, 0.65
RIDGE = 0.05
Floats = NDArray[np.float64]
Codes = NDArray[Any]


def suspicion(scores: Floats, codes: Codes) -> tuple[Floats, float]:
    """Estimate each row's chance of hiding a relation if it is labelled 0, and the share of relations hidden.

    The tenth of the rows that look most like a relation are taken to hold one, so the share of them labelled
    0 is the share hidden. Whether a row holds a relation is then fitted as a logistic curve of its scores.
    """
    ranked = np.sort(np.c_[np.full(len(scores), -1.0), scores[:, 1:]], axis=1)
    signs = np.c_[np.ones(len(codes)), ranked[:, -1], ranked[:, -2], scores[:, 0]]
    # Fitting this share along with the curve is unstable: the two can make up for each other.
    surest = best_columns(ranked[:, -1], max(len(codes) // 10, 5))
    shown = float(np.clip(np.mean(codes[surest] > 0), 0.02, 0.9999))

    def cost(weights: Floats) -> tuple[float, Floats]:
        related = expit(signs @ weights)
        chance = np.maximum(shown * related, 1e-12)
        slope = np.where(codes > 0, -1, chance / (1 - chance)) * (1 - related)
        loss = -np.log(np.where(codes > 0, chance, 1 - chance)).sum() + RIDGE * weights @ weights / 2
        return loss, slope @ signs + RIDGE * weights

    related = expit(signs @ minimize(cost, [1, 1, 0, 0], jac=True).x)
    return (1 - shown) * related / (1 - shown * related), 1 - shown


class Policy:
    """Two softmax choices, one under the other. Untrained, it is the rule of two thresholds on suspicion."""

    def __init__(self, scores: Floats, chances: Floats) -> None:
        self._scores = scores[:, 1:]
        self._state = np.c_[np.ones(len(chances)), chances, self._scores.max(axis=1)]
        self.action_weights = 10 * np.array([[KEEP_BELOW, 0, -REVISE_ABOVE], [-1, 0, 1], [0, 0, 0]])
        self.relation_biases = np.zeros(self._scores.shape[1])

    def chances(self) -> tuple[Floats, Floats]:
        """Return each row's probabilities of the actions, and of the relations."""
        relations = softmax(10 * self._scores + self.relation_biases, axis=1)
        return softmax(self._state @ self.action_weights, axis=1), relations

    def choose(self, rng: np.random.Generator | None = None) -> tuple[Codes, Codes]:
        """Draw an action and a relation for each row or, without ``rng``, take the likeliest."""
        action, relation = (
            p.round(9).argmax(axis=1)
            if rng is None
            else (p.cumsum(axis=1)[:, :-1] < rng.random((len(p), 1))).sum(axis=1)
            for p in self.chances()
        )
        return action, relation

    def reinforce(self, action: Codes, relation: Codes, step: float) -> None:
        """Follow the gradient of the log probability of these choices, which is REINFORCE."""
        actions, relations = self.chances()
        surprise = np.eye(relations.shape[1])[relation] - relations
        self.action_weights += step * self._state.T @ (np.eye(len(ACTIONS))[action] - actions)
        self.relation_biases += step * surprise[action == ACTIONS.index("revise")].sum(axis=0)


def edited(codes: Codes, action: Codes, relation: Codes) -> Codes:
    """Apply the choices to the rows labelled 0, which are the only ones that ever change."""
    result = codes.copy()
    result[codes == 0] = np.choose(action, [0, -1, relation + 1])
    return result


def probabilities(scores: Floats, codes: Codes) -> Floats:
    """Turn scores into probabilities, at the temperature that fits the labels best."""
    rows = np.arange(len(codes))
    best = minimize_scalar(lambda t: -log_softmax(t * scores, axis=1)[rows, codes].sum(), bounds=(0.1, 20))
    return np.asarray(softmax(best.x * scores, axis=1))


def confident_errors(chances: Floats, codes: Codes) -> NDArray[np.bool_]:
    """Flag rows by confident learning: another class is likelier, and as likely as its own rows find it."""
    sizes = np.bincount(codes, minlength=chances.shape[1])
    own = np.bincount(codes, chances[np.arange(len(codes)), codes], len(sizes))
    sure = chances >= np.where(sizes, own / np.maximum(sizes, 1), 2) - 1e-6
    best, count = chances.argmax(axis=1), sure.sum(axis=1)
    return np.asarray(
        (count > 0) & (best != codes) & (np.where(count > 1, best, sure.argmax(axis=1)) != codes)
    )
