title: Silverbox electronic Duffing oscillator
credit: Wigren and Schoukens, Three free data sets for development and benchmarking in nonlinear system identification, ECC 2013
licence: MIT for this copy; we have not verified the benchmark's own terms
url: https://raw.githubusercontent.com/biaslab/nsi-silverbox/728f07e4539d4f7da76a4778b52a756260b488ac
files:
  data/Silverbox/SNLS80mV.csv: ae62d5a91230c10f76e6dd02c8a4fac3c9d4d8a95fbf50e87cb0c4885003e0f1
