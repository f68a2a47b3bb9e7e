"""The body's signals and states, under the many names that devices and studies give them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from restudy.errors import InputError
from restudy.toolkit.names import fold
from restudy.toolkit.signals import Channel, Recording

HEART_RATE = "heart rate"
RELAXED, STRESSED = "relaxed", "stressed"

_SIGNALS = {
    HEART_RATE: r"hr|heartrate|pulse|pulserate|bpm",
    "temperature": r"(skin|finger|wrist)?temp(erature)?|ft|skt",
    "breathing rate": r"br|respr|(resp|respiration|respiratory|breath|breathing)rate",
    "carbon dioxide": r"(p?et)?co2|carbondioxide",
    "oxygen saturation": r"s[pa]o2|oxygen(saturation)?",
    "skin conductance": r"eda|(hand)?gsr|scl?|skinconductance",
}
_UNITS = {
    "per minute": r"bpm|brpm|rpm|(beats|breaths|1)?(per)?min(ute)?",
    "°C": r"(deg(rees)?)?c(elsius)?",
    "°F": r"(deg(rees)?)?f(ahrenheit)?",
    "µS": r"(u|μ|micro)s(iemens)?",
    "%": r"%|pct|percent",
}
_STATES = {
    RELAXED: r"relax(ed|ation)?|rest(ing)?|baseline|calm|recovery|no[nt]?stress(ed)?|0(\.0)?|false|no",
    STRESSED: r"(cognitive|emotional|mental|social)?stress(ed)?|1(\.0)?|true|yes",
}


def usual_signal(name: str) -> tuple[str, str]:
    """Return a channel's usual name, and the unit if the name ends in one.

    >>> usual_signal("SpO2"), usual_signal("skin_temp_degF"), usual_signal("EMG")
    (('oxygen saturation', ''), ('temperature', '°F'), ('emg', ''))
    """
    stem, _, ending = fold(name).replace("_", " ").rpartition(" ")
    if (signal := _look_up(stem, _SIGNALS)) and (unit := _look_up(ending, _UNITS)):
        return signal, unit
    return _look_up(name, _SIGNALS) or fold(name).replace(":", " "), ""


def with_usual_names(recording: Recording) -> Recording:
    """Give a recording's channels and units their usual names. No value is converted."""
    channels: dict[str, Channel] = {}
    for name, channel in recording.channels.items():
        signal, unit = usual_signal(name)
        if signal in channels:
            raise InputError(f"{recording.name} has two channels for {signal}. Rename or remove {name!r}.")
        channels[signal] = replace(channel, unit=_look_up(channel.unit, _UNITS) or channel.unit or unit)
    return replace(recording, channels=channels)


def is_body_signal(name: str) -> bool:
    """Whether this is the usual name of one of the slow signals that the method is meant for."""
    return name in _SIGNALS


def usual_states(labels: Iterable[str], classes: Collection[str] = ()) -> dict[str, str]:
    """Map labels to a library's classes or, if every one is a word for either, to relaxed and stressed.

    >>> usual_states(["Relax", "CognitiveStress"]), usual_states(["1", "2"])
    ({'Relax': 'relaxed', 'CognitiveStress': 'stressed'}, {'1': '1', '2': '2'})
    """
    spelling = {fold(name): name for name in classes}
    states = {label: _look_up(label, _STATES) for label in labels if label}
    translate = {RELAXED, STRESSED} <= set(classes) if classes else all(states.values())
    return {
        label: spelling.get(fold(label)) or (state if translate and state else label)
        for label, state in states.items()
    }


def _look_up(text: str, patterns: dict[str, str]) -> str | None:
    key = re.sub(r"[^\w%.]|_", "", fold(text)).rstrip(".")
    return next((name for name, pattern in patterns.items() if re.fullmatch(pattern, key)), None)
