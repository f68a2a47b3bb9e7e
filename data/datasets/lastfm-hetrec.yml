title: Last.fm friends, listening counts and artist tags (HetRec 2011)
credit: Cantador, Brusilovsky and Kuflik, HetRec 2011; Last.fm; copy by Binbin Hu
licence: non-commercial use, as published; this re-indexed copy states none
url: https://raw.githubusercontent.com/librahu/HIN-Datasets-for-Recommendation-and-Network-Embedding/cc05c484b628b08237f0a876fcebf99d736ccbea
files:
  LastFM/user_artist.dat: 4303d1dccfd3b8b03c1e34f99710c4d99539c9fa9b54f654e34299efeefbff16
  LastFM/user_user(original).dat: eb2f3eb5dbee61161923d0231874cce574c33cea8b9f331d912b1642a1cd29ba
  LastFM/artist_tag.dat: 263e61b0a2a5c06c3994540a2cb732dd2c9d8fafcbe44e7a51a6f18e59f618de
