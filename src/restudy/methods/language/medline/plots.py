"""The pointer among the subtopics, and the dashboard's counts."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from restudy.methods.language.medline.searchpoint import SearchPoint
from restudy.toolkit.plots import BLACK, BLUE, GREY, PALETTE, new_figure


def pointer_at_work(point: SearchPoint, chosen: int) -> Figure:
    """Draw the subtopics, and every hit's rank as the pointer slides from the middle to one of them."""
    figure, (wheel, ranks) = new_figure(1, 2, height=3.7)
    for number, (position, words) in enumerate(zip(point.positions, point.labels, strict=True)):
        label = "\n".join([str(number + 1), *(word[:14] for word in words)])
        wheel.text(
            *position, label, ha="center", va="center", color=PALETTE[number % 7], size=8.5, weight="bold"
        )
    target = point.positions[chosen]
    wheel.plot(0, 0, "o", color=GREY)
    wheel.annotate("", 0.6 * target, (0, 0), arrowprops={"arrowstyle": "-|>", "color": BLACK})
    wheel.set(xlim=(-1.4, 1.4), ylim=(-1.25, 1.4), title="Subtopics of the hits")
    wheel.set_axis_off()
    steps = np.linspace(0, 1, 21)
    places = np.array([np.argsort(point.rerank(step * target)["rank"].to_numpy()) + 1 for step in steps])
    inside = point.members == chosen
    ranks.plot(100 * steps, places[:, ~inside], color=GREY, alpha=0.2, linewidth=0.7)
    ranks.plot(100 * steps, places[:, inside], color=PALETTE[chosen % 7], alpha=0.8, linewidth=0.9)
    ranks.set(
        xlabel=f"The pointer's way to subtopic {chosen + 1} (%)", ylabel="Rank", title="A line for each hit"
    )
    ranks.invert_yaxis()
    return figure


def dashboard(counts: pd.DataFrame) -> Figure:
    """Draw the table of :func:`count_by`: the commonest headings or else journals, and the years."""
    figure, (left, right) = new_figure(1, 2, height=2.8)
    field = "headings" if (counts["field"] == "headings").any() else "journal"
    top, years = counts[counts["field"] == field][:10], counts[counts["field"] == "year"]
    left.barh(-np.arange(len(top)), top["records"], color=BLUE)
    left.set_yticks(-np.arange(len(top)), top["value"].str[:28])
    left.set(xlabel="Hits", title=f"By {field.removesuffix('s')}")
    right.bar(years["value"].astype(int), years["records"], color=BLUE)
    right.set(xlabel="Year", ylabel="Hits", title="By year")
    right.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure
