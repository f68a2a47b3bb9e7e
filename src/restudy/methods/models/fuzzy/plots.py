"""A picture of a controller: what its words mean, and how it answers."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from restudy.methods.models.fuzzy.controller import Controller
from restudy.methods.models.fuzzy.sets import sample_points
from restudy.toolkit.plots import BLACK, RED, new_figure


def plot_response(controller: Controller, vary: str, others: Mapping[str, float]) -> Figure:
    """Draw one input's terms, and beside them the output as that input varies and the others stay put."""
    variable = next(variable for variable in controller.inputs if variable.name == vary)
    points = sample_points(variable.terms.values(), *variable.range)
    figure, (words, response) = new_figure(1, 2, height=2.8)
    for name, term in variable.terms.items():
        (line,) = words.plot(points, term(points), label=name)
        words.fill_between(points, term(points), color=line.get_color(), alpha=0.12, linewidth=0)
    words.set(title=f"The words for {vary}", xlabel=vary, ylabel="How well the word fits", ylim=(0, 1.25))
    words.legend(ncols=4, loc="upper center", columnspacing=1, handlelength=1, borderaxespad=0)
    output = controller.evaluate({**others, vary: points})
    response.plot(points, output, color=BLACK)
    if (gaps := points[np.isnan(output)]).size:
        across = response.get_xaxis_transform()
        response.vlines(gaps, 0, 1, RED, "dotted", label="no rule applies", transform=across)
        response.legend()
    settings = ", ".join(f"{name} = {value:g}" for name, value in others.items())
    response.set(title=f"The answer at {settings}" if others else "The answer", xlabel=vary)
    response.set_ylabel(controller.output.name)
    return figure
