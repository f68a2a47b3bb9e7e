title: Three DEX decision models from the test suite of efyj (Car, Employ and IPSIM)
credit: Collected by G. Quesnel (INRAE); the car model is M. Bohanec's example for DEXi
licence: MIT (the repository's)
url: https://raw.githubusercontent.com/quesnel/efyj/0fb1a614c58103bf480d0ebbff9da4714738e0f7
files:
  lib/test/Car.dxi: 57b63fbce7864907c24a38b8a8c6cbcd1ec0d54f275dff31e3e2b212cb024b66
  lib/test/Employ.dxi: 718ccf915b3cbb4b4f189dd2e83bc79dfd72deee133fef32b0678eb432402537
  lib/test/IPSIM_PV_simulation1-1.dxi: 2b4a422bb0b066bdeedd198f8e78360c3e9a5d23d3ee1dbad48df97757249480
