job: Label activities from wrist acceleration, and test whether grouping them helps
citations:
  - title: Hierarchical multi-label classification for activity recognition
    authors: [Nina Reščič, Mitja Luštrek]
    venue: Information Society 2018, p. 53
evidence: {embedded: simulated, public: real}
datasets: [weda-fall]

inputs:
  recordings: >-
    Given as `data`: a CSV or Excel log with `person`, `time`, `x`, `y`, `z` and `activity`, gravity included, or a
    folder of them. A file's name may stand in for `person`, and a subfolder for each activity for `activity`.
    Times are seconds, Unix times or dates; name the column `time_ms` for milliseconds, or give `rate`. There may
    be up to 100 activities.
  groups: >-
    YAML with a line for each group, like `static: [lying, sitting]`, or a table with `activity` and `group`.
    Without it, only the flat classifiers run.
  labels: A table with `file`, `activity`, `start` and `end`, if the logs themselves have no labels.
  apply_to: More logs to label, from a sensor worn the same way.
  model: The `model.json` of an earlier run, in place of `data`.
example: restudy.methods.activity.hierarchy:write_example
usage:
  - job: Compare the designs on unseen people, save a model, and label a new log
    parameters: {data: "{example}/people", groups: "{example}/groups.yml", apply_to: "{example}/new-person.csv"}
  - job: Label a log with the saved model
    parameters: {model: runs/activity-hierarchy-1/model.json, apply_to: "{example}/new-person.csv"}

claims:
  - id: H1
    statement: The F-scores for the group, in percent
    <<: &printed
      where: Table 2
      kind: value
      tolerance: 0.005
      tolerance_reason: two decimals are printed
      settings: &window {window: 2.0}
    cells: {flat: 82.05, level: 83.71, joint: 74.36}
  - id: H2
    statement: Precision and recall for the group, in percent
    <<: *printed
    cells: {flat precision: 82.03, level precision: 83.73, joint precision: 76.22, flat recall: 82.12,
      level recall: 84.05, joint recall: 73.10}
  - id: H3
    statement: The area under the precision-recall curve for the group, in percent
    <<: *printed
    cells: {level: 89.61, joint: 81.09}
  - id: H4
    statement: The F-scores for the activity, in percent
    <<: *printed
    where: Table 3
    cells: {flat: 65.14, level: 66.79, joint: 52.23}
  - id: H5
    statement: Precision and recall for the activity, in percent
    <<: *printed
    where: Table 3
    cells: {flat precision: 68.29, level precision: 65.92, joint precision: 58.31, flat recall: 65.48,
      level recall: 67.69, joint recall: 51.08}
  - id: H6
    statement: The area under the precision-recall curve for the activity, in percent
    <<: *printed
    where: Table 3
    cells: {flat: 68.63, level: 66.67, joint: 54.76}
  - id: H7
    statement: The flat forest names the activity correctly in 70.5% of windows
    <<: *printed
    where: Section 4
    tolerance: 0.05
    tolerance_reason: one decimal is printed
    paper: 70.5
  - id: H8
    statement: >-
      The flat forest is as good as each hierarchy or better: its F-score for the activity is at most two points
      lower, a gap like those that the paper calls similar
    where: Section 5
    kind: ordering
    cells: {level: as good or better, joint: as good or better}
    seed_sensitive: true
    settings: *window
  - id: H9
    statement: The joint forest gains more on the way to a depth of 20 than beyond it
    where: Section 3.4
    kind: ordering
    settings: *window
  - id: H10
    statement: >-
      The joint forest is clearly the worst: its F-score for the activity is over five points below the flat one's,
      where the paper has thirteen
    where: Table 3
    kind: ordering
    settings: *window

errata:
  - >-
    The conclusion favours the flat forest, although the per-level design leads in five of the seven cells that the
    two share. The gaps are small and no spread over people is given, so the tables support neither.
  - >-
    In Table 3, the per-level F-score of 66.79 is exactly the harmonic mean of its precision and recall. The same
    sum gives the flat forest 66.86, not the printed 65.14, which would reverse their order. The columns may have
    been averaged in different ways. We average every score over the classes that a person has.
  - >-
    CLUS alone got no feature selection and ran in other software, so its lower scores need not be due to its
    design.
  - >-
    Table 2 has no area under the curve for the flat forest's groups. Adding up its probabilities within each
    group gives one.
  - >-
    The features, the rate, the overlap and CLUS's class weights are not listed. We use our own features, 50 Hz,
    half-overlapping windows and weights of 0.75 to the power of the depth. The design named Sum of Weighted Votes
    is built as the text describes it, with no vote.
