"""Pictures of a solution, and of accuracy against the share answered."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.language.word_problems.formulas import written
from restudy.methods.language.word_problems.frames import Story
from restudy.methods.language.word_problems.solver import Solution
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure


def solution_steps(story: Story, solution: Solution) -> Figure:
    """Draw the facts of a story beside the steps that use them."""
    figure, (left, right) = new_figure(1, 2, height=2.9, width_ratios=[2, 3])
    for place, fact in enumerate(story.facts):
        amount = f"{written(fact.value)} {' '.join(fact.item)}"
        text = f"{amount} per {' '.join(fact.per)}" if fact.per else f"{fact.owner}: {amount}"
        box = {"boxstyle": "round,pad=0.6", "facecolor": "#E8F1F8", "edgecolor": BLUE}
        left.text(0.06, place + 0.5, text, va="center", size=11, bbox=box)
    for place, step in enumerate(solution.steps):
        colour, weight = (RED, "bold") if step.formula else (GREY, "normal")
        right.text(0, place + 0.5, f"{place + 1}. {step}", va="center", size=10, color=colour, weight=weight)
    for axis, title, rows in (
        (left, "The facts", story.facts),
        (right, "The script at work", solution.steps),
    ):
        axis.set(title=title, ylim=(len(rows), 0))
        axis.set_axis_off()
    return figure


def coverage(curves: pd.DataFrame) -> Figure:
    """Draw a line for each set of problems."""
    figure, axis = new_figure(height=3.6)
    for name, curve in curves.groupby("set", sort=False):
        axis.plot(curve["answered"], curve["accuracy"], marker=".", label=name)
    axis.set(
        xlabel="Share answered, the surest first", ylabel="Right among those", xlim=(0, 1.02), ylim=(0, 1.03)
    )
    axis.xaxis.set_major_formatter(PercentFormatter(1))
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    axis.grid()
    figure.legend(loc="outside upper center", ncols=2)
    return figure
