job: Count the arrivals and departures at a bumblebee nest from a day's sound recording
citations:
  - title: Monitoring bumblebee daily activities using microphones
    authors: [Anton Gradišek, Nicolas Cheron, David Heise, Candace Galen, Janez Grad]
    venue: Information Society 2018, p. 5
evidence: {embedded: simulated, public: simulated}
datasets: [bee-and-noise-clips, buzzdetect-sample, emo-db]
caution: This was built on almost no real data, only three buzzes. Our scores are not accuracies in the field.

inputs:
  recording: >-
    Given as `data`: a WAV, FLAC, OGG, MP3 or M4A file of any length, mono or stereo. Sound up to 1800 Hz is
    used. A folder of them is one recording without gaps, in the order of their names.
  labels: >-
    An Audacity label file, or a table with `start`, `end` and `label`, in seconds. Label 15 or more buzzes in a
    row, since what lies between them counts as background. Or label scattered buzzes, and some stretches as
    `noise`. The labels `arrival` and `departure` are scored as directions.
  apply_to: Another recording of the same nest to count, in place of `data`.
  model: The `model.json` of an earlier run.
example: restudy.methods.sound.bumblebee:write_example
usage:
  - job: Tune on labelled buzzes, and count a recording that began at eight
    parameters: {data: "{example}/monday.flac", labels: "{example}/labels.txt", start_hour: "8"}
  - job: Count another day with the saved thresholds
    parameters: {model: runs/bumblebee-buzz-1, apply_to: "{example}/tuesday"}
  - job: Count without any labels
    parameters: {data: "{example}/tuesday", wingbeat: "165"}

claims:
  - id: B1
    statement: The 171 buzzes found and the 9 missed are the 180 of the labelled day
    where: Section 3
    kind: exact
    paper: 180
    consistency: true
  - id: B2
    statement: With 9 false alarms, sensitivity and precision are both 0.95
    where: Section 3
    kind: value
    cells: {sensitivity: 0.95, precision: 0.95}
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    consistency: true
  - id: B3
    statement: Five votes of the seven is the best rule
    where: Section 2.2
    kind: exact
    paper: 5
  - id: B4
    statement: Ten to fifteen labelled buzzes are enough to set the thresholds
    where: Section 2.2
    kind: range
    paper: [10, 15]
    untested: That depends on how much a colony's bees differ, and each of our colonies is one bee.
  - id: B5
    statement: >-
      Traffic and speech that are louder than a buzz are rejected. Measured as the share of real engines and
      voices that are, less one half.
    where: Section 2.2
    kind: ordering
    settings: {votes: 5}
  - id: B6
    statement: The envelope tells an arrival from a departure. Measured as the share that is right, less one half.
    where: Sections 2.2 and 3
    kind: ordering
  - id: B7
    statement: B. pascuorum is busiest from noon on and B. hypnorum after 3 pm, and light rain keeps B. humilis in
    where: Figure 3
    kind: ordering
    untested: It needs the paper's recordings, which we could not find.

errata:
  - >-
    The day on which the method is scored also supplied the buzzes that set its thresholds. How often the
    direction is right is not measured.
  - Two bees in one segment of five seconds count as one, so a busy nest is undercounted.
  - >-
    Loudness is one vote in seven, so a steady hum can pass for a bee. Mains at 60 Hz has harmonics at 180 and
    360 Hz, just where the tests listen.
  - >-
    No threshold is printed, so we fit each to the labels on its own. We also had to choose the bands beside the
    second harmonic, their scaling with the wingbeat, how peaks are smoothed and counted, and the interval on
    either side of the drop. Detections less than two seconds apart count once.
