job: Find episodes of atrial fibrillation in days of ECG or beat times
citations:
  - title: Študija o pooperativni atrijski fibrilaciji
    english: A study of postoperative atrial fibrillation
    authors: [Dominik Čarman, Tom Cvetkovič, Viktor Avbelj, Jurij Matija Kališnik, Janez Žibert]
    venue: Information Society 2018, p. 381
  - title: 'Elektrokardiografski senzor: uporaba med družinskimi zdravniki'
    english: 'An electrocardiographic sensor: its use among family doctors'
    authors: [Staša Kocjančič, Viktor Avbelj]
    venue: Information Society 2018, p. 409
evidence: {embedded: simulated, public: real}
datasets: [mitbih-afdb, cpsc2021-af, paf-prediction, mitbih-arrhythmia, mitbih-noise-stress, qt-database]
caution: This is research code, not a medical device. It cannot diagnose fibrillation, or rule it out.
inputs:
  recordings: >-
    Given as `data`: a CSV or Excel table, or a folder of tables and WFDB records. A table holds an ECG (a column
    such as `ecg` in any unit, with `time` or `time_ms`, or else give `rate`), or beat times (`beat_time_s`,
    `beat_time_ms`, or `sample` with `rate`), or intervals (`rr_s`, `rr_ms`). It may have `label` and `person`.
    A WFDB record without its signal file is read from its `.qrs` or `.atr` beats.
  labels: >-
    Optional, for scores. A table of `recording`, `start`, `end` and `label`, where `AF`, `AFIB` or
    `fibrillation` means fibrillation and any other label means none. Time without a label is not scored. A
    `labels.csv` in the folder, and the rhythm notes of `.atr` files, are found by themselves.
  apply_to: More recordings to search, with the weights that this run learns or loads.
  model: The `model.json` of an earlier run, in place of the built-in weights.
example: restudy.methods.body.fibrillation:write_example
usage:
  - job: Find the episodes in an ECG
    parameters: {data: "{example}/ecg.csv"}
  - job: Learn weights from your labelled people, score them, and search another recording
    parameters: {data: "{example}/labelled", learn: "true", apply_to: "{example}/ecg.csv"}
claims:
  - id: F1
    statement: Of 47 patients, 13 developed fibrillation after heart surgery
    where: p. 381, section 4
    kind: exact
    paper: 13
    untested: The patients' recordings are not public, and none of our data is from after surgery.
  - id: F2
    statement: The sensor found 13 patients and the ward's routine 9, so that 4 were found by the sensor alone
    where: p. 381, section 4
    kind: exact
    paper: 4
    consistency: true
  - id: F2b
    statement: >-
      Continuous monitoring finds fibrillation in more people than occasional checks. Measured as the monitor's
      lead, in the share of affected people found, over three short ECGs a day.
    where: p. 381, sections 5 and 6
    kind: ordering
    settings: {checks_a_day: 3}
  - id: F3
    statement: The sensor found almost a third more patients than the ward did
    where: p. 381, section 5
    kind: range
    paper: [0.25, 0.334]
    consistency: true
  - id: F4
    statement: >-
      Before an episode, the exponent α1 is lower than in people without fibrillation. Measured as the gap
      between the two groups' medians, on all beats and after odd ones are dropped.
    where: p. 381, sections 4 and 6
    kind: ordering
    cells: {raw: null, cleaned: null}
  - id: F4b
    statement: >-
      In people with fibrillation, α1 and α2 change more between an earlier recording and the one before onset
      than they do between two recordings of other people
    where: p. 381, sections 4 and 6
    kind: ordering
    cells: {alpha1-raw: null, alpha2-raw: null, alpha1-cleaned: null, alpha2-cleaned: null}
  - id: F5
    statement: Patients with fibrillation have a longer PQ interval, and surgery shortens their P wave more
    where: p. 381, sections 4 and 6
    kind: ordering
    untested: It needs ECGs from before and after surgery. The measurement itself is checked against an expert's.
  - id: F6
    statement: >-
      Among 100 patients of family doctors, the cause was a benign rhythm in 39.3%, fibrillation in 1%, a
      ventricular rhythm in 13.1% and anxiety in 30.3%
    where: p. 409, section 3
    kind: exact
    paper: [39.3, 1, 13.1, 30.3]
    untested: These are doctors' diagnoses of their own patients.
  - id: F7
    statement: Of those patients, 63.5% were then observed, 6.7% tested, 6.7% given medicine and 18.3% referred
    where: p. 409, section 3
    kind: exact
    paper: [63.5, 6.7, 6.7, 18.3]
    untested: These are doctors' decisions about their own patients.
errata:
  - >-
    Thirteen patients against nine is 44% more, not almost a third more. The share that is almost a third, 31%,
    is that of the 13 whom the ward missed. The paper understates its own result.
  - >-
    The sensor helped to decide who had fibrillation, so finding 13 of 13 is not a measure of its sensitivity.
    False alarms are not counted.
  - >-
    The findings on DFA and on the P wave come without values or tests, and the paper does not say how odd beats
    were treated. We use boxes of 4 to 11 and of 12 to 64 beats, and show both treatments.
  - >-
    In the second paper the causes add up to 83.7% and the doctors' actions to 95.2%. The rest is not explained.
