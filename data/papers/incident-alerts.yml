job: Turn metric streams into a short, ranked list of explained incidents
citations:
- title: 'FSADA, an anomaly detection approach: a modern, cloud-based approach to anomaly-detection, capable of
    monitoring complex IT systems'
  authors: [Viktor Jovanoski, Jan Rupnik]
  venue: Information Society 2018, p. 173
evidence: {embedded: simulated, public: real}
datasets: [nab-anomalies]

inputs:
  metrics: >-
    A CSV, Excel or JSON lines file with `time`, `stream` and `value`; or a table with `time` and a column for each
    stream; or a folder of these. Times are dates or Unix times, and written offsets are moved to UTC. Up to 5,000
    streams, each of which is silent for its first 144 points.
  knowledge: >-
    Optional. A table with `stream` and any of `importance` (1 is normal), the limits `low` and `high`, and
    `depends_on`, which lists other streams.
  tags: >-
    Optional. An earlier run's `incidents.csv`, with `tag` filled in for some rows: high-relevant, semi-relevant,
    not-relevant, noise or new-normal. Give it with metrics that cover those incidents.
  model: An earlier run's `model.json`. The streams then go on from where that run stopped.
example: restudy.methods.software.incidents:write_example
usage:
  - job: Find and explain the incidents
    parameters: {data: "{example}/metrics.csv", knowledge: "{example}/knowledge.csv"}
  - job: Go on with later points
    parameters: {data: "{example}/later.csv", knowledge: "{example}/knowledge.csv", model: runs/incident-alerts-1}

claims:
  - id: I1
    statement: The design can take thousands of points a second (1 if we pass 2,000 and -1 if not, since times are never recorded)
    where: Section 1
    kind: ordering
  - id: I2
    statement: Grouping signals cuts the time to a diagnosis from hours to minutes
    where: Section 4
    kind: ordering
    untested: It rests on reports from the authors' users.
  - id: I3
    statement: Asking about the least sure incident needs fewer tags than asking at random
    where: Section 3.4.2
    kind: ordering

errata:
  - >-
    The paper describes an architecture, and its section on validation has no data, measure or baseline. Every
    detector, constant and number in this chapter is ours.
