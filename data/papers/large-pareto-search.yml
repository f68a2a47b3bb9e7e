job: Find the trade-offs between two objectives of a plan with thousands of whole amounts
citations:
  - title: A hybrid optimization strategy with low resource usage for large scale multi-objective problems
    authors: [Wellington Rodrigo Monteiro, Gilberto Reynoso-Meza]
    venue: Information Society 2018, p. 221
evidence: {embedded: paper}

inputs:
  items: >-
    A CSV or Excel table with a row for each item, the whole bounds `low` and `high` on its amount, and any other
    columns of numbers.
  problem: >-
    A text file with two objectives and any constraints, one to a line, over the table's columns and the amounts
    `x`: `maximise profit = sum(margin * x)`, `minimise risk = sqrt(sum(variance * x^2))`,
    `subject to sum(hours * x) <= 5000`. Write a space in a column's name as `_`.
example: restudy.methods.optimisation.large_pareto:write_example
usage:
  - job: Find production plans that trade profit against lost batches
    parameters: {data: "{example}/items.csv", problem: "{example}/problem.txt"}
  - job: Use the paper's search, for five minutes at most
    parameters: {data: "{example}/items.csv", problem: "{example}/problem.txt", method: hybrid, seconds: 300}

claims:
  - id: L1
    statement: The hybrid's hypervolume, as the mean of Table 1's nine problems, from 1,000 to 50,000 variables
    where: Table 1
    kind: exact
    paper: [0.758, 0.699, 0.691, 0.506, 0.493]
    untested: Each value is scaled by the fronts of the paper's own runs, which are not published.
  - id: L2
    statement: The same means for gamultiobj up to 15,000 variables, and for sp-MODE II up to 5,000
    where: Table 1
    kind: exact
    paper: [[0.897, 0.882, 0.861], [0.607, 0.647]]
    untested: Both need MATLAB, and the scale of the paper's own runs.
  - id: L3
    statement: In Table 1, the hybrid gains on gamultiobj from 1,000 to 15,000 variables
    where: Section 4.2
    kind: ordering
    paper: better with more variables
    consistency: true
  - id: L3b
    statement: Rerun at equal evaluations, the hybrid gains on plain NSGA-II as the variables grow
    where: Section 4.2
    kind: ordering
    paper: better with more variables
  - id: L4
    statement: At 15,000 variables the hybrid takes about 1 GB, gamultiobj 10 GB and sp-MODE II over 16 GB
    where: Section 4.2
    kind: exact
    paper: [1, 10, 16]
    untested: These are the sizes of three MATLAB programs, which we cannot run.
  - id: L5
    statement: At 30,000 and 50,000 variables, both rivals run out of memory
    where: Section 4.2
    kind: exact
    paper: true
    untested: It needs MATLAB. The chapter shows that NSGA-II itself fits with ease.
  - id: L6
    statement: The hybrid needs less than 1 GB for each 5,000 variables
    where: Section 2
    kind: range
    paper: [null, 1]

errata:
  - >-
    The text says that the hybrid does better as the variables grow. In Table 1 it is behind gamultiobj in every
    row where both ran, and the gap does not close. It leads only where no rival ran.
  - >-
    The text has the other algorithms fail from 15,000 variables on, but Table 1 gives gamultiobj's results at that
    size, and they are the best.
  - >-
    Hypervolumes are scaled by the fronts that were found, so rows cannot be compared, least of all those where
    one method ran alone.
  - >-
    LSMOP's first variable runs from 0 to 1, and as an integer it would leave a front of two points. We give it
    1,001 levels. The operators and the population's limit are not stated either: we use simulated binary crossover,
    polynomial mutation and 20 designs, and read "anchors" as the best neighbour on each objective.
  - >-
    The search stops when neither objective's best has improved for five generations. On LSMOP1 to 8 an objective is
    at its best, zero, as soon as the first variable touches a bound, however poor the rest of the front is.
    Our comparisons use a fixed budget instead.
