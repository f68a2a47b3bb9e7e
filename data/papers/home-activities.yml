job: Name daily activities from a home's on/off sensors, show the evidence, and warn when one is missed
citations:
  - title: Σχεδίαση και υλοποίηση έξυπνου συστήματος ανάλυσης και αξιολόγησης δεδομένων από αισθητήρες χώρου
    english: Design and implementation of an intelligent system for analysing and evaluating data from ambient sensors
    authors: [Georgios I. Papamatthaiakis]
    venue: Athens University of Economics and Business, MSc thesis, 2008
evidence: {embedded: simulated, public: paper}
datasets: [mit-home-sensors, kasteren-homes, ordonez-homes]
caution: This is research code, not a medical device. Nobody's safety should rest on its alerts.
inputs:
  homes: >-
    Given as `data`: a CSV or Excel log with `sensor, on, off`, or with `timestamp, sensor, state`. Times are
    local, with the date in the same cell or in a column `date`. Or give a folder with `sensors.csv` and
    `activities.csv`. The MIT, van Kasteren, Ordóñez and CASAS layouts are read as they come. A log may span
    1,100 days and have 500 sensors.
  labels: >-
    The diary, with `activity, start, end`, unless the folder has it. Aim for a week or two. Days that it does
    not mention are neither learnt from nor scored.
  apply_to: >-
    A new log from the same home, in any of these layouts. It needs no diary. If it comes in a folder with
    `episodes.csv` (`start, end`), those episodes are named too.
  model: The `model.json` of an earlier run, in place of `data`.
example: restudy.methods.activity.home:write_example
usage:
  - job: Learn from a log and its diary, score on unseen days, and label a new log
    parameters: {data: "{example}", apply_to: "{example}/new-days.csv"}
  - job: Use a saved model, with deadlines of your own
    parameters:
      model: "{example}/model.json"
      apply_to: "{example}/new-days.csv"
      expect: '["Medication by 10:00", "Lunch from 11:00 by 13:45"]'
claims:
  - id: H1
    statement: >-
      Mining one activity gives six rules. Each cell is a rule's count of pairs and of hits; the last is the
      number of further rules.
    where: p. 36
    kind: exact
    cells:
      141 AFTER 141: [29, 29]
      101 AFTER 101: [15, 15]
      115 AFTER 115: [4, 4]
      100 AFTER 141: [3, 3]
      100 AFTER 100: [3, 3]
      137 AFTER 137: [5, 4]
      others: 0
    settings: {min_count: 3, min_confidence: 0.8}
  - id: H2
    statement: The seven sample relations come from that activity. Measured as the longest run of them in one episode.
    where: p. 36
    kind: exact
    paper: 7
  - id: H3
    statement: A light that is on from second 15,939 to 18,176 is DURING a door that is open from 13,624 to 19,148.
    where: p. 32
    kind: exact
    paper: 109 DURING 137
    consistency: true
  - id: H4
    statement: Milk, bread and butter are together in two of the five example baskets.
    where: p. 34
    kind: exact
    paper: 0.4
    consistency: true
  - id: H5
    statement: The second flat's nine activities have 158 episodes.
    where: p. 25
    kind: exact
    paper: 158
  - id: H6
    statement: Naive Bayes names 66.46% of the second flat's episodes correctly, scored on its training data.
    where: p. 25
    kind: value
    paper: 0.6646
    tolerance: 0.07
    tolerance_reason: sampling error of a share of 158, since the episodes that the thesis used cannot be identified
  - id: H7
    statement: The C4.5 tree names 75.32% of them correctly, scored in the same way.
    where: p. 26
    kind: value
    paper: 0.7532
    tolerance: 0.07
    tolerance_reason: sampling error of a share of 158, since the episodes that the thesis used cannot be identified
  - id: H8
    statement: >-
      The tree is more accurate than Naive Bayes. Measured on the training data, as in the thesis, and on
      unseen days.
    where: p. 27
    kind: ordering
    cells: {flat 2 on training data: null, flat 1: null, flat 2: null}
  - id: H9
    statement: >-
      The tree does best with the most training data. Measured as the gain from the thesis's smallest share to
      its largest, on the same later episodes.
    where: p. 31
    kind: ordering
    cells: {flat 1: null, flat 2: null}
  - id: H10
    statement: >-
      The thesis's own tables show that gain. Measured as the rise in their true-positive rate, averaged over
      activities.
    where: pp. 28-31, Tables 6-11
    kind: ordering
    cells: {flat 1: null, flat 2: null}
    consistency: true
  - id: H11
    statement: A week of training data is enough.
    where: p. 31
    kind: ordering
    untested: The thesis does not say how accurate is enough.
errata:
  - >-
    The two overall accuracies (pp. 25-26) are scored on the training data, as the thesis says. The choice of
    the tree over Naive Bayes rests on them alone.
  - >-
    Page 27 assumes that someone who lives alone does one thing at a time. In the second flat's diary, about a
    quarter of the episodes overlap another.
  - >-
    Page 29 puts the zeros of Table 8 down to activities that are absent from the last 40% of the data. In time
    order, that part holds all 13.
  - >-
    Table 8's false-positive rate of 0.001 is impossible with about 110 test episodes, where one error is
    about 0.01.
  - >-
    Page 26 credits the tree's result to Naive Bayes, and the second column of times on page 32 holds lengths
    under the heading "end".
  - >-
    Not the thesis's doing: the second flat's file has a day dated 31 April, which all but repeats 1 May. We
    count it only where we repeat the thesis's own sums.
