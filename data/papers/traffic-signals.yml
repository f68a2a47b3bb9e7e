job: Work out signal timings for a junction or a street, and compare them with adaptive control
citations:
  - title: 'Artificial intelligence projects: intelligent transportation road network'
    authors: ['Institute of Information Science, Academia Sinica']
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 53
evidence: {embedded: simulated, public: real}
datasets: [signal-demand]
caution: This is a planning study on a queue model. It has no pedestrians, and must not drive a real signal.

inputs:
  demand: >-
    One day's turning counts at a crossroads, as a CSV or Excel table. It has `time`, the start of each interval,
    and either the columns `NBL`, `NBT`, `NBR`, `EBL` and so on (northbound left, through, right), or
    `direction`, `turn` and `count`. For any other layout, a CityFlow flow file, or a folder with that and its
    road network. The limits are 500,000 vehicles, 500 intersections and a week.
  roadnet: >-
    The CityFlow road network of a flow file. A junction's first phase is its clearance if it lasts under 10 s.
    Otherwise 5 s of red is put between phases.
  model: A controller that an earlier run learnt on the same junctions, to be scored on this demand.
example: restudy.methods.control.signals:write_example
usage:
  - job: Time a crossroads from turning counts, beside its present greens
    parameters: {data: "{example}/counts.csv", greens: "[20,10,40,10]"}
  - job: Time a street from CityFlow files
    parameters: {data: "{example}/street"}

claims:
  - id: S1
    statement: Learnt control improves the flow at a junction, here against Webster's plan
    where: p. 53, as an aim
    kind: ordering
  - id: S2
    statement: It does so over consecutive junctions
    where: p. 53, as an aim
    kind: ordering
    seed_sensitive: true
  - id: S3
    statement: Camera measurements suffice for it, here counts that are off by 30% at one junction
    where: p. 53, as an aim
    kind: ordering
    settings: {noise: 0.3}

errata:
  - >-
    The brochure announces a project and reports no result, so there is nothing in it to correct. It names no
    state, reward, simulator or baseline. All of those are our choices, and its Taoyuan data are not public.
