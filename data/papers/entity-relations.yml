job: Find the leading people and organisations in news, what links them, and how that changes
citations:
  - title: Relation Tracker - tracking the main entities and their relations through time
    authors: [M. Besher Massri, Inna Novalija, Marko Grobelnik]
    venue: Information Society 2018, p. 161
evidence: {embedded: simulated, public: real}
datasets: [gdelt-sample, wikinews-articles]

inputs:
  events: >-
    A CSV or Excel table or JSON records with a `date`, and either a `text` or lists of `persons`,
    `organisations` or `entities`. It may have `title`, `articles` (a count) and `concepts`. A list is written
    `first name; second name: 0.8`, where the score is optional. Events in Event Registry's JSON layout work too.
example: restudy.methods.language.newsmakers:write_example
usage:
  - job: List the topics, the leaders of each month and their links
    parameters: {data: "{example}/events.csv", topics: 3}
  - job: Follow one pair within one topic
    parameters: {data: "{example}/events.csv", topics: 3, topic: rocket, pair: Space agency;Launch firm}

claims:
  - id: R1
    statement: The tool was run on about 1.8 million events in 100 topics
    where: Sections 3 and 4.1
    kind: exact
    paper: 1800000
    untested: The Event Registry export is not public.
  - id: R2
    statement: The product of sums still ranks well, here meaning better than the sum of products at finding planted leaders
    where: Section 4.2
    kind: ordering
  - id: R3
    statement: The penalty between neighbours lessens the share of the list that a single event fills
    where: Section 4.2
    kind: ordering
    settings: {top: 10, window: month}
  - id: R4
    statement: The labels of the links are broad, and rarely change
    where: Section 6
    kind: ordering
    untested: The labels came from an online classifier of DMOZ categories. We label a link by its top concepts.

errata:
  - >-
    The product of sums is chosen for its speed, but the sum of products is one pass over the events as well. The
    real difference is that the product grows with the square of an entity's number of events.
  - >-
    The penalty takes away exactly as much as the linked entities have, so their final scores add up to zero, and
    many are negative. An entity that is only ever mentioned alone pays nothing.
  - >-
    Our copy of the paper lacks its three formulas, so we rebuilt them from the prose. We take both sums over
    the events that mention the entity. The paper reports no evaluation.
