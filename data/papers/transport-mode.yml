job: Tell car, bus and train apart from a phone's acceleration
citations:
  - title: Transporation mode detection using random forest
    authors: [Jasna Urbančič, Veljko Pejović, Dunja Mladenić]
    venue: Information Society 2018, p. 169
evidence: {embedded: simulated, public: real}
datasets: [qrowd-transport, tmd-trips]

inputs:
  trips: >-
    Given as `data`: a CSV or Excel log with `time`, `x`, `y`, `z`, `trip` and `mode`, gravity included, or a folder
    of logs. A file may stand for a trip, and a subfolder for a mode: `bus/monday.csv`. Add `person` if you know
    it. Times are seconds, Unix times or dates; name the column `time_ms` for milliseconds, or give `rate`. Any
    modes will do. QROWD and the Bologna logs are read as they come.
  labels: A table with `file` and `mode`, and `start` and `end` for part of a file, if the logs have no labels.
  apply_to: More logs to label. Each file, or each `trip` in it, also gets one mode.
  model: The `model.json` of an earlier run, in place of `data`.
example: restudy.methods.activity.transport:write_example
usage:
  - job: Test on unseen people, find a few features that suffice, and label new trips
    parameters: {data: "{example}/trips", apply_to: "{example}/new-trips"}
  - job: Label trips with the saved model
    parameters: {model: runs/transport-mode-1/model.json, apply_to: "{example}/new-trips"}

claims:
  - id: T1
    statement: The F1 of each fixed set of features
    <<: &printed
      where: Table 3
      kind: value
      tolerance: 0.005
      tolerance_reason: two decimals are printed
      settings: &window {window: 5.0}
    cells: {D-S: 0.37, D-SF: 0.39, D-SFP: 0.35, H-S: 0.41, H-SF: 0.36, H-SFP: 0.34, ALL: 0.33}
  - id: T2
    statement: Statistics of the horizontal acceleration, H-S, are the best of the seven sets
    where: Table 3
    kind: ordering
    settings: *window
  - id: T3
    statement: More features do harm. Peaks lower the F1 of either signal, and ALL is the worst set
    where: Section 4
    kind: ordering
    cells: {dynamic peaks: 0.04 lower, horizontal peaks: 0.02 lower, ALL: 0.01 below the next}
    seed_sensitive: [horizontal peaks]
    settings: *window
  - id: T4
    statement: The F1 after forward selection and after backward elimination
    <<: *printed
    where: Table 4
    cells: {Forward: 0.48, Backward: 0.49}
  - id: T5
    statement: In the paper's tables, selection beats the best fixed set by at least 0.04 on every score
    where: Section 5
    kind: range
    paper: [0.04, null]
    consistency: true
  - id: T6
    statement: The recall of each mode after forward selection
    <<: *printed
    where: Table 5
    cells: {car: 0.78, bus: 0.40, train: 0.32}
  - id: T7
    statement: Dealing windows at random into training and test sets inflates the score
    where: Section 3
    kind: ordering
  - id: T8
    statement: The sets as described hold 54, 94, 172 and 376 features
    where: Table 2
    kind: exact
    paper: [54, 94, 172, 376]
    consistency: true
  - id: T9
    statement: Selected features beat every fixed set
    where: Section 4
    kind: ordering
    cells: {Forward: 0.07 higher, Backward: 0.08 higher}
    settings: {window: 5.0, shortlist: 0}

errata:
  - >-
    In Table 5, the first row for cars (0.78, 0.27, 0.05) adds up to 1.10. A middle figure of 0.17 would fit.
  - >-
    Tables 4 and 5 together imply that about four fifths of the test windows were from cars. Always saying "car"
    would then beat every accuracy that is printed, so F1 is the score to read.
  - >-
    Six statistics of four signals make 24 features, where Table 2 has 54. The counts of frequency and peak
    features add up, so our sets hold 24, 64, 142 and 316.
  - >-
    The means of the dynamic and horizontal axes are zero by construction. The other features of single axes still
    depend on how the phone lies, although gravity was taken out to be rid of that.
  - >-
    The forest's settings, the width of the box window and a peak's area are left open. We use 50 trees, half a
    second, and the area under the signal across the peak's width.
