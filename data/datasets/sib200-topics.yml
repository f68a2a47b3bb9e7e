title: SIB-200 topic-labelled parallel sentences
credit: Adelani et al. (2024), SIB-200, EACL
licence: Apache-2.0; the sentences are from FLORES-200, CC BY-SA 4.0
url: https://raw.githubusercontent.com/dadelani/sib-200/593cea88519930f776c1a4a1980b6a35b39dca57
files:
  data/annotated/eng_Latn/dev.tsv: 48fe23ed3c66e6978c6cdeff3f661ab9ea6451001d967e23d94796b009777181
  data/annotated/eng_Latn/test.tsv: fd7012f846f5a8caead1e7419023d64a28351893f3d9c7ebcde4c5481ca5d326
  data/annotated/eng_Latn/train.tsv: 056c2989673d0724cb27edb0d9ee5c6305b2548c17f9fd8f2092f40c98ac0156
  data/annotated/fra_Latn/dev.tsv: 6a1bf1201dbd9aee5d57a5fe65a5ffa5e733d486e7f0c658c264b764e4bde35f
  data/annotated/fra_Latn/test.tsv: 6ef23d135ee0bde78d907a908dbb5127ab27ee1189b0c2e3db51f328e0707d05
  data/annotated/fra_Latn/train.tsv: a958d94907b591b27f9be4d878efa01d597992cd707d761358424d16c7919350
  data/annotated/slv_Latn/dev.tsv: 9b85d65cb50b62a82d892a062252b819c3c1dd64d779e3ffc31671593140d3e4
  data/annotated/slv_Latn/test.tsv: a4d80eab1150fabca33aa9ae3c9cae02bd825c1d7331756427e881e8670bbeb0
  data/annotated/slv_Latn/train.tsv: aa78baacbfd6298a0a161a7934608fcf2ddb8f725d06b76ca1366a64096db0a7
