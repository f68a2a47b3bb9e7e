job: Turn an estimate that multiplies uncertain factors into a distribution, and see which factor it hangs on
citations:
  - title: Sensitivity analysis of computational models that dissolve the Fermi paradox
    authors: [Jurij Nastran, Beno Šircelj, Drago Bokal, Matjaž Gams]
    venue: Information Society 2018, p. 21
  - title: 'From AI to our future I: AI and the Drake equation'
    authors: [Matjaž Gams]
    venue: Information Society 2018, p. 103
evidence: {embedded: paper}

inputs:
  factors: >-
    A CSV or Excel table with a row for each factor, or a YAML file with an entry for each. A factor has a `name`
    and a `distribution`: `uniform` or `log-uniform` from `low` to `high`; `normal` or `log-normal` with 90%
    between `low` and `high` (or with `mean` and `sd`, and `median` and `sigma`); `triangular` or `pert` with a
    `mode` too; `beta` with `alpha` and `beta`; or `constant` with a `value`. A `power` of -1 divides by it.
    A factor that is `at-least-once` is 1 - exp(-m), where m multiplies the factors that are `part_of` it.
example: restudy.methods.models.uncertain_products:write_example
usage:
  - job: Rerun the Drake equation with your own priors
    parameters: {data: "{example}/drake.csv"}
  - job: Find the chance that a city has fewer than 50 piano tuners
    parameters: {data: "{example}/piano-tuners.yml", threshold: "50"}

claims:
  - id: D1
    statement: The seven point estimates multiply to about 270 civilisations
    where: Section 1.2
    kind: value
    paper: 270
    tolerance: 5
    tolerance_reason: two digits are printed
    consistency: true
  - id: D2
    statement: The toy model's point estimate is 100 civilisations
    where: Section 2.1
    kind: value
    paper: 100
    tolerance: 0.5
    tolerance_reason: a whole number is printed
    consistency: true
  - id: D3
    statement: In the toy model, the chance that the galaxy holds no civilisation is 21.45%
    where: Section 2.1
    kind: value
    paper: 0.2145
    tolerance: 0.003
    tolerance_reason: it comes from sampling of unstated size, and this is about three standard errors at 100,000
  - id: D4
    statement: With the priors of Table 1, the chance that N is below 1 is about one half
    where: Section 2.2
    kind: value
    paper: 0.5
    tolerance: 0.05
    tolerance_reason: it is read off a plot, to one digit
    settings: {sigma: 200.0}
  - id: D5
    statement: The toy's chance of being alone rises with every factor added, from one to nine
    where: Section 3.1
    kind: ordering
  - id: D6
    statement: It falls with every step by which the factors are kept further from zero, up to 0.04
    where: Section 3.2
    kind: ordering
  - id: D7
    statement: That fall is larger for log-uniform factors than for uniform ones
    where: Section 3.3
    kind: ordering
  - id: D8
    statement: We are alone in the galaxy with a chance of 53% to 99.6%, and in the universe with one of 39% to 58%
    where: Second paper, p. 106
    kind: range
    untested: These are quoted from Sandberg, Drexler and Ord, and neither paper gives the models behind them.

errata:
  - >-
    The point estimates in section 1.2 multiply to 1,350, not 270. A chance of life of 0.1, in place of the
    printed 0.5, would give 270.
  - >-
    "Alone" has two meanings. The toy's 21.45% is the chance that no civilisation exists, while the figures read
    off the chance that the expected number is below 1, which is 24.6%.
  - >-
    The text and Table 1 give different ranges for the rate of star formation (2 to 16, against 1 to 100), for
    habitable planets (two orders of magnitude, against one) and for detectable civilisations (from 0.001,
    against 0.01). We follow the table.
  - >-
    The rate of life is called log-normal "with a mean of 1", and the base of its logarithm is not given. We take
    1 as the median and use natural logarithms. A true mean of 1 would put the median near e to the power of
    -20,000, and leave the galaxy all but surely empty.
  - >-
    No log-uniform distribution starts at 0, so our sweep of those starts at an offset of 0.005. Their mean also
    moves with the offset, so that sweep changes the expected number of civilisations as well as its spread.
  - >-
    Keeping factors away from zero is presented as a correction. It is rather a different, more confident prior:
    the small products that it removes were computed correctly.
  - >-
    The paper says that its models can estimate how long our civilisation will last, but that lifespan is one of
    their inputs, and no estimate of it is made.
