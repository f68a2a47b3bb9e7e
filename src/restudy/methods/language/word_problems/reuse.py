"""Solved examples as scripts: put a new story's numbers into the formulas of the most similar ones."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from restudy.errors import InputError
from restudy.methods.language.word_problems.formulas import (
    Formula,
    Step,
    UnsolvedError,
    evaluate,
    parse_formula,
)
from restudy.methods.language.word_problems.frames import Story, alike, read_story
from restudy.toolkit.text import best_columns, count_terms, stem, unit_rows, words

NEIGHBOURS = 20
SHARPNESS = 4  # a vote weighs its similarity to this power
DOUBT = 0.2  # abstention votes like one example of this similarity


class _Example(NamedTuple):
    number: int
    story: Story
    formula: Formula
    slots: list[int]
    traits: list[set[str]]


class Examples:
    """Solved problems, each a text, a formula and an answer. Unreadable ones are left out."""

    def __init__(self, solved: Iterable[tuple[str, str, float | None]]) -> None:
        self.usable: list[_Example] = []
        for number, (text, written, answer) in enumerate(solved, 1):
            with suppress(InputError, UnsolvedError):
                story, formula = read_story(text), parse_formula(written)
                value = evaluate(formula)
                if value.denominator > 1 and answer in (math.floor(value), math.ceil(value)):
                    formula = ("floor" if answer == math.floor(value) else "ceiling", formula)
                slots: list[int] = []
                formula = _generalise(formula, [fact.value for fact in story.facts], slots)
                if slots:
                    self.usable.append(_Example(number, story, formula, sorted(set(slots)), _traits(story)))
        counts, self._terms = count_terms(_terms(example.story) for example in self.usable)
        self._idf = np.log((1 + len(self.usable)) / (1 + counts.sum(axis=0))) + 1
        self._columns = unit_rows(counts * self._idf).T.tocsr()
        self._places = {term: place for place, term in enumerate(self._terms)}

    def reuse(self, story: Story) -> tuple[Fraction, list[Step], float]:
        """Let the nearest examples vote. Return the answer, its steps and its share of the votes."""
        places = [self._places[term] for term in _terms(story) if term in self._places]
        if not places:
            raise UnsolvedError("No solved example is like this one.")
        weights = self._idf[places]
        similarity = weights / np.linalg.norm(weights) @ self._columns[places]
        traits = _traits(story)
        votes: dict[Fraction, list[tuple[float, _Example, dict[int, Fraction]]]] = defaultdict(list)
        for at in best_columns(similarity, NEIGHBOURS):
            example = self.usable[at]
            if len(example.slots) > len(traits):
                continue
            fit = np.array([[len(example.traits[s] & mine) for mine in traits] for s in example.slots])
            chosen = linear_sum_assignment(fit, maximize=True)[1]
            numbers = {s: story.facts[c].value for s, c in zip(example.slots, chosen, strict=True)}
            with suppress(UnsolvedError):
                value = evaluate(example.formula, numbers)
                spare = abs(len(example.traits) - len(traits))
                odd = value.denominator > 1 and story.question.lower().startswith("how many")
                careless = _unused(story, chosen) > _unused(example.story, example.slots)
                if value >= 0 and not odd and not (careless and spare):
                    votes[value].append((similarity[at] ** SHARPNESS * 0.3**spare, example, numbers))
        if not votes:
            raise UnsolvedError("No solved example is like this one.")
        totals = {value: round(sum(vote[0] for vote in cast), 12) for value, cast in votes.items()}
        value = max(totals, key=totals.__getitem__)
        _, example, numbers = votes[value][0]
        steps = [Step(f"This is like solved example {example.number}, so its steps are reused")]
        evaluate(example.formula, numbers, steps)
        return value, steps, totals[value] / (sum(totals.values()) + DOUBT**SHARPNESS)


def _unused(story: Story, used: Iterable[int]) -> int:
    """Count the numbers left out although they name the very item that is asked about."""
    left = (story.facts[at] for at in set(range(len(story.facts))) - set(used))
    return sum(bool(fact.item and story.item) and alike(fact.item, story.item) for fact in left)


def _generalise(formula: Formula, values: list[Fraction], slots: list[int]) -> Formula:
    """Replace the story's numbers by their places."""
    if isinstance(formula, tuple):
        is_fraction = formula[0] == "/" and not any(isinstance(p, tuple) or p in values for p in formula[1:])
        if not (is_fraction and evaluate(formula) in values):
            return formula[0], *(_generalise(part, values, slots) for part in formula[1:])
        formula = evaluate(formula)
    places = [place for place, value in enumerate(values) if value == formula]
    if not places:
        return formula
    slots.append(min(places, key=slots.count))
    return slots[-1]


def _traits(story: Story) -> list[set[str]]:
    """Describe each number by what aligns it with its counterpart in another story."""
    found = []
    for place, fact in enumerate(story.facts):
        rank = sum(other.value > fact.value for other in story.facts)
        marks = [f"role {fact.role}", f"place {place}", f"end {len(story.facts) - place}", f"rank {rank}"]
        marks += [f"size {rank}", f"asked {alike(fact.item, story.item)}", f"whole {fact.value % 1 == 0}"]
        found.append({*marks, *(f"<{w}" for w in fact.before[-2:]), *(f">{w}" for w in fact.after[:2])})
    return found


def _terms(story: Story) -> list[str]:
    """List a story's roles and words, with its numbers, names and items masked."""
    masked = {word for fact in story.facts for word in (*fact.item, fact.owner.lower()) if word.isascii()}

    def general(text: str) -> Iterator[str]:
        found = words(text.replace("#", " 0 "))
        found = ["x" if word in masked else stem(word) for word in found]
        yield from found
        yield from map(" ".join, pairwise(found) if text.isascii() else ())

    roles = [f"{fact.role}:{alike(fact.item, story.item)}" for fact in story.facts]
    shape = [f"{place} {role}" for place, role in enumerate(roles)] + [
        " ".join(roles),
        " ".join(sorted(roles)),
    ]
    asked = [f"? {term}" for term in general(story.question)]
    # Repeating the structure lets it weigh about as much as the many words.
    structure = [f"{copy} {term}" for copy in range(4) for term in shape]
    return list(dict.fromkeys([*general(story.text), *asked, *structure]))
