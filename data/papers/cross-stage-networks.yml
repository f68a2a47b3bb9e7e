job: Train a small image classifier and its cross-stage twin, and compare what they cost
citations:
  - title: 'Artificial intelligence projects: Cross Stage Partial Network (CSPNet)'
    authors: ['Institute of Information Science, Academia Sinica']
    venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 51
evidence: {embedded: real, public: real}
datasets: [oracle-mnist]

inputs:
  pictures: >-
    A folder with a subfolder of pictures for each class, of any sizes; or a `.npz` file with the arrays `images`
    and `labels`. Exact copies count once.
  apply_to: A picture, a folder of them or a `.npz` file to label.
  model: The `model.json` of an earlier run, in place of training.
example: restudy.methods.vision.cross_stage:write_example
usage:
  - job: Train both twins, compare them, and save the cross-stage one
    parameters: {data: "{example}/shapes", side: "16"}
  - job: Label new pictures with the saved network
    parameters: {model: runs/cross-stage-networks-1, apply_to: "{example}/new"}

claims:
  - id: X1
    statement: The cross-stage twin needs 10 to 30% fewer operations
    where: Pages 51 and 52
    kind: range
    cells: {residual: [0.1, 0.3], resnext: [0.1, 0.3], dense: [0.1, 0.3]}
  - id: X2
    statement: It classifies as well or better, where we let one point of accuracy count as equal
    where: Page 51
    kind: ordering
    cells: {residual: as well, resnext: as well, dense: as well}
  - id: X3
    statement: It needs 40 to 80% less memory bandwidth, taken as the numbers that its layers read and write
    where: Pages 51 and 52
    kind: range
    cells: {residual: [0.4, 0.8], resnext: [0.4, 0.8], dense: [0.4, 0.8]}
  - id: X4
    statement: It needs 10 to 20% less memory, taken as its weights and the most activations held at once
    where: Page 52
    kind: range
    cells: {residual: [0.1, 0.2], resnext: [0.1, 0.2], dense: [0.1, 0.2]}
  - id: X5
    statement: Millions of weights and billions of operations, in Darknet-53 and its cross-stage twin
    where: The authors' published results for CSPNet
    kind: value
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    cells: {plain weights: 41.57, twin weights: 27.61, plain operations: 18.57, twin operations: 13.07}
  - id: X6
    statement: The detector runs 3.35 times as fast as SM-NAS, at the same accuracy
    where: Page 52
    kind: value
    paper: 3.35
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    untested: It needs the COCO pictures and a GPU. The ratio does follow from the printed 67 and 20 frames a second.
  - id: X7
    statement: The detector is three times as fast as ThunderNet, and more accurate
    where: Page 52
    kind: ordering
    untested: It needs the COCO pictures and a GPU.

errata:
  - >-
    The brochure does not say how it measures bandwidth or memory, so those verdicts hold for our measures. A
    chip that fuses neighbouring layers would move fewer numbers than we count.
  - >-
    The brochure's figures show no layer sizes. We follow the layout that the authors published with "CSPNet: A New
    Backbone that can Enhance Learning Capability of CNN", and the ResNeXt and dense variants of it are our own.
