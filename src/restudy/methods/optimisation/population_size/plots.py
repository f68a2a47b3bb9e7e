"""The population at work, and its progress against the clock and against the bill."""

from collections.abc import Mapping
from itertools import cycle, islice

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.optimisation.evolution.plots import draw_progress, plain_log
from restudy.methods.optimisation.population_size.experiment import SCHEMES, Race, costs
from restudy.methods.optimisation.population_size.problems import Task
from restudy.methods.optimisation.population_size.subproblems import GROUP, m2m
from restudy.toolkit.plots import BLACK, GREY, PALETTE, new_figure

SHOWN_GENERATIONS = (3, 15, 60)


def groups_at_work(task: Task, rng: int) -> Figure:
    """Draw a population of six groups at three moments."""
    steps = list(islice(m2m(task.problem, 6 * GROUP, rng=rng), max(SHOWN_GENERATIONS)))
    figure, axes = new_figure(1, 3, height=2.8, sharex=True)
    for axis, number in zip(axes, SHOWN_GENERATIONS, strict=True):
        population = steps[number - 1].population
        colours = np.repeat(PALETTE[:6], GROUP)
        axis.plot(*task.best.T, ".", color=BLACK, markersize=1)
        faces = np.where(population.feasible, colours, "none")
        axis.scatter(*population.objectives.T, s=18, facecolors=faces, edgecolors=colours, zorder=3)
        axis.set(title=f"Generation {number}", xlabel="First objective", ylim=(0, None))
    axes[0].set_ylabel("Second objective")
    return figure


def clock_and_bill(found: Race, scheme: str, target: float) -> Figure:
    """Draw one scheme's quality at each size, by generations and by evaluations."""
    figure, (clock, bill) = new_figure(1, 2, sharey=True)
    curves = {size: runs for (name, size), runs in found.quality.items() if name == scheme}
    for (size, runs), colour in zip(curves.items(), cycle(PALETTE)):
        steps = np.arange(1, runs.shape[1] + 1)
        draw_progress(clock, steps, runs, label=f"{size:,}", colour=colour)
        draw_progress(bill, steps * size, runs, label=f"{size:,}", colour=colour)
    for axis in (clock, bill):
        axis.axhline(target, color=GREY, linestyle=":")
    plain_log(bill)
    clock.set(title="The wait", xlabel="Generations", ylabel="Quality (share of best hypervolume)")
    bill.set(title="The bill", xlabel="Evaluations")
    clock.legend(title="Population")
    return figure


def price_of_speed(studies: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw the generations that each setting needs against its evaluations, a panel for each problem."""
    figure, axes = new_figure(1, len(studies), squeeze=False, sharex=True)
    for axis, (name, runs) in zip(axes[0], studies.items(), strict=True):
        table = costs(runs, 1).dropna().sort_values("size")
        for scheme, colour in zip(list(SCHEMES)[:-1], PALETTE, strict=False):
            line = table[table["scheme"] == scheme]
            axis.plot(line["evaluations"], line["generations"], "-", color=colour, label=scheme)
            axis.scatter(
                line["evaluations"], line["generations"], s=np.sqrt(line["size"]) * 1.5, color=colour
            )
        plain_log(axis)
        axis.set(title=name, xlabel="Evaluations to the target", ylim=(0, None))
    axes[0, 0].set_ylabel("Generations to the target")
    axes[0, 0].legend()
    return figure
