"""Everything learnt about one home, and its use on a new log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from restudy.errors import InputError
from restudy.methods.activity.home import episodes as by_episode
from restudy.methods.activity.home import timeline as by_minute
from restudy.methods.activity.home.alerts import (
    GRACE,
    Expectation,
    alert_table,
    learn_expectations,
    parse_expectation,
    watch,
)
from restudy.methods.activity.home.linear import Weights
from restudy.methods.activity.home.log import DAY, MINUTE, Episode, Event, Home, cut_episodes, to_datetimes
from restudy.methods.activity.home.relations import triples
from restudy.methods.activity.home.rules import Rule, mine_rules, spell
from restudy.toolkit.names import fold
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.tables import CellError, parse_datetimes

MAX_DAYS_AFTER_LOG = 31
SPELL_COLUMNS = ["activity", "start", "end", "confidence", "sensors", "rules"]


class Findings(NamedTuple):
    """What a model makes of a log.

    Attributes
    ----------
    timeline
        The activities found in the raw log, each with its confidence, the sensors that speak for it
        and the rules of that activity that it matches.
    episodes
        The same for each episode whose start and end came with the log. It may be empty.
    alerts
        Each change of state, with its time.
    """

    timeline: pd.DataFrame
    episodes: pd.DataFrame
    alerts: pd.DataFrame
    notes: list[str]

    def in_words(self) -> str:
        """Say how much was found, and how many alerts were raised."""
        states = self.alerts["state"]
        named = f" Marked episodes named: {len(self.episodes):,}." * bool(len(self.episodes))
        return (
            f"Spells of activity found in the new log: {len(self.timeline):,}.{named} Warnings raised: "
            f"{(states == 'warned').sum()}, of which {(states == 'cleared').sum()} cleared later that day. "
            f"Long silences: {(states == 'silent').sum()}."
        )


class HomeModel(SavedModel):
    """One home's recognisers, rules and daily expectations."""

    kind: Literal["home-activities"] = "home-activities"
    by_episode: Weights
    by_minute: Weights
    rules: list[Rule]
    expectations: list[Expectation]
    sensor_names: dict[str, str]

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        for weights, layout in ((self.by_episode, by_episode), (self.by_minute, by_minute)):
            if len(weights.rows[0]) != len(weights.sensors) * layout.PER_SENSOR + layout.SHARED:
                raise ValueError("the weights do not fit the sensors")
        if not set(self.by_minute.activities) <= {*self.by_episode.activities, by_minute.OTHER}:
            raise ValueError("the two recognisers know different activities")
        return self

    @classmethod
    def learn(cls, home: Home, *, min_count: int = 3, min_confidence: float = 0.8) -> Self:
        """Learn from a home's log and diary. The thresholds are those of :func:`mine_rules`."""
        episodes = home.labelled
        if not episodes:
            raise InputError(
                f"{home.name} has no labelled activities to learn from. Add a table of activity, start and "
                "end: put it beside the log as activities.csv and give the folder, or give it as labels."
            )
        classifier = by_episode.EpisodeClassifier().fit(episodes, [episode.activity for episode in episodes])
        return cls(
            by_episode=classifier.weights_,
            by_minute=by_minute.learn_timeline(home.events, episodes),
            rules=mine_rules(episodes, min_count=min_count, min_confidence=min_confidence),
            expectations=learn_expectations(episodes),
            sensor_names=home.sensor_names,
        )

    def expecting(self, expectations: Sequence[str]) -> Self:
        """Return a copy that watches for these, such as ``"Lunch by 14:00"``. With none, nothing changes."""
        parsed = [parse_expectation(text, self.by_episode.activities) for text in expectations]
        return self.model_copy(update={"expectations": list(dict.fromkeys(parsed)) or self.expectations})

    def apply(self, home: Home, *, until: str = "", grace: float = GRACE) -> Findings:
        """Label a new log and raise its alerts. Any activities in its diary are never looked at.

        Parameters
        ----------
        until
            The date and time up to which the sensors were listening. Without it, the log's last switch.
        grace
            Seconds from a warning to its escalation.
        """
        home, notes = self._respelt(home)
        minutes = by_minute.minutes_between(home.events[0].on, _end_of(home, until))
        timeline = by_minute.predict_timeline(self.by_minute, home.events, minutes)
        spells = cut_episodes(home.events, timeline.spells())
        sureness = [
            timeline.confidence[
                slice(*minutes.searchsorted([spell.start / MINUTE, spell.end / MINUTE]))
            ].mean()
            for spell in spells
        ]
        alerts = alert_table(watch(timeline, home.events, self.expectations, grace=grace))
        return Findings(self._explain(spells, sureness), self._name(home.episodes), alerts, notes)

    def _respelt(self, home: Home) -> tuple[Home, list[str]]:
        """Give the log's sensors the spelling that they had in training, and note the strangers."""
        known = {fold(sensor): sensor for sensor in self.by_minute.sensors}
        usual = {sensor: known.get(fold(sensor)) for sensor in {event.sensor for event in home.events}}
        unknown = sorted(sensor for sensor, spelling in usual.items() if spelling is None)
        remark = f"The model has never seen {len(unknown)} of the {len(usual)} sensors in {home.name}"
        remark += f" ({', '.join(unknown[:5])}{', ...' * (len(unknown) > 5)})"
        if len(unknown) > len(usual) / 2:
            raise InputError(f"{remark}. A model serves only the home that it was trained on.")

        def respell(events: Sequence[Event]) -> list[Event]:
            return [Event(usual[sensor] or sensor, on, off) for sensor, on, off in events]

        episodes = [replace(episode, events=tuple(respell(episode.events))) for episode in home.episodes]
        notes = home.notes + [f"{remark}, so they played no part in naming activities."] * bool(unknown)
        return replace(home, events=respell(home.events), episodes=episodes), notes

    def _name(self, episodes: Sequence[Episode]) -> pd.DataFrame:
        if not episodes:
            return self._explain([], [])
        chances = self.by_episode.chances(by_episode.episode_features(episodes, self.by_episode.sensors))
        names = [self.by_episode.activities[best] for best in chances.argmax(axis=1)]
        named = [replace(episode, activity=name) for episode, name in zip(episodes, names, strict=True)]
        return self._explain(named, chances.max(axis=1).tolist())

    def _explain(self, episodes: Sequence[Episode], confidence: Sequence[float]) -> pd.DataFrame:
        rules = {(rule.activity, rule.triple) for rule in self.rules}
        rows = []
        for episode, sureness in zip(episodes, confidence, strict=True):
            sensors = by_episode.strongest_sensors(self.by_episode, episode)
            matched = [
                one for one in dict.fromkeys(triples(episode.inside)) if (episode.activity, one) in rules
            ]
            evidence = (
                "; ".join(self.sensor_names.get(sensor, sensor) for sensor in sensors),
                "; ".join(spell(triple, self.sensor_names) for triple in matched),
            )
            rows.append((episode.activity, episode.start, episode.end, round(sureness, 2), *evidence))
        table = pd.DataFrame(rows, columns=SPELL_COLUMNS)
        return table.assign(start=to_datetimes(table["start"]), end=to_datetimes(table["end"]))


def _end_of(home: Home, until: str) -> float:
    last = max(event.off for event in home.events)
    if not until:
        return last
    try:
        end = (parse_datetimes([until])[0] - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    except CellError as error:
        raise InputError(f"until: {error}.") from None
    if not home.events[0].on <= end <= last + MAX_DAYS_AFTER_LOG * DAY:
        raise InputError(
            f"until must lie between the log's start and a month after its end, and was {until!r}."
        )
    return float(end)
