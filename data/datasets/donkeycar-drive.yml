title: One human-driven recording of a model car on an indoor track
credit: Donkey Car project (autorope)
licence: MIT
url: https://raw.githubusercontent.com/autorope/donkeycar/cde8bbe9e82d81819eab9bfb3c034b201be57268
files:
  LICENSE: b216078a073fba33801e1556e8fa359953a08186ad27eeba6110244448b1a2a4
  donkeycar/tests/tub/tub.tar.gz: eeff6616aea3ce8ef41a53dc7e8cf5b5e36bce34587219f71e1b211d783a1985
