"""Trade-offs, and progress over a budget."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from restudy.toolkit.plots import PALETTE, new_figure


def plot_fronts(fronts: Mapping[str, ArrayLike], labels: Sequence[str]) -> Figure:
    """Draw each method's points, of shape (design, 2), in a colour of its own."""
    figure, axis = new_figure()
    for (name, points), colour in zip(fronts.items(), cycle(PALETTE)):
        axis.plot(*np.asarray(points).T, ".", markersize=4, color=colour, label=name)
    axis.set(xlabel=labels[0], ylabel=labels[1])
    if len(fronts) > 1:
        axis.legend(markerscale=2)
    return figure


def draw_progress(axis: Any, steps: ArrayLike, runs: ArrayLike, *, label: str, colour: Any) -> None:
    """Draw the mean of runs of shape (run, step), in a band that holds the middle half of them."""
    axis.fill_between(
        steps, *np.quantile(np.asarray(runs), [0.25, 0.75], axis=0), color=colour, alpha=0.15, lw=0
    )
    axis.plot(steps, np.mean(np.asarray(runs), axis=0), color=colour, label=label)


def plain_log(axis: Any, which: str = "x") -> None:
    """Make an axis logarithmic, with ordinary numbers at its ticks."""
    axis.set(**{f"{which}scale": "log"})
    ruler = getattr(axis, f"{which}axis")
    ruler.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    ruler.set_minor_formatter(NullFormatter())
