job: Schedule orders on production lines, trading late orders against workers and changeovers
citations:
- title: From a production scheduling simulation to a digital twin
  authors: [Gregor Papa, Peter Korošec]
  venue: Information Society 2018, p. 249
evidence: {embedded: simulated, public: real}
datasets: [tardiness-benchmarks]

inputs:
  orders: >-
    A table of up to 5,000 rows of `order`, `product`, `quantity` and `due`: a date, or a working day counted from 1.
    Or a folder that holds it beside the other tables, each named by its role.
  lines: A table of `line`, `product`, `rate` in pieces an hour and `workers`, with a row for each product that a line makes.
  changeovers: Optional. A table of `from`, `to` and `minutes`, where `*` is any product. Without it they take no time.
  stock: Optional. A table of `product` and `quantity`.
  previous: Optional. An earlier `schedule.csv`, whose open orders are kept for the first `fixed_days`.
example: restudy.methods.optimisation.scheduling:write_example
usage:
  - job: Find the trade-offs, and write the schedule with the fewest late orders
    parameters: {data: "{example}/factory"}
  - job: Plan again with the first days kept, and quote a date for a new order
    parameters:
      {data: "{example}/factory", previous: runs/production-schedule-1/schedule.csv, new_product: P3, new_quantity: "200"}

claims:
  - id: P1
    statement: Trying all schedules of n orders on five lines takes n! times 5 to the n evaluations (as its logarithm)
    where: Table 1
    kind: value
    cells: {7 orders: 8.5955, 8 orders: 10.1987, 9 orders: 11.8506}
    tolerance: 0.002
    tolerance_reason: the printed 3.94e8, 1.58e10 and 7.09e11 have three digits
    consistency: true
  - id: P2
    statement: On small cases the search finds the whole exact front
    where: Table 1
    kind: exact
    paper: 1.0
  - id: P3
    statement: For seven orders the search takes 17 s, and trying all schedules 22 s
    where: Table 1
    kind: exact
    paper: [17, 22]
    untested: These are times on the authors' computer, for cases that are not public.
  - id: P4
    statement: The front of the first task reaches 18 late orders, 631 workers, 353 minutes and 127 days
    <<: &private {kind: exact, untested: The company's orders are not public.}
    where: Table 2
    paper: [18, 631, 353, 127]
  - id: P5
    statement: The front of the second task reaches 16 late orders, 538 workers, 355 minutes and 59 days
    <<: *private
    where: Table 3
    paper: [16, 538, 355, 59]
  - id: P6
    statement: In the tables, the front has no more late orders than a search for those alone
    where: Section 5.3
    kind: range
    cells: {Task 1: [null, 0], Task 2: [null, 0]}
    consistency: true
  - id: P7
    statement: Allowing 16 or 17 late orders narrows 518 schedules to 14
    <<: *private
    where: Section 6
    paper: [518, 14]
  - id: P8
    statement: One schedule of the front is no worse on all four objectives than that of a search for late orders alone
    where: Section 5.3
    kind: ordering

errata:
  - >-
    The count of all schedules takes most of them many times over, since the order between lines does not matter.
    Seven orders have 1,663,200 different schedules, 237 times fewer.
  - >-
    In Table 3 the front's best has 16 late orders and the single-objective search has 15, so a little is lost. The
    tables' minima also come from different schedules, and so do not show one that is better on every count.
  - >-
    The simulation and the local searches are in earlier papers. Ours are our own: stock goes out by due date, a
    line's crew counts for each day on which it runs, and a move shifts or swaps an order or groups it with its like.
