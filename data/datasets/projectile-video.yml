title: A launched ball landing on a table, fixed camera, slow motion
credit: PhysTrack sample videos, PhysLab
licence: GPL-2.0, as the repository that holds it
url: https://raw.githubusercontent.com/umartechboy/PhysTrack/64b079af92f664de5cb6d4e5d11837090f0d7d89
files:
  SampleVideos/Projectile Motion/_60Deg_2_699mps.MP4: 11a4b866df04733fecc480d59ad903c6b32d08aca9b94d8992c116715862fe9e
