title: van Kasteren binary-sensor homes A and B
credit: >-
  T. van Kasteren, G. Englebienne, B. Kröse (University of Amsterdam).
  Transferring Knowledge of Activity Recognition across Sensor Networks, Pervasive 2010
licence: none stated; published for research use
url: https://raw.githubusercontent.com/agnesvanbelle/TL/22d0103a65b7478ddb285d3beffe91f9eb1a5975
files:
  source/source-code/our_project_project/data/houseA.activities: 2e245872d04790503c409ce578e3b0be131bb15be4ca0f593ceae86d8ba5aaca
  source/source-code/our_project_project/data/houseA.activity_names: cad10c791a58ea433ca90bda622fa9dc33a3926a000f7bd2b7f4abf081e0d8b1
  source/source-code/our_project_project/data/houseA.sensors: 083035de6611391855a8501cf76faca6cb952865636332055d920321fbc8c057
  source/source-code/our_project_project/data/houseA.sensor_names: 7258667aa14ab1edff77a246f49026c799dc1bcd42898067ce3f0dd304504679
  source/source-code/our_project_project/data/houseB.activities: 85b8232fe9c5850f3ec5ce88751154681498dda0e4a1eb50b1fe880328b3a6cb
  source/source-code/our_project_project/data/houseB.activity_names: cad10c791a58ea433ca90bda622fa9dc33a3926a000f7bd2b7f4abf081e0d8b1
  source/source-code/our_project_project/data/houseB.sensors: dfa1a866f2d5c6b3cb6298e5ed33328b23cdaca39fa3c02cc889615d1088abd3
  source/source-code/our_project_project/data/houseB.sensor_names: f4c626d00f52e660a10d5afd7e3783940bbb88e7241240dd00b2e311fd36ed27
