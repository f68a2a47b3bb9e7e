job: Choose what each of a group of friends sees in each slot of a shared virtual shop
citations:
  - title: 'Recommendation, modeling, and search for smart digital marketing: SXGIC'
    authors: [Mi-Yen Yeh, De-Nian Yang]
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 94
evidence: {embedded: simulated, public: real}
datasets: [lastfm-hetrec, filmtrust]

inputs:
  preferences: >-
    A CSV or Excel table of `user`, `item` and `score`, with scores of 0 or more, for up to 20,000 people. An item
    without a score counts as 0. Lines without a header work too, and so do the folders of Last.fm and FilmTrust.
  friends: A table of `user` and `friend`. A link in one direction is enough, and people without friends are welcome.
  tags: An optional table of `item` and `tag`. Slots are ordered so that items with tags in common stand close.
  groups: >-
    An optional table of who is shopping: `user`, and `group` if there are several, of up to 100 people each. Without
    it, up to 100 people shop as one group, and more are split by friendship into groups of `group_size`.
example: restudy.methods.markets.displays:write_example
usage:
  - job: Fill five slots for everyone
    parameters: {data: "{example}/preferences.csv", friends: "{example}/friends.csv"}
  - job: Plan two outings exactly, with at most three people to a view
    parameters: {data: "{example}", groups: "{example}/outings.csv", slots: "3", cap: "3", method: exact}

claims:
  - id: G1a
    statement: AVG beats both personal lists and the group list, on both data sets
    <<: &ordering
      where: p. 95
      kind: ordering
      settings: {social_weight: 0.5, slots: 5, cap: 0, group_size: 12}
  # The size of a lead depends on the data and on the score, and neither is the paper's own.
  - id: G1b
    statement: With taste and company weighted equally, AVG leads by at least 30% on both data sets
    <<: *ordering
    kind: range
    paper: [0.3, null]
  - id: G1c
    statement: With taste and company weighted equally, AVG-D leads by at least 30% on both data sets
    <<: *ordering
    kind: range
    paper: [0.3, null]
  - id: G1d
    statement: The lead of 30% holds across settings. AVG-D keeps it at every social weight and group size
    <<: *ordering
    kind: range
    paper: [0.3, null]
  - id: G2
    statement: AVG balances the two aims. It serves taste better than the group list, and company better than personal lists
    <<: *ordering
  - id: G3a
    statement: Most friendships stay inside a subgroup. In an average slot of AVG, over half of them share a view
    <<: *ordering
    paper: most
  - id: G3b
    statement: Most friendships stay inside a subgroup with AVG-D, by the same measure
    <<: *ordering
    paper: most
  - id: G4
    statement: Most pairs of friends view items together. With AVG, over half of them do so at least once
    <<: *ordering
    paper: most
  - id: G5
    statement: AVG earns at least a quarter of the best score. Here it must do so against the bound, in every group
    <<: *ordering
    where: Ko and others (2020), abstract
    paper: a factor of 4
  - id: G6
    statement: People are more satisfied with AVG's displays
    where: p. 95
    kind: ordering
    untested: It needs people in headsets.

errata:
  - >-
    The brochure is a short research plan. Its text gives no formula and names no data set, and our
    copy lacks its figures. The score and the rounding are our reconstruction of the authors' later paper, of which we
    checked only the opening page. The value of company, the lesser of two tastes, is our own choice.
  - >-
    A lead of 30% cannot hold in every setting. With no weight on company, personal lists are the best display, so the
    lead of any method must vanish as that weight falls. The authors' figure varies the number of people, and their
    text does not say at which weight, so the claim may well be meant for a narrower range than we tried.
  - >-
    Satisfaction here is the very score that AVG is built to raise, and that the baselines are not. Only the
    authors' study with people can say whether shoppers feel it.
