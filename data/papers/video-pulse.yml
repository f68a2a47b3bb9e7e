job: Read the pulse wave and the heart rate from a video of a face
citations:
  - title: Reconstructing PPG signal from video recordings
    authors: [Gašper Slapničar, Andrejaana Andova, Erik Dovgan, Mitja Luštrek]
    venue: Information Society 2018, p. 9
evidence: {embedded: simulated, public: real}
datasets: [ubfc-rppg]
caution: This is research code, not a medical device.

inputs:
  recordings: >-
    Given as `data`: a colour video of one face (MP4, MOV, AVI, MKV), at least 10 seconds long; or a table of
    `time` in seconds and the skin's mean `red`, `green` and `blue`; or a folder of either. In a folder, a finger
    trace is a table named as its video is, or the `ground_truth.txt` of UBFC-rPPG. Put several recordings of one
    person in one subfolder.
  finger: >-
    Optional, for one video: a table of `time` in seconds and `ppg`, the wave of a finger sensor, whose first row
    was taken with the first frame.
  apply_to: More recordings to measure, with the network that was trained on `data` or loaded from `model`.
  model: The `model.json` of an earlier run.
example: restudy.methods.vision.pulse:write_example
usage:
  - job: Measure one video
    parameters: {data: "{example}/face.mp4"}
  - job: Score every method against finger traces, and train the network on them
    parameters: {data: "{example}/people"}
  - job: Measure a new video with that network
    parameters: {model: runs/video-pulse-2, apply_to: "{example}/face.mp4", method: LSTM}

claims:
  - id: V1
    statement: The errors of ICA, in the wave and in beats a minute
    <<: &row
      where: Table 1
      kind: value
      tolerance: 0.005
      tolerance_reason: two decimals are printed
    cells: {MAE: 0.04, MSE: 0.15, rate: 42.00}
  - id: V2
    statement: The errors of CHROM
    <<: *row
    cells: {MAE: 0.16, MSE: 0.04, rate: 20.75}
  - id: V3
    statement: The errors of SSR
    <<: *row
    cells: {MAE: 0.16, MSE: 0.40, rate: 11.73}
  - id: V4
    statement: The errors of the motion method
    <<: *row
    cells: {MAE: 0.16, MSE: 0.04, rate: 39.00}
  - id: V5
    statement: The errors of SSR followed by the LSTM network
    <<: *row
    cells: {MAE: 0.04, MSE: 0.01, rate: 8.75}
  - id: V6
    statement: The baseline's error in beats a minute
    <<: *row
    where: Section 4.2
    paper: 9.67
  - id: V7
    statement: Thresholds on colour mark skin better than a one-class SVM
    where: Section 4.1
    kind: ordering
    untested: It was judged by eye, and no skin is labelled in our videos. Both rules are offered, as `skin`.
  - id: V8
    statement: By counting peaks, the network's heart rate is better than that of the best older method
    where: Section 4.2
    seed_sensitive: true
    kind: ordering
    settings: {skin: thresholds}
  - id: V9
    statement: By counting peaks, the network's heart rate is better than the baseline
    where: Section 4.2
    kind: ordering
    settings: {skin: thresholds}

errata:
  - >-
    In Table 1, the squared errors of ICA (0.15) and SSR (0.40) exceed their absolute errors (0.04 and 0.16). That
    cannot happen to waves that are scaled from 0 to 1, as the other rows suggest they were. The scaling is not stated.
  - >-
    The baseline is not defined. Guessing the mean would err by 9.2 if rates were normal with the printed spread
    of 11.56, which is close to the printed 9.67, so we take it to be that.
  - >-
    All four older methods lose to that baseline in Table 1, and the network beats it by 0.9 beats a minute, with no
    interval. A network that had learnt little more than the usual rate would score about the same.
  - >-
    As the paper says, its skin thresholds were fitted to the videos that it scores. It does not print them, so
    we use published ones that have seen none of ours.
  - >-
    The loss, the optimiser, the length of training, the rule for a peak and the delay between face and finger are
    left open. We chose squared error, AdamW for 12 epochs, every local maximum of the filtered wave, and a delay
    fitted to the training people alone.
