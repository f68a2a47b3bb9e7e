title: Bumblebee flight sounds, engines and outdoor noise
credit: Bumblebees by Iain McCurdy and CGEffex, aeroplane by jakobthiesen, motorbike by m1rk0, wind by Jonathan Shaw, and others, as collected in the AntumMT sounds pack; cut, filtered and mixed here
licence: CC BY 3.0 for the clips whose makers are named, and CC0 for the others
url: https://raw.githubusercontent.com/AntumMT/mod-sounds/a002ea8e3b254081101ebe5372bdfe4e473dce48
files:
  sounds/sounds_airplane_prop.ogg: f835c4f5ab4233058af5bd98fa58da2415ac174a26c29cdeca791bd4e8fa45f8
  sounds/sounds_bumble_bee_01.ogg: f5d396f99cc52a616525bbe8ff7761ee1f4a21f15ed9836027e77e97029cd360
  sounds/sounds_bumble_bee_02.ogg: 5ffa6967578fd4f64677d213881397b1c09f75af6350424dd828d54b7652b311
  sounds/sounds_car_motor.ogg: 4ef3c35e5cb0789e4276088d1c808bce4679ef67652442d916064c77dff29301
  sounds/sounds_compressor_motor_01.ogg: 3f29dc29b6ea33fdb90feac39314bab213c310c19c0b63703ba8b0a3cb21da2a
  sounds/sounds_helicopter.ogg: 3a96d12d90e28a4a0e707f3f34fa8ffcc4a78c8a31f29181787e4598fd59fe69
  sounds/sounds_motorbike_idle.ogg: 12c444fdad1ee5e4d0f783a0114b58d9ac6650402299112ede153d23ffaf2cd5
  sounds/sounds_rain_heavy_01.ogg: e263b18b926f52e8ff7b8a80ae9002dfcdcf982fc619284ce42581da1b56df88
  sounds/sounds_vehicle_motor_idle.ogg: e7f8872fe37477bc44d63ad4ba8235a94fb3a24ac779a0cd1ca067c502d9f45f
  sounds/sounds_wind.ogg: 50a314dfd8677af42ee4a9159fa5289e50997739a5d9ebc34039b06e3b4282c6
