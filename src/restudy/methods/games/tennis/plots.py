"""Pictures of a point on the court, and of how well points are called."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from restudy.methods.games.tennis.classifier import OUTCOMES
from restudy.methods.games.tennis.features import HALF_LENGTH, HALF_WIDTH, make_features, positions
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, YELLOW, new_figure

NAMES = {"W": "Winner", "FE": "Forced error", "UE": "Unforced error"}
_COLOURS = {"W": GREEN, "FE": RED, "UE": BLUE}
_SERVICE_LINE = 6.4


def point_on_court(point: pd.DataFrame) -> Figure:
    """Draw the last two shots of one point from above, with what the features make of them."""
    figure, axis = new_figure(height=3.3)
    axis.set_facecolor("#2F6FA8")
    length, width = HALF_LENGTH, HALF_WIDTH
    axis.hlines(
        [-width, width, 0], [-length, -length, -_SERVICE_LINE], [length, length, _SERVICE_LINE], "w", lw=1
    )
    axis.vlines([-length, -_SERVICE_LINE, _SERVICE_LINE, length], -width, width, "w", lw=1)
    axis.vlines(0, -width - 0.9, width + 0.9, BLACK, lw=2.5)
    at = {name: (place[0].imag, place[0].real) for name, place in positions(point)._asdict().items()}
    for origin, end, colour, style in [
        ("opponent", "bounce", YELLOW, "-"),
        ("bounce", "contact", YELLOW, "-"),
        ("start", "contact", "white", ":"),
        ("contact", "landing", "#FFB48A", "-"),
    ]:
        arrow = {
            "arrowstyle": "-|>",
            "color": colour,
            "linestyle": style,
            "lw": 1.8,
            "shrinkA": 4,
            "shrinkB": 4,
        }
        axis.annotate("", at[end], at[origin], arrowprops=arrow)
    value = make_features(point).iloc[0]
    inside = min(value["inside sideline"], value["inside baseline"])
    notes = {
        "opponent": f"1. The opponent\nhits at {value['previous.speed']:.0f} m/s",
        "start": f"2. The player has {value['time available']:.1f} s\n"
        f"to run {value['player.distance.travelled']:.1f} m",
        "contact": "3. The last shot",
        "landing": f"4. It lands {abs(inside):.1f} m {'in' if inside >= 0 else 'out'}",
    }
    axis.plot(*at["bounce"], "o", color=YELLOW, markersize=4)
    for name, note in notes.items():
        up = name in ("opponent", "contact")
        axis.plot(*at[name], "o", color="white", markersize=6)
        side = "right" if name == "opponent" else "center"
        text = {"ha": side, "va": "bottom" if up else "top", "color": "white", "size": 9}
        backing = {"facecolor": axis.get_facecolor(), "edgecolor": "none", "pad": 1}
        axis.annotate(note, at[name], (0, 8 if up else -8), textcoords="offset points", bbox=backing, **text)
    axis.set(xlim=(-18, 17.5), ylim=(-7.2, 7.2), aspect="equal", xticks=[], yticks=[])
    axis.spines[:].set_visible(False)
    return figure


def forced_share(table: pd.DataFrame) -> Figure:
    """Draw the share of errors that were labelled forced against the player's running speed."""
    figure, axis = new_figure(height=2.7)
    axis.plot(table["speed"], table["forced"], "o-", color=RED)
    axis.set(xlabel="Running speed before the shot (m/s)", ylabel="Errors labelled forced", ylim=(0, 1))
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    axis.grid(axis="y")
    return figure


def calibration(outcomes: pd.Series, chances: NDArray[np.float64]) -> Figure:
    """Draw how often each outcome was the label, against the chance given to it, in ten bands."""
    figure, axis = new_figure(height=3.3, width=5.2)
    axis.plot([0, 1], [0, 1], color=GREY, linewidth=1)
    for outcome, name in NAMES.items():
        table = pd.DataFrame(
            {"said": chances[:, OUTCOMES.index(outcome)], "was": outcomes.to_numpy() == outcome}
        )
        bands = table.groupby(np.minimum(table["said"] * 10, 9).astype(int))
        shown = bands.mean()[bands.size() >= 20]
        axis.plot(shown["said"], shown["was"], "o-", color=_COLOURS[outcome], label=name, markersize=4)
    axis.set(xlabel="Chance given by the model", ylabel="Share with that label")
    for side in (axis.xaxis, axis.yaxis):
        side.set_major_formatter(PercentFormatter(1))
    axis.legend()
    return figure


def confusions(tables: Mapping[str, Mapping[str, float]]) -> Figure:
    """Draw tables of shares such as ``FE as UE`` side by side."""
    figure, axes = new_figure(1, len(tables), height=2.6, sharey=True, squeeze=False)
    for axis, (title, shares) in zip(axes[0], tables.items(), strict=True):
        grid = np.array([[shares[f"{label} as {call}"] for call in NAMES] for label in NAMES])
        axis.imshow(np.sqrt(grid), cmap="Blues", vmin=0, vmax=1.1, aspect="auto")
        for (row, column), share in np.ndenumerate(grid):
            axis.text(
                column, row, f"{share:.1%}", ha="center", va="center", color="w" if share > 0.5 else BLACK
            )
        axis.set_xticks(range(3), [name.replace(" ", "\n") for name in NAMES.values()])
        axis.set_yticks(range(3), NAMES.values())
        axis.set(title=title, xlabel="The model's call")
        axis.tick_params(length=0)
        axis.spines[:].set_visible(False)
    axes[0, 0].set_ylabel("The label")
    return figure


def accuracy_by_rounds(curve: pd.DataFrame, printed: float) -> Figure:
    """Draw accuracy on training points and on held-out points as trees are added, beside the paper's."""
    figure, axis = new_figure(height=3)
    axis.axhline(printed, color=GREY, linestyle="--", label="The paper's figure")
    for name, colour in [("Training points", RED), ("Held-out points", BLUE)]:
        axis.plot(curve["rounds"], curve[name], color=colour, label=name)
    axis.set(xlabel="Rounds of boosting", ylabel="Accuracy")
    axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axis.legend()
    return figure


def step_gains(gains: pd.DataFrame) -> Figure:
    """Draw what each step takes off the log loss, with its interval."""
    figure, axis = new_figure(height=2.8)
    axis.axvline(0, color=BLACK, linewidth=0.8)
    for place, step in enumerate(gains.itertuples()):
        colour = GREEN if step.low > 0 else RED if step.high < 0 else GREY
        axis.plot([step.low, step.high], [place, place], color=colour, linewidth=3, alpha=0.4)
        axis.plot(step.value, place, "o", color=colour)
    axis.set_yticks(range(len(gains)), gains["step"])
    axis.set(ylim=(len(gains) - 0.5, -0.5), xlabel="Fall in log loss (further right is better)")
    axis.grid(axis="x")
    return figure
