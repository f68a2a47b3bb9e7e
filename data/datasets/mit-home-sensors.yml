title: MIT state-change sensor data, two single-person flats, 2003
credit: >-
  E. Munguia Tapia, S. Intille, K. Larson (MIT).
  Activity Recognition in the Home Using Simple and Ubiquitous Sensors, Pervasive 2004
licence: none stated; the authors ask for a citation
url: https://raw.githubusercontent.com/agnesvanbelle/TL/22d0103a65b7478ddb285d3beffe91f9eb1a5975
files:
  source/source-code/data_conversion/subject1/activities_data.csv: f2ca6e9867501156757913f9ab1143d0aa9700bf3126d603b84d07283dcd62cc
  source/source-code/data_conversion/subject1/sensors.csv: e12a78adfc4cc2d7cc8f957c8d2b04af4900aca50b1cad1e23bad2ae82def11a
  source/source-code/data_conversion/subject2/activities_data.csv: 64f9a487a981a8d192d566bef7c3f73f66c144870e244ce581228aa96e45abde
  source/source-code/data_conversion/subject2/sensors.csv: af8669a3cec98c1cd8d00acbbab55790ac5933ede7db77c47e091f6ae0334f5d
