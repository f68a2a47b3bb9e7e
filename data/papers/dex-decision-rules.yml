job: Evaluate alternatives with a DEX model, and restate its decision tables as the fewest rules
citations:
  - title: 'Complex decision rules in DEX methodology: jRule algorithm and performance analysis'
    authors: [Adem Kikaj, Marko Bohanec]
    venue: Information Society 2018, p. 17
evidence: {embedded: simulated, public: real}
datasets: [dex-models, dex-farm-models]

inputs:
  decisions: >-
    A model saved by DEXi or DEXiWin (`.dxi`), or a folder of them. Or one decision table in CSV or Excel: a
    column for each criterion, the outcome last, and a row for each combination, up to 200,000. List each
    criterion's words from worst to best, since they go on its scale as they first appear.
  alternatives: >-
    Optional. A row for each alternative, with its `name` and a column for each input. A cell holds a word,
    several such as `low;medium` or `>=medium`, or nothing if it is unknown. The other way round, as DEXi
    exports them, works too. Without this file, the alternatives saved in the model are evaluated.
example: restudy.methods.models.dex:write_example
usage:
  - job: Restate a model's tables as rules, and evaluate alternatives with it
    parameters: {data: "{example}/flat.dxi", alternatives: "{example}/flats.csv"}
  - job: Restate one table from a spreadsheet, with the paper's algorithm
    parameters: {data: "{example}/table.csv", method: jrule}

claims:
  - id: D1
    statement: DEX-Rule turns the table for cars into the seven rules of Table 5
    where: Table 5
    kind: exact
    paper:
      - high, *, unacc
      - '*, bad, unacc'
      - medium, acc, acc
      - medium, good, good
      - low, acc, good
      - '>=medium, exc, exc'
      - low, >=good, exc
  - id: D2
    statement: jRule gives the same rules but for the last, which is narrower
    where: Table 6
    kind: exact
    paper:
      - high, *, unacc
      - '*, bad, unacc'
      - medium, acc, acc
      - medium, good, good
      - low, acc, good
      - '>=medium, exc, exc'
      - low, good, exc
  - id: D3
    statement: For unacceptable cars, jRule starts from row 9 and then from row 4, and reduces neither box
    where: Section 4
    kind: exact
    paper: ['row 9, 0 reductions', 'row 4, 0 reductions']
  - id: D4
    statement: jRule does less work than DEX-Rule (the margin is in powers of ten of boxes checked, per table)
    where: Section 5
    kind: ordering
  - id: D5
    statement: DEX-Rule's work grows faster with the size of the table (the margin is between the exponents)
    where: Section 5
    kind: ordering
  - id: D6
    statement: Each algorithm gives fewer rules on some tables, with DEX-Rule keeping every box that it grows
    where: Section 5
    kind: ordering
    paper: no clear winner
  - id: D7
    statement: Each algorithm gives fewer rules on some tables, with DEX-Rule keeping only a cell's first box
    where: Section 5
    kind: ordering
    paper: no clear winner
  - id: D8
    statement: The running times on three models, in seconds for DEX-Rule and for jRule
    where: Table 4
    kind: exact
    paper: [[0.75, 0.2], [1280.0, 0.395], [1.94, 0.98]]
    untested: The three models are not named, nor is the computer.
  - id: D9
    statement: The numbers of rules for three models, from DEX-Rule and from jRule
    where: Table 4
    kind: exact
    paper: [[30, 18], [121, 64], [11, 26]]
    untested: The three models are not named.

errata:
  - >-
    Algorithm 1 adds every valid box that it passes through, while the text and Table 5 keep only boxes that
    cannot grow. We follow the text. It does not say whether one cell may give several rules, as the recursion
    implies. Both readings give Table 5, so we report both.
  - >-
    Algorithm 2 does not define `Increase`. We count the low corner up like an odometer, with the last criterion
    turning fastest, which gives Table 6 exactly.
  - The loop of Algorithm 2 starts at the length of its list and ends at 0, which is one step too many.
  - >-
    Section 2 lets a cell hold an interval of outcomes, but neither algorithm says what to do with one. We treat
    each interval as an outcome of its own.
  - Section 3 points to Table 4 for an example of rules. They are in Table 5.
