job: Fit a heart simulator to a measured ECG beat, and see which surrogate to trust
citations:
  - title: Expensive optimisation exemplified by ECG simulator parameter tuning
    authors: [Beate Breiderhoff, Boris Naujoks, Thomas Bartz-Beielstein, Bogdan Filipič]
    venue: Information Society 2018, p. 217
evidence: {embedded: simulated, public: real}
datasets: [ekgsim-heart]
caution: This is research code, not a medical device. The fitted parameters say nothing about anyone's heart.

inputs:
  beat: >-
    One beat from the start of its QRS complex: a CSV or Excel table with `time`, in milliseconds or seconds, and a
    column for each lead, in the order of the electrodes. EkgSim's `.column` files work as they are.
  heart: >-
    A folder as EkgSim's: a 3D `.matrix` of layers, negative where the beat starts, a 2D `.matrix` of delays between
    layers, and a `.txt` with `pos` or `electrode` in its name and a line of x, y and z for each electrode.
example: restudy.methods.optimisation.ecg_tuning:write_example
usage:
  - job: Fit the first lead by a direct search
    parameters: {data: "{example}/beat.csv", heart: "{example}/heart", long_budget: 1000}
  - job: Fit the second lead's T wave by the paper's method, in 60 runs
    parameters: {data: "{example}/beat.csv", heart: "{example}/heart", lead: 2, start: 60, method: kriging}

claims:
  - id: G1
    statement: One simulation takes about 15 minutes
    where: Section 3
    kind: exact
    paper: 15
    untested: It is the time of the original program on the authors' machine.
  - id: G2
    statement: In cross-validation the mix has the lowest error, and SVR the highest
    where: Figure 2
    kind: ordering
    cells: {mix: best, SVR: worst}
  - id: G3
    statement: SVR gets the least weight in the mix
    where: Section 4
    kind: ordering
    paper: a weight of 0
  - id: G4
    statement: The highest correlation reached on the first lead is 0.31
    where: Section 4
    kind: value
    paper: 0.31
    tolerance: 0.005
    tolerance_reason: two decimals are printed
    settings: {lead: 1, start: 0}
  - id: G5
    statement: Kriging with expected improvement and annealing has the best mean of the surrogate strategies
    where: Figure 3
    kind: ordering

errata:
  - >-
    The paper does not give its budget, design size, folds, repeats or measured beat, and prints no values for its
    box plots. We chose them, taking the beat and the window that EkgSim's settings name. It has no baseline
    without a surrogate.
  - >-
    A mix that is weighed on the folds that score it cannot lose to its members. The paper does not say whether its
    folds were nested. Ours are.
  - >-
    Our simulator follows EkgSim's published model, but interpolates the parameters linearly through the wall. It
    does not give the two scores of the example in EkgSim's README, whose settings are not stated, so our
    correlations stand beside the paper's and cannot confirm them.
