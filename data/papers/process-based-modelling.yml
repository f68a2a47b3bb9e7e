job: Find the differential equations behind measured series, from a library of plausible processes
citations:
  - title: Aiding the task of process-based modeling with ProBMoTViz
    authors: [Gjorgi Peev, Nikola Simidjievski, Sašo Džeroski]
    venue: Information Society 2018, p. 57
evidence: {embedded: simulated, public: real}
datasets: [cascaded-tanks, silverbox, process-model-tasks]

inputs:
  problem: >-
    A folder with a library, an incomplete model and one or more tables of series, or one such table. A table
    (CSV, Excel or cut at spaces) has a `time` column, of numbers or of dates counted in days, and a column for
    each input and measured variable, named like `tank2.height` or mapped by `columns`. Measurements may be
    blank, and rows after the last one are forecast. A ProBMoT task folder, with its XML file, works as it is.
  library: A `.pbl` file of entity and process templates in ProBMoT's language, if it is not in the folder.
  incomplete: >-
    A `.pbm` file of the system's entities and processes, if it is not in the folder. A constant that is `null`
    is fitted. A complete model, such as a run's `best.pbm`, is simulated and scored as it stands.
example: restudy.methods.models.process_models:write_example
usage:
  - job: Fit and rank every model that a folder's library allows
    parameters: {data: "{example}"}
  - job: Name the three files one by one, and search harder
    parameters:
      data: "{example}/levels.csv"
      library: "{example}/tanks.pbl"
      incomplete: "{example}/tanks.pbm"
      generations: "100"

claims:
  - id: P1
    statement: The tank library and the incomplete model give nine candidates
    where: Section 4.1
    kind: exact
    paper: 9
  - id: P2
    statement: On measured tanks, the physical model with two square roots has the lowest test error
    where: Table 1
    kind: ordering
  - id: P3
    statement: >-
      In training error, each model with a square-root outflow beats each with a linear one, and each of those
      beats each with an exponential one
    where: Table 1
    kind: ordering
  - id: P4
    statement: The test errors of the nine tank models
    where: Table 1
    kind: value
    <<: &search
      tolerance: 0.02
      tolerance_reason: four decimals are printed, but they come from one run of a random search
    cells:
      FlowSQRT + OutflowSQRT: 0.2673
      FlowLINEAR + OutflowSQRT: 1.1837
      FlowEXP + OutflowSQRT: 0.3101
      FlowSQRT + OutflowLINEAR: 0.3200
      FlowLINEAR + OutflowLINEAR: 0.3323
      FlowEXP + OutflowLINEAR: 0.4249
      FlowSQRT + OutflowEXP: 0.8507
      FlowLINEAR + OutflowEXP: 0.8585
      FlowEXP + OutflowEXP: 0.8835
  - id: P5
    statement: On SilverBox, the Duffing oscillator has the lowest test error of the four
    where: Table 2
    kind: ordering
  - id: P6
    statement: The Duffing oscillator's errors on SilverBox
    where: Table 2
    kind: value
    <<: *search
    cells: {train: 0.2353, test: 0.2741}
  - id: P7
    statement: The errors of the simple, harmonic and universal oscillators on SilverBox
    where: Table 2
    kind: value
    untested: The paper does not print these three equations. The chapter shows our readings of them.
  - id: P8
    statement: The fitted tanks have areas 19.944 and 23.051, outlets 1.087 and 3.066, and a pump constant of 20.305
    where: Table 6
    kind: value
    untested: No record of levels can fix these five numbers, since multiplying them all alike changes nothing.
  - id: P9
    statement: The graphical interface and the diagrams make modelling easier to use and to understand
    where: Section 5
    kind: ordering
    untested: This needs a study with users, and the paper reports none.

errata:
  - >-
    Table 6 prints five fitted constants, but they enter the equations only through four ratios. They are one
    of endlessly many equally good answers, and cannot be read as the sizes of the tanks.
  - >-
    The errors in Table 2 understate the method. On the same record, the same equation reaches less than a
    tenth of them. We remove the voltages' offsets and finish the search with least squares; the paper mentions
    neither step.
  - >-
    In Table 3, the template `Flow` lacks its closing brace, and `Inflow` asks for a `pump` where the template
    is called `Pump`. We mended both.
  - >-
    The paper has a training and a test set. Where the test error also picks the winner, it flatters that
    winner, so we choose on a third part.
