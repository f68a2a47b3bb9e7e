title: StudentLife phone location fixes, 20 students, ten weeks
credit: R. Wang, F. Chen, Z. Chen, T. Li, G. Harari, S. Tignor, X. Zhou, D. Ben-Zeev, A. Campbell (Dartmouth College). StudentLife, UbiComp 2014
licence: none stated; its authors ask for a citation, and this is a third party's copy
url: https://raw.githubusercontent.com/dadler6/info5610_studentlife/ad5326c447635eaabef4e4ca4241ebb1e75e1165
files:
  gps/gps_u00.csv: 2321f993c95e9ebaea388b636d46613941b639a86a84e17d28131cf43ee4d06f
  gps/gps_u01.csv: 238268c4bd21349d60ec3ac4882422b0adcd9df26ba29965339ac9f777e6e4ab
  gps/gps_u02.csv: b1df20391e73a26ef121eea3136d24ce2d90974b27dbe4fb919f1560619623c3
  gps/gps_u04.csv: 9c2c23fe0725d1930fb1c464b3e7d1103c432173f245c11d0b6a979e89c6422e
  gps/gps_u05.csv: d1534026edacd2dd3ca4153a8b7cad064843e907c73e3222d3343b465c6de264
  gps/gps_u08.csv: 94283435e76cd2792fb906b55ae29a87f5a8f01eb86f60a848f39589812cc46b
  gps/gps_u09.csv: c23896f1f8b6b0f3e23db36a6b92fc84187c28b9ae16adc6dbe3f62a0aec41fc
  gps/gps_u10.csv: 2748d67b7d1501b3d01209275709a942f0d88aed8c1444e1cccc8327dce65376
  gps/gps_u12.csv: dc7ac86c9531f83a998e0108825c1c66d358ea45f540a02a26b3fd9d00f4fec0
  gps/gps_u13.csv: fff58880a3407d0eca3b8faabd1b181e8c00c1bdaf70518406cd144b6c984bcb
  gps/gps_u14.csv: b6893050bbd6be905fd6517a8ee871a0d30fb46f16bee0f16c054b0bdbd5febd
  gps/gps_u16.csv: c260e9f1b6a548ec31dad03c26099476c46fdc83504b1afb123d1561792e6eb3
  gps/gps_u17.csv: 481d0d6e58893e724782fec17692393fc236c23020eb3581584fd4a0699b754c
  gps/gps_u19.csv: 42bfad0cde16d6c85fe67c9ab83730773f9f0d5677dac136505ffb6334371bcf
  gps/gps_u27.csv: 9e8ea58695c33b03249026e8e12ce886ecb9632030ac58ab759d0618068d63cc
  gps/gps_u30.csv: cfb4eeb320eef22ef76560d17155e958975eece39bd1cca80cf85737e9f545d8
  gps/gps_u31.csv: aa98075a5d07e9bbe54d2adc395681c98d663a9e08c251b8ee65fdaef48e291a
  gps/gps_u35.csv: f3f6cb20d9076d7363ac9142ac6443625fa9c95d6d6efff66161928324d4585b
  gps/gps_u36.csv: b2d1bdcb2cdfe0f2fdf5f2cc8a4600aa42a1ea9a1f713684cbd3d74c2acab62e
  gps/gps_u43.csv: 5514d9d985406e33c86acd38d1037284927759db4e3ddefab07f041b66c594a0
