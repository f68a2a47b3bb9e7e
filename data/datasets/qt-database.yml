title: QT Database record sel100 with manual wave boundaries
credit: Laguna, Mark, Goldberger, Moody, Computers in Cardiology 24:673-676, 1997. Distributed by PhysioNet (Goldberger
  et al., Circulation 101(23), 2000)
licence: Open Data Commons Attribution 1.0 on PhysioNet, which we could not verify; this is a third party's copy
url: https://raw.githubusercontent.com/wjcai/QRS_detector/f93fd0805e7992709745085aa0ce6a25375b7816
files:
  data/qtdb/sel100.atr: 13181945c7451af019a6a76efeb4b84be6e967f1596bc833aa31693a14149dcd
  data/qtdb/sel100.dat: ce8ebe4f797decbec93d3aa6e0d0f13310529dcc3dd9a1a25debe94d7ea9d8b8
  data/qtdb/sel100.hea: 675bbf9dde54da5c32b3d81a6eb67ba686b6cb8e7baa379d6ac06d199b4c1812
  data/qtdb/sel100.q1c: ba50b0bac0af77e89317b4d4b66bda66872d877b4d0a234b30842ab620360915
  data/qtdb/sel100.q2c: 04e86c5fbedf6fbcb489f59c98259476c6eeff2805ac22547c3d1af1ed68122f
