job: Forecast children's height, weight and fitness at 18, and summarise them by region
citations:
  - title: Forecasting the physical fitness and all-cause mortality based of schoolchildren’s fitness measurements
    authors: [Matej Cigale, Anton Gradišek, Miha Mlakar, Mitja Luštrek]
    venue: Information Society 2018, p. 443
evidence: {embedded: simulated, public: real}
datasets: [berkeley-growth]
caution: This is research code, not a medical device. It is meant for groups, and gives no advice on any one child.
inputs:
  measurements: >-
    Given as `data`: a CSV or Excel table, or a folder of them, with a row for each child and visit. It has
    `child`, `age` in years (or `age_months`, or the dates `born` and `date`), if possible `sex`, optionally
    `region`, and a column for each measure: `height_cm` (or `_mm`, `_m`, `_in`), `weight_kg` (or `_lb`),
    `sit_ups`, `run_600m_s`, `run_60m_s`, or any other number. Years may be missed. At least 20 children must
    have reached `adult_age`.
  apply_to: More children to forecast, in the same layout.
  model: The `model.json` of an earlier run. With it, no child needs to be grown up.
example: restudy.methods.body.growth:write_example
usage:
  - job: Learn from the children who have reached 18, test that, and forecast the rest
    parameters: {data: "{example}/measurements.csv"}
  - job: Forecast another school's pupils
    parameters: {data: "{example}/measurements.csv", apply_to: "{example}/pupils.csv"}
claims:
  - id: G1
    statement: The two baselines' mean errors in height at 18, in mm
    <<: &table
      where: Table 1
      kind: value
      tolerance: 0.05
      tolerance_reason: one decimal is printed
      settings: &ages {first_age: 6, adult_age: 18}
    cells: {percentile: 36.0, average-growth: 34.3}
  - id: G2
    statement: Linear regression's mean error in height at 18, in mm
    <<: *table
    paper: 27.5
  - id: G2b
    statement: Linear regression forecasts height better than both baselines
    where: Table 1
    kind: ordering
    settings: *ages
    cells: {with-sex: null, without-sex: null}
  - id: G3
    statement: The other learners' mean errors in height at 18, in mm
    <<: *table
    cells: {tree: 38.9, logistic: 41.2, svm: 52.3}
  - id: G3b
    statement: Linear regression forecasts height better than each of the other learners
    where: Table 1
    kind: ordering
    settings: *ages
    cells: {tree: null, logistic: null, svm: null}
  - id: G4
    statement: The other measures behave alike, with linear regression ahead of both baselines
    where: Section 4
    kind: ordering
    settings: *ages
    cells: {weight: null, strength: null}
  - id: G5
    statement: >-
      Errors fall only in the last few years. Measured as how much more linear regression's error in height falls
      from age 13 to 17 than from 6 to 13.
    where: Section 4, Figures 2 to 5
    kind: ordering
    settings: *ages
  - id: G6
    statement: An estimate of the age of fastest growth improves the forecast of height
    where: Section 4
    kind: ordering
    settings: *ages
errata:
  - >-
    The paper does not say whether its models know a child's sex, nor how children were split between training
    and testing. Most of its errors lie between ours with and without sex, so we cannot tell.
  - >-
    Logistic regression chooses among classes, and the paper does not say how it forecast a height. We give it
    classes of 1 cm. The SVM has no settings, so we show the usual defaults, and a version with scaled inputs.
  - >-
    In Table 2, which the text calls Table 4, the second quarter of sit-ups has a larger risk (61%) than the
    third (32%). We keep the figures as printed.
  - >-
    The paper looks up risks from forecasts. But forecasts huddle round the mean, which empties the extreme bands
    of BMI where the risk lies. We average over each forecast's whole distribution.
