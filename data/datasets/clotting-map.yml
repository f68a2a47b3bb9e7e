title: A published fuzzy cognitive map of blood clot formation
credit: Transcribed by O. Osoba, who credits Taber et al
licence: MIT
url: https://raw.githubusercontent.com/oosoba/fcm-evolve/78ef135cf5d0846adaaad6e659a22d3682b1fcbf
files:
  sample map specs/clot-fcm.csv: 1dedc27a2c2d0f2c19753632e862867d0c50222466ffb68a8ceaa77243ba2830
  sample map specs/clot-verts.csv: 973fdaa46d0648256d91af3895d690ed7b14680d18761f1de3ecda6380dd9566
