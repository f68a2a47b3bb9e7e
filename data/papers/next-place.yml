job: Predict where a person goes next, and warn of a move that is unlike them
citations:
  - title: Σχεδίαση και υλοποίηση έξυπνου συστήματος ανάλυσης και αξιολόγησης δεδομένων από αισθητήρες χώρου
    english: Design and implementation of an intelligent system for analysing and evaluating data from ambient sensors
    authors: [Georgios I. Papamatthaiakis]
    venue: Athens University of Economics and Business, MSc thesis, 2008
evidence: {embedded: simulated, public: real}
datasets: [studentlife-gps]
caution: This is research code, not a safety system. Location histories, and models of them, are private data.

inputs:
  traces: >-
    Given as `data`: a CSV or Excel table with `time`, `latitude`, `longitude` and perhaps `accuracy` in metres; a
    GPX or GeoLife PLT file; a Wi-Fi log with `time` and `access_point`; or a folder of these. Times are Unix times
    or dates. A column `user`, a subfolder or the file's name tells people apart. A history needs ten visits, and
    may hold 20,000 stays at 2,000 places.
  apply_to: A later trace of the same people, whose moves are judged.
  model: The `model.json` of an earlier run, in place of `data`. It brings its own settings.
example: restudy.methods.activity.places:write_example
usage:
  - job: Test the predictors on a GPS history, judge the days after it, and forecast the next place
    parameters: {data: "{example}/history.csv", apply_to: "{example}/new-days.gpx", timezone: Europe/Athens}
  - job: Judge new days with the saved model
    parameters: {model: runs/next-place-1/model.json, apply_to: "{example}/new-days.gpx"}
  - job: Predict from a Wi-Fi log with the thesis's kind of model
    parameters: {data: "{example}/wifi.csv", method: network}

claims:
  - id: N1
    statement: >-
      A neural network can predict the next move from real traces: it beats a blind guess among the person's
      other places
    where: Page 9
    kind: ordering
    paper: no number survives
  - id: N2
    statement: The order of the predictor affects its accuracy
    where: Section 4.6.1
    kind: ordering
    untested: &lost Only the heading survives, so the direction of the finding is unknown. Ours is on this page.
  - id: N3
    statement: The amount of training data affects the accuracy
    where: Section 4.6.2
    kind: ordering
    untested: *lost
  - id: N4
    statement: The network can predict a point
    where: Section 4.6.3
    kind: ordering
    untested: *lost

errata:
  - >-
    Chapter 4 is missing from our copy of the thesis, but for its headings and a summary. We rebuild the design
    and reproduce no figure. The stays, places, network, baselines and warnings here are all our own choices.
  - >-
    The thesis motivates the predictor with GPS, but tests it on data from a wireless network, which it does not
    name in what survives. Both kinds of input work here. The real data is GPS.
  - >-
    We read "order" as the number of past places given, and "point prediction" as naming a position. It may instead
    mean one access point as opposed to an area, which `radius` lets you try.
