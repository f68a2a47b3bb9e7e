"""The whole solver: written scripts first, then scripts reused from solved examples."""

from fractions import Fraction
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd

from restudy.methods.language.word_problems.formulas import Step, UnsolvedError, written
from restudy.methods.language.word_problems.frames import read_story
from restudy.methods.language.word_problems.reuse import Examples
from restudy.methods.language.word_problems.scripts import Scripts
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import SavedModel


class Solution(NamedTuple):
    """An answer with its steps and its kind of script, or no ``value`` and the ``reason``."""

    value: Fraction | None
    steps: tuple[Step, ...] = ()
    reason: str = ""
    source: str = ""
    confidence: float = 0.0


class SolverModel(SavedModel):
    """The user's scripts, and the solved examples: text, formula and answer."""

    kind: Literal["word-problems"] = "word-problems"
    scripts: str = ""
    examples: list[tuple[str, str, float | None]]


class Solver:
    """Solve word problems. It works unfitted, on written scripts alone.

    Parameters
    ----------
    scripts
        More scripts, in the language of :class:`Scripts`.
    threshold
        The share of the examples' votes below which a reused script is not trusted.
    use
        Which scripts are used: ``written``, ``reused`` or ``both``.
    """

    def __init__(self, scripts: str = "", threshold: float = 0.5, use: str = "both") -> None:
        self.scripts, self.threshold, self.use = scripts, threshold, use
        self._written = Scripts(scripts)
        self.adopt(SolverModel(examples=[]))

    def fit(self, problems: pd.DataFrame) -> Self:
        """Learn from the rows of :func:`read_problems` that have a formula."""
        solved = problems[problems["formula"] != ""]
        answers = [None if np.isnan(answer) else answer for answer in solved["answer"]]
        return self.adopt(
            SolverModel(examples=list(zip(solved["text"], solved["formula"], answers, strict=True)))
        )

    def adopt(self, model: SolverModel) -> Self:
        """Take the examples of a saved model, and its scripts unless this solver has its own."""
        self.model_ = model.model_copy(update={"scripts": self.scripts or model.scripts})
        self._written, self.examples_ = Scripts(self.model_.scripts), Examples(model.examples)
        return self

    def solve(self, text: str) -> Solution:
        """Solve one problem, or say why not."""
        try:
            story = read_story(text)
            if not story.question:
                raise UnsolvedError("There is no question.")
            reason = ""
            if self.use != "reused":
                try:
                    value, steps = self._written.run(story)
                    return Solution(value, tuple(steps), "", "written", 1.0)
                except UnsolvedError as error:
                    if error.final or self.use == "written" or not self.examples_.usable:
                        raise
                    reason = f"{error} "
            value, steps, share = self.examples_.reuse(story)
            if share < self.threshold:
                raise UnsolvedError(f"{reason}The similar solved examples are too few or disagree.")
            return Solution(value, tuple(steps), "", "reused", share)
        except UnsolvedError as error:
            return Solution(None, reason=str(error))

    def predict(self, problems: pd.DataFrame) -> pd.DataFrame:
        """Add to each problem its ``solution`` and ``explanation``, and whether it is ``right``."""
        found = [self.solve(text) for text in progress(problems["text"], label="Solving", unit="problem")]
        values = np.array([np.nan if one.value is None else float(one.value) for one in found])
        return problems.assign(
            solution=["" if one.value is None else written(one.value) for one in found],
            explanation=[one.reason or " ".join(map(str, one.steps)) for one in found],
            source=[one.source for one in found],
            confidence=[round(one.confidence, 6) for one in found],
            right=is_right(values, problems),
        )


def is_right(values: np.ndarray, problems: pd.DataFrame) -> np.ndarray:
    """Compare with the given answers. One with decimals may have been rounded to two."""
    answers = problems["answer"].to_numpy()
    return np.asarray(abs(values - answers) <= np.where((answers % 1 > 0) & (answers > 1), 0.005, 1e-4))
