title: 'QROWD transport recognition: phone acceleration in bus, car and train'
credit: QROWD project, 2018 (L. P. F. Garcia); R. R. Choudhury, CS-199 Big Data course, 2014
licence: MIT; the terms of the part that comes from a university course were not seen
url: https://raw.githubusercontent.com/QROWD/TR/92789a8e4fcb44b865738d61792413e4d15a4330
files:
  LICENSE: 9f6c54064dceb27cab57f4f5f75c66202925c8eb7ba168347cf552599725ebd6
  datasets/bus.csv: 0bcd463f7d93d73d62e7debd35a00504c7e0c1f6e4e6c72eaf70e855ed72067e
  datasets/car.csv: 24f1ff188d925c01b79522a7842215d23a5e075bf22e61a80e8b575d734887c8
  datasets/train.csv: 1670eb9dcd1c1bc97206e889344d2279e32223d18b9e3a00578f6829aa50de7d
