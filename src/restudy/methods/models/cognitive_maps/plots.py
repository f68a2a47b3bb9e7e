"""Pictures of maps, of experts' ratings and of runs."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from restudy.methods.models.cognitive_maps.cases import Cases
from restudy.methods.models.cognitive_maps.diagnosis import CompetitiveMap
from restudy.methods.models.cognitive_maps.dynamics import Dynamics
from restudy.methods.models.cognitive_maps.maps import CognitiveMap
from restudy.methods.models.cognitive_maps.merging import Panel, combine
from restudy.methods.models.cognitive_maps.words import INFLUENCE
from restudy.toolkit.plots import BLACK, BLUE, DIVERGING, GREY, RED, new_figure

MOST_CONCEPTS = 12
MOST_ROWS = 8


def plot_map(fcm: CognitiveMap) -> Figure:
    """Draw the best-connected concepts on a ring, with the arrows between them."""
    sizes = np.abs(fcm.weights)
    shown = np.sort(np.argsort(-(sizes.sum(axis=0) + sizes.sum(axis=1)), kind="stable")[:MOST_CONCEPTS])
    angles = np.linspace(0, 2 * np.pi, len(shown), endpoint=False)
    figure, axis = new_figure(height=4.4)
    _draw(axis, fcm, dict(zip(shown, np.column_stack([np.sin(angles), np.cos(angles)]), strict=True)), 0.12)
    axis.set(xlim=(-1.25, 1.25), ylim=(-1.35, 1.2))
    if len(shown) < len(fcm.concepts):
        axis.set_title(f"The {len(shown)} best-connected of {len(fcm.concepts)} concepts")
    return figure


def plot_case(fcm: CognitiveMap, findings: dict[str, float], diagnoses: Sequence[str]) -> Figure:
    """Draw a map with findings on the left and diagnoses on the right, and how they compete in one case."""
    figure, (graph, race) = new_figure(1, 2, height=3.5, width_ratios=[3, 2])
    inputs, outputs = fcm.places(findings), fcm.places(diagnoses)
    spots = {place: (0, -row) for row, place in enumerate(inputs)}
    heights = np.linspace(-0.5, 1.5 - len(inputs), len(outputs))
    spots |= {place: (1, height) for place, height in zip(outputs, heights, strict=True)}
    names = [f"{name} = {findings[name]:g}" if name in findings else name for name in fcm.concepts]
    _draw(graph, CognitiveMap(names, fcm.weights), spots, 0)
    graph.set(title="The map, and one patient", xlim=(-0.3, 1.2), ylim=(0.1 - len(inputs), 0.4))
    start, held = np.zeros(len(fcm.concepts)), np.isin(range(len(fcm.concepts)), inputs)
    start[inputs] = list(findings.values())
    path = Dynamics().trace(fcm.competing(outputs), start, 8, held)[:, 0]
    for name, place in zip(diagnoses, outputs, strict=True):
        (line,) = race.plot(path[:, place], "o-", markersize=3)
        race.text(len(path) - 1, path[-1, place] + 0.03, name, color=line.get_color(), ha="right")
    race.set(title="The diagnoses compete", xlabel="Step", ylabel="Activation", ylim=(0, 1))
    return figure


def plot_forgetting(model: CompetitiveMap, cases: Cases, steps: int = 10) -> Figure:
    """Follow the commonest diagnosis through a run, with the findings held and free."""
    diagnosis = cases.diagnoses.mode()[0]
    starts, held = model.starts(cases.findings)
    ill = (cases.diagnoses == diagnosis).to_numpy()
    (place,) = model.map_.places([str(diagnosis)])
    figure, axes = new_figure(1, 2, height=3, sharey=True)
    for axis, title, holding in zip(
        axes, ("Findings free", "Findings held"), (np.zeros_like(held), held), strict=True
    ):
        paths = model.dynamics.trace(model.map_, starts, steps, holding)[:, :, place]
        axis.plot(paths[:, ~ill][:, :60], color=BLUE, alpha=0.3, linewidth=0.8)
        axis.plot(paths[:, ill][:, :60], color=RED, alpha=0.3, linewidth=0.8)
        axis.set(title=title, xlabel="Step", ylim=(0, 1))
    axes[0].set_ylabel(f"Activation of “{diagnosis}”")
    keys = [
        Line2D([], [], color=RED, label=f"{diagnosis} cases"),
        Line2D([], [], color=BLUE, label="other cases"),
    ]
    axes[0].legend(handles=keys, loc="upper right")
    return figure


def plot_words(kept: Sequence[str], dropped: Sequence[str], weight: float) -> Figure:
    """Draw the nine influence terms, those that experts chose, and the weight that they merge into."""
    figure, axis = new_figure(height=2.3)
    points = np.linspace(-1, 1, 401)
    for term in INFLUENCE.values():
        axis.plot(points, term(points), color=GREY, linewidth=0.5)
    for terms, colour, label in ((kept, BLUE, "largest group"), (dropped, GREY, "outvoted")):
        joined = np.max([INFLUENCE[term](points) for term in terms], axis=0)
        axis.fill_between(points, joined, color=colour, alpha=0.4, linewidth=0, label=label)
    axis.axvline(weight, color=RED, label=f"centre of area, {weight:.3f}")
    names = [
        name.replace("negative ", "−").replace("positive ", "+").replace(" ", "\n") for name in INFLUENCE
    ]
    axis.secondary_xaxis("top").set_ticks(np.linspace(-1, 1, 9), names)
    axis.set(xlabel="Weight of the arrow", ylabel="Fit of the word", xlim=(-1.03, 1.03), ylim=(0, 1.03))
    figure.legend(ncols=3, loc="outside lower center")
    return figure


def plot_ratings(panel: Panel) -> Figure:
    """Draw every rating of the most rated arrows, with the thesis's vote and the median."""
    table = panel.table()
    table = table.iloc[np.argsort(-table.count(axis=1).to_numpy(), kind="stable")[:MOST_ROWS]]
    votes, rows = table.to_numpy(), np.arange(len(table))
    figure, axis = new_figure(height=1.2 + 0.38 * len(table))
    spread = rows[:, None] + np.linspace(-0.2, 0.2, votes.shape[1])
    axis.scatter(votes, spread, s=14, color=GREY, alpha=0.7, linewidths=0, label="one expert")
    axis.plot(combine(votes, "vote"), rows, "D", color=RED, markersize=5, label="the thesis's vote")
    axis.plot(combine(votes, "median"), rows, "|", color=BLUE, markersize=17, mew=2, label="median")
    axis.axvline(0, color=BLACK, linewidth=0.6)
    labels = [f"{cause} → {effect}" for cause, effect in table.index]
    axis.set_yticks(
        rows, [label if len(label) < 36 else label.replace(" → ", "\n→ ") for label in labels], size=8
    )
    axis.set(xlabel="Weight of the arrow", xlim=(-1.08, 1.08), ylim=(len(table) - 0.5, -0.5))
    figure.legend(ncols=3, loc="outside upper right")
    return figure


