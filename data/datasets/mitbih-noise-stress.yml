title: 'MIT-BIH Noise Stress Test Database: ECG with real electrode-motion noise at 6 dB'
credit: Moody, Muldrow, Mark, Computers in Cardiology 11:381-384, 1984. Distributed by PhysioNet (Goldberger et
  al., Circulation 101(23), 2000)
licence: Open Data Commons Attribution 1.0 on PhysioNet, which we could not verify; this is a third party's copy
url: https://raw.githubusercontent.com/wjcai/QRS_detector/f93fd0805e7992709745085aa0ce6a25375b7816
files:
  data/nstdb/119e06.atr: 5fbac194420ce9b2dd0aaf9e9973e0949c5871a8492574d8a3f02000d19cf28e
  data/nstdb/119e06.dat: 08866e9afb2dc7e0dbcca61044b3da60d1361983f12a7155d77461a0639f0319
  data/nstdb/119e06.hea: fe275074ee978f23ac935ee71e2739f3be48911a499e38933641f94aff8a77f3
