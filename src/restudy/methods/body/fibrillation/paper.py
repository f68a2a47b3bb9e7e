"""The paper's two questions on public recordings: do spot checks miss people, and does DFA give warning?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from restudy.methods.body.fibrillation.evaluation import MONITOR, RULE, beat_scores, compare
from restudy.methods.body.fibrillation.findings import CHECKS_A_DAY, chance_of_catching, markers
from restudy.methods.body.fibrillation.monitor import OTHER, episodes_of, find_rhythms
from restudy.methods.body.heartbeats import HeartRecord, find_beats, measure_p_wave
from restudy.toolkit.intervals import Estimate, bootstrap, mean_interval
from restudy.toolkit.signals import Span, read_wfdb
from restudy.toolkit.signals.physionet import read_marks

PATIENTS, BY_SENSOR, BY_WARD = 47, 13, 9
BEFORE, FAR, HEALTHY = "Just before onset", "Same people, far from it", "People without fibrillation"


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided chance of so uneven a split of the cases that only one of two methods found.

    >>> mcnemar(4, 0)
    0.125
    """
    return float(binomtest(only_first, only_first + only_second).pvalue)


def elsewhere(worn: Sequence[HeartRecord], calm: Sequence[HeartRecord], *, rng: int) -> pd.DataFrame:
    """Score the built-in weights on labelled ECGs, and on PAF Prediction records, which hold no episode."""
    calm = [
        replace(one, person=_challenge_person(one), rhythms=(Span(one.start, one.end, OTHER),))
        for one in calm
    ]
    on_worn, on_calm = (compare(some, [find_rhythms(one) for one in some], rng=rng) for some in (worn, calm))
    rows = []
    for title, scores, name, factor in (
        ("Wearable ECGs: fibrillating time found (%)", on_worn, "sensitivity", 100),
        ("Wearable ECGs: other time cleared (%)", on_worn, "specificity", 100),
        ("Early beats: other time cleared (%)", on_calm, "specificity", 100),
        ("Early beats: false episodes a day", on_calm, "false_episodes_a_day", 1),
    ):
        rows.append(
            (title, *(factor * value for value in (scores[RULE][name].value, *scores[MONITOR][name])))
        )
    return pd.DataFrame(rows, columns=["measure", "rule", "monitor", "low", "high"])


def beats_table(sets: Mapping[str, Sequence[HeartRecord]]) -> pd.DataFrame:
    """Tabulate how well the beats of each set of annotated ECGs were found."""
    scores = {title: beat_scores(records) for title, records in sets.items()}
    rows = [(title, s["beats"], 100 * s["found"], 100 * s["real"]) for title, s in scores.items()]
    return pd.DataFrame(rows, columns=["recordings", "beats", "found (%)", "reported that are real (%)"])


def spot_checks(records: Sequence[HeartRecord], *, rng: int) -> pd.DataFrame:
    """The share of the people with labelled episodes whom checks would find, for each number a day."""
    affected = [episodes for record in records if len(episodes := episodes_of(record.rhythms))]
    chances = {checks: [chance_of_catching(one, checks) for one in affected] for checks in CHECKS_A_DAY}
    rows = [(checks, *mean_interval(values, rng=rng)) for checks, values in chances.items()]
    return pd.DataFrame(rows, columns=["checks", "found", "low", "high"])


def lead_over_checks(
    records: Sequence[HeartRecord], counts: pd.DataFrame, checks: float, *, rng: int
) -> Estimate:
    """How much larger a share of the affected people the monitor finds than ``checks`` a day would."""
    affected = counts[counts["episodes"] > 0].set_index("recording")
    chances = {one.name: chance_of_catching(episodes_of(one.rhythms), checks) for one in records}
    return mean_interval((affected["caught"] > 0) - affected.index.map(chances), rng=rng)


def exponents(records: Sequence[HeartRecord]) -> pd.DataFrame:
    """DFA of the PAF Prediction Challenge's records, of which each patient's second ends at an onset."""
    rows = []
    for record in records:
        name = Path(record.name).name
        is_second = int(name[1:]) % 2 == 0
        group = HEALTHY if name[0] == "n" else BEFORE if is_second else FAR
        about = {"person": _challenge_person(record), "group": group, "second": is_second}
        rows.append(about | markers(record, record.start, record.end))
    return pd.DataFrame(rows)


def margins(table: pd.DataFrame, *, rng: int) -> dict[str, Estimate]:
    """Differences of medians over people, each positive where it is in the paper's favour."""
    first, second = (table[table["second"] == which].set_index("person") for which in (False, True))
    prone = (second["group"] == BEFORE).to_numpy()

    def gap(values: pd.Series) -> Estimate:
        def statistic(rows: np.ndarray) -> float:
            drawn, is_prone = values.to_numpy()[rows], prone[rows]
            return float(np.median(drawn[is_prone]) - np.median(drawn[~is_prone]))

        return bootstrap(statistic, second.index, rng=rng)

    found = {}
    for version, suffix in (("raw", ""), ("cleaned", "_cleaned")):
        found[f"F4.{version}"] = gap(-second[f"alpha1{suffix}"])
        for alpha in ("alpha1", "alpha2"):
            found[f"F4b.{alpha}-{version}"] = gap((second[alpha + suffix] - first[alpha + suffix]).abs())
    return found


def p_wave_beside_expert(folder: Path) -> pd.DataFrame:
    """Measure the P wave on the beats of a QT Database record that its first expert marked."""
    (header,) = folder.rglob("*.hea")
    marks, ecg = read_marks(header, "q1c"), next(iter(read_wfdb(header).channels.values()))
    assert marks is not None
    peaks = np.flatnonzero(np.array(marks.symbols) == "p")  # each is followed by ), ( and the beat
    start, end, onset = (1000 * marks.times[peaks + offset] for offset in (-1, 1, 2))
    beats = find_beats(ecg.values, ecg.rate).between(marks.times[0], marks.times[-1])
    return pd.DataFrame(
        {
            "measure": ["P wave", "PQ interval"],
            "expert": [np.mean(end - start), np.mean(onset - start)],
            "ours": measure_p_wave(ecg, beats.times),
        }
    )


def _challenge_person(record: HeartRecord) -> str:
    """Records 2k-1 and 2k of the PAF Prediction Challenge are one person's."""
    name = Path(record.name).name
    return f"group {name[0]}, pair {(int(name[1:]) + 1) // 2}"
