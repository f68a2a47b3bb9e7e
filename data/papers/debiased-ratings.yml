job: Train a recommender on self-selected ratings, and estimate its error over all items
citations:
  - title: 'Recommendation, modeling, and search for smart digital marketing: unbiased and robust learning'
    authors: [Mi-Yen Yeh, De-Nian Yang]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 97
evidence: {embedded: simulated, public: real}
datasets: [coat, filmtrust]

inputs:
  ratings: >-
    Up to 2,000,000 ratings that users chose to give: a CSV or Excel table, or a folder of them, with `user`, `item`,
    `rating` and, if you know it, the `propensity` of each. Lines of user, item and rating without a header work
    too, and so do matrices with 0 for unrated, as in the Coat data. Of a repeated pair, the last rating counts.
  random: Ratings of items that were offered at random, in any of those forms. They are optional, and worth getting.
  apply_to: A table of `user` and `item` pairs to predict. New users and items are allowed.
  model: The `model.json` of an earlier run, in place of ratings.
example: restudy.methods.markets.ratings:write_example
usage:
  - job: Weight the ratings by a random sample, test the recommender on it, and predict new pairs
    parameters: {data: "{example}/ratings.csv", random: "{example}/random.csv", apply_to: "{example}/pairs.csv"}
  - job: Do what can be done without a random sample
    parameters: {data: "{example}/ratings.csv"}

claims:
  - id: D1a
    statement: Scores on logged data mislead. An ordinary model errs more on random items than on held-back logged ones
    <<: &premise
      where: p. 97
      kind: ordering
      settings: {sample_share: 0.05, floor: 0}
  - id: D1b
    statement: Weighting the held-back ratings brings the estimate of that error closer to the truth
    <<: *premise
    seed_sensitive: true
  - id: D2
    statement: >-
      Biased training favours popular items. They get more top-10 places than from a model of random ratings
    <<: *premise
  - id: D3a
    statement: Weighting gives a better model. Its squared error on random items is lower
    <<: *premise
  - id: D3b
    statement: Weighting gives a better model than adding one constant to the unweighted predictions
    <<: *premise
    seed_sensitive: true
  - id: D3c
    statement: Weighting gives a better model. It ranks each user's random items better
    <<: *premise
    seed_sensitive: true
  - id: D4
    statement: Negatives that imitate what was shown and passed over give better rankings than uniform ones
    <<: *premise
    seed_sensitive: true

errata:
  - >-
    The page is a research plan, and prints neither formulas nor results. The claims are its premises and aims,
    put as tests, and the weights are the standard ones, which need not be those that its authors had in mind.
  - >-
    The plan speaks of online results. We have none, and ratings of randomly offered items stand in for them.
  - >-
    No weight can repair an item that had no chance of being seen, a condition that the plan does not mention.
