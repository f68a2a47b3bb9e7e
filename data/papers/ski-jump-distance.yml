job: Find where a ski jumper lands in a fixed camera's video, and audit the umpires
citations:
  - title: Evaluation and prospects of semi-automatic video distance measurement in ski jumping
    authors: [Matjaž Kukar]
    venue: Information Society 2018, p. 62
evidence: {embedded: simulated, public: real}
datasets: [projectile-video]
caution: The measuring has been tried on rendered jumps and on one real ball, but on no real ski jump. Confirm each landing by eye.

inputs:
  video: >-
    Given as `data`: a video from a tripod beside the landing slope (MP4, MOV, AVI, MKV) with one jump or many, or a
    folder of such videos.
  marks: >-
    Optional, for metres: a table of four or more points on the landing slope, at least two on each side, with `x`
    and `y` in pixels, their `distance` from the take-off, and their place `across` the slope in metres.
  distances: For the audit, a table with the `official` and the `video` distance of each jump. It may be given as `data`.
example: restudy.methods.vision.ski_jump:write_example
usage:
  - job: Find the landing frame, and get a picture with pixel axes for your marks
    parameters: {data: "{example}/video.mp4"}
  - job: Measure the distance
    parameters: {data: "{example}/video.mp4", marks: "{example}/marks.csv"}
  - job: Audit the umpires against distances from video
    parameters: {data: "{example}/distances.csv"}

claims:
  - id: J1
    statement: The 86 official distances have a mean of 22.52 m and a standard deviation of 2.11 m
    <<: &unprinted
      where: Table 1
      kind: value
      untested: The distances are not printed, and only their differences can be recovered.
    paper: 22.52
  - id: J2
    statement: The distances from video have a mean of 21.99 m and a standard deviation of 2.23 m
    <<: *unprinted
    paper: 21.99
  - id: J3
    statement: The umpires read 0.53 m long on average, and short in only five jumps
    where: Section 3
    kind: value
    cells: {bias: 0.53, short: 5}
    tolerance: 0.01
    tolerance_reason: the bias is the difference of two means that are printed to two decimals
    consistency: true
  - id: J4
    statement: The mean and standard deviation of the absolute differences, as measured and without the bias
    where: Table 1
    kind: value
    cells: {mean: 0.62, sd: 0.37, centred mean: 0.33, centred sd: 0.35}
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    consistency: true
  - id: J5
    statement: Without the bias, 39, 40, 5 and 2 jumps differ by 0, 0.5, 1 and 1.5 m
    where: Table 2
    kind: exact
    paper: [39, 40, 5, 2]
    consistency: true
  - id: J6
    statement: The derivatives of the flight curve find the landing to about 1 m
    where: Section 4
    kind: range
    paper: [0, 1]
    settings: {history: 5}
  - id: J7
    statement: A convolutional network tells air from ground in 96% of frames
    where: Section 4.1
    kind: value
    paper: 0.96
    untested: Neither its frames nor its layer sizes are published, and we did not build it. Rendered frames would say nothing of it.
  - id: J8
    statement: The feet are found automatically to within 0.5 to 1 m
    where: Section 4.1
    kind: range
    paper: [0, 1]
  - id: J9
    statement: Thirty frames a second are enough to measure to 0.5 m
    where: Section 4.1
    kind: range
    paper: [0, 0.5]

errata:
  - >-
    The 45% of jumps that are called exact are so only after the umpires' bias has been taken off. As measured, the
    two methods agree in 13 of the 86 jumps, or 15%.
  - >-
    Equation 2 takes off the difference of the means, 0.53 m, which would leave no jump at exactly zero. The centred
    figures of Tables 1 and 2 are those of taking off 0.5 m.
  - >-
    The error of 10% sets the largest difference, 1.5 m, against a jump of 15 m. Against the mean jump it is 7%, and
    it occurred twice. Nothing in the data suggests that it would grow to 25 m on a record jump.
  - >-
    The video is taken as correct, yet the bias is put down to where the camera and the umpires stood. The data
    cannot say which of the two is off.
  - >-
    The network's 96% counts frames, most of which are easy, while all its errors are said to lie near the landing.
    An error in metres would say more.
