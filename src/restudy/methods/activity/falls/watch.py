"""The safety watch as a state machine: falls, fainting and the button, on samples as they arrive."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.activity.falls import ticks as tk
from restudy.methods.activity.falls.detectors import QUIET, REST, FallDetector, ThreePhase
from restudy.toolkit.signals import Motion
from restudy.toolkit.streams import chunks_of, detect

MODES = ("active", "normal", "saving")
WARNING_SECONDS, HOLD_SECONDS = 10, 3
_ROWS_AT_ONCE = 50_000


class Event(NamedTuple):
    """What the watch did, and when.

    ``kind`` is ``alarm``, ``warning``, ``cleared``, ``cancelled`` or ``gap``. ``cause`` is ``fall``,
    ``faint`` or ``button``, and ``since`` is when that cause, or the gap, began.
    """

    time: float
    kind: str
    cause: str
    since: float


class Watch:
    """Raise the paper's warnings and alarms. Any split of the samples into chunks gives the same events.

    Parameters
    ----------
    detector
        What counts as a fall. By default, the three-phase rule with the paper's wait of 20 s.
    mode
        ``saving`` heeds only the button, ``normal`` also falls, and ``active`` also fainting.
    faint_after, quiet
        A wrist that moves less than ``quiet`` g for ``faint_after`` seconds gets a warning, and an alarm
        ten seconds later. A gap in the data stops that clock and starts it afresh.
    """

    def __init__(
        self,
        detector: FallDetector | None = None,
        *,
        mode: str = "normal",
        faint_after: float = 60.0,
        quiet: float = QUIET,
    ) -> None:
        if mode not in MODES:
            raise InputError(f"mode must be one of {', '.join(MODES)}, not {mode!r}.")
        self.detector, self.mode, self.quiet = detector or ThreePhase(), mode, quiet
        self._warn_at = max(1, round(faint_after / tk.TICK))
        self._ticker, self._recent = tk.Ticker(), np.empty((0, 10))
        self._still = self._held = 0
        self._warned = self._lying = False
        self._call: Event | None = None
        self._last_fall = self._last_end = -np.inf

    def feed(self, chunk: ArrayLike) -> list[Event]:
        """Take rows of seconds and x, y, z in g, with 0 or 1 for button and cancel if there are any."""
        ticks = self._ticker.feed(chunk)
        events: list[Event] = []
        if len(ticks):
            signs = np.c_[ticks[:, [tk.FRESH, tk.BUTTON, tk.CANCEL]], self._falls(ticks)]
            # Amid ordinary movement a tick changes nothing, so only those near something else are walked.
            notable = np.r_[True, signs.any(axis=1) | (ticks[:, tk.MOVEMENT] < self.quiet), True]
            walked = np.c_[ticks[:, [tk.END, tk.MOVEMENT]], signs][notable[:-2] | notable[1:-1] | notable[2:]]
            for now, movement, fresh, button, cancel, fell in walked.tolist():
                if fresh:
                    self._begin_afresh(now, events)
                self._last_end = now
                if fell:
                    self._on_fall(now, events)
                self._on_movement(now, movement, events)
                self._on_controls(now, button, cancel, events)
        return events

    def finish(self) -> list[Event]:
        """End the stream. A wait that is still running stays undecided, so there is nothing to add."""
        return []

    def _falls(self, new: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Tell at which of the new ticks an earlier impact is judged to have been a fall."""
        fell, after = np.zeros(len(new), dtype=bool), self.detector.after
        ticks, known = np.concatenate([self._recent, new]), len(self._recent)
        self._recent = ticks[-(tk.BEFORE + after) :]
        places = np.flatnonzero(tk.can_follow(ticks, after) & (ticks[:, tk.PEAK] >= tk.SOFTEST_IMPACT))
        places = places[places + after >= known]
        if places.size and self.mode != "saving":
            scores = self.detector.scores(tk.surroundings(ticks, places, after))
            fell[places + after - known] = scores >= self.detector.threshold
        return fell

    def _begin_afresh(self, now: float, events: list[Event]) -> None:
        if np.isfinite(self._last_end):
            events.append(Event(now, "gap", "", self._last_end))
        self._still = self._held = 0
        self._warned = self._lying = False

    def _on_fall(self, now: float, events: list[Event]) -> None:
        if now - self._last_fall > REST + tk.TICK / 2:
            self._last_fall, self._lying, self._warned = now, True, False
            self._alarm(now, "fall", (self.detector.after + 1) * tk.TICK, events)

    def _on_movement(self, now: float, movement: float, events: list[Event]) -> None:
        if movement >= self.quiet:
            if self._warned:
                events.append(Event(now, "cleared", "faint", now - (self._still + 1) * tk.TICK))
            self._still, self._warned = 0, False
            self._lying = self._lying and now - self._last_fall < REST
            return
        self._still += 1
        # Whoever lies still after a fall has had help called already.
        if self._still == self._warn_at and self.mode == "active" and not self._lying:
            self._warned = True
            events.append(Event(now, "warning", "faint", now - self._still * tk.TICK))
        elif self._warned and self._still == self._warn_at + WARNING_SECONDS / tk.TICK:
            self._warned = False
            self._alarm(now, "faint", self._still * tk.TICK, events)

    def _on_controls(self, now: float, button: float, cancel: float, events: list[Event]) -> None:
        self._held = self._held + 1 if button else 0
        if self._held == HOLD_SECONDS / tk.TICK:
            self._alarm(now, "button", HOLD_SECONDS, events)
        if cancel and self._call:
            events.append(self._call._replace(time=now, kind="cancelled"))
            self._call = None

    def _alarm(self, now: float, cause: str, lasted: float, events: list[Event]) -> None:
        self._call = Event(now, "alarm", cause, now - lasted)
        events.append(self._call)


def timeline(
    motions: Sequence[Motion],
    detector: FallDetector | None = None,
    *,
    mode: str = "normal",
    faint_after: float = 60.0,
    quiet: float = QUIET,
) -> pd.DataFrame:
    """Wear a new :class:`Watch` through each recording, and list its events on the file's own clock."""
    rows = []
    for motion in motions:
        chunks = chunks_of(tk.as_rows(motion), _ROWS_AT_ONCE)
        events = detect(Watch(detector, mode=mode, faint_after=faint_after, quiet=quiet), chunks)
        rows += [
            (motion.name, motion.origin + time, kind, cause, motion.origin + since)
            for time, kind, cause, since in events
        ]
    return pd.DataFrame(rows, columns=["recording", *Event._fields])
