job: Count the vehicles in a fixed camera's video, with their speeds and queues
citations:
  - title: 'Artificial intelligence projects: computer vision for traffic parameters'
    authors: ['Institute of Information Science, Academia Sinica']
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 51
evidence: {embedded: simulated, public: real}
datasets: [car-video]

inputs:
  video: >-
    Given as `data`: a video from a camera that stands still (MP4, MOV, AVI, MKV), or a folder of consecutive
    ones. Or a table of any detector's boxes, with `time` in seconds (or `frame`, with `frame_rate`), `left`,
    `top`, and either `right` and `bottom` or `width` and `height`.
  marks: >-
    Optional, for metres and km/h: a table of four or more points on the road, with `x` and `y` in pixels and
    `along` and `across` in metres.
  labels: >-
    Optional, to score the count: a table of every crossing, with its `time` in seconds and, if you like, its
    `direction` (`left` and `right`, or `up` and `down`).
example: restudy.methods.vision.traffic:write_example
usage:
  - job: Count at a line across the flow, and get a frame with pixel axes
    parameters: {data: "{example}/video.mp4"}
  - job: Count at your own line, with speeds in km/h, the queue, and a check against your tally
    parameters:
      data: "{example}/video.mp4"
      line: "[478,182,432,33]"
      stop_line: "[383,182,376,120]"
      marks: "{example}/marks.csv"
      labels: "{example}/labels.csv"
  - job: Count the boxes of another detector
    parameters: {data: "{example}/boxes.csv"}

claims:
  - id: V1
    statement: Vehicles can be counted from a camera's video (we ask that more are caught than missed or made up)
    where: p. 51
    kind: ordering
    paper: no accuracy is given
  - id: V2
    statement: The detector runs at 400 frames a second, so that one graphics card serves twelve cameras
    where: p. 52
    kind: value
    paper: 400
    untested: The detector and its videos are not published. Ours is another method, on one processor core.
  - id: V3
    statement: Speeds and queue lengths can be read from the video too (we ask for 5% and one vehicle)
    where: p. 51
    kind: exact
    paper: true

errata:
  - >-
    The brochure gives the speed of its detector and its accuracy at finding objects, but no accuracy for counts,
    speeds or queues.
  - >-
    It describes no tracker and no calibration, and both are needed to get from boxes to traffic. Everything after
    the detector is therefore our own choice, and we replace the detector too.
