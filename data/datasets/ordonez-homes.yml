title: Ordonez activities of daily living from binary sensors, two homes
credit: >-
  F. J. Ordóñez, P. de Toledo, A. Sanchis (Carlos III University of Madrid).
  Sensors 2013, 13, 5460-5477
licence: non-commercial use only, with a citation
url: https://raw.githubusercontent.com/aletundo/smarthouse/c83fdeb27ae525c7c78e2bc465b1f8e7a593f21f
files:
  UCI ADL Binary Dataset/OrdonezA_ADLs.txt: b018601885e1c62a9769f6b2ac7b47fcd51497d8880e272c1b3ff678eb63e15d
  UCI ADL Binary Dataset/OrdonezA_Sensors.txt: 3ec41f2b1d15c90aec0753d02a21c9e7add0b6f761ef76f3d8d428fb2dd0fa9d
  UCI ADL Binary Dataset/OrdonezB_ADLs.txt: d2c59c9ada5da5dbebe26c6f02f02e331fc61a5d4ec425e19ef5a9de98852d58
  UCI ADL Binary Dataset/OrdonezB_Sensors.txt: b0c77812b48f3b7d81afa446c80faba35b33bd99075350e929fa34a463c49a00
