title: Face videos of 7 people with finger pulse traces (UBFC-rPPG)
credit: Bobbia, Macwan, Benezeth, Mansouri and Dubois (2019), UBFC-rPPG
licence: none stated; a third party's compressed copy of a set that its authors share for research
url: https://raw.githubusercontent.com/Priyankush231/UBFC2/1a0ed46289d85b1c67b46b43467e767b85970748
files:
  NEW-UBFC/subject10/ground_truth.txt: 220eb8f4e9a6c26c0a27b5c41cc30e3f3b95f2d5b3d31faf13d3b99cabea4aac
  NEW-UBFC/subject10/vid.mp4: 0f6f64e72c71cae7e3064ab8e97ceac5ecbb240c65f006e4ac5d419093332f9c
  NEW-UBFC/subject12/ground_truth.txt: e4b1ab37cfb07c3b8f59244c131b853166e2a456a5167c13bfc39dbee8a7ebc4
  NEW-UBFC/subject12/vid.mp4: 7674142262bf2c046293ebef1a23f50e45eabdc7ec4a909950b7d05b62910d73
  NEW-UBFC/subject14/ground_truth.txt: b4ede17ddd95f9b2642d45aca337c214e343759162746b7d383536d066bd9bde
  NEW-UBFC/subject14/vid.mp4: 5bfa6ab749d4d2326a15de2cf0bec4e8856eedc39c423e4592711e3e3372518b
  NEW-UBFC/subject3/ground_truth.txt: ba0cb1a6c53367c7dca1b9e45656ad82c6b7e1aa5793aeff3b49e1fd9027eb92
  NEW-UBFC/subject3/vid.mp4: 3ade5b67b9f4756bee50ac1484c3e1bb0194da5806e930bfb878afec9496429d
  NEW-UBFC/subject4/ground_truth.txt: ed5d41d7501c32a5f0da493ed9435c78bfcfc3c3747310b8ae7745a661050032
  NEW-UBFC/subject4/vid.mp4: 0ea8d38c3ab0e9dc5653530430d4df1e812174aa6b4f544f1d10d5df6f44347a
  NEW-UBFC/subject5/ground_truth.txt: cef9fcfe77ca3375e1f6a1156791f5d0c617c3e1361904c4ab58cf79ac81dc02
  NEW-UBFC/subject5/vid.mp4: 52c6c80df271a425e8ed9ff4a3038c4e544e56779c7bcc0454ff5e6e5461ffe7
  NEW-UBFC/subject8/ground_truth.txt: 07517bcf0d9dc8bb52a9dfdb644a4f02ee7d3b5f5964d4fc26f97c0fea44de1c
  NEW-UBFC/subject8/vid.mp4: 1987971c2ea0c683e715ba724f73e9ec27f1dde38bc93c9fc00688ac139c5566
