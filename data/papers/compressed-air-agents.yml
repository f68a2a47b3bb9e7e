job: Try learning agents on a compressed air network, or measure how a logged pressure met its faults
citations:
  - title: The influence of communication structure on performance of an agent-based distributed control system
    authors: [Andreja Malus, Rok Vrabič, Dominik Kozjek, Peter Butala, Matjaž Gams]
    venue: Information Society 2018, p. 13
evidence: {embedded: simulated}
caution: The agents explore by switching at random. Try them in simulation, never on a real pressure vessel.

inputs:
  network: >-
    A YAML file of `vessels`, `compressors`, `valves` and `consumers`, with a `fault` and `links` if you like. The
    example explains each field. Or, together with `faults`, a pressure log: a table with `time` (seconds or
    date-times) and `pressure` (bar above the atmosphere).
  demand: >-
    A table with `time` and a column for each consumer, from 0 (off) to 1 (on). It is repeated if it is shorter
    than the run. Without it, the consumers switch at random.
  faults: A table with the `start` and `end` of each fault in a pressure log.
  model: Agents that an earlier run trained, to be tried on this network and demand without further learning.
example: restudy.methods.control.compressed_air:write_example
usage:
  - job: Compare the schemes of links on a network with a logged demand, in two runs each
    parameters: {data: "{example}/network.yml", demand: "{example}/demand.csv", scale: 0.4}
  - job: Measure robustness and resilience in a pressure log
    parameters: {data: "{example}/pressure.csv", faults: "{example}/faults.csv"}

claims:
  - id: C1
    statement: The drop in pressure shrinks over each of the first four faults
    where: Section 6, Figure 4
    kind: ordering
  - id: C2
    statement: 50 s after the first fault, the pressure is about the same in all schemes (we allow 0.3 bar)
    where: Figure 5a
    kind: ordering
  - id: C3
    statement: Recovery from the fourth fault is slower in schemes A and B than in C, D and E
    where: Figure 5b
    kind: ordering
  - id: C4
    statement: Robustness improves with time, and alike in all schemes (we allow 0.05)
    where: Figure 6a
    kind: ordering
    cells: {improves: in all schemes, alike: similar}
  - id: C5
    statement: Resilience rises with time in C, D and E, and falls in A and B
    where: Figure 6b
    kind: ordering
    cells: {rises: 'in C, D and E', falls: in A and B}
  - id: C6
    statement: Linking all pairs recovers no faster than linking along the air (we allow 10 s)
    where: Section 1
    kind: ordering

errata:
  - >-
    No volume, flow, leak rate or plant equation is printed, so the results cannot be rerun. We fixed a plausible
    plant before measuring anything, with one sensor for the two consumers on each pipe.
  - >-
    Five details of the agents are open. Ours act at random until the first fit, and in 5% of decisions after it.
    They learn from their whole history, draw each horizon at random, and hear messages one second late.
  - >-
    The usual controller with two thresholds is described but not run, and energy, which motivates the work, is
    not measured.
  - >-
    That links do not affect robustness is read from a figure, with no test. Such a claim needs a margin within
    which a difference counts as none.
  - >-
    The last fault ends 100 s before the run does, so a slower recovery cannot be seen. We mark such a case as not
    recovered, and compare the first fault with the fourth.
  - The text refers to Figure 3 for the schemes of links, which are in Figure 2.
