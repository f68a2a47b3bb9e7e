job: Route maintenance technicians, and see what each cut in waiting for repairs would cost
citations:
- title: 'A bi-objective maintenance-routing problem: service level consideration'
  authors: [Mohammad Rahimi, El-Ghazali Talbi]
  venue: Information Society 2018, p. 233
evidence: {embedded: simulated, public: real}
datasets: [site-dependent-routes]

inputs:
  sites: >-
    A table of up to 500 sites and one named `depot`: `site`, with `x` and `y` in km or `latitude` and `longitude`.
    Optional are the `earliest` and `latest` start, as times of day or minutes, and the `penalty` for each minute
    late, which is otherwise 1. Or a folder that holds it beside the other tables, each named by its role.
  technicians: >-
    A table of `technician`, `wage` by the hour, and the minutes of a `service` and a `repair`. An optional `sites`
    lists where each may go.
  breakdowns: Optional. A table of `site` and `period`, counted from 1.
example: restudy.methods.optimisation.maintenance:write_example
usage:
  - job: Find the trade-offs, and route the cheapest plan
    parameters: {data: "{example}/company"}

claims:
  - id: R1
    statement: Cost runs from 402 to 1,053, and waiting from 6 to 14
    <<: &private {kind: exact, untested: The paper's random instance and its generator are not given.}
    where: Table 1
    paper: [402, 1053, 6, 14]
  - id: R2
    statement: Each plan of Table 2 is the best of the five under its own weight on cost
    where: Table 2
    kind: exact
    cells: {"0": true, "0.3": true, "0.5": true, "0.7": true, "1": true}
    consistency: true
  - id: R3
    statement: Each weighting takes 133 to 166 seconds to solve
    <<: *private
    where: Table 2
    paper: [133, 166]
  - id: R4
    statement: Going from the cheapest plan to the promptest cuts waiting by 57%, and adds 62% to the cost
    where: Sections 3 and 4
    kind: value
    cells: {waiting: 0.57, cost: 0.62}
    tolerance: 0.005
    tolerance_reason: whole percents are printed
    consistency: true

errata:
  - From 402 to 1,053 is 162% more cost. The printed 62% is the saving in the other direction.
  - >-
    The cost of 1,053 comes from minimising waiting alone, so it need not be the cheapest plan with that waiting.
  - >-
    The breakdowns are called unforeseen, but the model knows them all in advance, and servicing does not make
    them rarer.
  - >-
    Whether a repair may come in the period of its breakdown is not said. The least waiting in Table 1 is above
    zero, so by default we allow it from the next period on.
