"""A recording reduced to its beats, and the way from several leads of ECG to that."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.body.heartbeats.detector import BeatDetector, Beats, find_beats
from restudy.toolkit.names import fold
from restudy.toolkit.signals import Channel, Span
from restudy.toolkit.streams import detect

CHUNK_SECONDS = 1200
MAX_DAYS = 60
_LEAD_NAME = re.compile(r"e[ck]g|^(lead|ml|ch(an(nel)?)?\b|(i{1,3}|av[rlf]|c?[mv]\d|ch\d|mv|voltage)\b)")
#: Yields a lead from its start, in pieces of ``CHUNK_SECONDS``.
Lead = Callable[[], Iterator[NDArray[np.float64]]]


@dataclass(frozen=True, eq=False)
class HeartRecord:
    """One recording's beats. Times are seconds on its own clock, which is Unix time if it has dates.

    Attributes
    ----------
    rhythms
        The stretches that the file labels, under its own labels.
    lead, opening
        The name of the lead that was read, and its first 20 minutes. A file of beat times has neither.
    marked
        The beats that the file's own annotations give, beside an ECG.
    """

    name: str
    person: str
    beats: Beats
    start: float
    end: float
    rhythms: tuple[Span, ...] = ()
    lead: str = ""
    opening: Channel | None = None
    marked: NDArray[np.float64] | None = None

    def __post_init__(self) -> None:
        if self.end - self.start > MAX_DAYS * 86_400:
            raise InputError(f"{self.name} spans over {MAX_DAYS} days. Check its times, or split it.")


def is_lead_name(name: str) -> bool:
    """Whether a column or signal is named like a lead of ECG."""
    return bool(_LEAD_NAME.search(fold(name).replace("_", " ").strip("'")))


def choose_leads(names: list[str], wanted: str, source: str) -> list[str]:
    """Return the lead that is wanted, or else all that may be ECG."""
    if not wanted:
        return [name for name in names if is_lead_name(name)] or names
    if named := [name for name in names if fold(wanted) in (fold(name), fold(name.partition("(")[0]))]:
        return named[:1]
    raise InputError(f"{source} has no lead {wanted!r}. It has: {', '.join(names)}.")


def from_leads(name: str, leads: Mapping[str, Lead], *, rate: float, start: float = 0.0) -> HeartRecord:
    """Find the beats in the first lead, or in another whose opening is clearly easier to read."""
    try:
        detector = BeatDetector(rate, start=start)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    best, readable = next(iter(leads)), -1.0
    for title, lead in leads.items() if len(leads) > 1 else ():
        opening = next(lead())
        share = find_beats(opening, rate).intervals()[1].sum() * rate / opening.size
        if share > readable + 0.05:
            best, readable = title, share
    sizes = []

    def counted() -> Iterator[NDArray[np.float64]]:
        for chunk in leads[best]():
            sizes.append(chunk.size)
            yield chunk

    beats = Beats.join(detect(detector, counted()))
    first = Channel.regular(next(leads[best]()), rate, start=start)
    return HeartRecord(name, name, beats, start, start + sum(sizes) / rate, lead=best, opening=first)
