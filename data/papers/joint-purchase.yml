job: Agree on a group order, and split its bill fairly
citations:
  - title: A protocol for joint acquisition of heterogeneous resources
    authors: [Gregor Grasselli]
    venue: Information Society 2018, p. 449
evidence: {embedded: simulated}

inputs:
  bundles: >-
    A CSV or Excel table with a row for each bundle: `buyer`, `limit` (the most that they would pay for it), a
    column of amounts for each resource and, if you like, a name for its `level`. Each of a buyer's bundles must
    hold the next smaller one. Up to 500 buyers, with 10 bundles each and 10 resources.
  tariff: >-
    A table of `resource`, `from` and `price`, where the price is for each unit beyond `from`. Or a formula, in a
    `.txt` file or as the parameter `cost`, with `+ - * / ^`, `sqrt`, `log`, `exp`, `min`, `max` and
    `tiers(amount, price, threshold, price, ...)`.
example: restudy.methods.markets.group_orders:write_example
usage:
  - job: Settle an order under a tariff with tiers
    parameters: {data: "{example}/bundles.csv", tariff: "{example}/tariff.csv"}
  - job: Settle it under a formula, and split the bill by the Shapley value
    parameters: {data: "{example}/bundles.csv", cost: "0.6 * (power^2 + heat^2)", rule: shapley}

claims:
  - id: J1
    statement: An increasing path meets each level of cost exactly once (we count the departures)
    where: Section 2, Theorem 1
    <<: &count
      kind: exact
      paper: 0
      consistency: true
  - id: J2
    statement: The protocol ends, since each refusal shortens a list (we count rounds beyond that bound)
    where: Section 3
    <<: *count
  - id: J3
    statement: Demands that would cost the same alone pay the same
    <<: &gap
      where: Section 4.1
      kind: value
      paper: 0
      tolerance: 1.0e-9
      tolerance_reason: the largest gap in any payment should be rounding alone
      consistency: true
  - id: J4
    statement: A payment stays the same when a dearer demand moves along its path and stays dearer
    <<: *gap
  - id: J5
    statement: No payment changes with the units of the resources
    <<: *gap
  - id: J6
    statement: >-
      A buyer who shuns risk gains nothing by lying (we count the kinds of buyer who put comfort first and have a
      lie that sometimes gains and never loses)
    where: Abstract
    kind: exact
    cells: {surcharge: 0, discount: 0}
  - id: J7
    statement: The formula for one resource covers the bill (we measure its shortfall for demands of 1, 2 and 3)
    <<: *gap
    where: Section 3.1
    tolerance_reason: the shortfall should be rounding alone

errata:
  - >-
    The formula for one resource in Section 3.1, as it stands in our copy, leaves out the smaller demands and
    does not cover the bill. It also disagrees with the sentence before it about the first buyer. The words
    describe the serial rule correctly, so this looks like a slip in the formula alone.
  - >-
    Our copy lacks most of Section 2 and equation 1. We rebuilt the rule from Section 3.1 and from the serial
    rule that it cites. We found no argument for the abstract's claim about lying, nor a definition of a buyer
    who shuns risk, so that definition is ours.
  - >-
    Bundles are listed in order of value, but a path must increase in every resource. So we require each bundle
    to hold the one before. A buyer cannot offer more gas in place of less power.
  - >-
    The cost must be continuous and increasing. That rules out two common kinds of tariff, the fixed fee and the
    discount on all units once a threshold is passed. We refuse both.
