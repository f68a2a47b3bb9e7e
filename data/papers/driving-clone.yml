job: Train a steering network on one recorded drive, and find the settings that suit it
citations:
  - title: Optimization of end-to-end deep learning for obtaining human-like driving models
    authors: [Erik Dovgan, Jaka Sodnik, Bogdan Filipič]
    venue: Information Society 2018, p. 229
evidence: {embedded: simulated, public: real}
datasets: [donkeycar-drive]
caution: These networks are for model cars and simulators. Never let one steer anything that can hurt someone.

inputs:
  drive: >-
    A folder, or a `.tar.gz` of it, with 50 to 50,000 frames of one size. It is a Donkey Car tub, or holds pictures
    and one table with `image` and `steering`, from -1 (left) to 1 (right), in the order of time. A
    `driving_log.csv` from Udacity's simulator works as it is.
  apply_to: A folder of pictures to steer by.
  model: A network from an earlier run.
example: restudy.methods.control.driving:write_example
usage:
  - job: Train on a drive, test on its last fifth, and steer by new frames
    parameters: {data: "{example}/drive", apply_to: "{example}/new"}

claims:
  - id: D1
    statement: Of twelve settings, just those with three or five crops and mirroring finish the lap
    where: Table 2
    kind: exact
    paper: [[3, 0.0, true], [3, 0.1, true], [5, 0.0, true], [5, 0.1, true]]
  - id: D2
    statement: Noise on the labels makes no difference, which we take as under 100 m of the lap
    where: Table 2
    kind: range
    paper: [-100, 100]
  - id: D3
    statement: More crops need fewer epochs, so at equal epochs five crops drive further than three
    where: Table 2
    kind: ordering
  - id: D4
    statement: In the city, the models drive only short stretches and fail at crossroads
    <<: &city
      where: Section 3.2
      kind: ordering
      untested: The paper's city simulator and recordings are not public, and our circuit has no crossroads.
  - id: D5
    statement: In the city, most models that pass 450 m use the ReLU activation
    <<: *city
  - id: D6
    statement: Thirty generations of the city search take over 17 days
    <<: *city

errata:
  - >-
    More crops seem to need fewer epochs: 30 and 30 with three crops, 18 and 16 with five. But an epoch grows with the
    crops. Counted in pictures, the four are 90, 90, 90 and 80 times the drive, so the effect all but vanishes.
  - The flip is called vertical. Only a mirror from left to right fits a change in the steering, so we use that.
  - >-
    The circuit is tested on the route that was trained on, with no repeats. Likeness to a human driver, the aim in
    the title, is left to future work.
  - >-
    The steering correction for a crop, the optimiser, the loss and the population size are not given. We fixed a
    correction of 0.25, AdamW and squared error before any test, and use a smaller network on smaller pictures.
