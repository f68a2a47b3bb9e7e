title: Measured laboratory optimisation campaigns
credit: 'Liang et al., npj Computational Materials 7, 188 (2021), and the laboratories cited in its README (crossed barrel: Gongora et al., Science Advances 2020)'
licence: MIT
url: https://raw.githubusercontent.com/PV-Lab/Benchmarking/7585c517ad88e676c42c6bf24a8ad278e01ddb21
files:
  LICENSE: 2045a6cac69a625ac167863970abc537c449ccfda930472909ee7055b956edc8
  datasets/AgNP_dataset.csv: d25ec6fbb178bbb1b58350ff1c933034b409cdced4f9b20f7d7be61ffaed0d08
  datasets/Crossed barrel_dataset.csv: 2c01f875f3c210e986ca6142bf20f417884c2ad7d6f008c2fc574b44a3d5f606
  datasets/Perovskite_dataset.csv: 9e9c5c2c698902ae17ba5e8f037c7f10d5889c02a419fe3897e4724f805263b9
