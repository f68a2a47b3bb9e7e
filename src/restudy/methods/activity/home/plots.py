"""Pictures of episodes, days and scores."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from restudy.methods.activity.home.log import MINUTE, Episode, Event
from restudy.methods.activity.home.model import Findings
from restudy.methods.activity.home.relations import relate, triples
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, PALETTE, RED, SKY, new_figure

_MARKS = {
    "warned": ("v", ORANGE),
    "escalated": ("X", RED),
    "cleared": ("o", GREEN),
    "silent": ("s", BLACK),
    "resumed": ("s", "white"),
}
_COLOURS = [colour for colour in PALETTE if colour != BLACK] + [
    "#3B3B6D",
    "#8C5A3C",
    "#9CB84A",
    "#7B3294",
    "#F4B6A0",
]
_DAY, _HOUR = pd.Timedelta(days=1), pd.Timedelta(hours=1)


def plot_relations() -> Figure:
    """Draw the eight ways in which an event can stand to one that began no later."""
    earlier = Event("earlier", 0, 4)
    spans = [(5, 7), (4, 7), (2, 6), (2, 4), (1, 3), (0, 2), (0, 4), (0, 6)]
    figure, axes = new_figure(2, 4, height=2.1, sharex=True)
    for axis, span in zip(axes.flat, spans, strict=True):
        later = Event("later", *span)
        axis.barh([1, 0], [earlier.off, later.off - later.on], 0.7, [0, later.on], color=[GREY, BLUE])
        axis.set_title(relate(later, earlier).relation, size="small")
        axis.set_ylim(-1.2, 1.4)
        axis.set_axis_off()
    return figure


def plot_episode(episode: Episode) -> Figure:
    """Draw an episode's events in order, each with its relation to the one above."""
    events = episode.inside
    figure, axis = new_figure(height=0.9 + 0.3 * len(events))
    length = (episode.end - episode.start) / MINUTE
    for row, (event, triple) in enumerate(zip(events, ["", *triples(events)], strict=True)):
        on, off = ((moment - episode.start) / MINUTE for moment in event[1:])
        axis.barh(row, max(off - on, length / 200), 0.6, on, color=BLUE, linewidth=0)
        axis.annotate(str(triple), (1.02, row), xycoords=("axes fraction", "data"), va="center")
    axis.set_yticks(range(len(events)), [event.sensor for event in events])
    axis.invert_yaxis()
    axis.set(xlim=(0, length), xlabel="Minutes into the episode", title=episode.activity)
    return figure


def plot_days(findings: Findings, days: int = 7) -> Figure:
    """Draw the last days of a timeline, one to a row, with each alert marked above its row."""
    timeline, alerts = findings.timeline, findings.alerts
    moments = pd.concat([timeline["start"], alerts["time"]]).dt.normalize()
    dates = pd.date_range(moments.min(), moments.max())[-days:]
    shown = timeline[timeline["end"] > dates[0]]
    commonest = shown["activity"].value_counts().index[: len(_COLOURS)]
    colours = dict(zip(sorted(commonest), _COLOURS, strict=False))
    figure, axis = new_figure(height=1.5 + 0.55 * len(dates) + 0.04 * len(colours))
    for row, midnight in enumerate(dates):
        today = shown[(shown["end"] > midnight) & (shown["start"] < midnight + _DAY)]
        starts, lengths = (today["start"] - midnight) / _HOUR, (today["end"] - today["start"]) / _HOUR
        fill = [colours.get(activity, GREY) for activity in today["activity"]]
        axis.barh(row, 24, 0.42, color="#F1F2F4", linewidth=0)
        axis.barh([row] * len(today), lengths.clip(lower=0.07), 0.42, starts, color=fill, linewidth=0)
        raised = alerts[alerts["time"].dt.normalize() == midnight]
        for time, state, activity, _ in raised.itertuples(index=False):
            place = ((time - midnight) / _HOUR, row - 0.36)
            axis.plot(*place, **_mark(state))
            if state == "warned" and (raised["state"] == "warned").sum() == 1:
                axis.annotate(
                    f"{activity}?",
                    place,
                    (-7, 0),
                    textcoords="offset points",
                    ha="right",
                    va="center",
                    size=8,
                )
    axis.set_yticks(range(len(dates)), dates.strftime("%a %d %b"))
    axis.set_xticks(range(0, 25, 3), [f"{hour:02}:00" for hour in range(0, 25, 3)])
    axis.set(xlim=(0, 24), ylim=(len(dates) - 0.6, -0.6), xlabel="Time of day")
    states = set(alerts["state"][alerts["time"] >= dates[0]])
    keys = [Patch(color=colour, label=activity) for activity, colour in colours.items()]
    marks = [Line2D([], [], label=state, **_mark(state)) for state in _MARKS if state in states]
    figure.legend(handles=[*keys, *marks], loc="outside lower center", ncols=4, fontsize="small")
    return figure


def _mark(state: str) -> dict:
    marker, colour = _MARKS[state]
    return {
        "marker": marker,
        "color": colour,
        "markeredgecolor": BLACK,
        "markeredgewidth": 0.5,
        "linestyle": "",
    }


def plot_flattery(scores: pd.DataFrame) -> Figure:
    """Draw the accuracy of each method (a row) under up to three tests (the columns)."""
    figure, axis = new_figure(height=1.1 + 0.65 * len(scores))
    for place, (test, colour) in enumerate(zip(scores, (ORANGE, BLUE, SKY), strict=False)):
        rows = [row + 0.27 * (place - 1) for row in range(len(scores))]
        bars = axis.barh(rows, scores[test], 0.25, color=colour, label=f"on {test}")
        axis.bar_label(bars, fmt="{:.0%}", padding=3, size=8)
    axis.set_yticks(range(len(scores)), scores.index)
    axis.invert_yaxis()
    axis.set(xlim=(0, 1), xlabel="Episodes named correctly")
    axis.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def plot_catches(by_activity: pd.DataFrame) -> Figure:
    """Draw the share of each habit's skips that were caught, from ``RawLogTrial.by_activity``."""
    table = by_activity.sort_values("skips caught")
    caught, tried = table["skips caught"], table["skips tried"]
    figure, axis = new_figure(height=0.8 + 0.27 * len(table))
    bars = axis.barh(table.index, caught, 0.6, color=BLUE)
    labels = [f"{share * total:.0f} of {total}" for share, total in zip(caught, tried, strict=True)]
    axis.bar_label(bars, labels, padding=4, size=8)
    axis.set(xlim=(0, 1.12), xticks=[0, 0.25, 0.5, 0.75, 1], xlabel="Skips caught")
    axis.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
