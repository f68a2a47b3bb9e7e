title: MIT-BIH Arrhythmia Database record 100
credit: Moody and Mark, IEEE Eng Med Biol 20(3):45-50, 2001. PhysioNet
licence: Open Data Commons Attribution 1.0 on PhysioNet, which we could not verify; this is the copy in the WFDB
  package's repository
url: https://raw.githubusercontent.com/MIT-LCP/wfdb-python/6850ad1aa0c1fcb2282b3625f767de98396cf740
files:
  sample-data/100.atr: 8d8a5349fb16638ebbf649f1779d12e96d91b736b2aafe59db43719ae583d471
  sample-data/100.dat: b2ea3c250e56e48f4b7b90697832b8ecd1afa1e0bb31f2dcfea4ed6e1075a639
  sample-data/100.hea: 95fbdda0454fffae1a2dab1a5ac53e924ae97691c028cdd3ee82f2446b73c066
