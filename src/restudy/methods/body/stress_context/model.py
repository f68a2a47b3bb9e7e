"""The three learnt parts: activity, the lab detector, and the context detector that has the last word."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from restudy.errors import InputError
from restudy.methods.body.stress_cases.body import is_body_signal
from restudy.methods.body.stress_context.labels import EXERCISES, HIGH, LEVELS, LIES, LOW, WALKS, states_at
from restudy.methods.body.stress_context.rules import (
    RUNNING,
    SITTING,
    WALKING,
    correct,
    recent_activity,
    trailing,
)
from restudy.methods.body.stress_context.windows import (
    Durations,
    Floats,
    Windower,
    Windows,
    chunks_by_time,
    mostly_mean,
)
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import Recording, person_key
from restudy.toolkit.signals.logs import DAY
from restudy.toolkit.splits import split_by_group
from restudy.toolkit.streams import detect

Learner = Literal["forest", "tree"]
MOST_EXAMPLES = 2000
# Where nobody labelled any activity: the movement, as a share of gravity, that counts as walking and as
# running.
_MOVEMENTS = (0.1, 0.35)
_NEEDS = "Learning needs whole windows of stress and of rest from each of three or more people."


class Lesson(NamedTuple):
    """One recording's windows, and the labelled state of each."""

    recording: Recording
    windows: Windows
    states: Floats

    @property
    def stressed(self) -> NDArray[np.bool_]:
        """Whether each window is labelled as stress."""
        return (self.states == LOW) | (self.states == HIGH)


class Course(NamedTuple):
    """Labelled recordings, cut into windows."""

    lessons: list[Lesson]
    units: dict[str, str]
    durations: Durations

    @classmethod
    def of(cls, recordings: Sequence[Recording], durations: Durations) -> Self:
        """Cut the recordings that have labels and at least one window."""
        units, lessons = {}, []
        for name in sorted({name for one in recordings for name in one.channels if is_body_signal(name)}):
            stated = {one.channels[name].unit for one in recordings if name in one.channels} - {""}
            if len(stated) > 1:
                raise InputError(f"{name} comes in several units: {sorted(stated)}. Convert it to one.")
            units[name] = "".join(stated)
        for one in (one for one in recordings if one.spans):
            if parts := list(detect(Windower(list(units), durations, one.start), chunks_by_time(one, 7200))):
                windows = Windows.join(parts)
                lessons.append(
                    Lesson(one, windows, states_at(one, windows.ends - durations.window, windows.ends))
                )
        if len({person_key(lesson.recording.person) for lesson in lessons}) < 3:
            raise InputError(f"{_NEEDS} Add a label column or a labels.csv, or give a saved model.")
        return cls(lessons, units, durations)

    def splits(self, folds: int, rng: int) -> list[tuple[Self, NDArray[np.intp]]]:
        """Hold out whole people: the course without them, and the numbers of their lessons."""
        people = [person_key(lesson.recording.person) for lesson in self.lessons]
        return [
            (self._replace(lessons=[self.lessons[n] for n in train]), test)
            for train, test in split_by_group(people, folds=folds, rng=rng)
        ]


class Detectors(BaseModel):
    """The activity classifier and the lab detector."""

    model_config = ConfigDict(extra="forbid")

    per_person: bool
    activity: Frozen | None
    lab: Frozen

    @classmethod
    def learn(cls, course: Course, per_person: bool, rng: int) -> Self:
        """Fit a forest to the labelled activities, and an SVM to the windows without any."""
        windows, states = (
            Windows.join([one.windows for one in course.lessons]),
            np.concatenate([one.states for one in course.lessons]),
        )
        features, generator = windows.features(per_person), np.random.default_rng(rng)
        still = generator.permutation(np.flatnonzero((states <= LIES) & ~np.isnan(features).all(axis=1)))[
            :MOST_EXAMPLES
        ]
        grades = np.where(states[still] == LIES, 0, states[still]).astype(int)
        if not grades.any() or grades.all():
            raise InputError(f"{_NEEDS} Label more, or shorten the durations.")
        lab = make_pipeline(
            SimpleImputer(strategy="median", keep_empty_features=True),
            StandardScaler(),
            SVC(class_weight="balanced"),
        )
        rows, pieces = np.nonzero(~np.isnan(windows.motion[..., 0] + states[:, None]))
        activity = None
        if np.isin(states[rows], [WALKS, EXERCISES]).any():
            drawn = generator.choice(rows.size, min(rows.size, 2 * MOST_EXAMPLES), replace=False)
            forest = RandomForestClassifier(15, min_samples_leaf=10, random_state=rng)
            activity = freeze(
                forest.fit(
                    windows.motion[rows[drawn], pieces[drawn]],
                    LEVELS[states[rows[drawn]].astype(int)].astype(int),
                )
            )
        return cls(per_person=per_person, activity=activity, lab=freeze(lab.fit(features[still], grades)))

    def run(self, windows: Windows) -> tuple[Floats, Floats]:
        """Return each window's mean activity level and its lab stress level. Either is NaN without data."""
        known = ~np.isnan(windows.motion[..., 0])
        levels, motion = np.full(known.shape, np.nan), windows.motion[known]
        if self.activity and known.any():
            levels[known] = self.activity.classes_[
                self.activity.predict_proba(motion).round(9).argmax(axis=1)
            ]
        else:
            levels[known] = np.array([SITTING, WALKING, RUNNING])[np.digitize(motion[:, 0], _MOVEMENTS)]
        features = windows.features(self.per_person)
        lab = np.where(np.isnan(features).all(axis=1), np.nan, self.lab.predict(features))
        return np.where(np.isnan(windows.level), mostly_mean(levels), windows.level), lab