def plot_changes(changes: pd.DataFrame) -> Figure:
    """Draw the largest effects in a table from :func:`what_if`, leaving out the concepts that were held."""
    table = changes[~changes["held"]].pivot(index="scenario", columns="concept", values="change")
    sizes = table.abs().fillna(0)
    scenarios = sizes.max(axis=1).nlargest(MOST_ROWS).index
    largest = sizes.loc[scenarios].max().nlargest(MOST_ROWS - 1)
    table = table.loc[scenarios, largest[largest >= largest.max() / 100].index]
    figure, axis = new_figure(height=1.1 + 0.34 * len(table))
    limit = max(sizes.to_numpy().max(), 0.001)
    axis.imshow(table, cmap=f"{DIVERGING}_r", vmin=-limit, vmax=limit, aspect="auto")
    for (row, column), change in np.ndenumerate(table.to_numpy()):
        if abs(change) >= 0.0005:
            ink = "white" if abs(change) > 0.7 * limit else BLACK
            axis.text(column, row, f"{change:+.3f}", ha="center", va="center", size=8, color=ink)
    axis.set_xticks(range(table.shape[1]), [_wrap(name, 12) for name in table.columns], size=7.5)
    axis.set_yticks(range(len(table)), [_wrap(name, 26) for name in table.index], size=8)
    axis.set(title="Change in each concept's resting value", xlabel="Concept", ylabel="Scenario")
    return figure


def _wrap(name: str, width: int) -> str:
    return textwrap.fill(name, width, max_lines=3, placeholder="…")


def _draw(axis: Axes, fcm: CognitiveMap, spots: dict, bend: float) -> None:
    box = {"boxstyle": "round,pad=0.4", "facecolor": "#F3F4F6", "edgecolor": GREY}
    labels = {
        place: axis.text(
            x, y, _wrap(fcm.concepts[place], 20), ha="center", va="center", size=8, bbox=box, zorder=1
        )
        for place, (x, y) in spots.items()
    }
    for cause, effect in np.argwhere(fcm.weights):
        if cause != effect and cause in spots and effect in spots:
            weight, in_line = fcm.weights[cause, effect], not bend and spots[cause][0] == spots[effect][0]
            arrow = FancyArrowPatch(
                spots[cause],
                spots[effect],
                # Labels are drawn first, so that each arrow can stop at the edge of their boxes.
                patchA=labels[cause].get_bbox_patch(),
                patchB=labels[effect].get_bbox_patch(),
                arrowstyle="-|>",
                mutation_scale=11,
                connectionstyle=f"arc3,rad={0.45 if in_line else bend}",
                color=BLUE if weight > 0 else RED,
                linewidth=0.4 + 2.2 * abs(weight),
                alpha=0.8,
                zorder=2,
            )
            axis.add_patch(arrow)
    keys = [Line2D([], [], color=BLUE, label="raises"), Line2D([], [], color=RED, label="lowers")]
    axis.legend(handles=keys, ncols=2, loc="lower right", borderaxespad=0)
    axis.set_axis_off()
