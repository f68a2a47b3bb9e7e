job: Tell stress from calm, or classify any table, by the most similar past cases
citations:
  - title: 'Fallbaserat resonerande: klassifikation av signaler från smarta sensorer'
    english: "Case-based reasoning: classification of signals from smart sensors"
    authors: [Kristina Svahnström]
    venue: Linköping University, student essay, undated
evidence: {embedded: simulated, public: real}
datasets: [noneeg-stress, stress-predict-vitals]
caution: This is research code, not a medical device.
inputs:
  recordings: >-
    Given as `data`: a file, or a folder of CSV or Excel logs, WFDB records and Empatica E4 exports. A log has a
    `time` column (seconds, Unix time or dates; `time_ms` for milliseconds; or give `rate`), a column for each
    signal, such as `HR (bpm)`, and optionally `label` and `person`. Without that column the file's name gives
    the person, as in `S02_monday.csv`. Or give any table with a row for each case: a `label`, optionally `case`
    and `person`, and features that are numbers or categories.
  labels: >-
    Needed only if the recordings carry none. A table with `recording` (or `person`), `label`, and `start` and
    `end` in the recording's own time; without those two the label holds throughout. A `labels.csv` in the
    folder is found by itself.
  apply_to: Recordings or a table of cases to classify, in the same layouts. They need no labels.
  corrections: >-
    The `answers.csv` of an earlier run, with `label` filled in wherever you confirm or correct an answer.
    Those rows are added to the library.
  model: The `model.json` of an earlier run, which is the whole case library.
example: restudy.methods.body.stress_cases:write_example
usage:
  - job: Build and score a case library, and classify a new recording
    parameters: {data: "{example}/labelled", apply_to: "{example}/new.csv", per_person: "true"}
  - job: Add reviewed answers to the library
    parameters: {data: "{example}/labelled", corrections: "{example}/reviewed.csv"}
claims:
  - id: C1
    statement: >-
      Several sensors together give a more robust and reliable answer than one. Measured as the lead of
      decision-level fusion, in balanced accuracy, over the average sensor and over the one that proved best.
    where: p. 1
    kind: ordering
    cells: {non-eeg-average: null, non-eeg-best: null, stress-predict-average: null, stress-predict-best: null}
    settings: {per_person: false, signals: []}
  - id: C2
    statement: >-
      One case-based answer for each signal, weighed together, tells stressed from relaxed. Measured as the lead
      over guessing, in balanced accuracy.
    where: pp. 3-4
    kind: ordering
    cells: {non-eeg: null, stress-predict: null}
    settings: {per_person: false, signals: []}
  - id: C3
    statement: >-
      So does one reasoner on the multivariate multiscale entropy of all the signals. Measured as the lead over
      guessing, in balanced accuracy.
    where: pp. 4-5
    kind: ordering
    cells: {non-eeg: null, stress-predict: null}
    settings: {per_person: false, signals: []}
errata:
  - >-
    The system is that of Begum, Barua and Ahmed (2014), whom the text credits throughout, but the list of
    references in our copy leaves their paper out.
  - >-
    Data-level fusion is said to take five steps, but only the six of decision-level fusion are listed.
  - >-
    No features, widths, weights, number of neighbours, fusion rule or entropy settings are given, and no
    evaluation. All of these are our choices. The two formulas are missing from our copy, so we rebuilt them from
    the words around them.
