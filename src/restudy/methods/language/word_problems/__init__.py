"""Solve arithmetic stories by scripts written in plain language, explain each step, or say what is missing.

>>> story = "A sticker sells for $5. John has two stickers, and Josh bought $20 worth of stickers."
>>> solution = Solver().solve(story + " How many do both of them have?")
>>> int(solution.value), [step.formula for step in solution.steps if step.formula]
(6, ['20 / 5', '2 + 4'])
"""

from restudy.methods.language.word_problems.formulas import Step, evaluate, parse_formula
from restudy.methods.language.word_problems.frames import Fact, Story, read_story
from restudy.methods.language.word_problems.reader import read_problems
from restudy.methods.language.word_problems.scripts import Scripts
from restudy.methods.language.word_problems.simulate import simulate_problems, write_example
from restudy.methods.language.word_problems.solver import Solution, Solver, SolverModel

__all__ = [
    "Fact",
    "Scripts",
    "Solution",
    "Solver",
    "SolverModel",
    "Step",
    "Story",
    "evaluate",
    "parse_formula",
    "read_problems",
    "read_story",
    "simulate_problems",
    "write_example",
]
