job: Detect stress from a wristband without mistaking exercise for it
citations:
  - title: Context-aware stress detection in the AWARE framework
    authors: [Marija Trajanoska, Marko Katrašnik, Junoš Lukan, Martin Gjoreski, Hristijan Gjoreski, Mitja Luštrek]
    venue: Information Society 2018, p. 25
evidence: {embedded: simulated, public: real}
datasets: [noneeg-stress, stress-predict-vitals]
caution: This is research code, not a medical device.
inputs:
  recordings: >-
    Given as `data`: a file, or a folder of Empatica E4 exports, WFDB records and CSV or Excel logs, from three or
    more people. A log has `time` (or give `rate`), body signals such as `HR`, `EDA` and `TEMP`, and if possible
    `acc_x`, `acc_y` and `acc_z` with gravity, in any one unit. It may have `label` and `person`.
  labels: >-
    Needed if the recordings carry none. A table of `recording`, `start`, `end` and `label`, which is `rest`,
    `stress` (or `low` and `high`), `lying`, `walking` or `exercise`. A `labels.csv` in the folder is found by itself.
  apply_to: Recordings to judge. They need no labels.
  activities: >-
    Optional: `recording`, `start`, `end` and `activity` for the recordings to judge, as an activity classifier
    wrote them. They replace our own activity levels, and an unknown activity counts as sitting.
  model: The `model.json` of an earlier run.
example: restudy.methods.body.stress_context:write_example
usage:
  - job: Learn from labelled people, score that, and judge a new recording
    parameters: {data: "{example}/labelled", apply_to: "{example}/new.csv"}
claims:
  - id: S1
    statement: The context detector has an F-score of 0.9 on a person who was left out
    where: Section 2.3, from an earlier study
    kind: value
    paper: 0.9
    tolerance: 0.05
    tolerance_reason: one decimal is printed
  - id: S2
    statement: The best window is 5 minutes for the lab detector, and 10 to 17.5 minutes for the context
    where: Sections 2.1 and 2.3, from an earlier study
    kind: exact
    paper: [5, 10, 17.5]
    untested: Our real recordings have stages of about five minutes, which are too short for such windows.
  - id: S3
    statement: >-
      Exercise looks like stress. Measured as how much more often the lab detector raises an alarm in exercise
      than at rest.
    where: Section 2.2
    kind: ordering
  - id: S3b
    statement: >-
      Knowing the activity helps. Measured as the lead of the paper's whole pipeline over its lab detector: in
      fewer alarms during exercise, and in F-score.
    where: Section 2.2
    kind: ordering
    cells: {exercise: null, f-score: null}
    settings: {durations: [], clock: false}
  - id: S4
    statement: The live pipeline mirrors the one that was used offline
    where: Section 3.2
    kind: ordering
    untested: This is about the authors' own Android code. The page checks that ours has the property.
  - id: S5
    statement: >-
      Scaling each person's signals would allow for the differences between people. Measured as the lab
      detector's gain in F-score, with scaling that uses only the past.
    where: Section 4, as a proposal
    kind: ordering
    cells: {non-eeg: null, stress-predict: null}
    settings: {per_person: true}
errata:
  - >-
    The F-score of 0.9 was measured on windows that were cut around known events. A live system does not have
    those, and the paper reports no score for its own live version.
  - >-
    A prediction is lowered after a level "between 2 and 4". Sitting is level 2, so we read this as above 2, or
    every seated prediction would be lowered. Level 3 is never defined.
  - >-
    The features, filters and settings are not listed. We use four statistics of each slow signal and six measures
    of movement, and neither the raw pulse wave nor its beat intervals. Our context window slides with each step.
