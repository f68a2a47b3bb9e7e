job: Merge lists of sights into one catalogue that answers questions, recommends, and plans a day
citations:
  - title: 'e-Tourist 2.0: an adaptation of the e-Tourist for the AS-IT-IC project'
    authors: [Gregor Grasselli]
    venue: Information Society 2018, p. 272
  - title: 'Austrian-Slovenian Intelligent Tourist Information Center: project progress report 2018'
    authors: [Jernej Zupančič, Matjaž Gams]
    venue: Information Society 2018, p. 257
  - title: AS-IT-IC databases
    authors: [Jernej Zupančič, Oliver A. Tazl, Blaž Mahnič, Gregor Grasselli]
    venue: Information Society 2018, p. 266
  - title: Content API - a cloud-based data source for the AS-IT-IC platform
    authors: [Oliver A. Tazl, Franz Wotawa]
    venue: Information Society 2018, p. 270
evidence: {embedded: simulated, public: real}
datasets: [wikivoyage-places, city-visits, oplib-orienteering]

inputs:
  sights: >-
    A CSV, Excel, GeoJSON or GPX file, or a folder of them, where the first by name has the say. A sight needs
    `latitude`, `longitude` and a `name` or `id`. It may have `town`, `category`, `description`, `keywords`,
    `rating` and `minutes`, translations such as `name_sl`, and any other fields.
  regions: GeoJSON of regions, lakes and rivers, in degrees, each with a `name`.
  visits: >-
    A table of `visitor`, `sight` and, unless the rows are in order, `time`. A sight is its id, its name, or
    `Name, Town`. Visitors times sights may be up to 200 million.
  travel_times: >-
    A saved answer of OSRM's `table` service. Without it, a trip is taken as 1.3 times the straight line.
example: restudy.methods.markets.trips:write_example
usage:
  - job: Merge the sights, recommend some to each visitor, and plan the best four hours
    parameters: {data: "{example}", start: "Old Mill, Lipa", hours: "4"}
  - job: Put your own list in order, and ask a question
    parameters:
      data: "{example}/sights"
      regions: "{example}/regions.geojson"
      stops: Eagle Castle; Raven Cave; Amber Inn; Silver Falls
      requests: caves within 2 km of Lake Modro
      mode: bicycle

claims:
  - id: T1
    statement: The 13 categories of Table 1 add up to the 8,798 attractions of Slovenia.info
    where: p. 267, Section 2, and p. 268, Table 1
    kind: exact
    paper: 8798
    consistency: true
  - id: T2
    statement: The largest categories are culture, accommodation, and food and wine
    where: p. 268, Table 1
    kind: exact
    cells: {culture: 2337, accommodation: 2040, food: 1857}
    untested: The database is not published, so its records cannot be counted again.
  - id: T3
    statement: The database has 103 subcategories, 12 regions and 6,037 settlements
    where: p. 268, Sections 3 and 4
    kind: exact
    cells: {subcategories: 103, regions: 12, settlements: 6037}
    untested: The database is not published, so its records cannot be counted again.
  - id: T4
    statement: Some places belong to several settlements or regions, so a tree of them is a brittle store
    where: p. 273, Section 2
    kind: ordering
  - id: T5
    statement: >-
      A visitor's own history yields more relevant suggestions (we test hidden tastes, the method of a library
      that the paper names, against a list of the most popular sights)
    where: p. 274, Section 3.2
    kind: ordering
    cells: {Melbourne: null, Edinburgh: null}
    seed_sensitive: [Edinburgh]

errata:
  - >-
    The papers describe what the platform does, and evaluate none of it. They state no rule for merging, no
    method of ordering stops and no settings of the recommender, so all of those here are our choices.
  - >-
    The sample record on p. 268 has the position 45.94, 13.71 and an address in Litija, which lies about a
    degree further east. Its fields may simply come from different attractions.
