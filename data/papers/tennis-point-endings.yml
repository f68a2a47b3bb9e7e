job: Call tennis points as winners, forced errors or unforced errors, and list those that need a second look
citations:
  - title: Opis zmagovalne rešitve na mednarodnem tekmovanju o napovedovanju izida točk v tenisu
    english: The winning solution in an international competition on predicting the outcome of tennis points
    authors: [Miha Mlakar, Scott Sobel]
    venue: Information Society 2018, p. 66
evidence: {embedded: simulated, public: paper}
datasets: [tennis-points]

inputs:
  points: >-
    A CSV or Excel table, or a folder of them, with a row for each rally and the tracking columns of Tennis
    Australia's release, in metres and seconds. The example files show them all. `outcome` is `W`, `FE`, `UE`, or
    blank for a point to call. `id`, `gender` and `match` are optional. With `match`, whole matches are held out.
  apply_to: More points to call, in the same columns. With `data=public`, the Australian Open trains the model.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.games.tennis:write_example
usage:
  - job: Learn from labelled points, check their labels, and call new ones
    parameters: {data: "{example}/points.csv", apply_to: "{example}/new-points.csv"}
  - job: Learn with all of the paper's features, which is far slower
    parameters: {data: "{example}/points.csv", features: all, folds: "2"}

claims:
  - id: T1
    statement: The numbers of winners, forced errors and unforced errors among the 10,000 points
    where: Section 2
    kind: exact
    cells: {W: 3352, FE: 2272, UE: 4376}
  - id: T2
    statement: Under 1% of the points are winners that landed out
    where: Section 2
    kind: range
    paper: [0, 0.01]
  - id: T3
    statement: Men and women have very similar shares of the outcomes, which we take as gaps of under 5 points
    where: Section 2
    kind: range
    paper: [0, 0.05]
  - id: T4
    statement: The log loss on the contest's two hidden test sets
    where: Section 5
    kind: value
    cells: {public: 0.179, private: 0.188}
    tolerance: 0.0005
    tolerance_reason: three decimals are printed
    untested: The labels of the test points are not in the public copy.
  - id: T5
    statement: The model calls 94.5% of points rightly (we score held-out points, with all features, untuned)
    where: Section 5
    kind: value
    paper: 0.945
    tolerance: 0.01
    tolerance_reason: the sampling error of an accuracy on the contest's 3,000 test points
    settings: &folds {folds: 5}
  - id: T6
    statement: The share of each outcome that the model calls rightly, scored in the same way
    where: Table 2
    kind: value
    cells: {W: 0.982, FE: 0.890, UE: 0.946}
    tolerance: 0.02
    tolerance_reason: the sampling error of a share among about a third of 3,000 test points
    settings: *folds
  - id: T7
    statement: Forced errors are the hardest to call
    where: Section 5
    kind: ordering
  - id: T8
    statement: Table 2, weighted by the numbers of training points, gives the accuracy of 94.5%
    where: Section 5
    kind: value
    paper: 0.945
    tolerance: 0.001
    tolerance_reason: both the accuracy and the table are rounded to a tenth of a point
    consistency: true
  - id: T9
    statement: Pooling men and women improves the model
    where: Section 6
    kind: ordering
  - id: T10
    statement: Tuning the depth and the least weight of a leaf, then lowering the rate, improves the model
    where: Section 6
    kind: ordering
    seed_sensitive: true
  - id: T11
    statement: Features from knowledge of the game improve the model
    where: Section 6
    kind: ordering
    seed_sensitive: true
  - id: T12
    statement: Arithmetic on every pair of numeric columns improves the model
    where: Section 3
    kind: ordering

errata:
  - The paper does not say on which points its accuracy and Table 2 were measured.
  - >-
    The introduction gives 95% for winners and 98% for unforced errors. Table 2 has them the other way round, and
    only the table's order gives the overall 94.5%.
  - >-
    The distance from the centre is taken as 8.23 m less the distance from the sideline. That is the whole width of
    the court, and we use half of it. Trees are not affected by the shift, but the geometry is.
  - >-
    Table 1 gives the net clearance in centimetres, as the contest's own notes do, but the values are metres. It
    also words the two `outside` columns as "inside", where true means out.
  - >-
    Step 5 derives who hit the last shot from the length of the rally, which repeats a given column in every row.
    In step 4, the mean of two columns is to a tree the same feature as their sum.
  - >-
    No formulas are given for the eight features of the game, nor the tuned settings, the folds or the least
    variance. Ours are in the library. The distance run is already a column, so we add its sideways part.
