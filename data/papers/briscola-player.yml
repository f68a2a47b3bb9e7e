job: Find the best move in Briscola, and read the cards in a photograph
citations:
  - title: 'BRISCOLA: Being Resourceful In Stacking Cards - Opponent, Lament Away!'
    authors: [Vito Janko, Nejc Mlakar, Jani Bizjak]
    venue: Information Society 2018, p. 29
evidence: {embedded: paper, public: paper}
datasets: [briscola-deck]

inputs:
  positions: >-
    A CSV or Excel table with a row for each position: `hand`, `trump` and, where there are any, the cards
    `played` in finished tricks and the card `led`. Write cards as `3 of cups`, `asso di denari` or `10_spade`.
  photos: A photograph of the table, or a folder of them. A card should be at least a sixth as long as the picture.
  deck: With `photos`, a folder of your deck's 40 faces, each cropped to the card and named like `3_cups.png`.
example: restudy.methods.games.briscola:write_example
usage:
  - job: Rank the moves in each position
    parameters: {data: "{example}/positions.csv"}
  - job: Read the cards in photographs
    parameters: {photos: "{example}/photos", deck: "{example}/deck"}

claims:
  - id: C1
    statement: Greedy wins 74% of its games against Random
    <<: &table
      where: Table 1
      kind: value
      tolerance: 0.03
      tolerance_reason: the sampling error of the paper's 1,000 games
    paper: 0.74
  - id: C2
    statement: Heuristic's share of wins, with rules that the paper does not list
    <<: *table
    cells: {Random: 0.87, Greedy: 0.79}
  - id: C3
    statement: Probable's share of wins, with rules that the paper does not list
    <<: *table
    cells: {Random: 0.86, Greedy: 0.82, Heuristic: 0.58}
  - id: C4
    statement: Calculator's share of wins
    <<: *table
    seed_sensitive: [Random]
    cells: {Random: 0.94, Greedy: 0.85, Heuristic: 0.66, Probable: 0.60}
  - id: C5
    statement: A share of wins over 1,000 games moves by about two points between runs
    where: Section 4
    kind: value
    paper: 0.02
    tolerance: 0.01
    tolerance_reason: one digit is printed; we take the half-width of the 95% range for Heuristic against Random
  - id: C6
    statement: Each of Calculator's three modes of search adds to its strength
    where: Section 2
    kind: ordering
    cells: {sampled: helps, enumerated: helps, exact: helps}
  - id: C7
    statement: Calculator's ten results against people average 69%
    where: Table 2
    kind: value
    paper: 69
    tolerance: 0.5
    tolerance_reason: a whole number is printed
    consistency: true
  - id: C8
    statement: SIFT reads every card but the low coins, in 1 to 15 seconds a frame
    where: Sections 3 and 4
    kind: ordering
    untested: No labelled photographs of games are public. Our test is on rendered tables.
  - id: C9
    statement: YOLO reads half of the overlapping cards
    where: Section 4
    kind: value
    paper: 0.5
    tolerance: 0.05
    tolerance_reason: a rough figure
    untested: It needs a thousand labelled photographs and three days on a GPU.
  - id: C10
    statement: Each agent beats the one before it
    where: Section 4
    kind: ordering
    cells: {Greedy: wins, Heuristic: wins, Probable: wins, Calculator: wins}

errata:
  - >-
    As printed, the rule for a trick lets any trump that is played second win, even against a higher one. We use
    the standard rule, and the standard values of the cards, which are not printed.
  - Section 2 speaks of five human opponents, and Section 4 of ten.
  - >-
    A share of 1,000 games is uncertain by two to three points, so Table 1's 87 and 86 against Random do not differ.
