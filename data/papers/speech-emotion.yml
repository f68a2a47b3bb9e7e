job: Train a classifier of emotion in speech, score it on unheard speakers, and label new recordings
citations:
  - title: Emotion recognition using audio speech signal
    authors: [Maj Smerkol, Mitja Luštrek]
    venue: Information Society 2018, p. 33
evidence: {embedded: simulated, public: real}
datasets: [emo-db]
caution: This recognises how actors portray emotion. It does not tell what a person feels.

inputs:
  recordings: >-
    Given as `data`: a folder of WAV, FLAC, OGG, MP3 or M4A clips, mono or stereo, with at least 4000 samples a
    second. Emo-DB, RAVDESS, CREMA-D and TESS work as they are, alone or side by side in subfolders.
  labels: >-
    For other clips, a table with `file`, `emotion` and `speaker`. It is found by itself if it lies in the
    folder. A subfolder for each emotion works too.
  apply_to: A recording of any length to label, or a folder of them.
  model: The `model.json` of an earlier run.
example: restudy.methods.sound.speech_emotion:write_example
usage:
  - job: Train and score a classifier, save it, and label new clips
    parameters: {data: "{example}/labelled", apply_to: "{example}/new"}
  - job: Label more clips with the saved classifier
    parameters: {model: runs/speech-emotion-1, apply_to: "{example}/new"}

claims:
  - id: E1
    statement: The plain network's accuracy is 0.54 on the clips that stop its training and 0.48 on a new speaker
    <<: &table
      where: Table 2
      kind: value
      tolerance: 0.005
      tolerance_reason: two decimals are printed
      settings: &seven {classes: labels}
    cells: {test: 0.54, eval: 0.48}
  - id: E2
    statement: With noise and dropout, those accuracies are 0.82 and 0.65
    <<: *table
    cells: {test: 0.82, eval: 0.65}
  - id: E3
    statement: Classical learning does better on Emo-DB than the network (0.77, cited, against 0.65)
    where: Table 2
    kind: ordering
    settings: *seven
    seed_sensitive: true
  - id: E4
    statement: >-
      Selecting features loses no accuracy. Measured as the change in accuracy, plus 0.05 that we let pass as
      no loss.
    where: Section 3.2
    kind: ordering
    settings: *seven
  - id: E5
    statement: >-
      Pruning 60% of the network's units loses no accuracy. Measured as the change in accuracy, plus 0.05 that
      we let pass as no loss.
    where: Section 4.2
    kind: ordering
    settings: *seven
    seed_sensitive: true
  - id: E6
    statement: Networks follow arousal and valence in RECOLA with these concordance correlations
    where: Table 1
    kind: value
    tolerance: 0.0005
    tolerance_reason: three decimals are printed
    cells: {raw-arousal: 0.641, raw-valence: 0.250, features-arousal: 0.574, features-valence: 0.187}
    untested: RECOLA needs a signed licence, so we did not rebuild this second experiment.
  - id: E7
    statement: Four classes, by arousal and valence, let corpora with different labels be used together
    where: Section 5
    kind: ordering
    untested: Our public data is one corpus. With a second of your own, classes=quadrants pools them.
  - id: E8
    statement: Emo-DB's 535 clips hold each of 7 emotions for each of 10 texts and 10 actors, which takes 700
    where: Section 2.1
    kind: range
    paper: [700, null]
    consistency: true
  - id: E9
    statement: Noise and dropout make the network more accurate on new speakers
    where: Table 2
    kind: ordering
    settings: *seven
    seed_sensitive: true
  - id: E10
    statement: The network scores higher on the clips that stop its training than on a new speaker
    where: Table 2
    kind: ordering
    settings: *seven
    seed_sensitive: true

errata:
  - >-
    Emo-DB is said to hold Ekman's six emotions, but it has boredom in place of surprise. Nor can its 535 clips
    cover every actor, text and emotion, which would take 700.
  - The openSMILE features number 132 in Section 3.2 and 130 in Section 4.2.
  - >-
    Dropping features with a variance below 0.2 depends on their units. And a correlation with the label needs a
    meaning when labels are words: we take the best correlation of one class against the rest.
  - The 0.73 in Table 2 was measured on another corpus, IEMOCAP, so it cannot be ranked with the rest.
  - >-
    The predictions behind Table 1 are rescaled and shifted with the help of the true values, which flatters
    their concordance.
  - >-
    We had to choose how frames become one answer for a clip (summary statistics), the activations (ReLU, then
    softmax), the learning rate, and how the test set is drawn (a random sixth of the training clips). Our 130
    features are of the kinds that the paper names, and are not openSMILE's.
