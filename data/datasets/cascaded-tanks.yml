title: Two cascaded water tanks, 7500-sample laboratory record
credit: Attributed by file name and shape to T. Wigren, Uppsala University; Wigren and Schoukens, Three free data sets for development and benchmarking in nonlinear system identification, ECC 2013
licence: BSD-2-Clause for this copy; we have not verified the benchmark's own terms
url: https://raw.githubusercontent.com/ESMS-Group-Public/FoKL-GP/a6f78b465580737322304c9102c9bb8996366750
files:
  Tank2.mat: e3e732850197cef12af19cd08b0d454b4bd917af3a320b0691aa46bc416b43fc
