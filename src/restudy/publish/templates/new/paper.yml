job: Forecast one column from another
citations:
  - title: The paper's own title
    authors: [Its authors]
    venue: Where and when it appeared
evidence: {embedded: simulated}
datasets: []

inputs:
  points: A CSV or Excel table with the columns `x` and `y`.
example: restudy.methods.@PART@.@PACKAGE@:write_example
usage:
  - job: Fit a line to the first points, and test it on the rest
    parameters: {data: "{example}/points.csv"}

claims:
  - id: C1
    statement: A line forecasts better than the mean
    where: the page or table that says so
    kind: ordering
    settings: {train_share: 0.7}

errata: []
