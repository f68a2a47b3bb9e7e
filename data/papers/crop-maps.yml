job: Map crops or land cover from a Sentinel-2 image and some labelled parcels
citations:
  - title: Crop classification using PerceptiveSentinel
    authors: [Filip Koprivec, Matej Čerin, Klemen Kenda]
    venue: Information Society 2018, p. 185
evidence: {embedded: simulated, public: real}
datasets: [sentinel2-slovenia]

inputs:
  image: >-
    A GeoTIFF or `.npy` array of reflectance or counts, of up to 500 million pixels. Its bands are Sentinel-2's
    13, the 12 of Level 2A or the 10 finer ones in order, or are named in the file. GeoTIFF and polygons need
    the extra `geo`.
  labels: >-
    A raster of class numbers on the image's grid, with 0 for unlabelled; or polygons as GeoJSON, GeoPackage or
    a zipped shapefile, in any coordinates.
  clouds: >-
    Optional. A raster that is other than 0 under cloud, as s2cloudless makes. With a `.npy` stack of dates and a
    mask for each, the clearest date is used.
  apply_to: Another image to map, from the same season and processing level.
  apply_clouds: Optional. The cloud mask of that image.
  model: The `model.json` of an earlier run, in place of labels.
example: restudy.methods.vision.land_cover:write_example
usage:
  - job: Learn from the labelled part of an image, test the classifier, and map all of it
    parameters: {data: "{example}/image.npy", labels: "{example}/labels.npy"}
  - job: Map another image with the saved model
    parameters: {model: runs/crop-maps-1, apply_to: "{example}/next_tile.npy"}

claims:
  - id: C1
    statement: F1 of logistic regression on the 13 bands
    <<: &printed
      where: Tables 2 to 4
      kind: value
      tolerance: 0.01
      tolerance_reason: about what a new random start moves a classifier
      untested: The images and parcels of Den Helder are not published.
    cells: {Tulips 2016: 0.682, Tulips 2017: 0.537, Arable 2017: 0.882}
  - id: C2
    statement: F1 of the decision tree
    <<: *printed
    cells: {Tulips 2016: 0.667, Tulips 2017: 0.602, Arable 2017: 0.873}
  - id: C3
    statement: F1 of the random forest
    <<: *printed
    cells: {Tulips 2016: 0.760, Tulips 2017: 0.680, Arable 2017: 0.908}
  - id: C4
    statement: The neural network has the best F1 of the six classifiers
    where: Section 4
    kind: ordering
  - id: C5
    statement: F1 of gradient boosting
    <<: *printed
    cells: {Tulips 2016: 0.751, Tulips 2017: 0.689, Arable 2017: 0.910}
  - id: C6
    statement: F1 of naive Bayes
    <<: *printed
    cells: {Tulips 2016: 0.480, Tulips 2017: 0.477, Arable 2017: 0.827}
  - id: C7
    statement: The network takes longer than the forest (1 if so and -1 if not, since times are never recorded)
    where: Section 4
    kind: ordering
  - id: C8
    statement: The three indices bring no real gain, which we take to be 0.02 in F1
    seed_sensitive: [Decision tree, Random forest, Neural network]
    where: Section 4
    kind: ordering
    cells:
      {Logistic regression: no gain, Decision tree: no gain, Random forest: no gain, Neural network: no gain,
       Gradient boosting: no gain, Naive Bayes: no gain}
  - id: C9
    statement: F1 for tulips of a classifier that was trained on the other year
    <<: *printed
    where: Section 4
    cells: {"2017": 0.57, "2016": 0.67}
  - id: C10
    statement: The best F1 in the tables is 0.80 or more, as the abstract reports
    where: Abstract
    kind: range
    cells: {Tulips 2016: [0.8, null], Tulips 2017: [0.8, null], Arable 2017: [0.8, null]}
    consistency: true
  - id: C11
    statement: In all 36 rows of the tables, F1 follows from precision and recall to within 0.001
    where: Tables 2 to 4
    kind: exact
    paper: 36
    consistency: true
  - id: C12
    statement: In the tables, the forest is second to the network on all three tasks
    where: Section 4
    kind: exact
    paper: 3
    consistency: true

errata:
  - >-
    The abstract's F1 of 80 to 90% holds for arable land only. No F1 for tulips reaches 0.80, and always
    answering "no tulips" is already 82 to 83% accurate.
  - The forest is called the runner-up, but gradient boosting has the higher F1 on two of the three tasks.
  - AdaBoost and nearest neighbours are listed and never reported. The decision tree is reported and not listed.
  - The classifier behind the transfer between years is not named.
