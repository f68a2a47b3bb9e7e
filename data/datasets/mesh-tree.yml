title: MeSH 2015 descriptors and tree numbers
credit: NLM; tabulated by Daniel Himmelstein
licence: CC0-1.0 (repository); MeSH courtesy of the U.S. National Library of Medicine
url: https://raw.githubusercontent.com/dhimmel/mesh/9e16dfdca6c6d32cf8d1dcb4149c86be58a1a029
files:
  data/tree-numbers.tsv: b54bbacaf2a4bc95b04040a7a89fca06c62c1bfe577957bdf90edcc90e5e6c4d
