title: Road networks and vehicle demand for signal control
credit: Wei, Zheng, Gayah and Li, traffic-signal-control benchmark
licence: none stated
url: https://raw.githubusercontent.com/traffic-signal-control/sample-code/56d2ecf9fad01870fac69a4b30ed6c4546421096
files:
  data/hangzhou_1x1_bc-tyc_18041607_1h/flow.json: dba9fcf9fbcc2552adbdb9dfe265de22bddfa143120d33c59c0b7f3c19da36ba
  data/hangzhou_1x1_bc-tyc_18041607_1h/roadnet.json: 6edf9fa0b570ba97a4d2993bc42615d71cc90c07f49766039b003673225be30f
  data/atlanta_1x5/atlanta.json: 2aac75a6755d2af61f39a463610d4cad1baac7b25ef3ee37e1f2a4d270bec128
  data/atlanta_1x5/roadnet_atlanta.json: 8dcfccefb46c1cf577d91f81f9a4e2443f8dbb7286f4a292f0c5fe80856fc9d1
