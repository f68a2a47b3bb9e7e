"""Allen's interval relations between neighbouring sensor events."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from restudy.methods.activity.home.log import Event


class Triple(NamedTuple):
    """How one sensor's event stands to the event that switched on just before it."""

    later: str
    earlier: str
    relation: str

    def __str__(self) -> str:
        return f"{self.later} {self.relation} {self.earlier}"


def relate(later: Event, earlier: Event) -> Triple:
    """Name the relation of an event to one that switched on no later.

    Of Allen's thirteen relations, eight can hold in that order.

    >>> print(relate(Event("light", 20, 30), Event("door", 10, 50)))
    light DURING door
    """
    if later.on < earlier.on:
        raise ValueError(f"events must come in order of switching on, and {later} is before {earlier}")
    ending = (later.off >= earlier.off) + (later.off > earlier.off)
    if later.on == earlier.on:
        relation = ("STARTS", "EQUALS", "STARTEDBY")[ending]
    elif later.on >= earlier.off:
        relation = "AFTER" if later.on > earlier.off else "METBY"
    else:
        relation = ("DURING", "FINISHES", "OVERLAPBY")[ending]
    return Triple(later.sensor, earlier.sensor, relation)


def triples(events: Iterable[Event]) -> list[Triple]:
    """Relate each event to the one before it."""
    return [relate(later, earlier) for earlier, later in pairwise(events)]
