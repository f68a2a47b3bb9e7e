"""Held-out tests of the solver, beside a classifier of operators and a pretrained language model."""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.language.word_problems.formulas import OPERATIONS, UnsolvedError, parse_formula
from restudy.methods.language.word_problems.numerals import NUMBER, value_of
from restudy.methods.language.word_problems.reader import read_problems
from restudy.methods.language.word_problems.solver import Solver, is_right
from restudy.toolkit.text import (
    TextClassifier,
    coverage_curve,
    duplicate_groups,
    load_pretrained,
    stratified_folds,
)

Halves = tuple[pd.DataFrame, pd.DataFrame]


def _groups(problems: pd.DataFrame) -> np.ndarray:
    return duplicate_groups([NUMBER.sub(" ", text) for text in problems["text"]], similarity=0.8)


def split_problems(problems: pd.DataFrame, *, rng: int) -> Halves:
    """Hold out a fifth. Problems that differ in little but their numbers stay on one side."""
    if len(problems) < 5 or (groups := _groups(problems)).max() < 4:
        return problems[:0], problems
    train, test = stratified_folds(problems["type"], groups, rng=rng)[0]
    return problems.iloc[train], problems.iloc[test]


def read_asdiv(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Return folds 0 to 3 without repeats of fold 4, then fold 4, then the problems beyond arithmetic."""
    problems = read_problems(folder / "dataset/ASDiv.xml")
    folds = {
        id: n for n in range(5) for id in (folder / f"dataset/nfolds/asdiv-a/fold{n}.txt").read_text().split()
    }
    fold, groups = problems["id"].map(folds), _groups(problems)
    return (
        problems[(fold < 4) & ~np.isin(groups, groups[fold == 4])],
        problems[fold == 4],
        problems[fold.isna()],
    )


def guess_operator(train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    """Tell which problems a text classifier solves by picking one operator for the first two numbers."""
    signs = {}
    for text, formula in zip(train["text"], train["formula"], strict=True):
        with suppress(InputError, TypeError):
            signs[text] = parse_formula(formula)[0]
    picked = [next(iter(signs.values()), "-")] * len(test)
    if len(set(signs.values())) > 1:
        picked = list(
            TextClassifier(("words", "pairs")).fit(signs, list(signs.values())).predict(test["text"])
        )
    values = np.full(len(test), np.nan)
    for at, (text, sign) in enumerate(zip(test["text"], picked, strict=True)):
        with suppress(UnsolvedError, TypeError, ZeroDivisionError):
            values[at] = OPERATIONS[sign](*sorted(map(value_of, NUMBER.findall(text)[:2]), reverse=True))
    return is_right(values, test)


def ask_pretrained(test: pd.DataFrame, name: str) -> np.ndarray:
    """Tell which problems a text-to-text model solves when it is simply asked."""
    tokenizer, model = load_pretrained(name, "AutoModelForSeq2SeqLM")
    replies = []
    for at in range(0, len(test), 16):
        prompts = [f"Answer with a number. {text}" for text in test["text"][at : at + 16]]
        batch = tokenizer(prompts, padding=True, truncation=True, max_length=256, return_tensors="pt")
        replies += tokenizer.batch_decode(model.generate(**batch, max_new_tokens=8), skip_special_tokens=True)
    numbers = [re.findall(r"\d+(?:\.\d+)?", reply.replace(",", "")) or ["nan"] for reply in replies]
    return is_right(np.array([float(found[-1]) for found in numbers]), test)


def try_solver(
    train: pd.DataFrame, test: pd.DataFrame, scripts: str, threshold: float
) -> dict[str, pd.DataFrame]:
    """Solve the test problems with each kind of script, and once more without ever doubting a vote."""
    solver, found = Solver(scripts, threshold).fit(train), {}
    for name, solver.use in {
        "Written scripts": "written",
        "Reused scripts": "reused",
        "Both": "both",
    }.items():
        found[name] = solver.predict(test)
    solver.threshold = 0
    return found | {"Both, guessing when unsure": solver.predict(test)}


def summary(solved: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Tabulate the share answered, the accuracy among those, and the accuracy over all."""
    rows = [
        (
            name,
            len(one),
            (one["source"] != "").mean(),
            one["right"][one["source"] != ""].mean(),
            one["right"].mean(),
        )
        for name, one in solved.items()
    ]
    return pd.DataFrame(rows, columns=["", "problems", "answered", "right when answering", "right of all"])


def by_kind(solved: pd.DataFrame) -> pd.DataFrame:
    """Summarise by type of problem, and by the number of steps in its formula."""
    steps = (
        solved["formula"]
        .str.count(r"[-+*/]")
        .clip(upper=3)
        .map({1: "1 step", 2: "2 steps", 3: "3 or more steps"})
    )
    return summary(
        dict(iter(solved[solved["type"] != ""].groupby("type"))) | dict(iter(solved.groupby(steps)))
    )


def curves(train: pd.DataFrame, tests: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Tabulate accuracy against the share answered, the surest answers first, for each ``set``."""
    solver, parts = Solver(threshold=0).fit(train), []
    for name, test in tests.items():
        solved = solver.predict(test)
        parts.append(coverage_curve(solved["right"], solved["confidence"]).assign(set=name))
    return pd.concat(parts, ignore_index=True)


def without_questions(problems: pd.DataFrame) -> pd.DataFrame:
    """Swap each question for a bare question mark, to see how much can be guessed from the story."""
    return problems.assign(text=problems["text"].str.replace(r"(?i)\b(how|what)\b[^.]*$", "?", regex=True))
