title: FilmTrust ratings and trust links
credit: Guo, Zhang and Yorke-Smith, IJCAI 2013
licence: none stated for the data, which ships in its collector's GPL-3.0 repository
url: https://raw.githubusercontent.com/guoguibing/librec/296082c072ce7d973ebfccde793e59062d8a3add
files:
  data/filmtrust/rating/ratings_0.txt: cafa37f1b848a03fc7386c66474679c6e5d96eaf718e4818039201843ffa0b6b
  data/filmtrust/rating/ratings_1.txt: 61a1d503f60933a190b61a87390617bbdbabd93acc0710b22cece560febca914
  data/filmtrust/rating/ratings_2.txt: 970d371db2c51a079469bafe034f3fda145b509ff6f9021b596c3bfabffb80de
  data/filmtrust/rating/ratings_3.txt: 86e31a869eef1f8667217447f867436efc3bf32c05ff396902427dd5be01d3bd
  data/filmtrust/trust/trust.txt: 8e2013750bb0fe3f4fd9810185420423a744f8b20f7888b73e10cab3b3479fde
