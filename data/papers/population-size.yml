job: Find a design's best trade-offs, and the population size that reaches them soonest
citations:
  - title: Study on reducing turn-around time of multi-objective evolutionary algorithm on an industrial problem
    authors: [Hiroaki Fukumoto, Akira Oyama]
    venue: Information Society 2018, p. 237
evidence: {embedded: real}

inputs:
  problem: >-
    A text file with a line for each variable (`width from 1 to 9`, then `integer` if it is whole), for any named
    part (`area = pi * width^2`), for each of two objectives (`minimise cost = 3 * area`, or `maximise`) and for
    each constraint (`subject to area <= 50`). Formulas may use `+ - * / ^`, `sqrt`, `exp`, `log`, `sin`, `cos`,
    `abs`, `min` and `max`.
example: restudy.methods.optimisation.population_size:write_example
usage:
  - job: Find the trade-offs of a disc brake, and the best population for 200 parallel evaluations
    parameters: {data: "{example}/problem.txt", sizes: "[50,200]", workers: 200, generations: 30}

claims:
  - id: Z1
    statement: With random mates, the largest population ends at a higher hypervolume than the smallest
    where: Figure 1
    kind: ordering
    cells: &both {MW1: higher, MW3: higher}
  - id: Z1b
    statement: With random mates, the largest population's result varies less from run to run
    where: Figure 1
    kind: ordering
    cells: {MW1: less, MW3: less}
  - id: Z2
    statement: With random mates, a population of 3,162 pulls clear of one of 1,000 near generation 200
    where: Section 2.3
    kind: exact
    paper: 200
    untested: It needs the evaluator of the Mazda car-body problem, which we do not have.
  - id: Z3
    statement: A quarter of the way in, the gain from a large population is higher with tournaments than with random mates
    where: Figure 2
    kind: ordering
    cells: *both
  - id: Z4
    statement: A hypervolume of 0.2 takes about 300 generations with 300 designs, and 160 with 1,000
    where: Figure 3
    kind: exact
    paper: [300, 160]
    untested: It needs the evaluator of the Mazda car-body problem, which we do not have.
  - id: Z5
    statement: In the largest population, stronger selection reaches the target in fewer generations than random mates
    where: Figure 3
    kind: ordering
    cells: {MW1 Tournament: fewer, MW1 Elitist: fewer, MW3 Tournament: fewer, MW3 Elitist: fewer}
  - id: Z6
    statement: In the smallest population, the elitist tournament ends worse than the plain one
    where: Section 2.4
    kind: ordering
    cells: {MW1: worse, MW3: worse}

errata:
  - >-
    The paper sets evaluations aside on purpose, but its own example shows their price: going from 300 designs to
    1,000 cuts the generations from 300 to 160, and raises the evaluations from 90,000 to 160,000. It does not say
    which mate selection that example uses.
  - >-
    Splitting the population into subproblems is said to protect diversity, but NSGA-II without them is not run.
  - >-
    Sizes of 316 and 3,162 cannot be split into groups of ten, so we round them. The operators and the constraint
    ranking are cited and not printed. We use simulated binary crossover and polynomial mutation, rank constraints
    within each group, and put last the designs that fill up a short group.
