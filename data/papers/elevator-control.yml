job: Tune a group of elevators between waiting and stopping, and see what one more car would buy
citations:
  - title: Model-based multiobjective optimization of elevator group control
    authors: [Aljoša Vodopija, Jörg Stork, Thomas Bartz-Beielstein, Bogdan Filipič]
    venue: Information Society 2018, p. 245
evidence: {embedded: paper}

inputs:
  buildings: >-
    A CSV or Excel table with a row for each of up to 12 buildings: `floors`, `cars` and `call_chance`, the chance
    that a call appears at one floor, for one direction, while a car travels one floor. `name` is optional, and so
    are the paper's powers `alpha` and `beta`.
  model: The controllers of an earlier run, to be scored on buildings of the same names and floors.
example: restudy.methods.control.elevators:write_example
usage:
  - job: Find controllers for a building, and see what one more car would buy
    parameters: {data: "{example}/buildings.csv"}

claims:
  - id: E1
    statement: The hypervolume for the garage
    <<: &table
      where: Table 2
      kind: value
      tolerance: 0.001
      tolerance_reason: the bound that the paper gives for the spread between runs
    seed_sensitive: true
    cells: {NSGA-II: 0.28066, DEMO: 0.28069}
  - id: E2
    statement: The hypervolume for the block of flats
    <<: *table
    cells: {NSGA-II: 0.32455, DEMO: 0.32450}
  - id: E3
    statement: The hypervolume for the office tower
    <<: *table
    tolerance: 0.0024
    tolerance_reason: three times the larger printed standard deviation, since we set one run against a mean
    seed_sensitive: [NSGA-II]
    cells: {NSGA-II: 0.46506, DEMO: 0.46543}
  - id: E4
    statement: A run takes from 28 to 401 minutes
    where: Table 2
    kind: range
    paper: [28, 401]
    untested: Times belong to the authors' machine and code.
  - id: E5
    statement: The two optimisers reach very similar hypervolumes, which we take as within 0.0024 in every building
    where: Section 4
    kind: range
    paper: [0, 0.0024]
    seed_sensitive: true
  - id: E6
    statement: The tower's lowest first objective, with 2 and with 6 cars
    where: Section 4, Figure 4
    kind: value
    tolerance: 0.05
    tolerance_reason: one decimal is printed
    cells: {two: 0.8, six: 0.5}
  - id: E7
    statement: From 2 to 6 cars, each added car improves the tower's trade-off
    where: Section 4, Figure 4
    kind: ordering
  - id: E8
    statement: The hypervolume's standard deviation between runs is below 0.001
    where: Section 4
    kind: range
    paper: [0, 0.001]
    settings: {scale: 4.0, cycles: 100000}

errata:
  - >-
    The two objectives are tied by the model itself, so no controller dominates another in the long run. The shape of
    each front is known beforehand, and a search decides only how far it reaches.
  - >-
    The paper warns that stops are hard to compare between numbers of cars. The tie makes this exact: at equal
    waiting, the group makes the same number of stops whatever its size.
  - >-
    The three real-world systems are three choices of floors, cars and call chance. No traffic measurement is
    reported, and the model's passengers have no destinations.
  - >-
    The ring's rules are cited and not printed. Ours follow the S-Ring of SPOT, a co-author's R package. We also had to
    choose NSGA-II's operators (simulated binary crossover and polynomial mutation), and to let all controllers of one
    search meet the same random numbers.
