title: BANKING77 customer questions
credit: Casanueva, Temcinas, Gerz, Henderson, Vulic, Efficient Intent Detection with Dual Sentence Encoders, 2020
licence: CC BY 4.0
url: https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b
files:
  banking_data/test.csv: d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d
  banking_data/train.csv: b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b
