job: Forecast football matches, and test the forecasts against the bookmaker
citations:
  - title: A graph-based prediction model with applications
    authors: [András London, József Németh, Miklós Krész]
    venue: Information Society 2018, p. 197
evidence: {embedded: simulated, public: paper}
datasets: [football-odds, football-results]

inputs:
  results: >-
    A CSV or Excel table, or a folder of them, with the columns `date`, `home`, `away`, `home_goals` and
    `away_goals`, and if you have them the decimal odds `odds_home`, `odds_draw` and `odds_away`. Files from
    football-data.co.uk work as they are. A row without goals is a match to forecast.
  apply_to: A table of more matches to forecast, with `home`, `away` and, if you like, `date`.
example: restudy.methods.games.football:write_example
usage:
  - job: Rate the teams, test the models on past matches, and forecast the fixtures
    parameters: {data: "{example}/results.csv", apply_to: "{example}/fixtures.csv"}
  - job: Forecast with the paper's method in place of the Poisson model
    parameters: {data: "{example}/results.csv", apply_to: "{example}/fixtures.csv", method: pagerank}

claims:
  - id: M1
    statement: The bookmaker's Brier scores in four seasons of the Premier League
    <<: &odds
      where: Table 1
      kind: value
      tolerance: 0.000005
      tolerance_reason: five decimals are printed, and nothing is fitted
      settings: {first_day: 50}
    cells: {2011/12: 0.58934, 2012/13: 0.56461, 2013/14: 0.54191, 2014/15: 0.55740}
  - id: M2
    statement: Bradley-Terry's Brier scores in four seasons of the Premier League
    <<: &model
      where: Table 1
      kind: value
      tolerance: 0.01
      tolerance_reason: the gap that the paper itself marks as notable, since it leaves details of the models open
      settings: {first_day: 50, window: 40}
    cells: {2011/12: 0.60864, 2012/13: 0.59744, 2013/14: 0.55572, 2014/15: 0.60126}
  - id: M3
    statement: The PageRank method's Brier scores in four seasons of the Premier League
    <<: *model
    settings: &pagerank {first_day: 50, window: 40, decay: 0.98, teleport: 0.1}
    cells: {2011/12: 0.59653, 2012/13: 0.58166, 2013/14: 0.59406, 2014/15: 0.60966}
  - id: M4
    statement: The bookmaker's Brier scores in four seasons of the Bundesliga
    <<: *odds
    untested: The public copies of 2013/14 and 2014/15 have no odds.
    cells: {2011/12: 0.58945, 2012/13: 0.57448, 2013/14: 0.55724, 2014/15: 0.57268}
  - id: M5
    statement: Bradley-Terry's Brier scores in four seasons of the Bundesliga
    <<: *model
    cells: {2011/12: 0.59994, 2012/13: 0.59794, 2013/14: 0.57803, 2014/15: 0.60349}
  - id: M6
    statement: The PageRank method's Brier scores in four seasons of the Bundesliga
    <<: *model
    settings: *pagerank
    cells: {2011/12: 0.59097, 2012/13: 0.58622, 2013/14: 0.60125, 2014/15: 0.60604}
  - id: M7
    statement: The bookmaker's Brier scores in four seasons of La Liga
    <<: *odds
    untested: The public copies of 2013/14 and 2014/15 have no odds.
    cells: {2011/12: 0.54598, 2012/13: 0.56417, 2013/14: 0.57908, 2014/15: 0.52317}
  - id: M8
    statement: Bradley-Terry's Brier scores in four seasons of La Liga
    <<: *model
    cells: {2011/12: 0.57837, 2012/13: 0.58916, 2013/14: 0.58016, 2014/15: 0.55888}
  - id: M9
    statement: The PageRank method's Brier scores in four seasons of La Liga
    <<: *model
    settings: *pagerank
    cells: {2011/12: 0.58736, 2012/13: 0.60205, 2013/14: 0.60473, 2014/15: 0.56172}
  - id: M10
    statement: In Table 1, the bookmaker has the best score in all twelve seasons
    where: Section 3
    kind: exact
    paper: 12
    consistency: true
  - id: M11
    statement: In Table 1, Bradley-Terry beats the PageRank method in more than half of the seasons
    where: Section 3
    kind: ordering
    paper: slightly more than half
    consistency: true
  - id: M12
    statement: The scores in Table 1 are of forecasts from game day 41 on
    where: Section 3
    kind: exact
    paper: 41
  - id: M13
    statement: The bookmaker forecasts better than both of the paper's models
    where: Section 3
    kind: ordering
    settings: *pagerank
  - id: M14
    statement: Bradley-Terry forecasts better than the PageRank method, on the whole
    where: Section 3
    kind: ordering
    settings: *pagerank

errata:
  - >-
    The text starts its forecasts on game day 41, but the bookmaker's column of Table 1 is that of a start on
    day 50. We found this day by trying each in turn, and use it for every column.
  - >-
    The method treats a fixture's 36 shifts as independent, although all of them come from one graph and two
    numbers. That makes the formula a useful heuristic, not an application of Bayes' theorem.
  - >-
    Table 1 marks gaps of 0.01 between the two models in bold, with no measure of uncertainty. One season
    supplies about 200 forecasts, which is too few to tell such a gap from chance.
  - >-
    Four details are left open, and we had to choose. The link between a team's two nodes does not fade. Early
    shifts come from shorter windows. A score above five goals stays in the graph but trains no density of
    scores that happened. Bradley-Terry has a weak prior, without which a team that has never won has no rating.
