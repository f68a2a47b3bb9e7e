title: 'One insect buzz: the sample clip of the buzzdetect tool'
credit: Ohio State University Bee Lab, buzzdetect
licence: MIT
url: https://raw.githubusercontent.com/OSU-Bee-Lab/buzzdetect/5d4a62ed64506b56c5deb23adbe670c05d4a4133
files:
  audio_in/testbuzz.mp3: 2cdd95aeb400a301c3a0e5d18fd8b729e80d70fc734ac14cfdcdf694edf56d3c
