job: Merge experts' maps of what affects what, ask the result what would happen if, and rank diagnoses
citations:
  - title: Ασαφή γνωστικά δίκτυα σε ιατρικές εφαρμογές – διαγνωστικά εργαλεία
    english: Fuzzy cognitive maps in medical applications – diagnostic tools
    authors: [Georgios Angelis]
    venue: University of Patras, diploma thesis, 2012
evidence: {embedded: real, public: real}
datasets: [dermatology, striped-bass-maps, clotting-map]
caution: This is research code, not a medical device.
inputs:
  maps: >-
    Experts' maps in CSV or Excel: one for each file of a folder, each sheet of a workbook, or each name in an
    `expert` column. A map is a square matrix whose rows act on its columns, or a list with `cause`, `effect` and
    `weight`. Weights are numbers from -1 to 1, or words: `zero`, or `positive` or `negative` with `weak`,
    `medium`, `strong` or `very strong`. Up to 1,000 concepts.
  scenarios: >-
    Optional. `scenario`, `concept` and `value`: a row for each concept to hold. Without it, each concept is
    held at 1 in turn.
  targets: Optional. `concept`, `low` and `high`. The weights are tuned until these concepts rest in these ranges.
  cases: >-
    Diagnosed cases to learn a map from, in CSV, Excel or ARFF: a row for each, a `diagnosis` (or name that column
    with `label`), optionally a `case` name, and findings that are numbers, yes or no, or categories.
  apply_to: >-
    Cases to rank the diagnoses for. The map comes from `model` or `cases`. With neither it is the experts' map,
    and the findings must be named as its concepts and lie between 0 and 1.
  model: The `model.json` of an earlier run on `cases`.
  sets: >-
    A controller's words: `variable`, `term`, `shape` (`triangle`, `trapezoid`, `bell`, `gaussian`, `sigmoid`,
    or for a Sugeno output `constant` or `linear`) and its numbers in `a`, `b`, `c`, `d`, in MATLAB's order. List the
    output last.
  rules: >-
    A column for each variable and a row for each rule. A blank or `any` leaves an input out. A column `joined by`
    may hold `or`. Up to 5,000 rules, over at most 100,000 combinations of terms.
  measurements: A column for each input of the controller, and a row for each reading.
example: restudy.methods.models.cognitive_maps:write_example
usage:
  - job: Merge experts' maps, score the experts, and try scenarios
    parameters: {data: "{example}/maps", scenarios: "{example}/scenarios.csv"}
  - job: Rank diagnoses with the experts' map
    parameters: {data: "{example}/maps", apply_to: "{example}/new-cases.csv"}
  - job: Learn a map from diagnosed cases, score it, and rank diagnoses for new ones
    parameters: {cases: "{example}/cases.csv", apply_to: "{example}/new-cases.csv"}
  - job: Turn measurements into a control value
    parameters: {sets: "{example}/sets.csv", rules: "{example}/rules.csv", measurements: "{example}/measurements.csv"}
  - job: Do all that a folder's files allow, each named for its role
    parameters: {data: "{example}"}
claims:
  - id: F1
    statement: The shortcut puts the centre of "positive medium" at 0.5.
    where: p. 60
    kind: value
    paper: 0.5
    tolerance: 0.0005
    tolerance_reason: half of the last digit that the example prints
    consistency: true
  - id: F2
    statement: Of the five experts in the example, A, B and C decide the weight.
    where: pp. 60-61
    kind: exact
    paper: [A, B, C]
    consistency: true
  - id: F3
    statement: The halves of their triangles have these midpoints.
    where: p. 61
    kind: value
    cells: {A1: 0.375, A2: 0.675, B1: 0.675, B2: 0.875, C: 0.875}
    tolerance: 0.0005
    tolerance_reason: half of the last printed digit
    consistency: true
  - id: F4
    statement: >-
      The mean of those midpoints is the centre of area of the three words. The printed result is missing from our
      copy, so 0.695 is the mean of the printed midpoints.
    where: p. 61
    kind: value
    paper: 0.695
    tolerance: 0.0005
    tolerance_reason: half of the last printed digit
    consistency: true
  - id: F5
    statement: Four experts who say large, very large (twice) and extremely large give a weight of 0.867.
    where: pp. 62-64
    kind: value
    paper: 0.867
    untested: >-
      The triangles are in a figure that our copy lacks. Peaks at 0.8, 0.9 and 1 do give this number, but we chose
      them with the answer in view, so that confirms nothing.
  - id: F6
    statement: At A = 179, B = 0.399 and C = 0.608 the controller gives 24.4.
    where: p. 86
    kind: value
    paper: 24.4
    untested: Of the controller's fourteen fuzzy sets, only one is given in the text. The rest are in lost figures.
  - id: F7
    statement: >-
      With one step of memory, a map moves to its steady state more smoothly. Measured as the fall in the largest
      jump of any concept, from random starts.
    where: pp. 45-46
    kind: ordering
  - id: F8
    statement: >-
      Nonlinear Hebbian learning brings chosen concepts into their desired ranges. Measured as the share of
      reachable targets, 0.02 wide, that it meets, less one half. The targets and that bar are our own, so this
      cannot refute the thesis.
    where: pp. 76-77
    kind: ordering
  - id: F9
    statement: Balanced differential Hebbian learning does better than the plain differential rule.
    where: p. 75
    kind: ordering
    untested: The thesis cites this from others, and the balanced rule's formula is missing from our copy.
  - id: F10
    statement: A competitive map diagnoses injuries of the knee.
    where: p. 87 onwards
    kind: ordering
    untested: Our copy ends at p. 90, before the model's concepts, weights and results.
errata:
  - >-
    On p. 61, two midpoints are printed as 0.675. Both lie between 0.5 and 0.75, so both should be 0.625.
  - >-
    The shortcut of p. 60 is not the centre of area. A right triangle balances a third of the way along its base,
    not half, and the shortcut counts overlaps twice.
  - >-
    The controller (p. 85) has no rule for A low, B good and C high, or for its mirror image. Its rule for two high
    substances is listed twice.
  - >-
    An expert's penalty is a factor on p. 55 and a drop of 0.1 on p. 56. We multiply by 0.9. The 80% agreement that
    p. 56 asks for appears in no step of our copy, so we only flag the arrows below it.
  - >-
    A logistic function cannot give the weights from -1 to 1 that p. 54 asks of it, since it is never negative.
  - >-
    The fourth expert on p. 63 answers "extremely large", which is not among the seven terms of p. 62.
