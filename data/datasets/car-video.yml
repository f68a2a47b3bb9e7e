title: Overhead video of passing cars
credit: Intel IoT DevKit sample videos
licence: CC BY 4.0
url: https://raw.githubusercontent.com/intel-iot-devkit/sample-videos/57978890822836f2b4743852f04f62fc511757e4
files:
  car-detection.mp4: d31e0ebf194cc16e50eea784e7c3b0b1bb7976a4fb9b3fec26cb92a6704cca34
