"""The job on a day's recording: the colony's wingbeat, the detectors' scores, and the traffic by the hour."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from restudy.errors import InputError
from restudy.methods.sound.bumblebee.detector import NEAR_SECONDS, SILENT, BuzzDetector, count_once, examples
from restudy.methods.sound.bumblebee.harmonics import RATE, estimate_wingbeat
from restudy.methods.sound.bumblebee.scanner import CEPSTRUM
from restudy.toolkit.audio import Timeline, is_silent
from restudy.toolkit.events import match_events
from restudy.toolkit.intervals import Estimate, Seed, bootstrap
from restudy.toolkit.tables import refuse_rows

METHODS = {"votes": "Seven votes", "comb": "Comb", "loudness": "Loudness alone"}
UNTUNED, CEPSTRAL = "Comb, with no labels", "Logistic regression"
_MOST_BUZZES, _LONGEST_SECONDS = 15, 6


def labelled_wingbeat(timeline: Timeline, labels: pd.DataFrame) -> float:
    """Give the median wingbeat of the first labelled buzzes, reading no further than they go."""
    buzzes = labels[labels["kind"] != "noise"][:_MOST_BUZZES]
    middles = (buzzes["start"] + buzzes["end"]).to_numpy() / 2
    reach = np.clip((buzzes["end"] - buzzes["start"]).to_numpy(), 2, _LONGEST_SECONDS) / 2
    spans = np.round(RATE * np.column_stack([middles - reach, middles + reach])).astype(int)
    parts: list[list[np.ndarray]] = [[] for _ in spans]
    done = 0
    for block in timeline:
        for pieces, (start, end) in zip(parts, np.maximum(spans - done, 0), strict=True):
            if start < min(end, block.size):
                pieces.append(block[start:end].copy())
        done += block.size
        if done >= spans.max(initial=0):
            break
    else:
        refuse_late(labels, timeline.seconds)
    clips = [np.concatenate(pieces) for pieces in parts if pieces]
    wingbeats = [estimate_wingbeat(clip) for clip in clips if clip.size >= RATE // 2 and not is_silent(clip)]
    if not wingbeats:
        raise InputError("No labelled buzz can be heard. Check that the labels belong to this recording.")
    return float(np.sort(wingbeats)[len(wingbeats) // 2])


def refuse_late(labels: pd.DataFrame, seconds: float) -> None:
    """Refuse labels that begin after the recording has ended."""
    refuse_rows(
        labels, labels["start"] > seconds, f"the label starts after the recording's end at {seconds:.1f} s"
    )


def outcomes(found: pd.DataFrame, truth: pd.DataFrame) -> pd.DataFrame:
    """Give a row for each labelled or found buzz: its ``time``, ``true``, ``found`` and ``right_way``."""
    pairs = match_events(truth[["start", "end"]], found["time"], tolerance=NEAR_SECONDS)
    heard = np.full(len(truth), "", dtype=object)
    heard[pairs[:, 0]] = found["direction"].to_numpy()[pairs[:, 1]]
    right_way = np.where((heard != "") & (truth["kind"] != "buzz"), heard == truth["kind"], np.nan)
    true = pd.DataFrame({"time": truth["start"], "true": True, "found": heard != "", "right_way": right_way})
    false = pd.DataFrame(
        {"time": np.delete(found["time"].to_numpy(), pairs[:, 1]), "true": False, "found": True}
    )
    return pd.concat([true, false], ignore_index=True)


def can_score(labels: pd.DataFrame, tune_on: int) -> bool:
    """Tell whether some buzzes are left after tuning, in a stretch where all of them are labelled."""
    return len(labels) >= tune_on + 5 and not (labels["kind"] == "noise").any()


def trial(segments: pd.DataFrame, truth: pd.DataFrame, *, tune_on: int, votes: int = 5) -> pd.DataFrame:
    """Tune every method on the first buzzes, and give its :func:`outcomes` from there to the last one."""
    tuning, truth = examples(segments, truth[:tune_on]), truth[tune_on:]
    start, end = tuning[0]["end"].max(), truth["end"].max() + NEAR_SECONDS
    later, truth = segments[segments["start"] >= start], truth[truth["end"] > start]
    found = {
        name: BuzzDetector(method, votes=votes).fit(*tuning).find(later) for method, name in METHODS.items()
    }
    found[UNTUNED] = BuzzDetector.untuned().find(later)
    logistic = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    found[CEPSTRAL] = count_once(later[logistic.fit(tuning[0][CEPSTRUM], tuning[1]).predict(later[CEPSTRUM])])
    tables = [outcomes(rows[rows["time"] <= end], truth).assign(method=name) for name, rows in found.items()]
    return pd.concat(tables, ignore_index=True)


def f1(rows: pd.DataFrame) -> float:
    """Give the harmonic mean of sensitivity and precision, from :func:`outcomes`."""
    return 2 * (rows["true"] & rows["found"]).sum() / (rows["true"].sum() + rows["found"].sum())


def f1_interval(rows: pd.DataFrame, *, rng: Seed) -> Estimate:
    """Estimate F1, taking the buzzes and false alarms as independent."""
    both, either = (rows["true"] & rows["found"]).to_numpy(), rows[["true", "found"]].to_numpy().sum(axis=1)
    return bootstrap(lambda n: 2 * both[n].sum() / either[n].sum(), range(len(rows)), rng=rng, resamples=400)


def score_table(tried: pd.DataFrame) -> pd.DataFrame:
    """Sum up a :func:`trial`, with a row for each method."""
    rows = [
        (name, (of["true"] & of["found"]).sum(), (~of["found"]).sum(), (~of["true"]).sum())
        for name, of in tried.groupby("method", sort=False)
    ]
    table = pd.DataFrame(rows, columns=["method", "found", "missed", "false"])
    return table.assign(
        sensitivity=table["found"] / (table["found"] + table["missed"]),
        precision=table["found"] / (table["found"] + table["false"]),
    )


def locate(buzzes: pd.DataFrame, timeline: Timeline) -> pd.DataFrame:
    """Add the ``file`` in which each buzz lies, and the ``time_in_file``."""
    files = np.searchsorted(timeline.starts, buzzes["time"], "right") - 1
    within = (buzzes["time"] - np.array(timeline.starts)[files]).round(3)
    return buzzes.assign(file=[timeline.files[n].name for n in files], time_in_file=within)


def count_by_hour(
    buzzes: pd.DataFrame, seconds: float, *, start_hour: float = 0, hours: float = 1
) -> pd.DataFrame:
    """Count ``arrivals`` and ``departures`` in each ``hour`` of the clock, or in bins of ``hours``.

    ``minutes`` says how much of each was recorded.
    """
    end = start_hour + seconds / 3600
    edges = hours * np.arange(start_hour // hours, np.ceil(round(end / hours, 9)) + 1)
    table = pd.DataFrame(
        {"hour": edges[:-1], "minutes": (60 * np.diff(edges.clip(start_hour, end))).round(1)}
    )
    for way in ("arrival", "departure"):
        times = buzzes["time"][buzzes["direction"] == way]
        table[f"{way}s"] = np.histogram(start_hour + times / 3600, edges)[0]
    return table


def tuning_in_words(labels: pd.DataFrame, is_buzz: np.ndarray, wingbeat: float, tune_on: int) -> str:
    """Say what the thresholds were set on, and whether they can be scored."""
    has_noise = (labels["kind"] == "noise").any()
    text = (
        f"The thresholds are set for a wingbeat of {wingbeat:.0f} Hz, on {is_buzz.sum()} segments with a "
        f"buzz and {(~is_buzz).sum()} "
        f"{'labelled as noise' if has_noise else 'between them, which are taken to hold none'}."
    )
    if not can_score(labels, tune_on):
        text += f" For a score, label at least {tune_on + 5} buzzes in a row and nothing else."
    return text


def count_in_words(buzzes: pd.DataFrame, segments: pd.DataFrame) -> str:
    """Say what was found in a recording."""
    seconds, ways = segments["end"].iloc[-1], buzzes["direction"].value_counts()
    length = f"{seconds:.0f} seconds" if seconds < 180 else f"{seconds / 60:.0f} minutes"
    if segments["amplitude"].max() <= SILENT:
        return f"The recording is silent for all of its {length}."
    return (
        f"Buzzes in {length} of sound: **{len(buzzes)}**, of which {ways.get('departure', 0)} are "
        f"departures and {ways.get('arrival', 0)} arrivals."
    )


def tally(scores: pd.DataFrame, method: str) -> str:
    """Say what one method of a :func:`score_table` finds."""
    found, missed, false = (
        scores.set_index("method").loc[METHODS[method], ["found", "missed", "false"]].astype(int)
    )
    return f"find **{found} of {found + missed}** buzzes with {false} false alarm{'s' * (false != 1)}"
