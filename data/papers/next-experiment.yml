job: Choose the next experiment to run, from a table of the tests so far
citations:
  - title: Bridging theory and practice through modular graphical user interfaces
    authors: [Frederik Rehbach, Jörg Stork, Thomas Bartz-Beielstein]
    venue: Information Society 2018, p. 213
evidence: {embedded: simulated, public: real}
datasets: [materials-experiments]

inputs:
  experiments: >-
    A CSV or Excel table with a column for each setting and, last, one for the result. Leave the result of a pending
    test empty, and write `failed` where a test gave none. Columns such as `run`, `date` and `notes` are kept as they are.
  settings: >-
    Optional: a row for each setting, with its `name`, its `type` (real, integer or category), and `low`, `high` and
    perhaps a `step`, or its `choices` as `air; oil; water`. Without it, the ranges are those of your tests.
  candidates: "Optional: a table of the only designs that may be proposed."
example: restudy.methods.optimisation.next_experiment:write_example
usage:
  - job: Make a starting plan
    parameters: {settings: "{example}/settings.csv"}
  - job: Propose three tests for the highest hardness
    parameters: {data: "{example}/experiments.csv", settings: "{example}/settings.csv", goal: maximise, batch: 3}

claims:
  - id: N1
    statement: The exported code gives the same results as the tool
    where: Section 2.5
    kind: exact
    paper: true
  - id: N2
    statement: An interrupted study goes on from its last finished test
    where: Section 2.4
    kind: exact
    paper: true
  - id: N3
    statement: The default set-up is robust, which we read as finding a top design in fewer tests than random picks
    where: Section 2.3
    kind: ordering
    cells: &campaigns {Crossed barrel: better, Silver particles: better, Perovskite: better}
    seed_sensitive: [Perovskite]
  - id: N4
    statement: A person who does not program can optimise with it, with no coded objective
    where: Section 3.1
    kind: exact
    paper: true
    untested: It needs a study of users. Our rebuild does work from tables alone.
  - id: N5
    statement: Spare tests find a better design than the best of the starting plan
    where: Section 3.1
    kind: ordering
    cells: *campaigns
  - id: N6
    statement: The 49 slots of the precipitator allow about 10 to the power of 41 layouts
    where: Section 3.2
    kind: exact
    paper: 41
    untested: The paper does not give the choices for each slot. Seven would give that number.

errata:
  - >-
    The paper reports no measurements, and names no default design, model or optimiser. Ours are a Latin hypercube,
    Kriging with a Matérn 5/2 kernel and fitted noise, and expected improvement. The verdicts are on this rebuild
    of the workflow, not on the spotGUI program.
  - >-
    A laboratory has noise, replicates, failed tests and several tests running at once, none of which the paper
    treats. We average replicates, count a failure as the worst result seen, and let a pending test stand at its
    predicted value.
