"""Every impact in labelled recordings, with the fall that it belongs to, if any."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.activity.falls import ticks as tk
from restudy.methods.activity.falls.detectors import FOREST_AFTER, REST, FallDetector, ThreePhase
from restudy.toolkit.signals import Motion

#: Seconds by which an impact may lie outside a fall's marked times.
LEEWAY = 2.0
SHORT_WAIT = 2.0
_FALL = re.compile(r"fall|fell|^(f\d\d|1|1\.0|true|yes)$")
_NO_FALL = re.compile(r"(\b|_)(no|non|not|near|almost)[\W_]*(a[\W_])?f[ae]ll")


def is_fall(label: str) -> bool:
    """Tell a fall's label: it says so, or is ``1``, ``yes`` or one of WEDA-FALL's ``F01`` to ``F08``.

    >>> [is_fall(label) for label in ("Forward fall", "no_fall", "F03", "0")]
    [True, False, True, False]
    """
    return bool(_FALL.search(label.lower())) and not _NO_FALL.search(label.lower())


def has_falls(motions: Sequence[Motion]) -> bool:
    """Tell whether any fall is marked."""
    return any(is_fall(span.label) for motion in motions for span in motion.spans)


@dataclass(frozen=True, eq=False)
class Impacts:
    """What tuning and scoring need. The last seconds of a recording cannot be judged, and are left out.

    Attributes
    ----------
    wait
        The seconds of stillness that the rule can be tested with.
    around
        The ticks around each impact.
    table
        Each impact's ``recording``, ``person``, ``time`` and ``fall`` (-1 for none), and whether it is the
        ``main`` blow of that fall.
    recordings
        Each one's ``person``, ``activity``, ``hours`` without a fall, ``falls``, and ``undecided`` falls.
    """

    wait: float
    around: NDArray[np.float64]
    table: pd.DataFrame
    recordings: pd.DataFrame

    def of(self, people: Collection[str]) -> Self:
        """Keep these people."""
        chosen = self.table["person"].isin(people).to_numpy()
        recordings = self.recordings[self.recordings["person"].isin(people)]
        return replace(self, around=self.around[chosen], table=self.table[chosen], recordings=recordings)

    def outcomes(self, scores: NDArray[np.float64], threshold: float) -> pd.DataFrame:
        """Add to ``recordings`` the falls ``caught`` and the ``false_alarms``, as a watch raises them."""
        caught, false, last = set(), [], ("", -np.inf)
        fired = scores >= threshold
        columns = (self.table[name].to_numpy()[fired] for name in ("recording", "time", "fall"))
        for name, time, fall in zip(*columns, strict=True):
            if name != last[0] or time - last[1] > REST + tk.TICK / 2:
                last = name, time
                if fall < 0:
                    false.append(name)
                else:
                    caught.add((name, fall))
        counts = {"caught": [name for name, _ in caught], "false_alarms": false}
        index = self.recordings.index
        return self.recordings.assign(
            **{
                key: np.bincount(index.get_indexer(names), minlength=len(index))
                for key, names in counts.items()
            }
        )

    def judge(self, detector: FallDetector) -> pd.DataFrame:
        """Return the :meth:`outcomes` of a detector that is already tuned."""
        return self.outcomes(detector.scores(self.around), detector.threshold)


def find_impacts(motions: Sequence[Motion], *, wait: float = 20.0) -> Impacts:
    """Gather the impacts of the recordings that have labels. All of such a recording counts as labelled.

    If over a fifth of the falls are cut off before the ``wait`` is over, it is shortened to 2 s.
    """
    impacts = _gather(motions, wait)
    if wait > SHORT_WAIT and 4 * impacts.recordings["undecided"].sum() > impacts.recordings["falls"].sum():
        return _gather(motions, SHORT_WAIT)
    return impacts


def judge(motions: Sequence[Motion], detector: FallDetector) -> pd.DataFrame:
    """Score a tuned detector on recordings with marked falls, as :meth:`Impacts.outcomes` does."""
    return _gather(motions, detector.wait if isinstance(detector, ThreePhase) else SHORT_WAIT).judge(detector)


def _gather(motions: Sequence[Motion], wait: float) -> Impacts:
    if not has_falls(motions):
        raise InputError("No fall is marked. Add a column label, or a table falls.csv with file, start, end.")
    after = max(FOREST_AFTER, ThreePhase(wait=wait).after)
    around, columns, recordings = [], [], {}
    for motion in motions:
        if all(span.label.lower() in tk.CONTROLS for span in motion.spans):
            continue
        ticks = tk.Ticker().feed(tk.as_rows(motion))
        judged, times = tk.can_follow(ticks, after), ticks[:, tk.END]
        fall, main, decided = np.full(len(ticks), -1), np.zeros(len(ticks), dtype=bool), 0
        falls = [span for span in motion.spans if is_fall(span.label)]
        for number, (start, end, _) in enumerate(falls):
            first, beyond = np.searchsorted(times, [start - LEEWAY, end + LEEWAY + tk.TICK])
            top = first + int(ticks[first:beyond, tk.PEAK].argmax()) if beyond > first else None
            if top is not None and judged[top]:
                fall[first:beyond], main[max(first, top - 1) : min(beyond, top + 2)] = number, True
                decided += 1
            else:
                judged[first:beyond] = False
        places = np.flatnonzero(judged & (ticks[:, tk.PEAK] >= tk.SOFTEST_IMPACT))
        around.append(tk.surroundings(ticks, places, after))
        names = np.full((2, len(places)), [[motion.name], [motion.person]], dtype=object)
        columns.append((*names, times[places], fall[places], main[places]))
        labels = {span.label for span in motion.spans}
        activity = "fall" if falls else labels.pop() if len(labels) == 1 else "mixed"
        hours = np.sum(judged & (fall < 0)) * tk.TICK / 3600
        recordings[motion.name] = (motion.person, activity, hours, decided, len(falls) - decided)
    joined = map(np.concatenate, zip(*columns, strict=True))
    table = pd.DataFrame(dict(zip(["recording", "person", "time", "fall", "main"], joined, strict=True)))
    about = ["person", "activity", "hours", "falls", "undecided"]
    totals = pd.DataFrame.from_dict(recordings, "index", columns=about).rename_axis("recording")
    return Impacts(wait, np.concatenate(around), table, totals)
