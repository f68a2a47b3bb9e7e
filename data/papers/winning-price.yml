job: Predict auction prices from a log that hides them, and plan bids for a budget
citations:
  - title: 'Recommendation, modeling, and search for smart digital marketing: winning price model'
    authors: [Mi-Yen Yeh, De-Nian Yang]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 96
evidence: {embedded: simulated, public: real}
datasets: [ipinyou-2259]

inputs:
  log: >-
    A CSV or Excel table of up to 500,000 auctions, oldest first, with your `bid`, whether you `won`, and the
    `price` where you saw it. Every other column is a feature, so name in `ignore` any that was filled in after
    the auction. A column `tags` may hold several words. iPinYou's `yzx` files work as they are.
  apply_to: >-
    Up to 200,000 new requests with the same features, and if you like a `bid` to judge and the `value` of a win.
  model: The `model.json` of an earlier run, in place of a log.
example: restudy.methods.markets.auction_prices:write_example
usage:
  - job: Learn the prices, test the model, and plan bids for new requests with 20 to spend on each
    parameters: {data: "{example}/log.csv", apply_to: "{example}/requests.csv", budget: "20"}
  - job: Learn from a first-price log, which shows no price at all
    parameters: {data: "{example}/first-price-log.csv", apply_to: "{example}/requests.csv"}

claims:
  - id: W1
    statement: Hidden prices hamper prediction. A fit to the won auctions errs more than a fit to all prices
    <<: &premise
      where: p. 96
      kind: ordering
      settings: {top_bid: 200}
  - id: W2a
    statement: First-price rules make it worse. A log-normal model errs more than under second-price rules
    <<: *premise
  - id: W2b
    statement: First-price rules make it worse. A model of price bins errs more than under second-price rules
    <<: *premise
  - id: W3
    statement: Prices can be learnt from won or lost alone, with less error than one guess for all
    <<: *premise
  - id: W4a
    statement: The distribution matters. The shape that fits the log best has a lower log loss than the worst
    <<: *premise
  - id: W4b
    statement: The loss matters. The censored likelihood errs less than least squares with bids for hidden prices
    <<: *premise
  - id: W4c
    statement: Smoothing matters. It lowers the log loss of price bins that are learnt from won or lost
    <<: *premise
  - id: W5
    statement: A price model guides bidding. For one budget, it wins more first-price auctions than the best flat bid
    <<: *premise
    settings: {top_bid: 200, budget: 0, value: 0}
  - id: W6a
    statement: A deep model errs less than a linear one
    <<: &earlier
      <<: *premise
      where: the abstract of Wu, Yeh and Chen (2018), on which the plan builds
    seed_sensitive: true
  - id: W6b
    statement: Learning from the lost auctions too lowers the error on auctions that would be lost
    <<: *earlier

errata:
  - >-
    The page is a research plan, and prints neither formulas nor results. The models are our reading of it, and
    the claims are its premises and aims, put as tests.
  - >-
    Won or lost alone cannot give a distribution if all bids are equal, since they then fix it at one point only.
    The plan does not mention this condition. Our library refuses such a log.
  - The plan does not say who wins a tie. We count it as a loss.