class StressModel(SavedModel):
    """All that a :class:`StressMonitor` needs."""

    kind: Literal["stress-in-context"] = "stress-in-context"
    units: dict[str, str]
    durations: Durations
    clock: bool
    learner: Learner
    detectors: Detectors
    context: Frozen

    @classmethod
    def learn(
        cls,
        course: Course,
        *,
        learners: Sequence[Learner] = ("forest",),
        per_person: bool = True,
        clock: bool = False,
        rng: int = 0,
    ) -> list[Self]:
        """Fit a model for each learner. The context detector learns from outputs on held-out people.

        Parameters
        ----------
        learners
            ``tree`` is the paper's. ``forest`` also sees the lab's predictions before the rules correct them.
        per_person
            Whether each signal is measured from the wearer's own mean so far.
        clock
            Whether the hour and the weekend, in UTC, are inputs. A scripted session makes them a leak.
        """
        outputs: dict[int, tuple[Floats, Floats]] = {}
        for rest, held_out in course.splits(3, rng):
            detectors = Detectors.learn(rest, per_person, rng)
            outputs |= {n: detectors.run(course.lessons[n].windows) for n in held_out.tolist()}
        detectors, models = Detectors.learn(course, per_person, rng), []
        for learner in learners:
            rows, answers = [], []
            for number, lesson in enumerate(course.lessons):
                levels, lab = outputs[number]
                inputs = context_inputs(
                    lesson.windows.ends,
                    lesson.windows.features(per_person),
                    levels,
                    lab,
                    course.durations,
                    learner,
                    clock,
                )
                usable = ~np.isnan(lesson.states + correct(lab, levels, course.durations))
                rows.append(inputs[usable])
                answers.append(lesson.stressed[usable])
            if np.unique(stressed := np.concatenate(answers)).size < 2:
                raise InputError(
                    "All the labelled stress, or all the rest, follows exercise. Shorten the durations."
                )
            options = {"min_samples_leaf": 10, "class_weight": "balanced", "random_state": rng}
            context = (
                DecisionTreeClassifier(max_depth=4, **options)
                if learner == "tree"
                else RandomForestClassifier(50, max_samples=min(stressed.size, 5 * MOST_EXAMPLES), **options)
            )
            frozen = freeze(context.fit(np.concatenate(rows), stressed))
            models.append(
                cls(
                    units=course.units,
                    durations=course.durations,
                    clock=clock,
                    learner=learner,
                    detectors=detectors,
                    context=frozen,
                )
            )
        return models

    def chances(self, ends: Floats, features: Floats, levels: Floats, lab: Floats) -> Floats:
        """Return the context detector's score for stress, from 0 to 1; NaN in a gap and after exercise."""
        inputs = context_inputs(ends, features, levels, lab, self.durations, self.learner, self.clock)
        chances = self.context.predict_proba(inputs)[:, 1].round(6)
        return np.where(np.isnan(correct(lab, levels, self.durations)), np.nan, chances)


def context_inputs(
    ends: Floats,
    features: Floats,
    levels: Floats,
    lab: Floats,
    durations: Durations,
    learner: Learner,
    clock: bool,
) -> Floats:
    """For each window: its lab features, and the latest, mean, least and largest of the recent outputs."""
    columns = [*features.T, recent_activity(levels, durations)[1]]
    for series in (levels, correct(lab, levels, durations), *[lab] * (learner == "forest")):
        recent = trailing(series, durations.context, durations.step)
        columns += [
            series,
            mostly_mean(recent),
            np.fmin.reduce(recent, axis=1),
            np.fmax.reduce(recent, axis=1),
        ]
    if clock:
        columns += [ends % DAY // 3600, (ends // DAY + 3) % 7 >= 5]  # 1 January 1970 was a Thursday
    return np.column_stack(columns)
