title: ASDiv English primary-school word problems
credit: Miao, Liang and Su, ACL 2020, Academia Sinica
licence: CC BY-NC 4.0
url: https://raw.githubusercontent.com/chaochun/nlu-asdiv-dataset/883f90a9a65bf00304ba8f37423910fe743abc47
files:
  dataset/ASDiv.xml: ef8904068482919ac48c8eeaaf6df344b8a308ba66d048c2d4d87eab82dc4929
  dataset/nfolds/asdiv-a/fold0.txt: 1e4e8c670e461e9d59beee13e64e28d7f92e3be8ba6766d3bbeb40818e03e8d6
  dataset/nfolds/asdiv-a/fold1.txt: 81bb372c89696d8d0a253d8ac73500208a801c35670112d682c2f2306ef35fd2
  dataset/nfolds/asdiv-a/fold2.txt: 56ffc96a9eead77224f782d7c4c84205c21079b3588b08e4a68d2deabf50febc
  dataset/nfolds/asdiv-a/fold3.txt: 68733651260332fa6ae89155aa5e15d20a4b11833023712d0a9b2a2d06551e54
  dataset/nfolds/asdiv-a/fold4.txt: 103d2091eab4ee825e55353af817af006ddd2fee4948b0ef7fa1df0f6a33723b
