job: Train a classifier on stethoscope recordings, score it on unheard people, and label new ones
citations:
  - title: Zaznavanje srčnega popuščanja z analizo srčnih tonov
    english: Detecting heart failure by analysing heart sounds
    authors: [Anton Gradišek, Martin Gjoreski, Borut Budna, Monika Simjanoska, Matjaž Gams, Gregor Poglajen]
    venue: Information Society 2018, p. 406
evidence: {embedded: simulated, public: real}
datasets: [bmd-heart-sounds]
caution: This is research code, not a medical device.

inputs:
  recordings: >-
    Given as `data`: a folder of WAV, FLAC, OGG, MP3 or M4A files, mono or stereo, each from one second to two
    hours long, with at least 2000 samples a second. At least three healthy and three ill people are needed.
  labels: >-
    A table with `file`, `label` and `person`, and if you have them `age` and `site`. It is found by itself if
    it lies in the folder. A subfolder for each label works too, as do the layouts of BMD-HS and of PhysioNet's
    2016 challenge. Healthy is `healthy`, `normal`, `control`, 0 or -1; every other label counts as ill.
  apply_to: A recording to label, or a folder of them.
  model: The `model.json` of an earlier run.
example: restudy.methods.sound.heart_sounds:write_example
usage:
  - job: Train and score a stack, save it, and label new recordings
    parameters: {data: "{example}/labelled", apply_to: "{example}/new"}
  - job: Label more recordings with the saved stack
    parameters: {model: runs/heart-sounds-1, apply_to: "{example}/new"}

claims:
  - id: H1
    statement: The stack's accuracy on 158 healthy people and 40 patients is 98.2%
    where: Abstract
    kind: value
    paper: 0.982
    tolerance: 0.0005
    tolerance_reason: one decimal of a percentage is printed
  - id: H2
    statement: In that set, almost 90% of the recordings are of healthy people
    where: Section 3
    kind: range
    paper: [0.85, 0.9]
    untested: The number of recordings is not given. Two of each healthy person would make it 89%.
  - id: H3
    statement: In the earlier set, of 99 healthy people and 23 patients, the majority class is 81%
    <<: &printed
      where: Section 3
      kind: value
      tolerance: 0.005
      tolerance_reason: whole percentages are printed
    paper: 0.81
    consistency: true
  - id: H4
    statement: Finding 87% of the 23 patients and clearing 97% of the 99 healthy people is an accuracy of 96%
    <<: *printed
    paper: 0.96
    consistency: true
  - id: H5
    statement: The stack finds 87% of patients and clears 97% of healthy people
    <<: *printed
    cells: {patients: 0.87, healthy: 0.97}
  - id: H6
    statement: The stack is more accurate than always naming the majority class
    where: Section 3
    kind: ordering
    cells: {by-recording: null, by-person: null}
    seed_sensitive: true

errata:
  - >-
    Of 23 patients, 87% is 20, and of 99 healthy people, 97% is 96. That makes 116 of 122, or 95.1%, where the
    text gives 96%. The figures may be of recordings and not of people, but the paper does not count those.
  - >-
    The abstract's accuracy of 98.2% does not appear in the body, which reports an earlier, smaller set.
  - >-
    Healthy people were often recorded more than once, and the test leaves out one recording at a time. So the
    model has often heard the very heart that it is tested on.
  - >-
    The patients were older than the healthy group, 47.7 years against 33.2, and were recorded in hospital. The
    paper does not check whether age or the room can be heard.
  - >-
    We had to choose the filter's order (four) and the final classifier (logistic regression), and we train that
    on held-out answers. In place of 1582 openSMILE features, made for speech, we use 80 set for 20 to 900 Hz.
